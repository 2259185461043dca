"""The life of an order: judged, kept, and run when its moment comes."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from voidpost_rules.core.actions import Action, ActionContext
from voidpost_rules.core.appraisal import appraise, has_shot
from voidpost_rules.core.autopilot.planner import Option, options, plan, running_order
from voidpost_rules.core.basics.names import tidy_words
from voidpost_rules.core.basics.refusals import Refusal, Spent, TargetGone
from voidpost_rules.core.cautions import cautions
from voidpost_rules.core.context import CommandContext
from voidpost_rules.core.deployment.launching import reveal
from voidpost_rules.core.flow.kept_orders import hand_back, settle, title_of, withdraw
from voidpost_rules.core.flow.seats import orderable_seats
from voidpost_rules.core.flow.waiting import awaited_seats
from voidpost_rules.core.game import Game, Intent
from voidpost_rules.core.movement.moves import PASS
from voidpost_rules.core.projection import act_of, afford, describe, forgo_move, left, projected_unit
from voidpost_rules.core.state.battle import Battle, Person
from voidpost_rules.core.state.events import Ordered, Told, Who
from voidpost_rules.core.state.units import Order, Progress, Seat, Unit
from voidpost_rules.core.views import side_view

MAX_PLANS = 8
"""Extra actions, and orders that things have overtaken, each need a fresh plan; no turn needs this many."""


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
    person.orders = max(person.orders, number := draft.number or person.orders + 1)
    order = replace(
        act.order(),
        say=tidy_words(draft.say),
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


def _replace(ctx: CommandContext, unit: Unit, old: Order, new: Order) -> None:
    withdraw(ctx, unit, old)
    for person in {old.by, new.by}:
        if person is not None:
            text = f"“{new.title}” takes the place of “{title_of(ctx.game, old)}”."
            ctx.emit(Told(person=person, text=text, lasting=True))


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


def carry_out(ctx: CommandContext, act: ActionContext[Any], order: Order) -> None:
    unit, action = act.unit, act.action
    if not action.free:
        act.rules.before_order(ctx, unit)
    if unit.hidden and act.others:
        reveal(ctx, unit)
    if order.by is not None and order.by in unit.players:
        ctx.battle.heard_round = ctx.battle.round
    is_told = bool(order.say) or not action.moves
    if is_told:
        unsigned = action.any_seat and order.by is None and len(unit.seats) > 1
        title = f"{action.title(act)} ({order.seat})" if unsigned else action.title(act)
        announce(ctx, unit, order, title)
    action.pay(act)
    ctx.in_order = is_told
    action.run(ctx, act)
    ctx.in_order = False
    ctx.settle_effects()


def announce(ctx: CommandContext, unit: Unit, order: Order, title: str) -> None:
    """Puts an order in the log with its giver's words, whether or not it goes on to run."""
    texts = (order.args.get(param.name) for param in ctx.game.actions[order.action].params if not param.choices)
    words = next(filter(None, texts), "")
    ctx.emit(Ordered(who=Who.of(unit), seat=order.seat, title=title, by=order.by, say=order.say, words=words))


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
    for param in act.action.params:
        act.given(param)
    act.action.check(act)
    for key, caution in cautions(act).items():
        if key not in order.despite:
            raise Refusal(caution)
    if order.by is None:
        act.difficulty = act.ruled
    return act


def _still_legal(ctx: CommandContext, unit: Unit, order: Order) -> ActionContext[Any] | None:
    try:
        return judge(ctx, unit, order)
    except Refusal as refusal:
        _fail(ctx, unit, order, refusal)
        return None


def _fail(ctx: CommandContext, unit: Unit, order: Order, refusal: Refusal) -> None:
    """Drops an order that cannot run, tells its giver why, and hands the seat back if they can still use it."""
    settle(ctx, unit, order)
    if order.by is None:
        return
    title, seat = order.title or describe(ctx.game, ctx.battle, unit, order), unit.seat(order.seat)
    is_over = ctx.game.actions[order.action].shoots and not ctx.battle.foes(unit)
    if order.say or not is_over:
        announce(ctx, unit, order, f"{title}, with no enemy left" if is_over else f"{title}, which cannot be done")
    if not (is_over or _is_ordinary_miss(ctx, unit, order, refusal)) and hand_back(ctx, unit, order):
        sequel = f" The {order.seat} seat can still act this turn." if _has_more_to_give(ctx, unit, order) else ""
    elif seat and seat.progress is Progress.GIVEN and not is_over:
        sequel = " The autopilot stands in."
    else:
        sequel = ""
    ctx.emit(Told(person=order.by, text=f"Your order “{title}” could not run. {refusal}{sequel}"))


def _has_more_to_give(ctx: CommandContext, unit: Unit, order: Order) -> bool:
    """The turn waits for its giver in that seat, which will have something left after its other kept orders."""
    awaited = {(ship.id, seat.name, person.id) for ship, seat, person in awaited_seats(ctx.battle)}
    if (unit.id, order.seat, order.by) not in awaited:
        return False
    future = projected_unit(ctx.game, ctx.battle, unit, later=False, placed=False)
    seat = future.seat(order.seat)
    return bool(seat and left(ctx.game, future, seat))


