"""The orders that every game shares at the helm: moving, withdrawing and passing."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from voidpost_rules.core.basics.grid import FACINGS, Facing, Pose, Square
from voidpost_rules.core.basics.names import Choice, fold, listed, unnoted
from voidpost_rules.core.basics.refusals import Malformed, Refusal, Spent
from voidpost_rules.core.deployment.formations import read_square
from voidpost_rules.core.game.actions import Action, ActionContext, Param, switch
from voidpost_rules.core.game.context import ChosenEnds, CommandContext
from voidpost_rules.core.movement.helm import Helm
from voidpost_rules.core.routing.charts import chart
from voidpost_rules.core.routing.routes import (
    MAX_MOVE,
    Handling,
    Route,
    can_leave,
    end_facings,
    least_route,
    route_to,
    routes,
    routes_near,
    slowed,
    spelled_route,
)
from voidpost_rules.core.state.events import Moved, Who
from voidpost_rules.core.state.notes import Announced, News
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.state.trails import Track
from voidpost_rules.core.state.units import Status, Unit
from voidpost_rules.core.terrain import cross_mines, in_nebula, through_mines
from voidpost_rules.core.views import side_view

CRASH_STOP_PENALTY = 4
AUTO = Choice[tuple[Square, ...]]((), "auto", "the best course", "chosen when it flies")
_BETWEEN_SQUARES = re.compile(r"(?<=[0-9])[\s,;>→-]*(?=[^\W\d])")


def _handling(act: ActionContext[Any]) -> Handling:
    return act.rules.handling(act.battle, act.unit)


def _helm(act: ActionContext[Any]) -> Helm:
    return Helm(act.game, side_view(act.game, act.battle, act.unit), act.unit)


@lru_cache(maxsize=1024)
def through(*squares: Square) -> Choice[tuple[Square, ...]]:
    name = " ".join(map(str, squares))
    return Choice(squares, name, name)


@cache
def towards(facing: Facing) -> Choice[Facing]:
    return Choice(facing, facing.name, facing.name)


def _destinations(act: ActionContext[Any]) -> list[Choice[tuple[Square, ...]]]:
    if not act.battle.size:
        return []
    helm = _helm(act)
    ends = helm.ranked()
    with_shot = {end.square for end in ends if helm.shot(end)}
    mine_free = {end.square for end in ends if not helm.mines_to(end)}

    def note(square: Square) -> str:
        facts = {
            "has a shot": square in with_shot,
            "in a nebula": in_nebula(act.battle, square),
            "through mines": square not in mine_free,
        }
        return ", ".join(fact for fact, holds in facts.items() if holds)

    squares = dict.fromkeys(end.square for end in ends)
    return [*(through(square)._replace(note=note(square)) for square in squares), AUTO]


def _read_destination(act: ActionContext[Any], text: str) -> Choice[tuple[Square, ...]]:
    text = unnoted(text)
    if fold(text) in (AUTO.key, fold(AUTO.name), "best"):
        return AUTO
    parts = _BETWEEN_SQUARES.split(text[:100].strip())
    if len(parts) > MAX_MOVE:
        raise Malformed(f"A path has at most {MAX_MOVE} squares. Or give only the last one.")
    if len(parts) > 1 and not any(map(str.isdigit, parts[-1])):
        act.picked.setdefault(FACING.name, towards(Facing.parse(parts.pop().lower().removeprefix("facing"))))
    return through(*(read_square(act.battle, part) for part in parts))


def _facings(act: ActionContext[Any]) -> list[Choice[Facing]]:
    squares = act.given(TO)
    if not squares or not act.battle.size:
        return [towards(facing) for facing in FACINGS]
    ways = routes_near(act.battle, act.unit.pose, _handling(act), squares[-1], 0)
    flown = [end for end, way in ways.items() if not way.short]
    ends = dict.fromkeys([*(_helm(act).ranked(flown) if len(flown) > 1 else flown), *ways])
    return [towards(end.facing)._replace(note=_drawback(ways[end])) for end in ends]


def _drawback(route: Route) -> str:
    return "crash stop" if route.short else "through mines" if route.mines else ""


TO: Param[Any, tuple[Square, ...]] = Param(
    "to",
    "The square to end in, such as F7; a path, such as D7 E7 F8; or auto",
    _destinations,
    _read_destination,
    required=True,
    lacking="This game has no grid.",
)
FACING: Param[Any, Facing] = Param(
    "facing",
    "Which way to face at the end",
    _facings,
    lambda act, text: towards(Facing.parse(unnoted(text))),
    tries=0,
)
STOP: Param[Any, bool] = switch("stop", f"Allow a crash stop: under the minimum move, at -{CRASH_STOP_PENALTY} defense")


def fly(ctx: CommandContext, unit: Unit, route: Route) -> None:
    path = route.path(unit.square)
    ctx.battle.untold.tracks.append(Track(unit.id, [unit.square, *(pose.square for pose in path)]))
    unit.follow(path)
    unit.crash_stopped = route.short
    ctx.emit(Moved(who=Who.of(unit), to=unit.pose, crash_stop=route.short))
    if route.mines:
        cross_mines(ctx, unit, path)


def best_route(act: ActionContext[Any], ways: list[Route]) -> Route:
    """Of routes that all serve an order, the one that leaves the unit best placed."""
    least_harm = min((way.short, way.mines) for way in ways)
    start = act.unit.pose
    ends = {way.end(start): way for way in ways if (way.short, way.mines) == least_harm}
    if len(ends) == 1:
        return ends.popitem()[1]
    chosen, among = chosen_ends(act), (start, *ends)
    if among not in chosen:
        chosen[among] = _helm(act).ranked(ends, True, most=1)[0]
    return ends[chosen[among]]


def chosen_ends(act: ActionContext[Any]) -> ChosenEnds:
    return act.cached("chosen ends", dict)


def best_end(act: ActionContext[Any], ways: list[Route]) -> Pose | None:
    return best_route(act, ways).end(act.unit.pose) if ways else None


def course_words(act: ActionContext[Any], route: Route) -> str:
    end = route.end(act.unit.pose)
    verb = "crash-stop at" if route.short else "loop back to" if end.square == act.unit.square else "fly to"
    return f"{verb} {end}{through_mines(route)}"


def with_course(act: ActionContext[Any], title: str, ways: list[Route]) -> str:
    return f"{title}: {course_words(act, best_route(act, ways))}" if ways else title


def approaches(act: ActionContext[Any], other: Unit, within: int = 0, may_stop: bool = False) -> list[Route]:
    """The routes that end that close to `other`; none if the unit is there already, or if that cannot be judged."""
    unit, gap = act.unit, act.unit.square.distance(other.square)
    if not act.battle.size or act.ahead or gap <= within:
        return []
    needs = f"{unit.name} must be {f'within {within} of it' if within else 'in its square'}"
    if unit.moved:
        raise Refusal(f"{other.name} is at {other.square}, range {gap}. {needs}, and has no move left.")
    in_reach = gap <= within + _handling(act).most + 1
    ways = [*routes_near(act.battle, unit.pose, _handling(act), other.square, within).values()] if in_reach else []
    if not ways:
        raise Refusal(f"{other.name} is at {other.square}, range {gap}. {needs}, which this move cannot reach.")
    if all(way.short for way in ways) and not (may_stop or act.given(STOP)):
        raise Refusal(f"{needs}: a crash stop, at -{CRASH_STOP_PENALTY} defense. To do so, repeat it with stop: yes.")
    return ways


class AtTheHelm(Action[Any]):
    moves = True

    def open_to(self, unit: Unit, seat: Seat) -> bool:
        return seat.name == unit.helm

    def afford(self, act: ActionContext[Any]) -> None:
        if not act.battle.size:
            raise Refusal(f"{TO.lacking} {act.game.space.gridless_advice}".rstrip())
        if not _handling(act).most:
            raise Refusal(f"{act.unit.name} cannot move.")
        if act.unit.moved:
            raise Spent(f"{act.unit.name} has already moved this turn.")

    def pay(self, act: ActionContext[Any]) -> None:
        act.unit.moved = True


class Move(AtTheHelm):
    id = "move"
    label = "Move"
    help = "Fly to a square. The bot finds a legal path, and the facing that suits your guns."
    params = (TO, FACING, STOP)

    def route(self, act: ActionContext[Any]) -> Route:
        battle, start, handling, squares = act.battle, act.unit.pose, _handling(act), act[TO]
        if len(squares) > 1:
            return spelled_route(battle, start, handling, squares, act.given(FACING))
        facing = act.given(FACING)
        if squares and facing is not None and (way := route_to(battle, start, handling, Pose(squares[0], facing))):
            return way
        if not squares:
            return routes(battle, start, handling)[_helm(act).course()]
        ways = routes_near(battle, start, handling, squares[0], 0)
        facings = [end.facing for end in ways]
        if not facings:
            near = sorted((square for square, _ in end_facings(battle, start, handling)), key=squares[0].distance)
            raise Refusal(
                f"{act.unit.name} cannot reach {squares[0]} from {start}: it {handling}"
                f"{slowed(battle, start, handling)}, and always enters the square ahead first. "
                f"The nearest it can reach: {listed(map(str, near[:4])) or 'none'}."
            )
        if act[FACING] not in facings:
            names = listed(facing.name for facing in sorted(facings))
            raise Refusal(f"{act.unit.name} cannot face {act[FACING].name} at {squares[0]}. It can face {names}.")
        return ways[Pose(squares[0], act[FACING])]

    def course(self, act: ActionContext[Any]) -> Route | None:
        with suppress(Refusal):
            return self.route(act) if act[TO] else None
        return None

    def check(self, act: ActionContext[Any]) -> None:
        if act[TO] and self.route(act).short and not act.given(STOP):
            raise Refusal(
                f"That is under {act.unit.name}'s minimum move of {_handling(act).least}: a crash stop, at "
                f"-{CRASH_STOP_PENALTY} defense until its next turn. Fly further, or repeat it with stop: yes."
            )

    def rehearse(self, act: ActionContext[Any]) -> None:
        self.pay(act)
        if act[TO]:
            act.unit.follow(self.route(act).path(act.unit.square))

    def spend(self, act: ActionContext[Any]) -> None:
        self.pay(act)

    def run(self, ctx: CommandContext, act: ActionContext[Any]) -> None:
        fly(ctx, act.unit, self.route(act))

    def destination(self, act: ActionContext[Any]) -> Pose | None:
        facing = act.given(FACING)
        return Pose(act[TO][-1], facing) if act[TO] and facing is not None else None

    def title(self, act: ActionContext[Any]) -> str:
        facing = act.given(FACING)
        if not act[TO]:
            return "Fly the best course"
        verb = "Crash-stop at" if act.given(STOP) else "Fly to"
        mines = through_mines(self.course(act)) if act.battle.size and chart(act.battle).mines else ""
        return f"{verb} {act[TO][-1]}" + ("" if facing is None else f" facing {facing.name}") + mines


CONFIRM: Param[Any, bool] = switch("confirm", "Leaving the board is for good")


class Withdraw(AtTheHelm):
    id = "withdraw"
    label = "Withdraw"
    help = "Fly off the edge of the board and leave the battle for good."
    params = (CONFIRM,)

    def afford(self, act: ActionContext[Any]) -> None:
        super().afford(act)
        if not can_leave(act.battle, act.unit.pose, _handling(act)):
            raise Refusal(f"{act.unit.name} cannot reach the edge of the board with this move. Fly closer first.")
        act.rules.check_withdrawal(act.battle, act.unit)

    def check(self, act: ActionContext[Any]) -> None:
        if not act.given(CONFIRM):
            raise Refusal(f"{act.unit.name} would leave the battle for good. To do so, repeat it with confirm: yes.")

    def run(self, ctx: CommandContext, act: ActionContext[Any]) -> None:
        ctx.take_out(act.unit, Status.LEFT, Announced(News.WITHDREW))

    def title(self, act: ActionContext[Any]) -> str:
        return "Withdraw from the battle"


class Pass(Action[Any]):
    id = "pass"
    label = "Pass"
    help = "Do nothing more this turn in any of your seats. At the helm, the ship flies its minimum move."

    def pay(self, act: ActionContext[Any]) -> None:
        act.seat.progress = Progress.PASSED

    def run(self, ctx: CommandContext, act: ActionContext[Any]) -> None:
        if act.seat.name == act.unit.helm and not act.unit.moved:
            fly(ctx, act.unit, least_route(act.battle, act.unit.pose, _handling(act)))


MOVE, WITHDRAW, PASS = Move(), Withdraw(), Pass()
