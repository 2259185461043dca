"""Lists what a seat may do, and picks the best of it: for NPC ships, empty seats and the suggested order."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec import Struct

from voidpost_rules.core.autopilot.restraint import is_sensible
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.actions import YES, Action, ActionContext
from voidpost_rules.core.game.appraisal import Appraisal, appraise
from voidpost_rules.core.game.pool import Pool
from voidpost_rules.core.movement.helm import Helm
from voidpost_rules.core.movement.moves import AUTO, CONFIRM, FACING, MOVE, STOP, TO, WITHDRAW, through, towards
from voidpost_rules.core.projection import afford, left, may_act
from voidpost_rules.core.routing.charts import chart
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.stances import Aim, Stance
from voidpost_rules.core.state.units import Unit


class Option(NamedTuple):
    worth: float
    act: ActionContext[Any]


class Planned(Struct, frozen=True, gc=False):
    order: Order
    title: str = ""
    odds: float | None = None
    odds_note: str = ""
    words: str = ""
    """How it is done, if the GM will have to rule on that."""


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
    foes = appraise(game.rules(unit), battle, unit).foes if foes is None else foes
    own = game.rules(unit).actions_for(unit).values()
    actions = [action for action in own if not action.moves and (only is None or only(action))]
    return _weighed(
        _acts(game, battle, unit, [seat], actions, ahead, Appraisal(foes, {}), later, only_considered=False)
    )


def urgent_action(
    game: Game, battle: Battle, unit: Unit, seat: Seat, foes: list[Unit] | None = None
) -> ActionContext[Any] | None:
    """A free action that any other order would give up, such as trading a heavy hit."""
    actions = _ever_urgent(tuple(game.rules(unit).actions_for(unit).values()))
    relevant = [action for action in actions if action.is_relevant(battle, unit)]
    free = options(game, battle, unit, seat, ahead=False, foes=foes, only=relevant.__contains__) if relevant else ()
    return next((act for _, act in free if act.action.is_urgent(act)), None)


@cache
def _ever_urgent(actions: tuple[Action[Any], ...]) -> list[Action[Any]]:
    return [action for action in actions if action.free and type(action).is_urgent is not Action.is_urgent]


def _acts(
    game: Game,
    battle: Battle,
    unit: Unit,
    seats: Sequence[Seat],
    actions: Sequence[Action[Any]],
    ahead: bool,
    appraisal: Appraisal[Unit],
    later: bool,
    only_considered: bool = True,
) -> Iterator[ActionContext[Any]]:
    foes, guns = appraisal
    memo: dict[Hashable, Any] = {}
    for seat in seats:
        for action in actions:
            if not action.open_to(unit, seat):
                continue
            waits = later or (ahead and action.waits(unit, seat.name))
            act = ActionContext(game, battle, unit, seat, action, {}, {}, waits, False, None, foes, later, memo, guns)
            if not only_considered or action.worth_considering(act):
                yield act


def _weighed(acts: Iterable[ActionContext[Any]]) -> Iterator[Option]:
    for act in acts:
        try:
            afford(act)
            yield Option(*act.best())
        except Refusal:
            continue


def _wanted(acts: Iterable[ActionContext[Any]]) -> list[tuple[float, ActionContext[Any]]]:
    """Each act that is worth taking, in the most promising of its sensible forms, with its worth. The best is first."""
    wanted = []
    for act in acts:
        try:
            afford(act)
            worth, form = _best_form(act)
        except Refusal:
            continue
        if worth:
            wanted.append((worth, form))
    return sorted(wanted, key=itemgetter(0), reverse=True)


def _best_form(act: ActionContext[Any]) -> tuple[float, ActionContext[Any]]:
    """Its worth is 0 if no form will do."""
    action = act.action
    most, best = 0.0, act
    is_shot = action.shoots
    for aimed in act.variants(action.params[:1]) if is_shot else (act,):
        if is_shot and action.most_worth(aimed) <= most:
            continue
        try:
            forms = aimed.variants()
        except Refusal:
            continue
        for form in forms:
            try:
                action.check(form)
            except Refusal:
                continue
            worth = action.worth(form)
            if worth > most and is_sensible(form):
                most, best = worth, form
    return most, best


@cache
def _choosable(actions: tuple[Action[Any], ...], has_players: bool) -> list[Action[Any]]:
    """The actions, moving aside, that the autopilot ever takes."""
    valued = (action for action in actions if type(action).worth is not Action.worth)
    return [action for action in valued if not (action.moves or action.free or (action.needs_player and has_players))]


def plan(
    game: Game, battle: Battle, unit: Unit, seats: Sequence[Seat], later: bool = False, for_display: bool = True
) -> list[Planned]:
    """Orders for these seats, in their order. `battle` is a view, and `unit` a projection to spend.

    Unless the plan is `for_display`, its steps have no titles or odds.
    """
    return _Planner(game, battle, unit, seats, later, for_display).plan()


def described(act: ActionContext[Any]) -> Planned:
    action = act.action
    return Planned(act.order(), action.title(act), act.odds, action.odds_note(act), action.plain_words(act))


class _Planner:
    def __init__(
        self, game: Game, battle: Battle, unit: Unit, seats: Sequence[Seat], later: bool, for_display: bool
    ) -> None:
        self.game = game
        self.battle = battle
        self.unit = unit
        self.seats = seats
        self.later = later
        self.for_display = for_display
        self.rules = game.rules(unit)
        self.appraisal = appraise(self.rules, battle, unit)
        choosable = _choosable(tuple(self.rules.actions_for(unit).values()), bool(unit.players))
        self.relevant = [action for action in choosable if action.is_relevant(battle, unit)]
        self.has_acted = False
        """An action has been rehearsed, which may have changed the guns' odds since they were appraised."""
        if not self._fights(unit) and self._is_routed():
            unit.stance = Stance(Aim.FLEE)

    def _fights(self, other: Unit) -> bool:
        is_ship = type(other) is type(self.unit)
        return bool(other.troops or not is_ship or self.rules.is_armed(self.battle, other) or other.players)

    def _is_routed(self) -> bool:
        """An NPC ship that cannot fight gives up the attack when no friend can, or the battle would never end.

        By staying for a hidden friend it would give that friend away.
        """
        battle, unit = self.battle, self.unit
        if self.rules is not self.game.space or battle.stance_of(unit).aim is not Aim.ATTACK:
            return False
        allied = battle.allied(unit.side)
        friends = (other for other in battle.units if other.side in allied and other.active and not other.hidden)
        return bool(self.appraisal.foes and unit.combatant) and not any(map(self._fights, friends))

    def plan(self) -> list[Planned]:
        unit = self.unit
        helm = next((seat for seat in self.seats if seat.name == unit.helm and not unit.moved), None)
        if helm is None or not left(self.game, unit, helm):
            return self._actions(self.seats, ahead=not unit.moved)
        # An order that steers needs the move, so it is weighed first; against the helm's others, if its shots steer.
        steering = self.relevant if self.rules.fires_on_the_move else [a for a in self.relevant if a.steers]
        steered = self._best_first([helm], steering, ahead=False) if steering else []
        return steered + (self._after_the_move() if unit.moved else self._move_and_act(helm))

    def _step(self, act: ActionContext[Any]) -> Planned:
        step = described(act) if self.for_display else Planned(act.order())
        # Where an attack's course ends is costly to find, and matters only to other seats, or to a reader.
        is_attack_run = act.action.steers and act.action.shoots
        is_last = is_attack_run and len(self.unit.seats) == 1 and not self.for_display
        (act.action.spend if is_last else act.action.rehearse)(act)
        self.has_acted |= not act.action.moves
        if act.seat.player is not None:
            # The player's other seats are then planned around this order, as they would be around a kept one.
            self.unit.kept.append(step.order)
        return step

    def _move_and_act(self, helm: Seat) -> list[Planned]:
        move, fire_first = self._move(helm)
        if fire_first:
            planned = [*self._actions(self.seats), self._step(move)]
            for step in planned:
                step.order.now = True
            return planned
        flight = self._step(move)
        if move.action is WITHDRAW:
            return [flight]
        planned = self._after_the_move()
        actions = (self.game.actions[step.order.action] for step in planned)
        shots = sum(action.shoots or action.waits(self.unit, helm.name) for action in actions)
        planned.insert(len(planned) - shots, flight)
        return planned

    def _after_the_move(self) -> list[Planned]:
        if not any(self.rules.left(self.unit, seat) for seat in self.seats):
            return []
        # A gun's odds depend on where it stands only among nebulae.
        known = None if self.battle.size and chart(self.battle).nebula else self.appraisal.guns
        self.appraisal = appraise(self.rules, self.battle, self.unit, known)
        return self._actions(self.seats)

    def _move(self, seat: Seat) -> tuple[ActionContext[Any], bool]:
        """The move, and whether the better shot is from where it starts."""
        game, battle, unit = self.game, self.battle, self.unit
        if battle.stance_of(unit).aim is Aim.FLEE:
            leave = ActionContext(game, battle, unit, seat, WITHDRAW, picked={CONFIRM.name: YES})
            with suppress(Refusal):
                afford(leave)
                return leave, False
        move = ActionContext(game, battle, unit, seat, MOVE)
        if self.later:
            # The enemy will have moved by then, so the course is better chosen when it is flown.
            return move.with_choice(TO.name, AUTO), False
        helm = Helm(game, battle, unit, self.seats, self.appraisal)
        end = helm.course()
        move.picked = {TO.name: through(end.square), FACING.name: towards(end.facing)}
        if helm.is_crash_stop(end):
            move.picked[STOP.name] = YES
        return move, not self.rules.fires_on_the_move and helm.shot_now > helm.shot(end)

    def _actions(self, seats: Sequence[Seat], ahead: bool = False) -> list[Planned]:
        actions, pool = self.relevant, self.rules.pool(self.unit)
        if pool is None:
            return self._best_first(seats, actions, ahead)
        planned = self._best_first(seats, [action for action in actions if not pool.is_weighed(action)], ahead)
        return planned + self._from_pool(pool, seats, list(filter(pool.is_weighed, actions)), ahead)

    def _weigh(
        self, seats: Sequence[Seat], actions: list[Action[Any]], ahead: bool
    ) -> list[tuple[float, ActionContext[Any]]]:
        known = Appraisal(self.appraisal.foes, {}) if self.has_acted else self.appraisal
        return _wanted(_acts(self.game, self.battle, self.unit, seats, actions, ahead, known, self.later))

    def _from_pool(
        self, pool: Pool[Any], seats: Sequence[Seat], actions: list[Action[Any]], ahead: bool
    ) -> list[Planned]:
        """Plans for the whole crew, since one seat pays for what another does, and gives these seats their part."""
        unit = self.unit
        crew = [seat for seat in unit.seats if may_act(self.rules, unit, seat)]
        chosen = (act for act in pool.choose(unit, self._weigh(crew, actions, ahead)) if act.seat in seats)
        return [self._step(act) for act in chosen if _is_still_good(act)]

    def _best_first(self, seats: Sequence[Seat], actions: list[Action[Any]], ahead: bool) -> list[Planned]:
        """Spends on what is worth most, since seats may share their actions; then sorts by seat, with the guns last."""
        game, unit = self.game, self.unit
        planned: list[Planned] = []
        while seats := [seat for seat in seats if may_act(self.rules, unit, seat)]:
            wanted = self._weigh(seats, actions, ahead)
            if not (self.for_display or planned) and (answer := _first_answer(wanted)):
                return [self._step(answer)]
            spenders: list[Seat] = []
            for _, act in wanted:
                if act.seat in spenders:
                    continue
                if not spenders or (may_act(self.rules, unit, act.seat) and _is_still_good(act)):
                    planned.append(self._step(act))
                    spenders.append(act.seat)
            seats = spenders
        return sorted(planned, key=lambda step: running_order(game, unit, step.order)) if len(planned) > 1 else planned


def _first_answer(wanted: list[tuple[float, ActionContext[Any]]]) -> ActionContext[Any] | None:
    """The best of the seats' first choices that answers a threat. The rest of the crew waits to see if it works."""
    chosen: set[int] = set()
    for _, act in wanted:
        if id(act.seat) not in chosen and act.action.threat_met(act):
            return act
        chosen.add(id(act.seat))
    return None


def _is_still_good(act: ActionContext[Any]) -> bool:
    """Whether the act is still legal and worth taking after the steps that were planned before it."""
    try:
        afford(act)
        act.action.check(act)
    except Refusal:
        return False
    return act.action.worth(act) > 0 and is_sensible(act)


def running_order(game: Game, unit: Unit, order: Order) -> tuple[bool, int]:
    """Spare hands first, then the seats in their order, and the guns last."""
    seat = unit.seat(order.seat)
    place = 0 if seat is None else -1 if seat.spare else unit.seats.index(seat)
    return game.actions[order.action].waits(unit, order.seat) and not order.now, place
