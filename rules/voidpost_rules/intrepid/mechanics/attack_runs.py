"""Finds the paths on which a pilot's guns come to bear."""

from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.movement.moves import CRASH_STOP_PENALTY, FACING, MOVE, STOP, TO
from voidpost_rules.core.routing.charts import chart
from voidpost_rules.core.routing.routes import Mark, Route, firing_routes, relative_routes, swept
from voidpost_rules.intrepid.mechanics.crafts import Craft
from voidpost_rules.intrepid.mechanics.gunnery import Attack, damages, expected

Volley = list[Attack]
"""A battery with a target for each weapon. The first is aimed at the order's own target."""


def is_flying(act: ActionContext[Craft]) -> bool:
    """The order makes the ship's move too."""
    return act.seat.name == act.unit.helm and not act.unit.moved


def poses_on(craft: Craft, route: Route) -> list[Pose]:
    return swept(craft.pose, route.path(craft.square))


def is_on_target(volley: Volley, bearing: Volley) -> bool:
    """The part of the volley that bears fires on the order's own target."""
    return any(attack.target is volley[0].target for attack in bearing)


def bearing_from(volley: Volley, poses: list[Pose]) -> Volley:
    return [attack for attack in volley if attack.firing_pose(poses)]


def best_volley(volleys: list[Volley], poses: list[Pose]) -> Volley:
    def score(volley: Volley) -> tuple[bool, float, int]:
        bearing = bearing_from(volley, poses)
        return is_on_target(volley, bearing), round(expected(bearing), 6), len(bearing)

    return max(volleys, key=score) if len(volleys) > 1 else volleys[0]


def _mark(attack: Attack) -> Mark:
    return attack.weapon.reach, attack.target.square


def attack_runs(act: ActionContext[Craft], volleys: list[Volley]) -> list[Route]:
    """The routes that give the best volley, among those that end where the order says. A dead end is a last resort."""
    craft, target = act.unit, volleys[0][0].target
    squares = act.given(TO)
    facing = act.given(FACING)
    handling = act.rules.handling(act.battle, craft)
    if squares and len(squares) > 1:
        MOVE.check(act)
        route = MOVE.route(act)
        if not any(is_on_target(volley, bearing_from(volley, poses_on(craft, route))) for volley in volleys):
            raise out_of_reach_refusal(act, volleys, "from no square of that path")
        return [route]
    marks = list(dict.fromkeys(_mark(attack) for volley in volleys for attack in volley))
    if craft.square.distance(target.square) > handling.most + max(reach.range for reach, _ in marks) + 1:
        raise out_of_reach_refusal(act, volleys, f"on no path: it {handling}")

    def ends_right(route: Route) -> bool:
        end = route.end(craft.pose)
        return (not squares or end.square == squares[0]) and facing in (None, end.facing)

    bits = {mark: 1 << place for place, mark in enumerate(marks)}
    guns = [[(bits[_mark(a)], a, harm) for a, harm in zip(v, damages(v), strict=True)] for v in volleys]

    def worth(passed: int) -> tuple[bool, float]:
        """Routes that promise the same damage are equal, which leaves the helm more of them to choose from."""
        lined_up = ([(a.target is target, harm) for bit, a, harm in volley if passed & bit] for volley in guns)
        return max((any(own for own, _ in shots), round(sum(harm for _, harm in shots), 6)) for shots in lined_up)

    runs = firing_routes(act.battle, craft.pose, handling, marks)
    if squares or facing is not None:
        runs = {passed: fit for passed, routes in runs.items() if (fit := list(filter(ends_right, routes)))}
        if squares and not runs:
            MOVE.route(act)
    worths = {passed: value for passed in runs if (value := worth(passed))[0]}
    if not worths:
        raise out_of_reach_refusal(
            act, volleys, f"on no path{' that ends so' if squares or facing is not None else ''}"
        )
    may_stop = act.given(STOP) or all(way.short for way in relative_routes(act.battle, craft.pose, handling).values())
    allowed = {passed: ways for passed in worths if (ways := [w for w in runs[passed] if may_stop or not w.short])}
    if not allowed:
        raise Refusal(
            f"{craft.name} can line up on {target.name} only with a crash stop, at -{CRASH_STOP_PENALTY} defense "
            "until its next turn. To do so, repeat it with stop: yes."
        )
    if chart(act.battle).mines:
        fewest = min(way.mines for ways in allowed.values() for way in ways)
        allowed = {passed: safe for passed, ways in allowed.items() if (safe := [w for w in ways if w.mines == fewest])}
    by_worth = [
        [way for passed in allowed if worths[passed] == value for way in allowed[passed]]
        for value in sorted({worths[passed] for passed in allowed}, reverse=True)
    ]
    return next((ways for ways in by_worth if flies_on(act, ways)), by_worth[0])


def flies_on(act: ActionContext[Craft], ways: list[Route]) -> bool:
    """One of these routes leads into no dead end."""
    is_open = chart(act.battle).open_poses(act.unit.turn)
    return any(is_open(way.end(act.unit.pose)) for way in ways)


def out_of_reach_refusal(act: ActionContext[Craft], volleys: list[Volley], where: str) -> Refusal:
    craft, target = act.unit, volleys[0][0].target
    guns = listed(dict.fromkeys(f"{a.weapon.name} ({a.weapon.reach})" for volley in volleys for a in volley), "and")
    gap = craft.square.distance(target.square)
    place = f"at range {gap} to the {craft.square.bearing(target.square).name}" if gap else "in the same square"
    advice = "Name another target" + (", or close in with /move." if is_flying(act) else ", or /pass.")
    return Refusal(
        f"{target.name} is {place}, and {craft.name} faces {craft.pose.facing.name}. "
        f"It can bring {guns} to bear {where}. {advice}"
    )
