"""Who may crew a game's ships: their seats and their character sheets."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from voidpost_rules.core.basics.free_rolls import SheetBonus
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.units import Unit


class Trait(NamedTuple):
    """One line of a character sheet."""

    id: str
    label: str
    page: str
    values: Mapping[int, str]
    default: int
    notes: Mapping[int, str] = MappingProxyType({})
    """What helps to choose a value, such as the scores that give it."""

    @property
    def choices(self) -> dict[int, str]:
        """Its values as a menu shows them."""
        return {n: f"{name} ({self.notes[n]})" if n in self.notes else name for n, name in self.values.items()}


class Intent(Enum):
    """What a person asks to do with a unit."""

    JOIN = auto()
    ORDER_NOW = auto()
    ORDER_LATER = auto()


class CrewRules:
    """A game has one of these, which is asked about units of every kind."""

    seat_help: Mapping[str, str]
    """What each role does, for someone who has never read the rules."""
    seat_synonyms: Sequence[Sequence[str]] = ()
    """Groups of words, any of which may be typed for whichever of them is a role aboard."""
    traits: Sequence[Trait] = ()

    def check_sheet(self, sheet: Mapping[str, int]) -> None:
        """Raises a `Refusal` if no character may have these traits together."""

    def sheet_bonuses(self, sheet: Mapping[str, int]) -> list[SheetBonus]:
        """What `/roll` can name on this sheet."""
        return []

    def check_player(self, battle: Battle, person: Person, unit: Unit, intent: Intent) -> None:
        """Raises a `Refusal` if the rules keep this person out of play just now."""

    def welcome(self, ctx: CommandContext, unit: Unit, person: Person) -> None:
        """The person has taken a seat by their own choice or the GM's, and not as the outcome of a rule."""
