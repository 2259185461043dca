"""What one person's flood of commands in a large battle costs another channel."""

import asyncio
from statistics import median, quantiles

from benchmarks.battles import LARGE, USUAL, moments
from benchmarks.figures import SAME, ms, ratio
from benchmarks.rig import rigged, timing
from voidpost_rules.registry import GAMES

EACH_SECOND = 50
SAMPLES, PAUSE = 40, 0.55
"""The bystander stays within their own ration."""


async def _flood(member):
    for _ in range(round(EACH_SECOND * SAMPLES * PAUSE)):
        member.slash("turn")
        await asyncio.sleep(1 / EACH_SECOND)


async def _bystand(member):
    replies = []
    for _ in range(SAMPLES):
        await (interaction := member.slash("turn"))
        replies.append(timing(interaction).replied)
        await asyncio.sleep(PAUSE)
    return replies


async def measure(options):
    game = GAMES["combined"]
    async with rigged("voidpost.cli:main") as rig:
        flooder = await rig.seat("Bob", moments(game, LARGE, options.seed)["turn"])
        bystander = await rig.seat("Ann", moments(game, USUAL, options.seed)["turn"])
        quiet = await _bystand(bystander)
        flooded, _ = await asyncio.gather(_bystand(bystander), _flood(flooder))
    what = f"Another channel's turn panel while one person sends {EACH_SECOND} a second, against no flood"
    note = f"; nine in ten take under {ms(quantiles(flooded, n=10)[-1])}"
    return [ratio(what, median(flooded), median(quiet), SAME, note)]
