"""A record of every command in one battle of random play, for properties to read.

for change in changes("combined", seed=7):
    compare(change.before, change.after, change.events)
"""

from collections import Counter
from typing import NamedTuple
from unittest.mock import patch

from tests.support.mixed_play import GWEN, SCENE_FOR, SECRET_SIDE, MixedPlay
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands import art, characters, lifecycle, overrides, seating, staging
from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.commands.ordering import GiveOrder, WithdrawOrder
from voidpost_rules.core.commands.undo import Rewind, Undo
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.events import Ordered, Rewound, Shot
from voidpost_rules.snapshots import load

COMMANDS = 100
LONGEST = 1000


class Change(NamedTuple):
    """One accepted command."""

    number: int
    before: Battle
    who: Actor
    command: Command
    after: Battle
    events: list
    moments: list
    """Each order and shot, with the battle as it stood at that instant."""

    @property
    def back_to(self):
        """The step that it went back to, if it did."""
        return next((event.to_step for event in self.events if isinstance(event, Rewound)), None)

    def __repr__(self):
        what = f"back to {self.back_to}" if self.back_to else repr(self.command)
        return f"step {self.number}, {self.who.name}: {what}"


class _WatchedPlay(CommandContext):
    moments = []

    def emit(self, event):
        if isinstance(event, Ordered | Shot):
            self.moments.append((event, self.battle.copy()))
        super().emit(event)


def changes(rules, seed, kind=MixedPlay):
    """Every step of one battle, from the first of its set-up."""
    play = kind(rules, seed)
    table = play.table
    found = [
        Change(number, load(table.history[number - 1]), GWEN, None, load(table.history[number]), events, [])
        for number, events in enumerate(table.steps)
        if number
    ]
    with patch("voidpost_rules.engine.CommandContext", _WatchedPlay):
        for tried, (who, command) in enumerate(play.commands(LONGEST)):
            if tried >= COMMANDS:
                play.wanted = missing(found) if kind is MixedPlay else []
                if not play.wanted:
                    break
            before, _WatchedPlay.moments = table.battle, []
            try:
                events = table.do(who, command)
            except Refusal:
                continue
            found.append(Change(table.step, before, who, command, table.battle, events, _WatchedPlay.moments))
    return found


def missing(played):
    """The features that none of a battle's changes shows."""
    counts = Counter()
    rewinds = {change.number for change in played if isinstance(change.command, Rewind)}
    for change in played:
        before, after, command = change.before, change.after, change.command
        has_kept = any(order.by is not None for unit in before.units for order in unit.kept)
        shown = {
            "kept order": has_kept,
            "undo": isinstance(command, Undo | WithdrawOrder),
            "rewind": change.number in rewinds,
            "rewind over kept orders": change.number in rewinds and has_kept,
            "redo": change.number in rewinds and change.back_to + 1 in rewinds,
            "edit": isinstance(command, overrides.SetHp | staging.EditShip),
            "ruling": isinstance(command, lifecycle.AnswerCard)
            and before.card(command.card).kind in ("ruling", "stunt"),
            "hidden side": any(unit.hidden and unit.side == SECRET_SIDE for unit in after.units),
            "hail": isinstance(command, GiveOrder) and command.action == "hail",
            "surrender": isinstance(command, lifecycle.AnswerCard) and command.answer.startswith("surrender"),
            "boarding": any(unit.hold.boarded for unit in after.units),
            "join": isinstance(command, seating.Join | seating.Assign),
            "leave": isinstance(command, seating.Leave),
            "art": isinstance(command, art.SetArt),
            "character": any(person.account_name for person in after.people),
            "veto": isinstance(command, characters.Veto),
            "a pack's ship": any(unit.overlay for unit in after.units),
        }
        counts.update({feature: int(is_shown) for feature, is_shown in shown.items()})
    return [feature for feature in SCENE_FOR if not counts[feature]]
