"""Checks an order once more, logs it and carries it out."""

from typing import Any

from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.cautions import MINES, cautions
from voidpost_rules.core.deployment.launching import reveal
from voidpost_rules.core.flow.seats import orderable_seats
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import chosen_ends
from voidpost_rules.core.projection import act_of
from voidpost_rules.core.state.events import Failure, Ordered, Who
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.units import Unit


def carry_out(ctx: CommandContext, act: ActionContext[Any], order: Order) -> None:
    unit, action = act.unit, act.action
    if not action.free:
        act.rules.before_order(ctx, unit)
    if unit.hidden and act.others:
        reveal(ctx, unit)
    if order.by is not None and order.by in unit.players:
        ctx.battle.heard_round = ctx.battle.round
    if ctx.just_given and ctx.just_given[0] is order:
        chosen_ends(act).update(ctx.just_given[1])
    is_told = bool(order.say) or not action.moves
    if is_told:
        announce(ctx, unit, order, action.title(act), destination=action.destination(act))
    action.pay(act)
    ctx.in_order = is_told
    action.run(ctx, act)
    ctx.in_order = False
    ctx.settle_effects()


def announce(
    ctx: CommandContext,
    unit: Unit,
    order: Order,
    title: str,
    failure: Failure | None = None,
    destination: Pose | None = None,
) -> None:
    """Puts an order in the log with its giver's words, whether or not it goes on to run."""
    action = ctx.game.actions[order.action]
    texts = (order.args.get(param.name) for param in action.params if not param.choices)
    event = Ordered(
        who=Who.of(unit),
        seat=order.seat,
        title=title,
        by=order.by,
        say=order.say,
        words=next(filter(None, texts), ""),
        action=action.id,
        names_seat=action.any_seat and order.by is None and len(unit.seats) > 1,
        failure=failure,
        destination=destination,
    )
    ctx.emit(event)


def is_legal(ctx: CommandContext, unit: Unit, order: Order, ahead: bool = False) -> bool:
    try:
        judge(ctx, unit, order, ahead)
    except Refusal:
        return False
    return True


def judge(ctx: CommandContext, unit: Unit, order: Order, ahead: bool = False) -> ActionContext[Any]:
    """Puts an order that is about to run through every check that it passed when it was given.

    With `ahead`, it has still to wait for the move and the other seats, so its range and its cost are not judged.
    """
    battle = ctx.battle
    act = act_of(ctx.game, battle, unit, order)
    act.ahead = ahead
    if order.by is not None and act.seat not in orderable_seats(battle, battle.people[order.by], unit):
        raise Refusal("That seat is no longer yours to order.")
    if not ahead:
        act.action.afford(act)
    act.read_args()
    act.action.check(act)
    for key, caution in cautions(act).items():
        # The autopilot chooses its course as it flies it, and has weighed the mines.
        if key not in order.despite and not (key == MINES and order.by is None):
            raise Refusal(caution)
    if order.by is None:
        act.difficulty = act.ruled
    return act
