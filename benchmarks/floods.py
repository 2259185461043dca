"""How long another channel waits while one person floods a large battle, or amid large NPC turns or simulations."""

import asyncio
from statistics import median

from benchmarks.battles import LARGE, USUAL, moments
from benchmarks.figures import OTHER_CHANNEL, duration, ms
from benchmarks.rig import heavy_work, rigged, simulations, timing
from voidpost_rules.registry import GAMES

EACH_SECOND = 50
SAMPLES, PAUSE = 20, 0.55
"""The bystander stays within their own rate limit."""


async def _flood(member):
    for _ in range(round(EACH_SECOND * SAMPLES * PAUSE)):
        member.slash("turn")
        await asyncio.sleep(1 / EACH_SECOND)


async def _bystander(rig, seed):
    """A player in a battle of the usual size, whose first panel has loaded the fonts."""
    member = await rig.seat("Ann", moments(GAMES["combined"], USUAL, seed)["turn"])
    await rig.time(member.slash("turn"))
    return member


async def _slowest_panel(member, during):
    replies = []
    for _ in range(SAMPLES):
        await (interaction := member.slash("turn"))
        replies.append(timing(interaction).replied)
        await asyncio.sleep(PAUSE)
    what = f"Another channel's slowest turn panel while {during}"
    return duration(what, max(replies), OTHER_CHANNEL, f"; median {ms(median(replies))}")


async def _during_npc_turns(seed):
    async with rigged() as rig:
        bystander = await _bystander(rig, seed)
        async with heavy_work(rig, seed):
            return await _slowest_panel(bystander, f"a GM runs NPC turns of {LARGE} ships")


async def _during_simulations(seed):
    async with rigged() as rig:
        bystander = await _bystander(rig, seed)
        async with simulations(rig, seed):
            return await _slowest_panel(bystander, "every core is simulating")


async def _during_flood(seed):
    async with rigged("voidpost.cli:main") as rig:
        flooder = await rig.seat("Bob", moments(GAMES["combined"], LARGE, seed)["turn"])
        panels = _slowest_panel(await _bystander(rig, seed), f"one person sends {EACH_SECOND} a second")
        figure, _ = await asyncio.gather(panels, _flood(flooder))
        return figure


async def measure(options):
    return [await case(options.seed) for case in (_during_npc_turns, _during_simulations, _during_flood)]
