"""Judges an order as it is given, and keeps it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from voidpost_rules.core.autopilot.planner import Option, options
from voidpost_rules.core.basics.names import tidy_prose
from voidpost_rules.core.basics.refusals import Spent
from voidpost_rules.core.cautions import cautions
from voidpost_rules.core.flow.kept_orders import title_of, withdraw
from voidpost_rules.core.flow.orders import carry_out, judge
from voidpost_rules.core.game import Game, Intent
from voidpost_rules.core.game.actions import Action, ActionContext
from voidpost_rules.core.game.appraisal import appraise
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import PASS, chosen_ends
from voidpost_rules.core.projection import afford, projected_unit
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.messages import OrderReplaced
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Unit
from voidpost_rules.core.views import side_view


def legal_options(game: Game, seen: Battle, unit: Unit, seat: Seat, later: bool) -> Iterator[Option]:
    """The seat's options, moving aside, each judged as `give` will judge it."""
    future = projected_unit(game, seen, unit, later)
    future_seat = future.seats[unit.seats.index(seat)]
    foes = appraise(game.rules(unit), seen, future).foes
    yield from options(game, seen, future, future_seat, not unit.moved, foes, lambda action: not action.free, later)
    yield from options(game, seen, unit, seat, False, foes, lambda action: action.free)


def projected_action(
    game: Game,
    seen: Battle,
    unit: Unit,
    seat: Seat,
    action: Action[Any],
    args: dict[str, str],
    later: bool,
    now: bool = False,
) -> ActionContext[Any]:
    """An order on the unit as it will stand when the order runs. The engine and the screens both judge this."""
    future = unit if action.free else projected_unit(game, seen, unit, later)
    ahead = later or (action.waits(unit, seat.name) and not now and not unit.moved)
    return ActionContext(
        game, seen, future, future.seats[unit.seats.index(seat)], action, args, ahead=ahead, later=later
    )


def give(ctx: CommandContext, person: Person, unit: Unit, seat: Seat, action: Action[Any], draft: Order) -> None:
    """Judges the order and keeps it; `run_ready` does the rest. A free action runs here and now."""
    game, battle = ctx.game, ctx.battle
    later = not action.free and (draft.later or not battle.is_acting(unit))
    if not action.free:
        game.space.check_player(battle, person, unit, Intent.ORDER_LATER if later else Intent.ORDER_NOW)
    seen = side_view(game, battle, unit)
    if unit.played and not (later or action.free):
        raise Spent(f"{unit.name} has finished this turn.")
    kept = list(unit.kept)
    while True:
        act = projected_action(game, seen, replace(unit, kept=kept), seat, action, draft.args, later, draft.now)
        try:
            afford(act)
            break
        except Spent:
            if not _drop_rival(ctx, kept, seat, action, later):
                raise
    for param in action.params:
        if param.required and not param.choices:
            act[param]
    legal = act.legal()
    act = max(legal, key=action.worth) if len(legal) > 1 else legal[0]
    number = draft.number or person.orders + 1
    person.orders = max(person.orders, number)
    order = replace(
        act.order(),
        say=tidy_prose(draft.say),
        by=person.id,
        now=draft.now,
        later=later,
        title=action.title(act),
        number=number,
        round=battle.next_turn_round(unit) if later else battle.round,
        despite=list(cautions(act)),
    )
    if action.free:
        carry_out(ctx, judge(ctx, unit, order), order)
        return
    if not later and action is not PASS:
        kept = [old for old in kept if not (old.held and is_rival(ctx.game, old, seat, action.moves))]
    for old in [old for old in unit.kept if not any(old is other for other in kept)]:
        _replace(ctx, unit, old, order)
    unit.kept.append(order)
    seat.orders += 1
    ctx.just_given = None if later or kept else (order, chosen_ends(act))


def _replace(ctx: CommandContext, unit: Unit, old: Order, new: Order) -> None:
    withdraw(ctx, unit, old)
    for person in {old.by, new.by}:
        if person is not None:
            ctx.emit(OrderReplaced(new.title, title_of(ctx.game, old), person=person, lasting=True))


def is_rival(game: Game, old: Order, seat: Seat, moves: bool) -> bool:
    """A new move, or a new action, for this seat may take the place of that kept order."""
    earlier = game.actions[old.action]
    return old.seat == seat.name and (earlier is PASS or earlier.steers or earlier.moves == moves)


def _drop_rival(ctx: CommandContext, kept: list[Order], seat: Seat, action: Action[Any], later: bool) -> bool:
    """A new order takes the place of the kept one that it cannot be afforded beside."""
    rivals = [old for old in kept if old.later == later and is_rival(ctx.game, old, seat, action.moves)]
    if rivals:
        kept.remove(rivals[-1])
    return bool(rivals)
