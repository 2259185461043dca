"""Squares, facings, ranges and firing arcs."""

import math
import re
from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import NamedTuple, Self

from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.basics.refusals import Malformed

MAX_BOARD = 52
MIN_BOARD = 6


class Facing(IntEnum):
    """Clockwise from north, 45° apart."""

    N = 0
    NE = 1
    E = 2
    SE = 3
    S = 4
    SW = 5
    W = 6
    NW = 7

    @classmethod
    @lru_cache(maxsize=64)
    def parse(cls, text: str) -> "Facing":
        letters = re.sub(r"[\W_]", "", text.upper())
        for word in ("NORTH", "SOUTH", "EAST", "WEST"):
            letters = letters.replace(word, word[0])
        if letters not in cls.__members__:
            raise Malformed(f"“{text[:20]}” is not a facing. Use N, NE, E, SE, S, SW, W or NW.")
        return cls[letters]

    def turned(self, eighths: int) -> "Facing":
        return FACINGS[(self + eighths) % 8]


FACINGS = tuple(Facing)
STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def column_name(x: int) -> str:
    """A to Z, then AA to AZ."""
    return "A" * (x // 26) + chr(ord("A") + x % 26)


class Square(NamedTuple):
    """Counted from zero; `A1` is the top left."""

    x: int
    y: int

    @classmethod
    @lru_cache(maxsize=1024)
    def parse(cls, text: str) -> "Square":
        found = re.fullmatch(r"\s*([A-Z]{1,2})[\s,-]*([0-9]{1,3})[\s.]*", text.upper())
        if not found:
            raise Malformed(f"“{text[:20]}” is not a square. Give a column and a row, such as C7.")
        column = 0
        for letter in found[1]:
            column = column * 26 + ord(letter) - ord("A") + 1
        return cls(column - 1, int(found[2]) - 1)

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    def step(self, facing: Facing, count: int = 1) -> "Square":
        dx, dy = STEPS[facing]
        return square_at(self.x + dx * count, self.y + dy * count)

    def distance(self, other: "Square") -> int:
        """Diagonals count 1.5, rounded down."""
        dx, dy = abs(self.x - other.x), abs(self.y - other.y)
        return dx + dy // 2 if dx > dy else dy + dx // 2

    def bearing(self, other: "Square") -> Facing:
        """The compass point nearest to the way from here to `other`."""
        return FACINGS[round(math.atan2(other.x - self.x, self.y - other.y) / (math.pi / 4)) % 8]


@lru_cache(maxsize=4096)
def square_at(x: int, y: int) -> Square:
    """A cached `Square`: looking one up takes a fraction of the time of making it."""
    return Square(x, y)


class Pose(NamedTuple):
    square: Square
    facing: Facing

    def __str__(self) -> str:
        return f"{self.square} facing {self.facing.name}"


class Size(NamedTuple):
    width: int
    height: int

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[x×*, ]|by)\s*([0-9]{1,9})\s*", text.lower())
        if not found:
            raise Malformed(f"“{text[:20]}” is not a board size. Give columns and rows, such as 24x18.")
        size = cls(int(found[1]), int(found[2]))
        if max(size) > MAX_BOARD or min(size) < MIN_BOARD:
            raise Malformed(f"A board is from {MIN_BOARD} × {MIN_BOARD} to {MAX_BOARD} × {MAX_BOARD} squares.")
        return size

    def holds(self, square: Square) -> bool:
        return 0 <= square.x < self.width and 0 <= square.y < self.height


class Arc(StrEnum):
    """Where a weapon points. A square on the edge between two arcs is in both."""

    LINE = "straight ahead"
    FORWARD = "forward"
    FLANK = "flank"
    NOT_ASTERN = "all but astern"
    ALL = "all round"

    def covers(self, facing: Facing, dx: int, dy: int) -> bool:
        bow_x, bow_y = STEPS[facing]
        ahead, abeam = dx * bow_x + dy * bow_y, abs(dx * bow_y - dy * bow_x)
        match self:
            case Arc.LINE:
                return ahead > 0 and abeam == 0
            case Arc.FORWARD:
                return ahead >= abeam
            case Arc.FLANK:
                return abeam >= abs(ahead)
            case Arc.NOT_ASTERN:
                return -ahead <= abeam
            case Arc.ALL:
                return True


ARC_WORDS = {fold(arc): arc for arc in Arc} | {"line": Arc.LINE, "turret": Arc.ALL, "all": Arc.ALL}
"""The arcs, as a GM writes them among a weapon's details."""


class Reach(NamedTuple):
    """The squares that a weapon covers. No weapon fires into its own square."""

    range: int
    arc: Arc

    def __str__(self) -> str:
        return f"range {self.range}, {self.arc}"

    def covers(self, pose: Pose, target: Square) -> bool:
        square, far = pose.square, self.range
        dx, dy = target.x - square.x, target.y - square.y
        return -far <= dx <= far and -far <= dy <= far and pose.facing in bearings(self, dx, dy)


@lru_cache(maxsize=16384)
def bearings(reach: Reach, dx: int, dy: int) -> tuple[Facing, ...]:
    """The facings in which the weapon covers a target at that offset."""
    if not 0 < Square(0, 0).distance(Square(dx, dy)) <= reach.range:
        return ()
    return tuple([facing for facing in FACINGS if reach.arc.covers(facing, dx, dy)])


class Silhouette(StrEnum):
    """The outline that a unit has on the map."""

    FIGHTER = "fighter"
    GUNSHIP = "gunship"
    SHUTTLE = "shuttle"
    FREIGHTER = "freighter"
    CORVETTE = "corvette"
    FRIGATE = "frigate"
    CRUISER = "cruiser"
    CAPITAL = "capital"
    CARRIER = "carrier"
    STATION = "station"
    POD = "pod"


class Terrain(StrEnum):
    """What a GM's marker stands for."""

    ASTEROIDS = "asteroids"
    PLANET = "planet"
    ZONE = "zone"
    OBJECTIVE = "objective"
    NEBULA = "nebula"
    MINES = "mines"
