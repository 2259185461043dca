"""Seeded battles, played through the engine and kept at the moments that the commands need."""

import random
import time
from contextlib import suppress
from functools import cache

from tests.support.table import GM, Table, actor
from voidpost.presentation.battle_view import BattleView
from voidpost.storage.steps import Step
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.lifecycle import AnswerCard, End, Pause
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.commands.overrides import Place
from voidpost_rules.core.commands.quick_play import EndAsModerator, JoinTable, Launch
from voidpost_rules.core.commands.settings import SetStakes
from voidpost_rules.core.commands.staging import SetMarker
from voidpost_rules.core.flow.seats import commanded_units, unseat
from voidpost_rules.core.state.events import SetUpChanged
from voidpost_rules.core.state.quick_play import Mode, QuickPlay
from voidpost_rules.core.state.units import Crew
from voidpost_rules.engine import apply, new_lobby
from voidpost_rules.snapshots import dump

SMALL, USUAL, LARGE = SIZES = 2, 20, 150
OURS, THEIRS = "Kestrel", "Warden"
STURDY = {"max-hp": 9999}
"""For the ships that commands name, so that they are still there after the first turns."""


class Recording(Table):
    """A table that keeps every step as the bot would store it."""

    def __init__(self, rules, size, seed):
        super().__init__(rules, size, seed)
        self.now, self.steps = time.time(), [Step.of(0, 1, self.battle, [SetUpChanged()])]

    def do(self, who, command):
        events = super().do(who, command)
        # The plain table has just noted this step as a list of its events.
        self.steps[-1] = Step.of(0, len(self.steps), self.battle, self.steps[-1])
        return events

    def fork(self):
        other = object.__new__(Recording)
        vars(other).update(vars(self), steps=[*self.steps], log=[], history=[])
        return other

    def after(self, *commands):
        """A fork, on which the GM has given these commands."""
        other = self.fork()
        for command in commands:
            other.gm(command)
        return other

    def settle(self):
        while card := next((card for card in self.battle.cards if card.blocks), None):
            self.gm(AnswerCard(card.id, self.game.cards[card.kind].default))

    def play_turn(self):
        self.skip()
        self.settle()


def mobile_hulls(game):
    return [hull for hull in game.space.hulls if "Station" not in hull and "pod" not in hull]


def set_up(game, ships, seed):
    """Two equal sides of hulls drawn by the seed, near an asteroid field. Ann flies the Kestrel, and Bob a fighter."""
    chance = random.Random(f"{game.id} {ships} {seed}")
    size = "52x52" if ships > 50 else "24x18"
    table = Recording(game.id, size if game.grid else "", seed)
    if game.grid:
        table.gm(SetMarker("The Teeth", "asteroids", "C3", 1))
    hulls = mobile_hulls(game)
    for side, leader in (("Blue", OURS), ("Red", THEIRS)):
        table.add("corvette", side, leader, edit=STURDY)
    table.join("Ann", OURS, "all")
    if ships > SMALL:
        table.add(hulls[0], "Blue", "Wasp", edit=STURDY)
        table.join("Bob", "Wasp")
    for side in ("Blue", "Red"):
        while room := ships // 2 - sum(unit.side == side for unit in table.battle.units):
            table.add(chance.choice(hulls), side, count=min(room, max(1, ships // 15)))
    return table


@cache
def moments(game, ships, seed):
    """One battle, by moment. In round 2 the sides have closed and fired, so there is a story to tell and draw."""
    table = set_up(game, ships, seed)
    found = {"empty": Recording(game.id, "", seed), "set-up": table.fork()}
    table.start(first="Red")
    for name in ("first NPC turn", "first turn", "NPC turn"):
        found[name] = table.fork()
        table.play_turn()
    found |= {
        "turn": table,
        "at the edge": table.after(Place(OURS, "A9", "W")) if game.grid else table,
        "paused": table.after(Pause()),
        "new stakes": table.after(SetStakes("The losers pay for the paint.")),
        "ended": table.after(End()),
    }
    found["kept"], found["stunt"] = found["NPC turn"].fork(), table.fork()
    found["kept"].follow("Ann", OURS)
    found["stunt"].order("Ann", "special", ship=OURS, what="A barrel roll")
    return found


def quick_moments(game, ships, seed):
    """A battle with no GM, in which Ann and Bob share the Kestrel. It has a scratch, for a tour to repair."""
    stage = set_up(game, ships, seed).battle
    for unit in stage.units:
        unseat(unit, unit.seats)
        unit.crew = Crew.PLAYERS if unit.name == OURS else Crew.MILITARY
        if unit.name == OURS:
            unit.hp -= 1
    table = Recording(game.id, "", seed)
    table.battle = new_lobby(actor("Ann"), table.battle.secret, QuickPlay(Mode.CREW, opened_at=table.now), game.id)
    table.snapshot, table.steps = dump(table.battle), [Step.of(0, 1, table.battle, [SetUpChanged()])]
    table.do("Bob", JoinTable())
    table.do("Ann", Launch(stage))
    ended = table.fork()
    ended.do(actor(GM, moderator=True), EndAsModerator())
    return {"no GM": table, "no GM, ended": ended}


def legal_order(table, action):
    """Who could give this order, and the order with the first choice for all that it requires; or None."""
    battle = table.battle
    for person in sorted(battle.people, key=lambda person: person.name == GM):
        view = BattleView.at(table.steps[-1], person.user)
        acting = [unit for unit in commanded_units(battle, person) if battle.is_acting(unit)]
        for unit in {unit.hull: unit for unit in acting}.values():
            with suppress(Refusal, IndexError):
                act = view.draft(action, unit.callsign, "", {})
                needed = (param for param in act.action.params if param.required)
                args = {param.name: param.choices(act)[0].key if param.choices else "With flair" for param in needed}
                order = GiveOrder(action, args, unit.callsign)
                apply(table.snapshot, order, actor(person.name), table.now)
                return person.name, order
    return None


@cache
def usual_orders(game, seed):
    """Each kind of order that can be given on the players' turn of a 20-ship battle."""
    table = moments(game, USUAL, seed)["turn"]
    return [found for action in game.actions if action != "pass" and (found := legal_order(table, action))]
