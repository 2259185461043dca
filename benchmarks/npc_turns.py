"""An NPC turn from `/gm npc` to its board, and how long the event loop stands still meanwhile."""

import re
from statistics import mean

from benchmarks.battles import LARGE, USUAL, moments
from benchmarks.figures import Figure, ms, ratio, share
from benchmarks.rig import rigged
from tests.support.table import GM
from voidpost_rules.registry import GAMES

ABOUT_LINEAR = 1.25 * LARGE / USUAL
LONGEST_STALL = 0.05


async def _turns(rig, game, ships, seed):
    """The mean time of the battle's first two NPC turns, and the longest stall in them."""
    times, stalls = [], [0]
    for moment in ("first NPC turn", "NPC turn"):
        gm = await rig.seat(GM, moments(game, ships, seed)[moment])
        timing = await rig.time(run := gm.slash("gm npc"))
        times.append(timing.posted)
        for at, length in re.findall(r"stall (\S+) (\S+)\n", rig.bot.log):
            stalls += [float(length)] * (float(at) > run.sent_at)
    return mean(times), max(stalls)


async def measure(options):
    # The battles are played first, so that playing them takes no time from the bot.
    for game in GAMES.values():
        moments(game, USUAL, options.seed), moments(game, LARGE, options.seed)
    figures, stalls = [], []
    async with rigged("benchmarks.unrationed:watched") as rig:
        for game in GAMES.values():
            usual, _ = await _turns(rig, game, USUAL, options.seed)
            large, stall = await _turns(rig, game, LARGE, options.seed)
            stalls.append(stall)
            figures += [
                share(f"An NPC turn to its board, `{game.id}`, {USUAL} ships of which half act", usual, 0.05),
                ratio(f"The same with {LARGE} ships, against {USUAL}", large, usual, ABOUT_LINEAR),
            ]
    what = f"The event loop's longest stall in those turns of {LARGE}"
    return [*figures, Figure(what, ms(max(stalls)), f"at most {ms(LONGEST_STALL)}", max(stalls) <= LONGEST_STALL)]
