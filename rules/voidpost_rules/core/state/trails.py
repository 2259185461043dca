"""What the map shows of the latest turns: moves, shots and losses."""

from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.state.record import Record


class Track(Record):
    """A move."""

    unit: int
    squares: list[Square]


class Flash(Record):
    """A shot."""

    unit: int
    target: int
    origin: Square
    aim: Square
    hit: bool
    damage: int | None


class Trail(Record):
    tracks: list[Track] = []
    flashes: list[Flash] = []
    losses: list[int] = []