def _is_ordinary_miss(ctx: CommandContext, unit: Unit, order: Order, refusal: Refusal) -> bool:
    """A shot's target is out of reach after the move, or fell earlier in this turn.

    Its giver was told that the autopilot would then pick another, so that nobody is asked twice in a round.
    """
    if not ctx.game.actions[order.action].shoots:
        return False
    if isinstance(refusal, TargetGone):
        return not order.early
    try:
        judge(ctx, unit, order, ahead=True)
    except Refusal:
        return False
    return not isinstance(refusal, Spent)


def run_kept(ctx: CommandContext, unit: Unit, order: Order, difficulty: int | None = None) -> None:
    act = _still_legal(ctx, unit, order)
    if act is None:
        return
    kind = act.action.ruling(act) if difficulty is None and order.by is not None else None
    if kind:
        title = f"Ruling: {act.action.title(act)}"
        card = ctx.game.cards[kind].ask(ctx, title, act.action.ruling_text(act, order), unit)
        card.task = act.action.task(act)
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
    """Runs this turn's kept orders. Shots wait for the move and the rest of the crew, unless `guns`."""
    game = ctx.game
    for order in [order for order in unit.kept if order.card is not None]:
        _still_legal(ctx, unit, order)
    while unit.active and unit.kept:
        open_seats = {seat.name for seat in unit.seats if seat.progress is Progress.OPEN}
        held = [order for order in unit.kept if order.held]
        if freed := [order for order in held if not (order.seat in open_seats and must_hold(ctx.battle, unit, order))]:
            for order in freed:
                order.held = False
            mark_given(ctx, unit)
        due = (order for order in unit.kept if not (order.later or order.held) and order.card is None)
        first = min(due, key=lambda order: running_order(game, unit, order), default=None)
        if first is None:
            return
        if _is_waiting_shot(ctx, unit, first) and not (guns or _is_clear_to_fire(ctx, unit, first)):
            _review_shots(ctx, unit)
            return
        run_kept(ctx, unit, first)


def must_hold(battle: Battle, unit: Unit, order: Order) -> bool:
    """Its giver has something new to weigh before it runs: the unit's alarm, or stakes that they have not accepted."""
    return bool(unit.alarm) or (order.by is not None and not battle.people[order.by].accepted)


def _review_shots(ctx: CommandContext, unit: Unit) -> None:
    """A waiting shot that no move could save fails now, so that its giver is asked along with the rest of the crew."""
    for order in [order for order in unit.kept if not (order.later or order.held) and order.card is None]:
        try:
            judge(ctx, unit, order, ahead=True)
        except Refusal as refusal:
            _fail(ctx, unit, order, refusal)


def _is_waiting_shot(ctx: CommandContext, unit: Unit, order: Order) -> bool:
    return running_order(ctx.game, unit, order)[0]


def _is_clear_to_fire(ctx: CommandContext, unit: Unit, shot: Order) -> bool:
    crew_is_done = not any(left(ctx.game, unit, seat) for seat in unit.seats if seat.name != shot.seat)
    return unit.moved and crew_is_done and not _awaits_ruling(ctx, unit)


def _awaits_ruling(ctx: CommandContext, unit: Unit) -> bool:
    return any(card.blocks and card.unit == unit.id for card in ctx.battle.cards)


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
    if _awaits_ruling(ctx, unit) or _awaits_crew(ctx, unit):
        return
    for _ in range(0 if _lies_in_wait(ctx, unit) else MAX_PLANS):
        if not unit.active:
            break
        if _awaits_crew(ctx, unit):
            return
        forgo_move(game, battle, unit)
        orders = _fresh_plan(ctx, unit)
        before_guns = [order for order in orders if not _is_waiting_shot(ctx, unit, order)]
        shots = [order for order in unit.kept if not order.later]
        if before_guns:
            if any(order.now for order in before_guns):
                _fire_what_bears(ctx, unit, shots)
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
    return [step.order for step in plan(ctx.game, seen, future, future.seats, told=False)]


def _fire_what_bears(ctx: CommandContext, unit: Unit, shots: list[Order]) -> None:
    for shot in shots:
        try:
            judge(ctx, unit, shot)
        except Refusal:
            continue
        run_kept(ctx, unit, shot)


def _run_planned(ctx: CommandContext, unit: Unit, orders: list[Order]) -> None:
    """Stops where things have moved on, so that the rest is planned afresh."""
    rules = ctx.game.rules(unit)
    handling = rules.handling(ctx.battle, unit)
    for order in orders:
        if not unit.active or rules.handling(ctx.battle, unit) != handling:
            return
        try:
            carry_out(ctx, judge(ctx, unit, order), order)
        except Refusal:
            return


def _lies_in_wait(ctx: CommandContext, unit: Unit) -> bool:
    """A hidden unit with no stance of its own keeps still until an enemy flies under its guns."""
    if not unit.hidden or unit.stance:
        return False
    rules, battle = ctx.game.rules(unit), ctx.battle
    return not (battle.size and any(has_shot(rules, battle, unit, foe) for foe in battle.foes(unit)))
