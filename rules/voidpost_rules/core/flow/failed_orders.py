"""What becomes of a kept order that can no longer run."""

from typing import Any

from voidpost_rules.core.basics.refusals import Overtaken, Refusal, Spent, TargetGone
from voidpost_rules.core.flow.kept_orders import hand_back, settle
from voidpost_rules.core.flow.orders import announce, is_legal, judge
from voidpost_rules.core.flow.waiting import awaited_seats
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import WITHDRAW
from voidpost_rules.core.projection import describe, left, projected_unit
from voidpost_rules.core.state.events import Failure
from voidpost_rules.core.state.messages import OrderFailed
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.seats import Progress
from voidpost_rules.core.state.units import Unit


def still_legal(ctx: CommandContext, unit: Unit, order: Order) -> ActionContext[Any] | None:
    try:
        return judge(ctx, unit, order)
    except Refusal as refusal:
        fail_order(ctx, unit, order, refusal)
        return None


def fail_order(ctx: CommandContext, unit: Unit, order: Order, refusal: Refusal) -> None:
    """Drops an order that cannot run, tells its giver why, and hands the seat back if they can still use it."""
    settle(ctx, unit, order)
    if order.by is None:
        return
    title = order.title or describe(ctx.game, ctx.battle, unit, order)
    seat = unit.seat(order.seat)
    is_over = ctx.game.actions[order.action].shoots and not ctx.battle.foes(unit)
    is_overtaken = isinstance(refusal, Overtaken)
    if order.say or not (is_over or is_overtaken):
        failure = Failure.OVERTAKEN if is_overtaken else Failure.REFUSED
        announce(ctx, unit, order, title, Failure.NO_ENEMY if is_over else failure)
    message = OrderFailed(title, str(refusal), overtaken=is_overtaken, person=order.by)
    if not (is_over or is_overtaken or _is_ordinary_miss(ctx, unit, order, refusal)) and hand_back(ctx, unit, order):
        message.open_seat = order.seat if _has_more_to_give(ctx, unit, order) else ""
    elif seat and seat.progress is Progress.GIVEN and not is_over:
        message.autopilot = True
    ctx.emit(message)


def _has_more_to_give(ctx: CommandContext, unit: Unit, order: Order) -> bool:
    """The turn waits for its giver in that seat, which will have something left after its other kept orders."""
    awaited = {(ship.id, seat.name, person.id) for ship, seat, person in awaited_seats(ctx.battle)}
    if (unit.id, order.seat, order.by) not in awaited:
        return False
    if any(other.action == WITHDRAW.id and other.is_due and is_legal(ctx, unit, other) for other in unit.kept):
        return False
    future = projected_unit(ctx.game, ctx.battle, unit, later=False, placed=False)
    seat = future.seat(order.seat)
    return bool(seat and left(ctx.game, future, seat))


def _is_ordinary_miss(ctx: CommandContext, unit: Unit, order: Order, refusal: Refusal) -> bool:
    """The target of a shot or a scan is out of reach after the move, or fell earlier in this turn.

    Its giver was told that the autopilot would then pick another, so that nobody is asked twice in a round.
    """
    action = ctx.game.actions[order.action]
    if not (action.shoots or action.waits(unit, order.seat)):
        return False
    if isinstance(refusal, TargetGone):
        return not order.early
    return is_legal(ctx, unit, order, ahead=True) and not isinstance(refusal, Spent)
