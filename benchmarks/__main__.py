"""Times Voidpost against a loopback Discord, and prints each figure beside its target, as Markdown."""

import argparse
import asyncio
import gc
import os
import platform
import re
import secrets
import subprocess
import sys
import time
from pathlib import Path

from benchmarks import crowds, engine, floods, huge_battle, long_battle, maps, odds, simulator, tour
from benchmarks.figures import markdown

PARTS = {
    "engine": engine,
    "simulator": simulator,
    "odds": odds,
    "map": maps,
    "commands": tour,
    "crowd": crowds,
    "flood": floods,
    "long": long_battle,
    "huge": huge_battle,
}


def hardware():
    model = re.search(r"Model name:\s*(.+)", subprocess.run(["lscpu"], capture_output=True, text=True).stdout)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{len(os.sched_getaffinity(0))} cores ({model[1] if model else 'unknown model'}, {platform.machine()}), "
        f"{memory:.0f} GB, {platform.system()}, Python {platform.python_version()}; "
        f"load average {os.getloadavg()[0]:.1f} at the start"
    )


async def run(options):
    print(f"Seed {options.seed}. {hardware()}.\n")
    figures = []
    for name in options.parts or PARTS:
        began = time.perf_counter()
        figures += await PARTS[name].measure(options)
        print(f"({name} took {time.perf_counter() - began:.0f} s)", file=sys.stderr)
        gc.collect()
    rows = [(each.what, each.measured, each.target, "met" if each.met else "**missed**") for each in figures]
    print(markdown(("What", "Measured", "Target", "Verdict"), rows))


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"run only these, of: {', '.join(PARTS)}")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="play an earlier run's battles")
    parser.add_argument("--slowest", type=int, default=30, metavar="N", help="how many commands to list")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="compare the simulator with that one's")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    # The loopback is the stopwatch, so a collection here would be charged to the bot.
    gc.disable()
    asyncio.run(run(options))


main()
