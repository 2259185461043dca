"""How long `/battle odds` takes, and how wide its margin is, for a usual fight and for the largest."""

import re

from benchmarks.battles import LARGE
from benchmarks.figures import ODDS, duration
from benchmarks.rig import rigged
from benchmarks.simulator import drawn_scenario
from tests.support.loopback import File
from tests.support.table import GM
from voidpost_rules.registry import GAMES


async def _odds(rig, game, ships, seed):
    gm = rig.member(GM, rig.channel())
    await rig.time(gm.slash("battle load", file=File("drawn.toml", drawn_scenario(game, seed, ships).encode())))
    reply = gm.slash("battle odds")
    seconds = (await rig.time(reply)).replied
    fights = re.search(r"From (\d+) fight", reply.text)
    margin = max(map(int, re.findall(r"±(\d+)", reply.text)), default=100)
    note = f"; fights: {fights[1]}; within {margin} points" if fights else "; refused"
    return duration(f"`/battle odds`, {ships} ships, `{game.id}`", seconds, ODDS if fights else 0, note)


async def measure(options):
    async with rigged() as rig:
        return [await _odds(rig, game, ships, options.seed) for ships in (10, LARGE) for game in GAMES.values()]
