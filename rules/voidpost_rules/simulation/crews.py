"""Stand-ins for the players. What a crew leaves unordered, the autopilot plays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from voidpost_rules.core.autopilot.planner import plan, urgent_action
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.flow.giving import projected_action
from voidpost_rules.core.flow.order_queue import run_ready
from voidpost_rules.core.flow.orders import carry_out
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.projection import afford, projected_unit
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Crew, Unit
from voidpost_rules.core.views import side_view
from voidpost_rules.registry import rule_set_of


def players_acting(ctx: CommandContext) -> list[Unit]:
    ships = (unit for unit in ctx.battle.acting if ctx.game.is_ship(unit))
    return [unit for unit in ships if unit.crew is Crew.PLAYERS and not unit.played]


def pending_urgent_action(ctx: CommandContext, unit: Unit) -> ActionContext[Any] | None:
    """What the green button would offer first. No such action names an enemy, so none is ranked."""
    return urgent_action(ctx.game, ctx.battle, unit, unit.seats[0], foes=[])


def take_urgent_action(ctx: CommandContext, unit: Unit) -> None:
    if act := pending_urgent_action(ctx, unit):
        carry_out(ctx, act, act.order())


class SuggestedCrew:
    """Always presses the green button."""

    def give_orders(self, ctx: CommandContext) -> None:
        for unit in players_acting(ctx):
            take_urgent_action(ctx, unit)


SUGGESTED = SuggestedCrew()


@dataclass(frozen=True)
class RoutineCrew(SuggestedCrew):
    """Each seat repeats one action, extra actions included.

    It still flies as suggested, and follows a suggestion for anything out of the ordinary, such as a repair.
    """

    actions: Mapping[str, str]
    """By role."""

    def give_orders(self, ctx: CommandContext) -> None:
        super().give_orders(ctx)
        for unit in players_acting(ctx) if self.actions else []:
            unit.kept += self._unusual_orders(ctx, unit)
            run_ready(ctx, unit)
            # One seat's action can give an earlier seat another.
            for seat in unit.seats * 2:
                if unit.active and (order := self._usual_order(ctx, unit, seat)):
                    unit.kept.append(order)
                    run_ready(ctx, unit)

    def _unusual_orders(self, ctx: CommandContext, unit: Unit) -> list[Order]:
        game, seen = ctx.game, side_view(ctx.game, ctx.battle, unit)
        future = projected_unit(game, seen, unit, later=False)
        usual = rule_set_of(game).routines.all_actions
        orders = (step.order for step in plan(game, seen, future, future.seats))
        return [order for order in orders if order.action not in usual and not game.actions[order.action].moves]

    def _usual_order(self, ctx: CommandContext, unit: Unit, seat: Seat) -> Order | None:
        game, seen = ctx.game, side_view(ctx.game, ctx.battle, unit)
        for action_id in (self.actions.get(seat.role, ""), *rule_set_of(game).routines.fallbacks):
            action = game.action(unit, action_id)
            if action and action.open_to(unit, seat):
                try:
                    act = projected_action(game, seen, unit, seat, action, {}, later=False)
                    afford(act)
                    return act.best()[1].order()
                except Refusal:
                    continue
        return None
