"""What a rule set declares so that its ships can be designed, refitted and priced."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.state.units import U


class Budget(NamedTuple):
    """Something of which a hull has only so much."""

    name: str
    used: int
    limit: int


class Violation(NamedTuple):
    """One way in which a build is illegal."""

    subject: str
    amount: int
    """By how much it is over."""
    words: str


class Quote(NamedTuple):
    price: int
    maintenance: int
    """For each of the yard's `period`."""
    budgets: Sequence[Budget]
    violations: Sequence[Violation]
    remarks: Sequence[str] = ()
    """Such as what the price leaves out."""

    def is_within(self, allowed: Sequence[Violation]) -> bool:
        """It is over nothing by more than has been allowed."""
        amounts = {violation.subject: violation.amount for violation in allowed}
        return all(violation.amount <= amounts.get(violation.subject, 0) for violation in self.violations)


class Part(NamedTuple):
    """All that a ship has of one kind."""

    section: str
    name: str
    """As `Yard.remove` takes it."""
    copies: int
    note: str


class Yard(ABC, Generic[U]):
    """Each method finds house entries in the unit's own overlay. None knows of a battle."""

    sections: Mapping[str, str]
    """The heading of each kind of part, and the words for one of them, such as "a weapon"."""
    equipment_fields: Sequence[str]
    """The fields of `/ship edit` that move with a ship's equipment to another hull."""
    currency: str
    period: str
    """How often maintenance is due."""

    @abstractmethod
    def strip(self, unit: U) -> None:
        """Leaves the bare hull."""

    @abstractmethod
    def summary(self, unit: U) -> str:
        """The figures that its hull and its parts give it, in one line."""

    @abstractmethod
    def parts(self, unit: U) -> list[Part]: ...

    @abstractmethod
    def offers(self, unit: U, section: str) -> list[Choice[str]]:
        """What can be added, by the names that `add` takes. Those that suit the hull come first."""

    @abstractmethod
    def without_price(self, note: str) -> str:
        """A part's or an offer's note, for a table that counts no money."""

    @abstractmethod
    def add(self, unit: U, section: str, name: str) -> None:
        """It may make the build illegal."""

    @abstractmethod
    def remove(self, unit: U, section: str, name: str) -> None:
        """Takes off one copy."""

    @abstractmethod
    def quote(self, unit: U) -> Quote: ...
