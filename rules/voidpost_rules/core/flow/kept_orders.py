"""Accounts for kept orders: each one runs, or its giver is told what became of it."""

from voidpost_rules.core.flow.alerts import alert
from voidpost_rules.core.flow.waiting import stand_in
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import PASS
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.events import OrderKept, OrderSettled, OrderWithdrawn
from voidpost_rules.core.state.messages import Alert, AlertReason, OrderDropped
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.seats import Progress
from voidpost_rules.core.state.units import Unit


def all_kept(battle: Battle) -> list[Order]:
    return [order for unit in battle.units for order in unit.kept]


def last_kept(battle: Battle, person: int) -> list[Order]:
    """The order that they kept last. A pass is one order for each seat, and those go together."""
    theirs = [order for order in all_kept(battle) if order.by == person]
    newest = max(reversed(theirs), key=lambda order: order.number, default=None)
    return [order for order in theirs if order is newest or (newest and 0 < order.number == newest.number)]


def title_of(game: Game, order: Order) -> str:
    return order.title or game.actions[order.action].label


def settle(ctx: CommandContext, unit: Unit, order: Order) -> None:
    """Stops keeping an order that is accounted for."""
    unit.kept.remove(order)
    ctx.settled.append(order)


def withdraw(ctx: CommandContext, unit: Unit, order: Order) -> None:
    """Drops a kept order by a person's choice, so that no rewind brings it back."""
    assert order.by is not None
    settle(ctx, unit, order)
    ctx.emit(OrderWithdrawn(person=order.by, order=order))


def hand_back(ctx: CommandContext, unit: Unit, order: Order) -> bool:
    """Gives the seat of an order that did not run back to its player, unless the turn can no longer wait for them."""
    battle, seat = ctx.battle, unit.seat(order.seat)
    if seat is None or seat.player is None or stand_in(battle, seat.player).away:
        return False
    if battle.turn is None or battle.turn.released:
        return False
    seat.progress = Progress.OPEN
    for other in list(unit.kept):
        if (other.by, other.seat, other.action) == (order.by, seat.name, PASS.id) and not other.later:
            settle(ctx, unit, other)
    return True


def account_for(ctx: CommandContext, before: list[Order]) -> None:
    """Records the orders that a command has left kept, and tells the givers of any that it has swept away."""
    battle = ctx.battle
    now = {order.key: order for order in all_kept(battle)}
    earlier = {order.key for order in before}
    for key, order in now.items():
        if key not in earlier and order.by is not None:
            ctx.emit(OrderKept(person=order.by, order=order.copy()))
    settled = {order.key for order in ctx.settled}
    # A pass is kept once for each seat, under one number, and is accounted for once.
    gone = {(order.by, order.number, order.action): order for order in before if order.key not in now}
    to_call = []
    for order in gone.values():
        if order.by is None:
            continue
        if order.key in settled:
            ctx.emit(OrderSettled(person=order.by, number=order.number))
            continue
        if battle.phase is Phase.ENDED:
            continue
        ctx.emit(OrderDropped(title_of(ctx.game, order), person=order.by, lasting=True))
        unit, giver = battle.unit(order.unit), battle.people[order.by]
        # Whoever has lost their ship or their seat hears of that instead.
        if unit and unit.active and not unit.hidden and giver.id in unit.players:
            to_call.append(giver.id)
    if to_call:
        alert(ctx, to_call, Alert(AlertReason.ORDER_DROPPED))
