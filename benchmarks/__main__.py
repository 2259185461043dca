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

from benchmarks import campaigns, crowds, engine, limits, maps, missions, replies, simulator
from benchmarks.battles import SIZES
from benchmarks.figures import Figure, markdown, row
from voidpost_rules.registry import GAMES

PARTS = {
    "replies": replies,
    "campaign": campaigns,
    "crowd": crowds,
    "engine": engine,
    "limits": limits,
    "missions": missions,
    "simulator": simulator,
    "map": maps,
}
"""The replies come first, since they print a list of their own above the table."""
HEADINGS = ("What", "Measured", "Target", "Verdict")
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
    """Prints each part's figures as it ends. One that fails costs only its own. Returns whether any did."""
    print(f"Seed {options.seed}. {hardware()}.\n", flush=True)
    failed, took = False, {}
    for name in (name for name in PARTS if name in (options.parts or PARTS)):
        began = time.perf_counter()
        try:
            figures = await PARTS[name].measure(options)
        except Exception:
            traceback.print_exc()
            figures, failed = [Figure(f"The part `{name}`", "it failed", "", None)], True
        if not took:
            print(markdown(HEADINGS, []))
        for figure in figures:
            print(row((figure.what, figure.measured, figure.target, VERDICTS[figure.met])), flush=True)
        took[name] = time.perf_counter() - began
        gc.collect()
    print(f"\nIt took {sum(took.values()):.0f} s: {', '.join(f'{name} {each:.0f}' for name, each in took.items())}.")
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
