"""What the edges, obstacles and terrain of a board mean for flying: dead ends, and the way round."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from operator import attrgetter, or_

from voidpost_rules.core.basics.grid import FACINGS, MAX_BOARD, STEPS, Pose, Size, Square, Terrain
from voidpost_rules.core.state.battle import Battle, Marker

ROW = MAX_BOARD + 1
"""A set of squares is an int with a bit for each. The spare column keeps a step from wrapping round."""
_SHIFTS = tuple(dx + ROW * dy for dx, dy in STEPS)
MINE_DETOUR = 10
"""How many squares of detour it is worth to keep out of one mined square."""
_FIELDS = attrgetter("terrain", "square", "radius", "blocks")
"""Those of a marker that bear on flying."""


def _bit(square: Square) -> int:
    return 1 << square.x + ROW * square.y


def _stepped(squares: int, shift: int) -> int:
    return squares << shift if shift > 0 else squares >> -shift


@dataclass(frozen=True, eq=False)
class Chart:
    """Each is made once and shared, so it is its own key in a cache."""

    size: Size
    rocks: frozenset[Square]
    free: int
    nebula: frozenset[Square]
    mines: frozenset[Square]

    def open_poses(self, turn: int) -> Callable[[Pose], int]:
        """Tells whether a hull that turns so far can fly on from a pose for ever, with no crash stop."""
        facings = _endless(self.free, turn)
        return lambda pose: facings[pose.facing] & _bit(pose.square)

    def way_to(self, goal: Square) -> Callable[[Square], int]:
        """Tells how far a square is from the goal, round obstacles and mines. With no way there, it is furthest."""
        return _way_to(self, goal)


@lru_cache(maxsize=64)
def _way_to(board: Chart, goal: Square) -> Callable[[Square], int]:
    mined = sum(map(_bit, board.mines - {goal}))
    patience = 3 + (MINE_DETOUR if mined else 0)
    waves = [_bit(goal)]
    while len(waves) < patience or waves[-1] != waves[-patience]:
        # The way goes on from a mined square only some waves after it was reached.
        cleared = waves[-1 - MINE_DETOUR] if len(waves) > MINE_DETOUR else 0
        front = waves[-1] & ~mined | cleared
        # Taking the diagonals in every other wave makes them cost about 1.5.
        shifts = _SHIFTS[:: 2 - len(waves) % 2]
        waves.append(waves[-1] | board.free & reduce(or_, (_stepped(front, shift) for shift in shifts)))

    @cache
    def length(square: Square) -> int:
        bit = _bit(square)
        found = bisect_left(waves, bit, key=bit.__and__)
        return found if found < len(waves) else found + square.distance(goal)

    return length


def chart(battle: Battle) -> Chart:
    assert battle.size
    return _chart(battle.size, *map(_FIELDS, battle.markers))


@lru_cache(maxsize=32)
def _chart(size: Size, *fields: tuple[Terrain, Square, int, bool]) -> Chart:
    markers = [Marker(terrain, "", square, radius, blocks) for terrain, square, radius, blocks in fields]

    def covered(counts: Callable[[Marker], bool]) -> frozenset[Square]:
        return frozenset(sq for marker in filter(counts, markers) for sq in marker.squares() if size.holds(sq))

    rocks = covered(lambda marker: marker.blocks)
    nebula = covered(lambda marker: marker.terrain is Terrain.NEBULA) - rocks
    mines = covered(lambda marker: marker.terrain is Terrain.MINES) - rocks
    board = sum((1 << size.width) - 1 << ROW * y for y in range(size.height))
    return Chart(size, rocks, board - sum(map(_bit, rocks)), nebula, mines)


@lru_cache(maxsize=128)
def _endless(free: int, turn: int) -> list[int]:
    """By facing, the squares from which a hull can fly on for ever. Any such path cuts into moves of any speed."""
    squares = [free] * len(FACINGS)
    before = None
    while squares != before:
        before = squares
        onward = (reduce(or_, (before[way.turned(by)] for by in range(-turn, turn + 1))) for way in FACINGS)
        squares = [free & _stepped(ahead, -shift) for ahead, shift in zip(onward, _SHIFTS, strict=True)]
    return squares
