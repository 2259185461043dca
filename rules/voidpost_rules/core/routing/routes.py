"""Where a unit can fly: each step is straight on, with any turn after it, and a diagonal costs 1.5."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from msgspec import Struct

from voidpost_rules.core.basics.grid import FACINGS, STEPS, Facing, Pose, Reach, Square, bearings, square_at
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.routing.charts import Chart, chart
from voidpost_rules.core.state.battle import Battle

MAX_MOVE = 7
NEBULA_DRAG = 2
"""In half squares. It is paid once the square is entered, so that even the slowest ship can get in and out."""

_STEP_COSTS = tuple(2 + facing % 2 for facing in FACINGS)

Offset = tuple[int, int, int]
"""A pose, relative to a move's start. Its facing is a plain number, which the garbage collector need not watch."""
Room = tuple[int, int, int, int]
"""How far the board runs to the left, up, to the right and down."""
Mark = tuple[Reach, Square]
"""A weapon, and the square that it is to fire on."""


class _Ground(NamedTuple):
    """The squares within a move that are not open space, by their offsets."""

    blocked: frozenset[tuple[int, int]] = frozenset()
    nebula: frozenset[tuple[int, int]] = frozenset()
    mines: frozenset[tuple[int, int]] = frozenset()


_OPEN_SPACE = _Ground()


class Handling(NamedTuple):
    least: int
    most: int
    turn: int
    """How far it may turn in each square entered, in eighths of a circle."""
    sharp_turn: int = 0
    """A sharper turn that it may make once a move."""

    def __str__(self) -> str:
        if not self.most:
            return "does not move"
        span = f"{self.least}–{self.most}" if self.most > self.least else self.most
        sharp = f", once {self.sharp_turn * 45}°" if self.sharp_turn > self.turn else ""
        return f"moves {span}, turns {self.turn * 45}° a square{sharp}"

    def is_short(self, halves: int, facing: int) -> bool:
        """Under the minimum, unless the next step would overshoot the maximum (a slow ship on a diagonal)."""
        return halves // 2 < self.least and (not halves or (halves + step_cost(facing)) // 2 <= self.most)


class Route(Struct, frozen=True, gc=False):
    steps: tuple[Offset, ...]
    """From the starting square; each holds the facing after its turn."""
    halves: int
    """Its length in half squares."""
    short: bool
    """It is a crash stop."""
    mines: int = 0
    """How many mined squares it enters."""

    def path(self, start: Square) -> list[Pose]:
        return [_pose(start.x + dx, start.y + dy, facing) for dx, dy, facing in self.steps]

    def end(self, start: Pose) -> Pose:
        dx, dy, facing = self.steps[-1] if self.steps else (0, 0, start.facing)
        return _pose(start.square.x + dx, start.square.y + dy, facing)


class Ends(NamedTuple):
    """Many poses, in a form that lets each square be weighed once."""

    squares: list[Square]
    ways: list[tuple[int, int]]
    """For each pose, its square's index and its facing."""

    @classmethod
    def of(cls, poses: Iterable[Pose]) -> "Ends":
        indexes: dict[Square, int] = {}
        ways = [(indexes.setdefault(square, len(indexes)), int(facing)) for square, facing in poses]
        return cls(list(indexes), ways)

    def pose(self, number: int) -> Pose:
        index, facing = self.ways[number]
        return Pose(self.squares[index], FACINGS[facing])


class _Arrivals(NamedTuple):
    """The ways to end a move in one square."""

    routes: dict[int, Route]
    flown: list[int]
    """The facings that take no crash stop."""


def step_cost(facing: int) -> int:
    return _STEP_COSTS[facing]


def swept(start: Pose, path: list[Pose]) -> list[Pose]:
    """Every pose of a move: the first, and each square both as it is entered and after the turn."""
    poses = [start]
    for pose in path:
        poses += [_pose(*pose.square, poses[-1].facing), pose]
    return list(dict.fromkeys(poses))


def _surroundings(battle: Battle, start: Pose, handling: Handling) -> tuple[Room, _Ground]:
    return _surroundings_on(chart(battle), start, handling)


