"""Finishes a unit's turn, with the autopilot in every seat that has something left."""

from voidpost_rules.core.autopilot.planner import plan
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.flow.order_queue import (
    awaits_ruling,
    is_waiting_shot,
    mark_given,
    run_funded,
    run_kept,
    run_ready,
)
from voidpost_rules.core.flow.orders import carry_out, is_legal, judge
from voidpost_rules.core.flow.waiting import awaited_seats
from voidpost_rules.core.game.appraisal import has_shot
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.projection import forgo_move, left, projected_unit
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.units import Unit
from voidpost_rules.core.views import side_view

MAX_PLANS = 12
"""Extra actions, answers to threats, and overtaken orders each need a fresh plan; no turn needs this many."""


def _awaits_crew(ctx: CommandContext, unit: Unit) -> bool:
    """An order has failed, and its seat was handed back."""
    if not unit.players:
        return False
    mark_given(ctx, unit)
    return any(awaited is unit for awaited, _, _ in awaited_seats(ctx.battle))


def play_out(ctx: CommandContext, unit: Unit) -> None:
    """The autopilot plays whatever nobody has ordered, and then the guns fire."""
    game, battle = ctx.game, ctx.battle
    for order in unit.kept:
        order.held = False
    run_ready(ctx, unit)
    if awaits_ruling(ctx, unit) or _awaits_crew(ctx, unit):
        return
    run_funded(ctx, unit)
    for _ in range(0 if _lies_in_wait(ctx, unit) else MAX_PLANS):
        if not unit.active:
            break
        if _awaits_crew(ctx, unit):
            return
        forgo_move(game, battle, unit)
        orders = _fresh_plan(ctx, unit)
        before_guns = [order for order in orders if not is_waiting_shot(ctx, unit, order)]
        shots = [order for order in unit.kept if not order.later]
        if before_guns:
            if any(order.now for order in before_guns):
                fire_what_bears(ctx, unit, shots)
            # A player's kept shot comes before the autopilot's own, which is then planned afresh.
            _run_planned(ctx, unit, before_guns if shots or unit.players else orders)
        elif shots:
            run_ready(ctx, unit, guns=True)
        elif orders:
            _run_planned(ctx, unit, orders)
        else:
            break
    run_ready(ctx, unit, guns=True)
    unit.played = not _awaits_crew(ctx, unit)


def _fresh_plan(ctx: CommandContext, unit: Unit) -> list[Order]:
    if not any(left(ctx.game, unit, seat) for seat in unit.seats):
        return []
    seen = side_view(ctx.game, ctx.battle, unit)
    future = projected_unit(ctx.game, seen, unit, later=False)
    return [step.order for step in plan(ctx.game, seen, future, future.seats, for_display=False)]


def fire_what_bears(ctx: CommandContext, unit: Unit, shots: list[Order]) -> None:
    for shot in shots:
        if is_legal(ctx, unit, shot):
            run_kept(ctx, unit, shot)


def _run_planned(ctx: CommandContext, unit: Unit, orders: list[Order]) -> None:
    """Stops where things have moved on, so that the rest is planned afresh."""
    rules = ctx.game.rules(unit)
    handling = rules.handling(ctx.battle, unit)
    pool = rules.pool(unit)
    for order in orders:
        if not unit.active or (order is not orders[0] and rules.handling(ctx.battle, unit) != handling):
            return
        try:
            act = judge(ctx, unit, order)
            if pool and not pool.can_pay(act):
                return
            is_answer = act.action.threat_met(act) is not None
            carry_out(ctx, act, order)
        except Refusal:
            return
        if is_answer:
            return


def _lies_in_wait(ctx: CommandContext, unit: Unit) -> bool:
    """A hidden unit with no stance of its own keeps still until an enemy flies under its guns."""
    if not unit.hidden or unit.stance:
        return False
    rules, battle = ctx.game.rules(unit), ctx.battle
    return not (battle.size and any(has_shot(rules, battle, unit, foe) for foe in battle.foes(unit)))
