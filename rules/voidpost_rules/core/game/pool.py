"""Points that a unit's seats pay into and spend from. An order may be given before the pool can pay for it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple

from voidpost_rules.core.game.actions import Action, ActionContext
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.units import U


class Statement(NamedTuple):
    figures: str
    terms: str
    """What will pay for an order, and what becomes of one that nothing pays for."""


class Pool(ABC, Generic[U]):
    """A `debtor` is a copy of the unit that has paid for all its kept orders, and may owe points for them."""

    @abstractmethod
    def can_pay(self, act: ActionContext[U]) -> bool:
        """The points for it are in hand."""

    @abstractmethod
    def can_cover(self, debtor: U) -> bool:
        """Its idle seats could raise what it owes."""

    @abstractmethod
    def contribution(self, debtor: U, empty_only: bool) -> Order | None:
        """The order by which the next of its idle seats pays in."""

    @abstractmethod
    def fallbacks(self, act: ActionContext[U]) -> list[ActionContext[U]]:
        """What may take the place of this act if it is never paid for, best first."""

    @abstractmethod
    def is_weighed(self, action: Action[U]) -> bool:
        """The autopilot takes it only if `choose` does."""

    @abstractmethod
    def choose(self, unit: U, wanted: Sequence[tuple[float, ActionContext[U]]]) -> list[ActionContext[U]]:
        """Of these acts, each with its worth, the best set that pays its way. Those that pay in come first."""

    @abstractmethod
    def statement(self, future: U) -> Statement:
        """The pool's standing for the crew's panels, from a projection of the unit."""

    @abstractmethod
    def warning(self, act: ActionContext[U]) -> str:
        """What whoever is about to give this order should know, if the pool cannot pay for it yet."""