@lru_cache(maxsize=2048)
def _surroundings_on(board: Chart, start: Pose, handling: Handling) -> tuple[Room, _Ground]:
    """The edges and terrain that the move could meet, relative to its start, so that searches can be shared."""
    (x, y), facing = start
    within, (left, up, right, down) = _sweep(facing, handling)
    room = min(x, left), min(y, up), min(board.size.width - 1 - x, right), min(board.size.height - 1 - y, down)

    def met(squares: frozenset[Square]) -> frozenset[tuple[int, int]]:
        return within.intersection([(other.x - x, other.y - y) for other in squares])

    if not (board.rocks or board.nebula or board.mines):
        return room, _OPEN_SPACE
    ground = _Ground(met(board.rocks), met(board.nebula), met(board.mines))
    return room, ground if any(ground) else _OPEN_SPACE


@lru_cache(maxsize=256)
def _sweep(start: Facing, handling: Handling) -> tuple[frozenset[tuple[int, int]], Room]:
    """The squares that a move can enter in open space, and the room that those take."""
    most = handling.most
    found = _plain_search(start, handling, (most, most, most, most), _OPEN_SPACE)
    offsets = frozenset([(dx, dy) for route in found.values() for dx, dy, _ in route.steps])
    xs, ys = zip(*offsets, (0, 0), strict=True)
    return offsets, (-min(xs), -min(ys), max(xs), max(ys))


def relative_routes(battle: Battle, start: Pose, handling: Handling) -> dict[Offset, Route]:
    """The best route to each end, by its offset from `start`. The result is shared: do not change it."""
    return _plain_search(start.facing, handling, *_surroundings(battle, start, handling))


def routes(battle: Battle, start: Pose, handling: Handling) -> dict[Pose, Route]:
    """The best route to each pose that a move can end in, crash stops included."""
    x, y = start.square
    found = relative_routes(battle, start, handling)
    return {_pose(x + dx, y + dy, facing): route for (dx, dy, facing), route in found.items()}


def route_to(battle: Battle, start: Pose, handling: Handling, end: Pose) -> Route | None:
    (x, y), facing = end
    return relative_routes(battle, start, handling).get((x - start.square.x, y - start.square.y, facing))


def end_facings(battle: Battle, start: Pose, handling: Handling) -> Iterator[tuple[Square, list[int]]]:
    """The squares that a move can end in with no crash stop, and the ways that it can face in each."""
    x, y = start.square
    found = _by_square(start.facing, handling, *_surroundings(battle, start, handling))
    return ((square_at(x + dx, y + dy), flown) for (dx, dy), (_, flown) in found.items() if flown)


def ends(battle: Battle, start: Pose, handling: Handling) -> Ends:
    """The poses that a move can end in with no crash stop."""
    x, y = start.square
    offsets, ways = _relative_ends(start.facing, handling, *_surroundings(battle, start, handling))
    return Ends([square_at(x + dx, y + dy) for dx, dy in offsets], ways)


def routes_near(battle: Battle, start: Pose, handling: Handling, goal: Square, within: int) -> dict[Pose, Route]:
    """As `routes`, but only those that end so close to the goal."""
    x, y = start.square
    found = _by_square(start.facing, handling, *_surroundings(battle, start, handling))
    aim = Square(goal.x - x, goal.y - y)
    near = [offset for offset in found if aim.distance(offset) <= within] if within else found.keys() & {aim}
    return {_pose(x + at.x, y + at.y, facing): route for at in near for facing, route in found[at].routes.items()}


@lru_cache(maxsize=8192)
def _pose(x: int, y: int, facing: int) -> Pose:
    return Pose(square_at(x, y), FACINGS[facing])


def firing_routes(battle: Battle, start: Pose, handling: Handling, marks: Sequence[Mark]) -> dict[int, list[Route]]:
    """The routes, grouped by which marks they pass a shot at: bit 0 is the first. Shared: do not change it."""
    x, y = start.square
    relative = tuple((reach, Square(aim.x - x, aim.y - y)) for reach, aim in marks)
    return _search(start.facing, handling, *_surroundings(battle, start, handling), relative)


@lru_cache(maxsize=256)
def _plain_search(start: Facing, handling: Handling, room: Room, ground: _Ground) -> dict[Offset, Route]:
    found = _search(start, handling, room, ground, ())[0]
    return {route.steps[-1] if route.steps else (0, 0, start): route for route in found}


