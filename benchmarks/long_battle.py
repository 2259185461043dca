"""The reply to the 2,000th command of a battle, and what each command adds to the database."""

import asyncio
from contextlib import suppress
from statistics import median

from benchmarks.battles import OURS, USUAL, set_up
from benchmarks.figures import USUAL_REPLY, duration
from benchmarks.rig import rigged
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.batch import Batch
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.commands.overrides import SetStatus
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.staging import EditShip
from voidpost_rules.core.commands.suggestions import suggest
from voidpost_rules.core.state.units import Status
from voidpost_rules.registry import GAMES

LATE, LAST = 2000, 100
RUNS = 15
LULL = 0.1
"""Each order has its own copy of the battle. The disk is left to finish with that, which is no part of a command."""


def _crewed(seed):
    """Every ship is too sturdy to be lost, and each of Blue's has a player."""
    table = set_up(GAMES["combined"], USUAL, seed)
    table.gm(Batch([Configure(round_limit=999), *(EditShip(u.callsign, "max-hp", "9999") for u in table.battle.units)]))
    for unit in table.battle.units:
        if unit.side == "Blue" and not unit.players:
            table.join(f"Captain of {unit.name}", unit.callsign, "all")
    table.start(first="Blue")
    return table


def _play_round(table):
    """Each player gives the suggested orders one at a time. The GM runs the NPCs, and puts back any lost ship."""
    turn = table.turn
    for unit in [unit for unit in table.battle.units if unit.active and unit.players]:
        person = table.battle.people[next(iter(unit.players))]
        steps = suggest(table.game, table.battle, person, table.battle.unit(unit.id)).steps
        for order in (step.order for step in steps):
            if table.turn == turn:
                with suppress(Refusal):
                    table.do(person.name, GiveOrder(order.action, order.args, unit.callsign, order.seat, now=order.now))
        table.settle()
    while table.battle.round == turn[0]:
        table.play_turn()
    if lost := [unit.callsign for unit in table.battle.units if not unit.active]:
        table.gm(Batch([SetStatus(ship, Status.ACTIVE) for ship in lost]))


async def _time_order(rig, battle):
    """Ann opens her panel and gives an order that is legal whenever it comes: she passes her next turn."""
    ann = rig.member("Ann", rig.channel(battle))
    await rig.time(ann.slash("turn"))
    await asyncio.sleep(LULL)
    timing = await rig.time(ann.slash("pass", ship=OURS, keep=True))
    if timing.refused:
        raise RuntimeError("The order that the long battle is timed by was refused.")
    return timing.replied


async def measure(options):
    table = _crewed(options.seed)
    start = len(table.steps)
    for _ in range(LATE):
        if len(table.steps) < start + LATE:
            _play_round(table)
    async with rigged() as rig:
        stored, sizes = {}, {}
        for commands in (LATE - LAST, LATE):
            before = rig.store.size
            stored[commands] = await rig.save(table.steps[: start + commands - 1])
            sizes[commands] = rig.store.size - before
        times = [await _time_order(rig, stored[LATE]) for _ in range(RUNS)]
    added = (sizes[LATE] - sizes[LATE - LAST]) / LAST
    note = f"; each command adds {added / 1000:.1f} kB to the database"
    return [duration(f"The reply to command {LATE:,} of a battle, {USUAL} ships", median(times), USUAL_REPLY, note)]
