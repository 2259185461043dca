"""How a kind of unit is shown: in its status, on its crew's panels and on the map."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, final

from msgspec import NODEFAULT
from msgspec.structs import fields

from voidpost_rules.core.sentences import Wording
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import U, Unit
from voidpost_rules.core.story import StoryWording


class BadgeShape(Enum):
    """The ways in which the map can draw a count on a unit."""

    WARNING = auto()
    """A warning triangle."""
    ESCORTS = auto()
    """Small craft beside the hull."""
    LEAD = auto()
    """An arrow. Where there is no grid, the unit is also drawn up to three steps away from the fight."""
    SHIELDS = auto()
    """The upper half of the HP bar in its own colour, whatever the count."""


@dataclass(frozen=True)
class Badge:
    """Something that the map shows of a unit whenever its count is not 0."""

    shape: BadgeShape
    count: Callable[[Battle, Any], int] = field(compare=False)
    legend: str = ""
    """Its name in the map's key."""
    one: str = ""
    many: str = ""
    """With `one`, templates over the count for the map's alt text."""


class Fault(NamedTuple):
    """Something broken aboard a unit, for the plan of it."""

    name: str
    state: str
    urgent: bool = False
    """It goes on doing harm until the crew deals with it, and is drawn as a fire."""

    def __str__(self) -> str:
        return f"{self.name} ({self.state})" if self.urgent else f"{self.name} {self.state}"


class Response(NamedTuple):
    """An order that may bear on a threat."""

    action: str
    args: dict[str, str]
    opening: str = ""
    """Where it takes the opening that the threat leaves, and does not stop the threat: what that gains."""


class Threat(NamedTuple):
    """What an enemy has announced that it will do as its next turn opens."""

    unit: Unit
    target: Unit
    name: str
    cost: str
    responses: Sequence[Response]
    answered_by: str = ""
    failed: Sequence[str] = ()
    """The seats or ships that have tried to answer it."""
    expected: Sequence[str] = ()
    """The actions that would answer it, had the target not taken them last turn."""
    exploited: bool = False
    """Its opening has been taken, so it can no longer be answered."""


class DisplayRules(Generic[U]):
    wording: Wording = {}
    story = StoryWording()
    badge_kinds: Sequence[Badge] = ()

    @final
    def badges(self, battle: Battle, unit: U) -> tuple[tuple[Badge, int], ...]:
        """Those that the unit wears now, each with its count."""
        return tuple((badge, count) for badge in self.badge_kinds if (count := int(badge.count(battle, unit))))

    def figures(self, battle: Battle, unit: U) -> list[str]:
        """The unit's statistics, a line each, for those who may see them."""
        return []

    def conceal(self, unit: U) -> None:
        """Blanks the statistics of a vague unit's copy. By default, its kind's own fields go back to their defaults."""
        for own in fields(unit):
            if own.name in Unit.__struct_fields__:
                continue
            if own.default is not NODEFAULT:
                setattr(unit, own.name, own.default)
            elif own.default_factory is not NODEFAULT:
                setattr(unit, own.name, own.default_factory())

    def faults(self, battle: Battle, unit: U) -> list[Fault]:
        """What anyone can see to be burning or out of order."""
        return []

    def conditions(self, battle: Battle, unit: U) -> list[str]:
        """What anyone can see to be wrong or special about the unit just now."""
        return []

    def losses(self, unit: U) -> list[str]:
        """What the battle has cost the unit besides HP."""
        return []

    def prompts(self, battle: Battle, unit: U) -> list[str]:
        """Offers and warnings that top the panels of the unit's crew."""
        return []

    def threats(self, battle: Battle) -> list[Threat]:
        return []

    def briefing(self, battle: Battle, unit: U, seat: Seat) -> str:
        """What the seat is there to do, for someone who has never read the rules."""
        return ""