@lru_cache(maxsize=256)
def _by_square(start: Facing, handling: Handling, room: Room, ground: _Ground) -> dict[Square, _Arrivals]:
    found: dict[Square, _Arrivals] = defaultdict(lambda: _Arrivals({}, []))
    for (dx, dy, facing), route in _plain_search(start, handling, room, ground).items():
        arrivals = found[square_at(dx, dy)]
        arrivals.routes[facing] = route
        if not route.short:
            arrivals.flown.append(facing)
    return dict(found)


@lru_cache(maxsize=256)
def _relative_ends(start: Facing, handling: Handling, room: Room, ground: _Ground) -> Ends:
    found = _plain_search(start, handling, room, ground)
    return Ends.of([_pose(*end) for end, route in found.items() if not route.short])


def _firing_poses(marks: tuple[Mark, ...], squares: frozenset[tuple[int, int]]) -> dict[Offset, int]:
    """Which marks bear from each pose in these squares."""
    shots: dict[Offset, int] = {}
    for bit, (reach, (aim_x, aim_y)) in enumerate(marks):
        far = reach.range
        for x, y in squares:
            if -far <= aim_x - x <= far and -far <= aim_y - y <= far:
                for facing in bearings(reach, aim_x - x, aim_y - y):
                    pose = x, y, facing
                    shots[pose] = shots.get(pose, 0) | 1 << bit
    return shots


@lru_cache(maxsize=4096)
def _turns(handling: Handling, facing: int, halves: int, is_sharp_used: bool) -> list[tuple[int, bool, bool]]:
    """After so long a path: each facing to turn to, whether the sharp turn is then used, and whether it ends short."""
    gentle = sorted(range(-handling.turn, handling.turn + 1), key=abs)
    sharp = [] if is_sharp_used else range(-handling.sharp_turn, handling.sharp_turn + 1)
    turns = [((facing + by) % 8, is_sharp_used) for by in gentle]
    turns += [((facing + by) % 8, True) for by in sharp if by not in gentle]
    return [(onward, is_used, handling.is_short(halves, onward)) for onward, is_used in turns]


@lru_cache(maxsize=32)
def _search(
    start: Facing, handling: Handling, room: Room, ground: _Ground, marks: tuple[Mark, ...]
) -> dict[int, list[Route]]:
    """Keeps the best route to each end for each set of marks, since a longer way round may pass a shot.

    The best is no crash stop, then enters the fewest mined squares, then is the shortest.
    """
    blocked, nebula, mined = ground
    shots = _firing_poses(marks, _sweep(start, handling)[0] | {(0, 0)}) if marks else {}
    left, up, right, down = room
    least_halves, most_halves = 2 * handling.least, 2 * handling.most + 1
    origin: Offset = (0, 0, start)
    first = shots.get(origin, 0)
    best = {(origin, first): Route((), 0, handling.least > 0)}
    frontier: list[tuple[Offset, int, int, int, bool, tuple[Offset, ...]]] = [(origin, first, 0, 0, False, ())]
    # For each facing in a square, the shortest way so far: with the sharp turn in hand, and with it used.
    seen: dict[tuple[int, ...], tuple[list[float], list[float]]] = defaultdict(lambda: ([inf] * 8, [inf] * 8))
    for (x, y, facing), passed, halves, mines, turned_sharply, steps in frontier:
        dx, dy = STEPS[facing]
        x += dx
        y += dy
        halves += _STEP_COSTS[facing]
        if halves > most_halves or not (-left <= x <= right and -up <= y <= down) or (x, y) in blocked:
            continue
        if nebula and (x, y) in nebula:
            halves += NEBULA_DRAG
        if mined and (x, y) in mined:
            mines += 1
        passed |= shots.get((x, y, facing), 0)
        # Past the minimum move, a longer way to the same state leads nowhere new.
        stage = halves if halves < least_halves else least_halves
        in_hand, used = seen[x, y, passed, stage, mines]
        for onward, sharply, short in _turns(handling, facing, halves, turned_sharply):
            if in_hand[onward] <= halves or (sharply and used[onward] <= halves):
                continue
            (used if sharply else in_hand)[onward] = halves
            end = (x, y, onward)
            marked = passed | shots.get(end, 0)
            way = (*steps, end)
            if halves + _STEP_COSTS[onward] <= most_halves:
                frontier.append((end, marked, halves, mines, sharply, way))
            old = best.get((end, marked))
            if old is None or (short, mines, halves) < (old.short, old.mines, old.halves):
                best[end, marked] = Route(way, halves, short, mines)
    if handling.most and handling.turn and len(best) == 1:
        # Nose to the edge or to a rock, it could never turn again. It may pivot, as a crash stop.
        for end in ((0, 0, way) for way in FACINGS if way != start):
            best[end, first | shots.get(end, 0)] = Route((end,), 0, handling.least > 0)
    if not handling.turn and all(route.short for route in best.values()):
        # With its helm locked, it flies on until something stops it.
        best = {key: route for key, route in best.items() if route.halves == max(way.halves for way in best.values())}
    grouped: dict[int, list[Route]] = {}
    for (_, passed), route in best.items():
        grouped.setdefault(passed, []).append(route)
    return grouped


