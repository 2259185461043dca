"""An order from its interaction to its public post, against the barest bot that writes and posts."""

import asyncio
from statistics import median, quantiles

from benchmarks.battles import USUAL, moments, usual_orders
from benchmarks.figures import ms, ratio
from benchmarks.rig import give, rigged
from voidpost_rules.registry import GAMES

ROUNDS = 3
LULL = 0.02
"""Each bot is left to finish before the other is timed."""


async def measure(options):
    ours, bare = [], []
    async with rigged() as rig, rigged("benchmarks.bare:main") as baseline:
        for game in [*GAMES.values()] * ROUNDS:
            for who, order in usual_orders(game, options.seed):
                member = await rig.seat(who, moments(game, USUAL, options.seed)["turn"])
                other = await baseline.seat(who, None)
                await asyncio.sleep(LULL)
                # An order that is kept makes no post.
                if posted := (await rig.time(give(member, order))).posted:
                    await asyncio.sleep(LULL)
                    ours.append(posted)
                    bare.append((await baseline.time(other.slash("order"))).posted)
    what = f"An order to its public post, {USUAL} ships, against a bare discord.py command"
    note = f", the median of {len(ours)}; nine in ten take under {ms(quantiles(ours, n=10)[-1])}"
    return [ratio(what, median(ours), median(bare), 3, note)]
