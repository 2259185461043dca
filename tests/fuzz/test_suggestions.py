"""Over seeded battles in which everyone presses the green button, nobody has cause to regret it."""

import random

import pytest

from tests.fuzz.fuzzing import seeds_for
from tests.support.table import GM, Table, actor
from voidpost_rules.core.commands.lifecycle import AnswerCard
from voidpost_rules.core.commands.seating import Assign
from voidpost_rules.core.commands.suggestions import suggest
from voidpost_rules.core.flow.seats import own_units
from voidpost_rules.core.flow.waiting import owing
from voidpost_rules.core.projection import act_of
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import CardOpened, Ordered, Shot, TurnOpened
from voidpost_rules.registry import GAMES
from voidpost_rules.swn.mechanics.trades import can_trade, is_heavy

ROUNDS = 7


def random_sheet(table, luck):
    if luck.random() < 0.3:
        return None
    if table.game.id == "intrepid":
        return {name: luck.randint(0, 3) for name in ("piloting", "engineering", "battle-meditation")}
    return {name: luck.randint(-1, 2) for name in ("pilot", "shoot", "program", "fix", "lead", "heal")}


def opening(rules, seed):
    """A crewed ship and a fighter, with a shuttle of marines, against two ships."""
    table, luck = Table(rules, size="12x10" if GAMES[rules].grid else "", seed=seed), random.Random(seed)
    large, small = ("corvette", "fighter") if rules == "intrepid" else ("Patrol Boat", "Strike Fighter")
    table.add(large, "Blue", "Kestrel")
    table.add(small, "Blue", "Tern")
    table.add(large, "Red", "Warden", edit={"troops": 1})
    table.add(luck.choice([large, small]), "Red", "Viper")
    table.edit("Kestrel", troops=1)
    roles = ["pilot", "gunner", "engineer"] if rules == "intrepid" else ["gunnery", "engineering", "comms", "bridge"]
    for who, seat in zip(("Ann", "Bob"), luck.sample(roles, 2), strict=True):
        table.gm(Assign("Kestrel", seat, actor(who, sheet=random_sheet(table, luck))))
    table.gm(Assign("Tern", "all", actor("Cat", sheet=random_sheet(table, luck))))
    table.start("Blue")
    if seed % 2:
        table.order("Ann", "board launch", target="Warden")
    return table


def regrets_of_steps(table, unit, steps):
    if any(step.order.action == "crisis trade" for step in steps):
        return
    if any(can_trade(unit, hit) and is_heavy(unit, hit) for hit in getattr(unit, "hits", [])):
        yield "gives up a trade"
    for step in steps:
        is_long_shot = step.odds is not None and step.odds < 0.15
        if is_long_shot and not (unit.alarm or table.game.actions[step.order.action].shoots):
            yield "takes a hopeless roll"
        if step.order.action == "crisis deal" and not unit.alarm:
            act = act_of(table.game, table.battle, unit, step.order)
            for seat in unit.seats:
                is_free = seat.role not in ("gunnery", "pilot") and table.game.space.left(unit, seat)
                if is_free and seat.player is None:
                    act.seat = seat
                    if act.odds > step.odds:
                        yield "sends a weak seat"


def regrets_of_events(table, before):
    for event in table.events:
        card = table.battle.card(event.card) if isinstance(event, CardOpened) else None
        if card and "they do not say how" in card.text:
            yield "sends the GM no words"
    seats = {(unit.id, seat.name) for unit in before.units for seat in unit.seats if seat.player is not None}
    boarded = {unit.id for unit in before.units if unit.hold.boarded}
    is_players = False
    for event in table.events:
        if isinstance(event, Ordered):
            is_players = (event.who.id, event.seat) in seats
        elif isinstance(event, TurnOpened):
            is_players = False
        elif is_players and getattr(event, "figures", "").startswith("+0"):
            yield "gains nothing"
        elif is_players and isinstance(event, Shot) and event.other.id in boarded:
            yield "fires on its own boarders"


def regrets(rules, seed):
    table, found = opening(rules, seed), []
    while table.battle.phase is Phase.RUNNING and table.battle.round <= ROUNDS:
        before = table.battle
        card = next((card for card in before.cards if card.blocks), None)
        person = next((person for person in owing(before) if person.name != GM), None)
        if card:
            table.gm(AnswerCard(card.id, table.game.cards[card.kind].default))
        elif person:
            unit = next(unit for unit in own_units(before, person) if before.is_acting(unit) and not unit.played)
            found += regrets_of_steps(table, unit, suggest(table.game, before, person, unit).steps)
            table.follow(person.name, unit.callsign)
            found += regrets_of_events(table, before)
        else:
            table.skip()
    return found


@pytest.mark.parametrize("rules", GAMES)
def test_the_suggested_order_is_never_one_to_regret(rules):
    assert {(regret, seed) for seed in seeds_for(rules, 3) for regret in regrets(rules, seed)} == set()
