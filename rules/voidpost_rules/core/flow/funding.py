"""Kept orders that wait for a pool to pay for them. The first that was given is the first to be paid."""

from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.flow.kept_orders import settle, title_of
from voidpost_rules.core.flow.orders import announce, carry_out, judge
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.game.pool import Pool
from voidpost_rules.core.projection import act_of
from voidpost_rules.core.state.events import Failure
from voidpost_rules.core.state.messages import OrderUnpaid
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.units import Unit


class _Account(NamedTuple):
    debtor: Unit
    """A copy of the unit that has paid for every order."""
    unpaid: list[Order]


def _account(ctx: CommandContext, pool: Pool[Any], unit: Unit, orders: list[Order]) -> _Account:
    account = _Account(unit.copy(), [])
    for order in orders:
        with suppress(Refusal):
            act = act_of(ctx.game, ctx.battle, account.debtor, order)
            if not pool.can_pay(act):
                account.unpaid.append(order)
            act.action.pay(act)
    return account


def _due(unit: Unit) -> list[Order]:
    return [order for order in unit.kept if order.is_due]


def unpaid_orders(ctx: CommandContext, unit: Unit) -> list[Order]:
    pool = ctx.game.rules(unit).pool(unit)
    return _account(ctx, pool, unit, _due(unit)).unpaid if pool and unit.kept else []


def call_on_empty_seat(ctx: CommandContext, unit: Unit) -> bool:
    """An empty seat pays towards an order that is not to wait for the crew. False if none can."""
    pool = ctx.game.rules(unit).pool(unit)
    assert pool
    return _contribute(ctx, unit, pool.contribution(_account(ctx, pool, unit, _due(unit)).debtor, empty_only=True))


def _contribute(ctx: CommandContext, unit: Unit, order: Order | None) -> bool:
    if order is None:
        return False
    try:
        act = judge(ctx, unit, order)
    except Refusal:
        return False
    carry_out(ctx, act, order)
    return True


def fund(ctx: CommandContext, unit: Unit) -> bool:
    """The crew is done: idle seats pay in, and what they cannot cover falls back, the last order first.

    It takes one step, after which more orders may be ready to run. False if every order is paid for.
    """
    pool = ctx.game.rules(unit).pool(unit)
    if not (pool and unit.kept and unit.active):
        return False
    debtor, unpaid = _account(ctx, pool, unit, _due(unit))
    if not unpaid:
        return False
    if not (pool.can_cover(debtor) and _contribute(ctx, unit, pool.contribution(debtor, empty_only=False))):
        _fall_back(ctx, pool, unit, unpaid[-1])
    return True


def _fall_back(ctx: CommandContext, pool: Pool[Any], unit: Unit, order: Order) -> None:
    title = title_of(ctx.game, order)
    fallback = _fallback(ctx, pool, unit, order)
    settle(ctx, unit, order)
    if fallback:
        unit.kept.append(fallback)
    elif order.say:
        announce(ctx, unit, order, title, Failure.REFUSED)
    if order.by is not None:
        ctx.emit(OrderUnpaid(title, fallback.title if fallback else "", person=order.by))


def _fallback(ctx: CommandContext, pool: Pool[Any], unit: Unit, order: Order) -> Order | None:
    """The first stand-in for the order that is legal and can be paid for. It keeps the giver's name and words."""
    others = [other for other in _due(unit) if other is not order]
    act = act_of(ctx.game, ctx.battle, _account(ctx, pool, unit, others).debtor, order)
    act.ahead = True
    for candidate in pool.fallbacks(act):
        with suppress(Refusal):
            candidate.action.afford(candidate)
            _, form = candidate.best()
            new = replace(order, action=form.action.id, args=form.order().args, title=form.action.title(form))
            debtor, unpaid = _account(ctx, pool, unit, [*others, new])
            if new not in unpaid or pool.can_cover(debtor):
                return new
    return None
