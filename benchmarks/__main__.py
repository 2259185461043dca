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
import traceback
from pathlib import Path

from benchmarks import crowds, engine, limits, maps, missions, replies, simulator
from benchmarks.battles import SIZES
from benchmarks.figures import Figure, markdown
from voidpost_rules.registry import GAMES

PARTS = {
    "crowd": crowds,
    "replies": replies,
    "engine": engine,
    "limits": limits,
    "missions": missions,
    "simulator": simulator,
    "map": maps,
}
VERDICTS = {True: "met", False: "**missed**", None: "unknown"}


def hardware():
    model = re.search(r"Model name:\s*(.+)", subprocess.run(["lscpu"], capture_output=True, text=True).stdout)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{len(os.sched_getaffinity(0))} cores ({model[1] if model else 'unknown model'}, {platform.machine()}), "
        f"{memory:.0f} GB, {platform.system()}, Python {platform.python_version()}; "
        f"load average {os.getloadavg()[0]:.1f} at the start"
    )


async def run(options):
    """A part that fails costs only its own figures. Returns whether any did."""
    print(f"Seed {options.seed}. {hardware()}.\n", flush=True)
    figures, failed = [], False
    for name in options.parts or PARTS:
        began = time.perf_counter()
        try:
            figures += await PARTS[name].measure(options)
        except Exception:
            traceback.print_exc()
            figures.append(Figure(f"The part `{name}`", "it failed", "", None))
            failed = True
        print(f"({name} took {time.perf_counter() - began:.0f} s)", file=sys.stderr)
        gc.collect()
    rows = [(each.what, each.measured, each.target, VERDICTS[each.met]) for each in figures]
    print(markdown(("What", "Measured", "Target", "Verdict"), rows))
    return failed


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"run only these, of: {', '.join(PARTS)}")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="play an earlier run's battles")
    parser.add_argument("--slowest", type=int, default=30, metavar="N", help="how many replies to list")
    parser.add_argument("--ships", type=int, nargs="+", choices=SIZES, default=SIZES, help="the replies' sizes")
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES), help="the replies' games")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="compare the simulator with that one's")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    # The loopback is the stopwatch, so a collection here would be charged to the bot.
    gc.disable()
    sys.exit(asyncio.run(run(options)))


main()
