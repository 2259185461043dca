"""Lists what a seat may do, and picks the best of it: for NPC ships, empty seats and the suggested order."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from voidpost_rules.core.actions import Act, Action
from voidpost_rules.core.battle import Battle
from voidpost_rules.core.game import Game
from voidpost_rules.core.helm import Helm
from voidpost_rules.core.moves import AUTO, CONFIRM, FACING, MOVE, STOP, TO, WITHDRAW, through, towards
from voidpost_rules.core.names import Choice
from voidpost_rules.core.outlook import afford, left
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.core.routes import routes
from voidpost_rules.core.tactics import ranked_foes
from voidpost_rules.core.units import Aim, Order, Seat, Unit

YES = Choice(True, "yes", "yes")


class Option(NamedTuple):
    worth: float
    act: Act[Any]


class Planned(NamedTuple):
    order: Order
    title: str
    odds: float | None


Filter = Callable[[Action[Any]], bool]


def options(
    game: Game,
    battle: Battle,
    unit: Unit,
    seat: Seat,
    ahead: bool,
    foes: list[Unit] | None = None,
    only: Filter | None = None,
    later: bool = False,
) -> Iterator[Option]:
    """Each action that the seat can take, moving aside, in its most promising form.

    `ahead`: the unit has yet to move, and shots will wait for that. `later`: the order is for its next turn.
    """
    rules = game.rules(unit)
    foes = ranked_foes(rules, battle, unit) if foes is None else foes
    for action in rules.actions:
        if not action.moves and action.open_to(unit, seat) and (only is None or only(action)):
            act = Act(game, battle, unit, seat, action, foes=foes)
            act.ahead = later or (ahead and action.waits(unit, seat.name))
            try:
                afford(act)
                yield Option(*act.best())
            except Refusal:
                continue


def plan(game: Game, battle: Battle, unit: Unit, seats: Sequence[Seat], later: bool = False) -> list[Planned]:
    """Orders for these seats, in the order to give them. `battle` is a view, and `unit` an outlook that is used up."""
    helm = next((seat for seat in seats if seat.name == unit.helm and not unit.moved), None)
    if helm is None or not left(game, unit, helm):
        return _actions(game, battle, unit, seats, later, ahead=not unit.moved)
    # An order that steers needs the move, so it is weighed first; against all the helm's others, if its shots steer.
    rivals = None if game.rules(unit).fires_on_the_move else lambda action: action.steers
    steered = _actions(game, battle, unit, [helm], later, only=rivals)
    if unit.moved:
        return steered + _actions(game, battle, unit, seats, later)
    return steered + _move_and_act(game, battle, unit, seats, helm, later)


def _move_and_act(
    game: Game, battle: Battle, unit: Unit, seats: Sequence[Seat], helm: Seat, later: bool
) -> list[Planned]:
    move, fire_first = _move(game, battle, unit, seats, helm, later)
    flight = Planned(move.order(), move.action.title(move), None)
    if fire_first:
        planned = _actions(game, battle, unit, seats, later=False)
        for step in planned:
            step.order.now = True
        return [*planned, flight]
    move.action.rehearse(move)
    if move.action is WITHDRAW:
        return [flight]
    planned = _actions(game, battle, unit, seats, later)
    shots = sum(game.actions[step.order.action].shoots for step in planned)
    planned.insert(len(planned) - shots, flight)
    return planned


def _move(
    game: Game, battle: Battle, unit: Unit, seats: Sequence[Seat], seat: Seat, later: bool
) -> tuple[Act[Any], bool]:
    """The move, and whether the better shot is from where it starts."""
    if battle.stance_of(unit).aim is Aim.FLEE:
        leave = Act(game, battle, unit, seat, WITHDRAW, picked={CONFIRM.name: YES})
        try:
            afford(leave)
            return leave, False
        except Refusal:
            pass
    move = Act(game, battle, unit, seat, MOVE)
    if later:
        # The enemy will have moved by then, so the course is better chosen when it is flown.
        return move.with_choice(TO.name, AUTO), False
    helm = Helm(game, battle, unit, seats)
    end = helm.course()
    move.picked = {TO.name: through(end.square), FACING.name: towards(end.facing)}
    if routes(battle, unit.pose, helm.handling)[end].short:
        move.picked[STOP.name] = YES
    return move, not game.rules(unit).fires_on_the_move and helm.shot_now > helm.shot(end)


def _actions(
    game: Game,
    battle: Battle,
    unit: Unit,
    seats: Sequence[Seat],
    later: bool,
    ahead: bool = False,
    only: Filter | None = None,
) -> list[Planned]:
    """Spends on what is worth most, since seats may draw on one pool; then sorts by seat, with the guns last."""
    rules = game.rules(unit)
    foes = ranked_foes(rules, battle, unit)
    planned: list[Planned] = []
    while seats := [seat for seat in seats if left(game, unit, seat) and rules.left(unit, seat)]:
        offered = (option for seat in seats for option in options(game, battle, unit, seat, ahead, foes, only, later))
        wanted = [option for option in offered if option.worth > 0 and _may_choose(option.act)]
        spenders: list[Seat] = []
        for _, act in sorted(wanted, key=lambda option: -option.worth):
            if act.seat not in spenders and _is_still_good(act):
                planned.append(Planned(act.order(), act.action.title(act), act.odds))
                act.action.rehearse(act)
                spenders.append(act.seat)
        seats = spenders
    return sorted(planned, key=lambda step: running_order(game, unit, step.order))


def _may_choose(act: Act[Any]) -> bool:
    return not act.action.free and not (act.action.bold and act.unit.players)


def _is_still_good(act: Act[Any]) -> bool:
    """After what was planned before it."""
    try:
        afford(act)
        act.action.check(act)
    except Refusal:
        return False
    return act.action.worth(act) > 0


def running_order(game: Game, unit: Unit, order: Order) -> tuple[bool, int]:
    """Spare hands first, then the seats in their order, and the guns last."""
    place = next((-1 if seat.spare else index for index, seat in enumerate(unit.seats) if seat.name == order.seat), 0)
    return game.actions[order.action].waits(unit, order.seat) and not order.now, place
