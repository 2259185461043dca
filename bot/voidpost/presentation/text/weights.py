"""How much each happening matters to whoever reads of it."""

from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property

from voidpost_rules.api.basics import listed
from voidpost_rules.api.events import Note, Ordered, Who
from voidpost_rules.api.state import Battle, Crew, Unit


class Weight(IntEnum):
    """How much a line matters to its reader. Where a story must be cut, the lightest lines go first."""

    NONE = auto()
    """Dice, names and turn headings, which tell nothing by themselves."""
    ROUTINE = auto()
    """The moves, misses and orders of other ships."""
    NEAR_MISS = auto()
    """A shot that missed the reader's ship."""
    NEWS = auto()
    """What else came of other ships' orders."""
    CREW = auto()
    """What the autopilot did in the other seats of the reader's ship."""
    NOTABLE = auto()
    """The loss of another ship, and the GM's narration."""
    PLAYERS = auto()
    """What the other players did, and what was done to their ships."""
    OURS = auto()
    """What was done to the reader's ship, where it flew, and what the autopilot did in the reader's seat."""
    OWN = auto()
    """The reader's own orders and words, the loss of their ship, and whatever names them."""
    MISSED = auto()
    """In a player's recap, what is otherwise `OURS`, since they know what they ordered themselves."""
    VITAL = auto()
    """In a player's recap, the loss of their ship and whatever names them."""


@dataclass
class Reader:
    battle: Battle
    person: int | None
    """None for the whole table."""

    @cached_property
    def units(self) -> dict[int, Unit]:
        return {unit.id: unit for unit in self.battle.units}

    def unit(self, who: Who | None) -> Unit | None:
        return self.units.get(who.id) if who else None

    def name(self, person: int) -> str:
        return self.battle.people[person].name if person < len(self.battle.people) else "someone"

    def subject(self, note: Note) -> str:
        return listed(map(self.name, note.people), "and") or (note.who.name if note.who else "")

    def is_gm(self, person: int | None) -> bool:
        return any(gm.id == person for gm in self.battle.gms)

    def includes(self, person: int | None) -> bool:
        """The whole table reads as every player at once."""
        return person is not None and self.person in (None, person)

    def is_stood_in_for(self, order: Ordered) -> bool:
        """The autopilot gave the order in a seat of this one reader's."""
        unit = self.unit(order.who)
        seat = unit.seat(order.seat) if unit and order.by is None else None
        return seat is not None and self.person is not None and seat.player == self.person

    def concern(self, who: Who | None) -> Weight:
        """The weight of something that happens to this unit."""
        unit = self.unit(who)
        if unit is None or unit.crew is not Crew.PLAYERS:
            return Weight.NEWS
        return Weight.OURS if any(map(self.includes, unit.players)) else Weight.PLAYERS

    def weigh(self, event: Note, actor: Who | None) -> Weight:
        if event.people:
            return Weight.OWN if any(map(self.includes, event.people)) else Weight.PLAYERS
        if not event.who:
            return Weight.PLAYERS
        weight, unit = max(self.concern(event.who), self.concern(event.other)), self.unit(event.who)
        if event.fate and (unit is None or unit.is_prize or not unit.active):
            # A kill matters as much as the ship that made it.
            return Weight.OWN if weight is Weight.OURS else max(weight, Weight.NOTABLE, self.concern(actor))
        return weight