def spelled_route(
    battle: Battle, start: Pose, handling: Handling, squares: Sequence[Square], facing: Facing | None
) -> Route:
    """The route through exactly these squares."""
    assert battle.size
    board = chart(battle)
    steps: list[Offset] = []
    here, heading, halves, sharp_turn = start.square, start.facing, 0, handling.sharp_turn
    for square, following in zip(squares, [*squares[1:], None], strict=True):
        if square != here.step(heading):
            raise Refusal(f"From {here} facing {heading.name}, the next square is straight ahead, and not {square}.")
        if not battle.size.holds(square) or square in board.rocks:
            raise Refusal(f"{square} cannot be entered. Fly around it.")
        halves += step_cost(heading)
        onward = square.bearing(following) if following else heading if facing is None else facing
        eighths = min((onward - heading) % 8, (heading - onward) % 8)
        if eighths > max(handling.turn, sharp_turn) or halves // 2 > handling.most:
            raise Refusal(f"That path fails at {square}: this ship {handling}{slowed(battle, start, handling)}.")
        if square in board.nebula:
            halves += NEBULA_DRAG
        if eighths > handling.turn:
            sharp_turn = 0
        here, heading = square, onward
        steps.append((here.x - start.square.x, here.y - start.square.y, heading))
    mines = sum(square in board.mines for square in squares)
    return Route(tuple(steps), halves, handling.is_short(halves, heading), mines)


def slowed(battle: Battle, start: Pose, handling: Handling) -> str:
    """A clause to follow a ship's handling, where a nebula may be why it cannot go further."""
    _, ground = _surroundings(battle, start, handling)
    return ", less 1 for each nebula square" if ground.nebula else ""


def least_route(battle: Battle, start: Pose, handling: Handling) -> Route:
    """The minimum move: straight ahead where there is room, and never a crash stop or a mine that can be avoided."""

    def effort(route: Route) -> tuple[bool, int, bool, int, int]:
        turns = sum(facing != start.facing for _, _, facing in route.steps)
        return route.short, route.mines, is_cornered(battle, route.end(start), handling), turns, route.halves

    return min(relative_routes(battle, start, handling).values(), key=effort)


def is_cornered(battle: Battle, pose: Pose, handling: Handling) -> bool:
    """From here the next move could only be a crash stop."""
    assert battle.size
    ahead = [pose.square.step(pose.facing, count) for count in range(1, handling.least + 1)]
    if all(map(battle.size.holds, ahead)) and chart(battle).rocks.isdisjoint(ahead):
        return False
    brief = handling._replace(most=min(handling.most, handling.least + 1))
    return all(route.short for route in relative_routes(battle, pose, brief).values())


def can_leave(battle: Battle, start: Pose, handling: Handling) -> bool:
    """This move could carry it over the edge of the board."""
    assert battle.size
    return any(
        (route.halves + step_cost(end.facing)) // 2 <= handling.most
        and not battle.size.holds(end.square.step(end.facing))
        and (route.halves or end == start)
        for end, route in routes(battle, start, handling).items()
    )
