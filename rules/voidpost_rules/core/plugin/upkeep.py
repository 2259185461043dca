"""What a rule set declares so that its ships and their crews can go from one battle of a campaign to the next."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple

from voidpost_rules.core.flow.results import BattleResult
from voidpost_rules.core.plugin.sign_ups import SignUpRules
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Status, U

PLAYERS_FLEET = ""
"""The players' own ships belong to no side, since each battle has its own name for theirs."""

Marks = dict[str, int]
"""What a rule set has to remember of a ship that its figures do not show, such as the day of its last overhaul."""


class Line(NamedTuple):
    """Of a campaign's ledger."""

    text: str
    credits: int
    """Less than 0 for what is paid out."""


@dataclass
class Docked(Generic[U]):
    """A copy of a campaign's ship, which its jobs change in place."""

    ship: U
    as_new: U
    marks: Marks
    today: int
    free_on: int
    """The day on which more work on it would begin. That may be past, since ships are worked on side by side."""
    port: str
    """One of `Upkeep.ports`, or empty until the GM names one."""


class Job(NamedTuple):
    """One piece of work that can be bought for a docked ship."""

    key: str
    """Short, and with no colon, since buttons hold it."""
    title: str
    price: int
    days: int
    do: Callable[[], None]
    routine: bool = True
    """It is part of repairing and rearming everything."""
    within: "Callable[[int], Job | None] | None" = None
    """The best that fewer credits buy: a part of it under the same key, or a cheaper job."""


class Refit(NamedTuple, Generic[U]):
    ship: U
    """As it would come out, with all that was wrong with it still wrong."""
    lines: list[Line]
    days: int
    unpriced: list[str]
    """New parts that have no price."""
    built_in: list[str]
    """New parts that only a new hull can be given."""
    sets_figures: bool
    """It changes more than fitting and removing parts can."""

    @property
    def price(self) -> int:
        return -sum(line.credits for line in self.lines)


class Upkeep(Generic[U]):
    """With nothing overridden, the players keep their ships and their prizes as they are, and there is no money."""

    currency: str = ""
    """Empty if the game has no money."""
    experience: int = 0
    """What a character earns by a battle."""
    opening_purse: int = 0
    ports: Mapping[str, str] = {}
    """The kinds of port in which the GM can say that the ships are, each with the words for being there."""
    sign_ups: SignUpRules[U] | None = None
    """With these, a campaign that has a GM is a run of hosted events."""

    def holder(self, battle: Battle, result: BattleResult, ship: U) -> str | None:
        """The side that has the ship when the battle is over; None if there is no ship left to have."""
        if ship.status is Status.DESTROYED:
            return None
        is_adrift = ship.status in (Status.HULK, Status.DISABLED, Status.SURRENDERED) and not ship.hidden
        if is_adrift and result.holders and ship.side in battle.hostile(result.holders[0]):
            return ship.first_side if ship.first_side in result.holders else result.holders[0]
        return ship.side

    def come_home(self, ship: U, marks: Marks, today: int) -> None:
        """Changes a copy of a ship that the campaign is about to store, and its marks, which are empty if it is new."""

    def restock(self, whole: U, ship: U, before: U | None) -> None:
        """Gives `whole`, a repaired copy of `ship`, its full stores. `before` is the last such copy, if any."""

    def ageing(self, marks: Marks, today: int) -> list[int]:
        """All that `set_out` takes from the calendar. When it changes, a ship in a set-up is set out again."""
        return []

    def set_out(self, ship: U, marks: Marks, today: int) -> None:
        """A campaign's ship has been put into a set-up."""

    def defects(self, ship: U, as_new: U, marks: Marks, today: int) -> list[str]:
        """What is wrong with a campaign's ship besides its HP, each in a few words."""
        return []

    def remarks(self, docked: Docked[U]) -> list[str]:
        """What else its own page should say of it, each in a few words."""
        return []

    def jobs(self, docked: Docked[U]) -> list[Job]:
        """All that can be bought for it, the most pressing first."""
        return []

    def daily_wages(self, ship: U, players: int) -> int:
        return 0

    def sale_price(self, docked: Docked[U], is_prize: bool) -> int:
        return 0

    def refit(self, docked: Docked[U], design: U) -> Refit[U]:
        """`design` is `docked.as_new`, changed in the shipyard. A rule set that has a yard must say what that costs."""
        raise NotImplementedError

    def earnings(self, seen: Battle, result: BattleResult, ours: set[str]) -> list[Line]:
        """What the players gain by a battle, in which their sides were `ours`. All is as the whole table saw it."""
        return []

    def experience_of(self, sheet: dict[str, int] | None) -> int:
        """What a character who comes to a campaign with this sheet has earned already."""
        return 0

    def rank(self, experience: int) -> str:
        """What so much experience makes of a character, such as "level 2"."""
        return ""
