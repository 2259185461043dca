"""One command in progress: the battle that it changes, its dice, and the events so far."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from voidpost_rules.core.basics.dice import Dice, Formula, Modifier, Roll
from voidpost_rules.core.basics.grid import Pose, Square
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.events import Checked, Event, Note, Shot, Who, Worded
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.trails import Flash
from voidpost_rules.core.state.units import Status, Unit

if TYPE_CHECKING:
    from voidpost_rules.core.game import Game

ChosenEnds = dict[tuple[Pose, ...], Pose]
"""Where a move is to end, by its start and the ends that were weighed."""


@dataclass
class CommandContext:
    game: "Game"
    battle: Battle
    dice: Dice
    now: float
    events: list[Event] = field(default_factory=list)
    settled: list[Order] = field(default_factory=list)
    """The kept orders that have run, or whose givers have been told why not."""
    in_order: bool = False
    """What is noted now is the outcome of the latest `Ordered`."""
    just_given: tuple[Order, ChosenEnds] | None = None
    """An order and the course that was chosen for its title, until anything happens that could change the choice."""

    def roll(self, unit: Unit, purpose: str, formula: Formula, modifiers: Iterable[Modifier] = ()) -> Roll:
        """Targets and modifiers stay out of the key, so neither a rewind nor a reordering changes the dice."""
        whose = f"{unit.id}/{purpose}"
        count = self.battle.rolled.get(whose, 0)
        self.battle.rolled[whose] = count + 1
        key = f"{self.battle.round}/{whose}/{count}"
        faces = self.dice.faces(key, formula.dice, formula.sides)
        return Roll(key, formula, faces, [modifier for modifier in modifiers if modifier.amount])

    def emit(self, event: Event) -> None:
        if isinstance(event, Worded) and type(event) not in self.game.wording:
            raise LookupError(f"{type(event).__name__} is in no table of wording, so it could not be read once stored.")
        self.events.append(event)
        self.just_given = None

    def record(self, unit: Unit | None, note: Note, other: Unit | None = None) -> None:
        note.who, note.other = Who.of(unit), Who.of(other)
        note.apart = not (self.in_order or note.people)
        self.emit(note)

    def show_roll(self, unit: Unit, label: str, roll: Roll) -> int:
        """Logs a roll that neither succeeds nor fails, and returns its total."""
        self.emit(Checked(who=Who.of(unit), label=label, roll=roll))
        return roll.total

    def passes(self, unit: Unit, label: str, roll: Roll, difficulty: int) -> bool:
        """Logs a roll against a difficulty, and returns whether it succeeded."""
        success = roll.total >= difficulty
        self.emit(Checked(who=Who.of(unit), label=label, roll=roll, success=success, difficulty=difficulty))
        return success

    def shot(self, unit: Unit, target: Unit, shot: Shot, origin: Square | None = None) -> None:
        """Records a shot, for the log, the map and the battle's result."""
        shot.who, shot.other = Who.of(unit), Who.of(target)
        self.emit(shot)
        flash = Flash(unit.id, target.id, origin or unit.square, target.square, shot.hit, shot.lost)
        self.battle.untold.flashes.append(flash)
        unit.shots_fired += 1
        if shot.hit:
            unit.shots_landed += 1
            target.last_hit_by = unit.id
        if shot.lost and not self.battle.blooded:
            shot.first_blood = True
            self.battle.blooded = True

    def settle_effects(self) -> None:
        """Lets every rule set draw the consequences of what has just happened."""
        for rules in self.game.all_rules:
            rules.settle_effects(self)

    def take_out(self, unit: Unit, status: Status, note: Note) -> None:
        """The unit fights no more."""
        unit.status = status
        unit.alarm = ""
        unit.crash_stopped = False
        # An order that waits on a card goes when that card lapses, which tells its words.
        unit.kept[:] = [order for order in unit.kept if self.battle.card(order.card)]
        unit.effects.clear()
        if status.is_wreck:
            self.battle.untold.losses.append(unit.id)
        note.fate = True
        self.record(unit, note)
