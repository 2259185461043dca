"""A unit as it will stand once its kept orders have run, against which further orders are judged."""

from contextlib import suppress
from typing import Any

from voidpost_rules.core.basics.refusals import Refusal, Spent
from voidpost_rules.core.game import Game, UnitRules
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Until
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.state.units import U, Unit

# Reading a member from its enum is slow in Python 3.11.
_PASSED = Progress.PASSED


def expire(unit: Unit, moment: Until) -> None:
    for effect in unit.effects:
        if effect.until is moment:
            effect.turns -= 1
    unit.effects = [effect for effect in unit.effects if effect.turns > 0]


def refresh(game: Game, battle: Battle, unit: Unit) -> None:
    """Readies the unit for a new turn."""
    rules = game.rules(unit)
    expire(unit, Until.TURN_OPENS)
    for seat in unit.seats:
        seat.progress = Progress.OPEN
    rules.refresh(battle, unit)
    unit.played = unit.moved = unit.crash_stopped = unit.hold.attempted = False
    forgo_move(game, battle, unit)


def forgo_move(game: Game, battle: Battle, unit: Unit) -> None:
    """A unit that cannot move owes no move. One that has lost its drive comes to a crash stop."""
    if unit.moved:
        return
    handling = game.rules(unit).handling(battle, unit) if battle.size else None
    if not (handling and handling.most):
        unit.moved = True
        unit.crash_stopped = bool(handling and handling.least)


def act_of(game: Game, battle: Battle, unit: U, order: Order) -> ActionContext[U]:
    seat = unit.seat(order.seat)
    action = game.action(unit, order.action)
    if not (seat and action and action.open_to(unit, seat)):
        raise Refusal("That seat can no longer give it.")
    return ActionContext(game, battle, unit, seat, action, order.args, stored=True)


def describe(game: Game, battle: Battle, unit: Unit, order: Order) -> str:
    """A kept order in words, even when it is no longer legal."""
    try:
        act = act_of(game, battle, unit, order)
        act.read_args()
        return act.action.title(act)
    except Refusal:
        return game.actions[order.action].label


def projected_unit(game: Game, battle: Battle, unit: U, later: bool, placed: bool = True) -> U:
    """A copy of the unit after the orders kept for this turn, or, if `later`, for its next.

    Unless it is to be `placed`, only what it has left can be trusted, and not its square.
    """
    future = unit.copy()
    if later:
        if battle.is_acting(unit):
            expire(future, Until.TURN_CLOSES)
        refresh(game, battle, future)
    future.kept = [order for order in future.kept if order.later == later and not order.held]
    for order in future.kept:
        order.later = False
        with suppress(Refusal):
            act = act_of(game, battle, future, order)
            act.later = later
            act.action.afford(act)
            (act.action.rehearse if placed else act.action.spend)(act)
        # Even a move that can no longer be made has been ordered, and its pilot is not asked again.
        future.moved |= game.actions[order.action].moves
    return future


def afford(act: ActionContext[Any]) -> None:
    if act.seat.progress is _PASSED and not act.action.free:
        raise Spent(f"{act.unit.name}'s {act.seat.name} has passed this turn.")
    act.action.afford(act)


def left(game: Game, unit: Unit, seat: Seat) -> list[str]:
    """What the seat has still to spend, in words."""
    if seat.progress is _PASSED or unit.played:
        return []
    found = ["the move"] if not unit.moved and seat.name == unit.helm else []
    if actions := game.rules(unit).left(unit, seat):
        found.append(actions)
    return found


def may_act(rules: UnitRules[U], unit: U, seat: Seat) -> bool:
    """The seat has something left besides the move."""
    return seat.progress is not _PASSED and not unit.played and bool(rules.left(unit, seat))


def seats_with_actions(game: Game, battle: Battle, unit: Unit) -> list[Seat]:
    """Those that could still take an action in the open turn, after what they have kept."""
    if not battle.is_acting(unit) or unit.played:
        return []
    future = projected_unit(game, battle, unit, later=False, placed=False)
    pairs = zip(unit.seats, future.seats, strict=True)
    return [seat for seat, then in pairs if may_act(game.rules(unit), future, then)]
