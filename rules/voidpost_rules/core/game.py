"""The interface between the core and a set of rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from voidpost_rules.core.actions import Action
from voidpost_rules.core.basics.dice import Roll
from voidpost_rules.core.basics.grid import Reach
from voidpost_rules.core.cards import CardKind
from voidpost_rules.core.context import CommandContext
from voidpost_rules.core.routing.routes import Handling
from voidpost_rules.core.sentences import Wording
from voidpost_rules.core.state.battle import Battle, Person
from voidpost_rules.core.state.units import Aim, Seat, Unit
from voidpost_rules.core.wording import WORDING

if TYPE_CHECKING:
    from voidpost_rules.core.boarding_rules import BoardingRules

U = TypeVar("U", bound=Unit)


class Gun(NamedTuple):
    reach: Reach
    damage: float
    """What one turn's fire from it can be expected to do."""


class Trait(NamedTuple):
    """One line of a character sheet."""

    id: str
    label: str
    page: str
    values: Mapping[int, str]
    default: int


@dataclass(frozen=True)
class Field(Generic[U]):
    """A figure of a unit that the GM can change, by `/ship edit` or in a scenario."""

    name: str
    help: str
    get: Callable[[U], str]
    set: Callable[[U, str], None]


class Badges(NamedTuple):
    """What the map shows of a unit beyond its place and HP."""

    shields: bool = False
    crises: int = 0
    wingmen: int = 0
    escape: int = 0


class RuleSet(ABC, Generic[U]):
    """How one kind of unit plays."""

    kind: type[U]
    actions: Sequence[Action[U]]
    cards: Sequence[CardKind] = ()
    fields: Sequence[Field[U]] = ()
    wording: Wording = {}
    difficulties: tuple[int, int, int]
    """Easy, Standard and Hard."""
    fires_on_the_move: bool = False
    """Its shots may come from any square of the turn's path."""

    @abstractmethod
    def refresh(self, battle: Battle, unit: U) -> None:
        """Gives it a whole turn's actions."""

    @abstractmethod
    def left(self, unit: U, seat: Seat) -> str:
        """What the seat can still spend on actions this turn, in words; empty when nothing."""

    @abstractmethod
    def handling(self, battle: Battle, unit: U) -> Handling: ...

    @abstractmethod
    def guns(self, battle: Battle, unit: U, foe: U | None = None) -> list[Gun]:
        """Its working weapons, and what each would do to `foe`."""

    @abstractmethod
    def initiative(self, ctx: CommandContext, unit: U) -> Roll: ...

    @abstractmethod
    def wreck(self, ctx: CommandContext, unit: U) -> None:
        """It has come to 0 HP."""

    @abstractmethod
    def figures(self, battle: Battle, unit: U) -> list[str]:
        """Its statistics, a line each, for those who may see them."""

    @abstractmethod
    def conceal(self, unit: U) -> None:
        """Replaces the statistics of a copy with ones that tell nothing."""

    def is_armed(self, battle: Battle, unit: U) -> bool:
        """It has a weapon that works, or can be made to in this battle."""
        return bool(self.guns(battle, unit))

    def conditions(self, battle: Battle, unit: U) -> list[str]:
        """What is plainly wrong or special about it just now."""
        return []

    def badges(self, battle: Battle, unit: U) -> Badges:
        return Badges()

    def prompts(self, battle: Battle, unit: U) -> list[str]:
        """Offers and warnings that top its crew's panels."""
        return []

    def briefing(self, battle: Battle, unit: U, seat: Seat) -> str:
        """What the seat is there to do, for someone who has never read the rules."""
        return ""

    def losses(self, unit: U) -> list[str]:
        """What the battle has cost it besides HP."""
        return []

    def spare_roles(self, unit: U) -> list[str]:
        """The roles that one more player could take, besides its fixed seats."""
        return []

    def settle_effects(self, ctx: CommandContext) -> None:
        """An order has run, or the GM has changed something: ends whatever depended on what is gone."""

    def check_withdrawal(self, battle: Battle, unit: U) -> None:
        """Raises a `Refusal` if it may not fly off the board."""

    def check_order(self, battle: Battle, person: Person, unit: U, later: bool) -> None:
        """Raises a `Refusal` if this person has no say in the unit's turn; if `later`, in its next."""

    def take_over(self, unit: U) -> None:
        """Players are about to take charge of it from its NPC crew."""

    def begin(self, ctx: CommandContext, unit: U) -> None:
        """It enters the battle, or its crew changes."""

    def revive(self, ctx: CommandContext, unit: U) -> None:
        """The GM has brought it back into the battle."""

    def edited(self, ctx: CommandContext, before: U, unit: U) -> None:
        """The GM has changed one of its fields."""

    def open_turn(self, ctx: CommandContext, unit: U) -> None:
        """Its turn opens; it is already refreshed."""

    def before_order(self, ctx: CommandContext, unit: U) -> None:
        """One of its orders is about to run."""

    def close_turn(self, ctx: CommandContext, unit: U) -> None:
        """Its turn is over."""

    def close_round(self, ctx: CommandContext, unit: U) -> None:
        """The round is over."""

    def end(self, ctx: CommandContext, unit: U) -> None:
        """The battle is over."""


