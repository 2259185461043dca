"""The ships from which the mission generator builds a rule set's battles."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from importlib.resources.abc import Traversable
from math import ceil
from typing import Any, NamedTuple

Edit = Mapping[str, str | int]


class Role(StrEnum):
    WARSHIP = "warship"
    FIGHTER = "fighter"
    STATION = "station"
    """It cannot move, and neither can a derelict."""
    TRANSPORT = "transport"
    """It has no guns, and neither has a derelict."""
    DERELICT = "derelict"


class Design(NamedTuple):
    hull: str
    edit: Edit = {}
    weapons: Sequence[str] = ()
    """For an NPC ship, what it may carry: the usual fit, and then ever less likely ones."""


class Upgrade(NamedTuple):
    """What a crew can buy for its ships between the missions of a tour."""

    name: str
    effect: str
    fit: Callable[[Any], None]
    """Changes a ship, in ways that `/ship edit` could."""
    is_suggested: bool = True


class TourStrength(NamedTuple):
    """What a tour adds to the generator's guess of its enemies' strength."""

    missions: float = 0
    finale: float = 0


@dataclass(frozen=True, kw_only=True)
class Roster:
    leaders: Sequence[Design]
    """The players' first ship is one of these."""
    consorts: Sequence[Design]
    """Their further ships."""
    seats: int
    """How many players one ship keeps busy."""
    in_a_duel: Edit = field(default_factory=dict)
    """What changes on the players' ships when they fight each other, so that it does not drag on."""
    guard: int = 9
    """Added to a ship's defense until its first turn of a duel ends, or the opening salvo would win most duels."""
    depot: Edit = field(default_factory=dict)
    """What changes on a derelict that is to be sunk in a duel. Its HP are for one attacker, and grow with more."""
    npcs: Mapping[Role, Sequence[Design]]
    aims: Sequence[Edit]
    """Small steps in an NPC crew's aim, the usual one first."""
    defenses: Sequence[Edit] = ({},)
    """Small steps in how hard an NPC ship is to hurt, for a game whose HP are too few to tune."""
    options: Mapping[str, str] = field(default_factory=dict)
    """The rule set's own settings, as a generated mission has them."""
    mishaps: Mapping[str, Edit] = field(default_factory=dict)
    """What a twist may do to a players' ship: its narration, and the subcommand of `/gm` with its options."""
    upgrades: Sequence[Upgrade] = ()
    """Those that are suggested are bought in turn. Without any, the game has no tours."""
    favor: int = 1
    """A tour's rewards and prices are reckoned in favors. In a game with money, this is what one is worth."""
    tour_strength: Mapping[str, TourStrength] = field(default_factory=dict)
    """By game. It is set so that `scripts/tours.py` wins about half of its tours."""
    calibration: Traversable
    """The file of first guesses that `scripts/fit_generator.py` writes."""

    def ships_for(self, players: int) -> int:
        """Enough for each player to have a seat that matters."""
        return ceil(players / self.seats)
