"""How long the bot takes to give a battle's odds, and to generate a mission."""

import re
from statistics import median

from benchmarks.battles import LARGE
from benchmarks.figures import SIMULATION, duration, ms
from benchmarks.rig import rigged
from benchmarks.simulator import drawn_scenario
from tests.support.loopback import File
from tests.support.table import GM
from voidpost.storage import battles
from voidpost_rules.registry import DEFAULT_GAME, GAMES

SHIPS = 10
PLAYERS = 4
MISSIONS = 2
"""In each game."""


async def _odds(rig, game, ships, seed):
    """The seconds that it took, and how many fights it had time for."""
    gm = await rig.seat(GM, None)
    await rig.ask(gm, "battle load", file=File("drawn.toml", drawn_scenario(game, seed, ships).encode()))
    reply, timing = await rig.ask(gm, "battle odds")
    return timing.replied, int(re.search(r"From ([\d,]+) fight", reply.text)[1].replace(",", ""))


async def _generate(rig, game):
    """The seconds that it took, and how many ships it has. The bot draws the mission's seed itself."""
    gm = await rig.seat(GM, None)
    await rig.ask(gm, "battle new", rules=game.id)
    _, timing = await rig.ask(gm, "battle generate", players=PLAYERS)
    return timing.replied, len((await battles.latest(rig.store.database, gm.channel.id)).battle.units)


def _figure(what, runs, noun):
    times, counts = zip(*runs, strict=True)
    spread = f"{min(counts)} to {max(counts)}" if len(set(counts)) > 1 else counts[0]
    usual = f"; median {ms(median(times))} of {len(times)}" if len(times) > 1 else ""
    return duration(what, max(times), SIMULATION, f"{usual}; {spread} {noun}")


async def measure(options):
    async with rigged() as rig:
        usual = [await _odds(rig, game, SHIPS, options.seed) for game in GAMES.values()]
        large = [await _odds(rig, DEFAULT_GAME, LARGE, options.seed)]
        before = rig.workers_cpu_seconds
        missions = [await _generate(rig, game) for game in GAMES.values() for _ in range(MISSIONS)]
        cpu = (rig.workers_cpu_seconds - before) / len(missions)
    return [
        _figure(f"`/battle odds`, {SHIPS} ships", usual, "fights"),
        _figure(f"`/battle odds`, {LARGE} ships", large, "fights"),
        _figure(f"`/battle generate`, {PLAYERS} players", missions, f"ships; mean CPU {cpu:.1f} s"),
    ]
