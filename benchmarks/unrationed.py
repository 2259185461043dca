"""`voidpost`, with no limit on one person's commands: the benchmark's few players type faster than any real one."""

import asyncio
import math
import time

from voidpost import cli
from voidpost.interactions import rate_limit
from voidpost.runtime.client import Voidpost

TICK = 0.005


def main():
    rate_limit.COMMANDS = rate_limit.KEYSTROKES = rate_limit.BURST = math.inf
    cli.main()


def watched():
    """It also prints when its event loop was late for a timer, and by how much."""
    set_up = Voidpost.setup_hook

    def tick(due):
        now = time.perf_counter()
        if now - due > TICK / 2:
            print(f"stall {now} {now - due}")
        asyncio.get_running_loop().call_later(TICK, tick, now + TICK)

    async def set_up_and_watch(bot):
        await set_up(bot)
        tick(time.perf_counter())

    Voidpost.setup_hook = set_up_and_watch
    main()
