"""The bot's operating system process: starting it, ending it, and reading its log and memory."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from .waiting import PATIENCE, Watched
from .wire import READY, TOKEN

ROOT = Path(__file__).parents[3]


class BotProcess(Watched):
    """A bot that can be started again after each end. `async with` starts it, and kills it on the way out.

    `log` holds the standard output and error of all its runs. `target` is a "module:function" to run for Voidpost's.
    """

    def __init__(self, loopback, *arguments, database, target=None, token=TOKEN, env=()):
        super().__init__()
        self._arguments = [str(loopback.port), *(["--target", target] if target else []), *map(str, arguments)]
        self._env = {
            **os.environ,
            "DISCORD_TOKEN": token,
            "VOIDPOST_DATABASE": str(database),
            "PYTHONUNBUFFERED": "1",
            # Compiling the source again would be a third of each start.
            "PYTHONDONTWRITEBYTECODE": "",
            **dict(env),
        }
        self._output = bytearray()
        self._process = self._reader = None

    def __repr__(self):
        return f"<BotProcess, exit code {self.exit_code}, whose log ends:\n{self.log[-3000:]}>"

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *error):
        await self.kill()

    @property
    def log(self):
        return self._output.decode(errors="replace")

    @property
    def exit_code(self):
        """None while it runs, and minus the signal's number if a signal ended it."""
        return self._process and self._process.returncode

    @property
    def pid(self):
        return self._process.pid

    @property
    def memory(self):
        """Resident bytes, on Linux."""
        pages = Path(f"/proc/{self._process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    async def launch(self):
        """Start it without waiting, for a run that is meant to fail or to be killed early."""
        assert not self._process or self.exit_code is not None, "The bot is already running"
        self._process = await self._spawn()
        self._reader = asyncio.create_task(self._read())
        return self

    async def _spawn(self):
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", f"{__package__}.launcher", *self._arguments),
            cwd=ROOT,
            env=self._env,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def start(self, within=3 * PATIENCE):
        """Start it and wait until discord.py is ready."""
        earlier = len(self._output)
        await self.launch()
        try:
            await self.until(lambda: READY.encode() in self._output[earlier:] or self.exit_code is not None, within)
            assert self.exit_code is None, f"The bot ended as it started: {self!r}"
        except BaseException:
            await self.kill()
            raise
        return self

    async def kill(self):
        return await self._end(signal.SIGKILL)

    async def terminate(self):
        return await self._end(signal.SIGTERM)

    async def exited(self, within=PATIENCE):
        """Wait for its end and its last words, and return the exit code."""
        await self.until(lambda: self.exit_code is not None, within)
        await self._reader
        return self.exit_code

    async def logged(self, text, within=PATIENCE):
        await self.until(lambda: text.encode() in self._output, within)

    async def _end(self, signal_number):
        if self.exit_code is None:
            # Not send_signal, whose own poll can reap the process and leave asyncio with a false exit code.
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, signal_number)
        return await self.exited()

    async def _read(self):
        while chunk := await self._process.stdout.read(65536):
            self._output += chunk
            self.changed()
        await self._process.wait()
        self.changed()