class SpaceRules(RuleSet[U]):
    """The rules of a game's ships, which also say what can be built and who can crew it."""

    hulls: Sequence[str]
    traits: Sequence[Trait]
    seat_help: Mapping[str, str]
    """What each role does, for someone who has never read the rules."""
    boarding_rules: "BoardingRules[U]"

    @abstractmethod
    def build(self, hull: str) -> U:
        """A new stock unit, by one of the names in `hulls`."""

    def briefing(self, battle: Battle, unit: U, seat: Seat) -> str:
        if unit.hold.launcher is None:
            return f"Your seat ({seat.name}) {self.seat_help[seat.role]}."
        target = battle.unit(unit.stance.other if unit.stance else None)
        if target and unit.stance and unit.stance.aim is Aim.ESCORT:
            return f"This shuttle is making for {target.name}. Turn Back docks it, once it is in reach."
        bound = f"This shuttle is bound for {target.name}. " if target else ""
        return f"{bound}When it boards, everyone aboard goes in with the troops."

    def check_sheet(self, sheet: Mapping[str, int]) -> None:
        """Raises a `Refusal` if no character may have these traits together."""

    def check_join(self, battle: Battle, person: Person) -> None:
        """Raises a `Refusal` if they may not take a new seat just now."""

    def welcome(self, ctx: CommandContext, unit: Unit, person: Person) -> None:
        """They have taken a seat by their own choice or the GM's, and not as the outcome of a rule."""

    def stakes(self, battle: Battle) -> list[str]:
        """What the rules put at risk, for the stakes card. Pass the whole battle: it names no hidden unit."""
        return []

    def aftermath(self, battle: Battle) -> list[str]:
        """Lines for the final report, beyond each unit's losses. Pass the whole battle: it names no hidden unit."""
        return []


@dataclass(frozen=True)
class Game:
    id: str
    title: str
    summary: str
    grid: bool
    space: SpaceRules[Any]
    others: Sequence[RuleSet[Any]] = ()
    """The rules of units that are not ships."""
    shared_cards: Sequence[CardKind] = ()

    @cached_property
    def _by_kind(self) -> dict[type[Unit], RuleSet[Any]]:
        return {rules.kind: rules for rules in (self.space, *self.others)}

    def rules(self, unit: U) -> RuleSet[U]:
        return self._by_kind[type(unit)]

    @cached_property
    def actions(self) -> dict[str, Action[Any]]:
        return {action.id: action for rules in reversed(self._by_kind.values()) for action in rules.actions}

    def action(self, unit: U, action_id: str) -> Action[U] | None:
        return next((action for action in self.rules(unit).actions if action.id == action_id), None)

    @cached_property
    def wording(self) -> Wording:
        tables = (WORDING, *(rules.wording for rules in self._by_kind.values()))
        return {kind: entry for table in tables for kind, entry in table.items()}

    @cached_property
    def cards(self) -> dict[str, CardKind]:
        own = (kind for rules in self._by_kind.values() for kind in rules.cards)
        return {kind.id: kind for kind in (*self.shared_cards, *own)}
