"""Runs a unit's kept orders as each one's moment comes."""

from voidpost_rules.core.autopilot.planner import running_order
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.flow.failed_orders import fail_order, still_legal
from voidpost_rules.core.flow.funding import call_on_empty_seat, fund, unpaid_orders
from voidpost_rules.core.flow.kept_orders import settle
from voidpost_rules.core.flow.orders import carry_out, judge
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.projection import left, projected_unit
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.seats import Progress
from voidpost_rules.core.state.units import Unit


def run_kept(ctx: CommandContext, unit: Unit, order: Order, difficulty: int | None = None) -> None:
    act = still_legal(ctx, unit, order)
    if act is None:
        return
    kind = act.action.ruling(act) if difficulty is None and order.by is not None else None
    if kind:
        title = f"Ruling: {act.action.title(act)}"
        card = ctx.game.cards[kind].ask(ctx, title, act.action.ruling_text(act, order), unit)
        card.task = act.action.task(act)
        card.say = order.say
        card.by = order.by
        order.card = card.id
    else:
        settle(ctx, unit, order)
        act.difficulty = difficulty
        carry_out(ctx, act, order)


def mark_given(ctx: CommandContext, unit: Unit) -> None:
    """Stops waiting for the seats whose orders use up all that they have."""
    waiting = [index for index, seat in enumerate(unit.seats) if seat.progress is Progress.OPEN]
    if waiting and (unit.players or unit.kept):
        future = projected_unit(ctx.game, ctx.battle, unit, later=False, placed=False) if unit.kept else unit
        for index in waiting:
            if not left(ctx.game, future, future.seats[index]):
                unit.seats[index].progress = Progress.GIVEN


def run_ready(ctx: CommandContext, unit: Unit, guns: bool = False) -> None:
    """Runs this turn's kept orders. Shots wait for the move and the rest of the crew, unless `guns`.

    An order that the unit's pool cannot pay for waits until it can.
    """
    game = ctx.game
    for order in [order for order in unit.kept if order.card is not None]:
        still_legal(ctx, unit, order)
    while unit.active and unit.kept:
        open_seats = {seat.name for seat in unit.seats if seat.progress is Progress.OPEN}
        held = [order for order in unit.kept if order.held]
        if freed := [order for order in held if not (order.seat in open_seats and must_hold(ctx.battle, unit, order))]:
            for order in freed:
                order.held = False
            mark_given(ctx, unit)
        due = (order for order in unit.kept if order.is_due and order.card is None)
        unpaid = unpaid_orders(ctx, unit)
        if any(order.now for order in unpaid) and call_on_empty_seat(ctx, unit):
            continue
        paid = (order for order in due if not any(order is other for other in unpaid))
        first = min(paid, key=lambda order: running_order(game, unit, order), default=None)
        if first is None:
            if unpaid:
                _review_waiting(ctx, unit)
            return
        if is_waiting_shot(ctx, unit, first) and not (guns or _is_clear_to_fire(ctx, unit, first)):
            _review_waiting(ctx, unit)
            return
        run_kept(ctx, unit, first)


def run_funded(ctx: CommandContext, unit: Unit) -> None:
    """The crew is done, so each order is paid for now or gives way to its fallback."""
    while fund(ctx, unit):
        run_ready(ctx, unit)


def must_hold(battle: Battle, unit: Unit, order: Order) -> bool:
    """Its giver has something new to weigh before it runs: the unit's alarm, or stakes that they have not accepted."""
    return bool(unit.alarm) or (order.by is not None and not battle.people[order.by].accepted)


def _review_waiting(ctx: CommandContext, unit: Unit) -> None:
    """A waiting order that nothing could save fails now, so that its giver is asked with the rest of the crew."""
    for order in [order for order in unit.kept if order.is_due and order.card is None]:
        try:
            judge(ctx, unit, order, ahead=True)
        except Refusal as refusal:
            fail_order(ctx, unit, order, refusal)


def is_waiting_shot(ctx: CommandContext, unit: Unit, order: Order) -> bool:
    return not order.now and ctx.game.actions[order.action].waits(unit, order.seat)


def _is_clear_to_fire(ctx: CommandContext, unit: Unit, shot: Order) -> bool:
    crew_is_done = not any(left(ctx.game, unit, seat) for seat in unit.seats if seat.name != shot.seat)
    return unit.moved and crew_is_done and not awaits_ruling(ctx, unit)


def awaits_ruling(ctx: CommandContext, unit: Unit) -> bool:
    return any(card.blocks and card.unit == unit.id for card in ctx.battle.cards)
