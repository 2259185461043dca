"""Has each uploaded image decoded in a process of its own, one at a time.

A large one needs hundreds of megabytes, which the bot thus never holds, and a decoder that crashes or hangs takes
nothing with it.
"""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from voidpost.common import decoding
from voidpost.common.decoding import NO_ROOM, REFUSED, Frame
from voidpost_rules.api.basics import Malformed

MAX_BYTES = 10 * 2**20
_ONE_AT_A_TIME = ThreadPoolExecutor(1, "shrinking")
_TIMEOUT = 30

PORTRAIT = Frame(256, 256)
SHIP_ART = Frame(288, 288)
BACKGROUND = Frame(960, 1000, crops=True)


async def shrink_in_subprocess(data: bytes, frame: Frame) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_ONE_AT_A_TIME, _run_subprocess, data, frame)


def _run_subprocess(data: bytes, frame: Frame) -> bytes:
    command = [sys.executable, "-P", "-m", decoding.__name__, *(str(int(value)) for value in frame)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_TIMEOUT, check=False)
    except subprocess.TimeoutExpired:
        raise Malformed("That image took too long to read. Shrink it, and attach it again.") from None
    if done.returncode == REFUSED:
        raise Malformed(done.stdout.decode())
    if done.returncode < 0:
        raise Malformed(NO_ROOM)
    if done.returncode:
        raise RuntimeError(f"Could not shrink an image: {done.stderr.decode(errors='replace')}")
    return done.stdout
