"""A worker process, which calls the functions that it is sent, one at a time.

It is a new interpreter on every platform, and inherits nothing. `multiprocessing` would also import the bot's main
module in each worker, leave a tracker process behind, and keep its workers running after the bot was killed.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, TypeVar, cast

T = TypeVar("T")

NICENESS = 10
COLLECT_AFTER = 50_000


class WorkerDied(Exception):
    pass


class WorkerProcess:
    def __init__(self, low_priority: bool) -> None:
        # In a process group of its own, the worker leaves Ctrl-C to the bot.
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | (subprocess.IDLE_PRIORITY_CLASS if low_priority else 0)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(NICENESS if low_priority else 0)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=flags,
            process_group=0 if os.name == "posix" else None,
        )
        assert self._process.stdin and self._process.stdout
        self._calls, self._answers = self._process.stdin, self._process.stdout

    def call(self, function: Callable[[], T]) -> T:
        """Returns or raises what the function does. It and its result must be picklable."""
        message = pickle.dumps(function)
        try:
            _send(self._calls, message)
            answer = pickle.load(self._answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerDied from None
        result, error = pickle.loads(answer)
        if error:
            raise error
        return cast(T, result)

    def kill(self) -> None:
        """Any thread may call it. A call in progress then raises `WorkerDied`."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):
            self._calls.close()
        self._answers.close()
        self._process.wait()


def _send(pipe: IO[bytes], message: bytes) -> None:
    """The message is pickled again as bytes, so that one which cannot be unpickled leaves the pipe in step."""
    pickle.dump(message, pipe)
    pipe.flush()


def _receive(calls: SimpleQueue[bytes]) -> None:
    """The pipe closes however the bot ends, and the worker then ends too, even in the middle of a call."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(call)(), None))
    except Exception as error:
        error.add_note(f"In the worker process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def prepare_worker() -> None:
    """A worker leaves Ctrl-C to its parent, which then stops it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Simulations make many short-lived objects and few cycles, so collecting as often as usual only wastes time.
    gc.set_threshold(COLLECT_AFTER)


def _serve(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    prepare_worker()
    answers = sys.stdout.buffer
    sys.stdout = sys.stderr
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(calls,), daemon=True).start()
    while True:
        _send(answers, _answer(calls.get()))


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
