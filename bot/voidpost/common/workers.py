"""Planning and drawing, kept off the event loop and out of its way."""

import asyncio
import ctypes
import gc
import platform
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
Arguments = ParamSpec("Arguments")

LONGEST_TURN = 0.1
"""A job that has run this many seconds goes on, but holds up the next no longer."""
_SWITCH_INTERVAL = 0.0002
_YOUNG_OBJECTS = 20_000
_THREADS = ThreadPoolExecutor(3, "worker")
_M_ARENA_MAX = -8
_queues: WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakValueDictionary()


async def run_in_worker(job: Callable[Arguments, T], *args: Arguments.args, **kwargs: Arguments.kwargs) -> T:
    """Runs it in a thread, after the jobs before it. Python runs one at a time, so more would only starve the loop."""
    loop = asyncio.get_running_loop()
    async with _queues.setdefault(loop, asyncio.Lock()):
        running = loop.run_in_executor(_THREADS, lambda: job(*args, **kwargs))
        await asyncio.wait([running], timeout=LONGEST_TURN)
    return await running


def favour_the_loop() -> None:
    """For the whole process, once its start-up is done."""
    # After each call to the network or the database, the loop waits this long for a busy worker: by default, 5 ms.
    sys.setswitchinterval(_SWITCH_INTERVAL)
    # A full collection stops every thread, and most of its time went on the libraries, which are never freed.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    # glibc would give each thread a heap of its own, and keep in each the most memory that it had ever used.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
