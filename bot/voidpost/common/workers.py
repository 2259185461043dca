"""The worker threads, which keep planning and drawing off the event loop."""

import asyncio
import ctypes
import gc
import platform
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

T = TypeVar("T")
Arguments = ParamSpec("Arguments")

_WORKERS = ThreadPoolExecutor(3, "worker")
"""Python runs one thread at a time, so more would only take memory, and time from the event loop."""
_SWITCH_INTERVAL = 0.0002
_GC_THRESHOLDS = 10_000, 2, 3
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


async def run_in_worker(job: Callable[Arguments, T], *args: Arguments.args, **kwargs: Arguments.kwargs) -> T:
    return await asyncio.get_running_loop().run_in_executor(_WORKERS, partial(job, *args, **kwargs))


def tune_process() -> None:
    """Changes settings of the whole process, so only `voidpost run` calls it."""
    # After each call to the network or the database, the event loop waits this long for a busy worker. With the
    # default of 5 ms, a large battle's NPC turn holds up another channel's reply for over 250 ms.
    sys.setswitchinterval(_SWITCH_INTERVAL)
    # Full collections, which free the files of sent messages, come sooner if the libraries' objects do not count.
    gc.freeze()
    # Unpacking a large battle makes thousands of objects and no garbage. Full collections stay as frequent as usual.
    gc.set_threshold(*_GC_THRESHOLDS)
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        mallopt = libc.mallopt
        # glibc would give each thread a heap of its own, and keep in each the most memory that it had ever used.
        mallopt(_M_ARENA_MAX, 1)
        # It would also come to put whole pictures in the heap, where each leaves a hole that is never given back.
        mallopt(_M_MMAP_THRESHOLD, 2**20)
        mallopt(_M_TRIM_THRESHOLD, 4 * 2**20)
        # Smaller holes come to over 10 MB, which it gives back only when asked.
        gc.callbacks.append(lambda phase, info: phase == "stop" and info["generation"] and libc.malloc_trim(0))
