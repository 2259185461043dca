"""Starts a bot's process by forking one that has imported everything, since imports are most of a start."""

import asyncio
import multiprocessing
import os
import socket
import sys

from . import launcher
from .process import ROOT, BotProcess

_FORKS = multiprocessing.get_context("forkserver")
# Each child runs the parent's main script again, which is pytest's.
_FORKS.set_forkserver_preload(
    [__name__, "pytest", "voidpost.runtime.serving", "alembic.command", "tests.process.warm_start"]
)


class ForkedBotProcess(BotProcess):
    async def _spawn(self):
        ours, theirs = socket.socketpair()
        with theirs:
            process = _FORKS.Process(target=_run, args=(theirs, self._env, self._arguments), daemon=True)
            process.start()
        return _Child(process, *await asyncio.open_connection(sock=ours))


class _Child:
    """As much of `asyncio.subprocess.Process` as `BotProcess` uses."""

    def __init__(self, process, reader, writer):
        self._process, self._writer = process, writer
        self.pid, self.stdout, self.returncode = process.pid, reader, None

    async def wait(self):
        """Called once the output has ended, when the process is already on its way out."""
        self._writer.close()
        self._process.join()
        self.returncode = self._process.exitcode


def _run(output, env, arguments):
    os.chdir(ROOT)
    os.environ.clear()
    os.environ.update(env)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output.fileno(), stream.fileno())
        stream.reconfigure(line_buffering=True)
    launcher.main(*arguments)
