"""The two classes that a rule set subclasses: one for its ships, and one for any other kind of unit."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from voidpost_rules.core.catalogue import Catalogue
from voidpost_rules.core.game.boarding import NO_BOARDING, BoardingRules
from voidpost_rules.core.game.cards import CardKind
from voidpost_rules.core.game.crew import CrewRules
from voidpost_rules.core.game.display import DisplayRules
from voidpost_rules.core.game.lifecycle import LifecycleRules
from voidpost_rules.core.game.play import PlayRules
from voidpost_rules.core.game.stakes import StakesRules
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import Overlay, U


@dataclass(frozen=True)
class Field(Generic[U]):
    """A figure of a unit that the GM can change, by `/ship edit` or in a scenario."""

    name: str
    help: str
    get: Callable[[U], str]
    set: Callable[[U, str], None]


class UnitRules(PlayRules[U], LifecycleRules[U], DisplayRules[U]):
    """The rules of one kind of unit."""

    kind: type[U]
    cards: Sequence[CardKind] = ()
    fields: Sequence[Field[U]] = ()


class SpaceRules(UnitRules[U], CrewRules, StakesRules[U]):
    """The rules of a game's ships, which also say what can be built and who can crew it."""

    catalogue: Catalogue
    """The content that it ships."""
    boarding_rules: BoardingRules[U] = NO_BOARDING
    gridless_advice: str = ""
    """Told to whoever tries to move in a game with no grid."""

    @property
    def hulls(self) -> list[str]:
        """The names of the hulls in its catalogue."""
        return list(self.catalogue.hulls)

    @abstractmethod
    def build(self, hull: str, overlay: Overlay | None = None) -> U:
        """A new unit that carries the overlay, from the hull's entry. `build_unit` then makes the entry's edits."""

    def briefing(self, battle: Battle, unit: U, seat: Seat) -> str:
        if unit.hold.launcher is None:
            return f"Your seat ({seat.name}) {self.seat_help[seat.role]}."
        target = battle.unit(unit.stance.other if unit.stance else None)
        if target and unit.stance and unit.stance.aim is Aim.ESCORT:
            return f"This shuttle is making for {target.name}. Turn Back docks it, once it is in reach."
        bound = f"This shuttle is bound for {target.name}. " if target else ""
        return f"{bound}When it boards, everyone aboard goes in with the troops."
