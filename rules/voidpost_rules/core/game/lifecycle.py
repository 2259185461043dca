"""The moments of a battle at which a rule set may act on a unit, in the order in which they come."""

from typing import Generic

from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.notes import Announced, News
from voidpost_rules.core.state.units import Status, U


class LifecycleRules(Generic[U]):
    def begin(self, ctx: CommandContext, unit: U) -> None:
        """The unit enters a running battle, or a character aboard is new or changed."""

    def changed(self, ctx: CommandContext, before: U, unit: U) -> None:
        """The GM has edited or revived the unit, or players have taken it over from its NPC crew."""

    def open_turn(self, ctx: CommandContext, unit: U) -> None:
        """The unit's turn opens. It is already refreshed."""

    def before_order(self, ctx: CommandContext, unit: U) -> None:
        """One of the unit's orders is about to run."""

    def settle_effects(self, ctx: CommandContext) -> None:
        """An order has run, or the GM has changed something: ends whatever depended on what is gone."""

    def wreck(self, ctx: CommandContext, unit: U) -> None:
        """The unit has come to 0 HP."""
        ctx.take_out(unit, Status.DESTROYED, Announced(News.DESTROYED))

    def close_turn(self, ctx: CommandContext, unit: U) -> None:
        """The unit's turn is over."""

    def close_round(self, ctx: CommandContext, unit: U) -> None:
        """The round is over, for a unit that is out of the fight too."""

    def forget(self, ctx: CommandContext, unit: U) -> None:
        """The unit has left, and is about to be dropped from the battle, where `settle_effects` will not find it."""

    def end(self, ctx: CommandContext, unit: U) -> None:
        """The battle is over."""
