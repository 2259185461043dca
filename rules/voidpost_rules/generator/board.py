"""Where things stand. A mission is laid out with the players in the west, and then turned and flipped."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from msgspec.structs import replace

from voidpost_rules.core.basics.grid import Square, Terrain
from voidpost_rules.core.state.missions import Area
from voidpost_rules.scenarios.entries import MarkerEntry, ShipEntry

WIDTH, HEIGHT = 21, 15
CENTRE = Square(WIDTH // 2, HEIGHT // 2)
_HAZARDS = (Terrain.ASTEROIDS, Terrain.PLANET, Terrain.MINES)
_ABEAM = (0, -2, 2, -4, 4, -1, 1, -3, 3)


def opposite(square: Square) -> Square:
    """Half a turn about the centre."""
    return Square(WIDTH - 1 - square.x, HEIGHT - 1 - square.y)


def wedge(lead: Square) -> Iterator[Square]:
    """Squares for a fleet that faces east."""
    for rank in count():
        for abeam in _ABEAM:
            yield Square(max(0, lead.x - rank - abs(abeam) // 2), min(max(lead.y + abeam, 0), HEIGHT - 1))


def vee(lead: Square) -> Iterator[Square]:
    """Squares for a group of enemies, close behind its leader and facing west."""
    for rank in count(0, 2):
        for abeam in sorted(range(-3, 4), key=abs):
            square = Square(lead.x + rank + abs(abeam), lead.y + abeam)
            if 0 <= square.y < HEIGHT:
                yield Square(min(square.x, WIDTH - 1), square.y)


@dataclass
class Board:
    """In a game with no grid it takes the same calls, and gives no squares and no markers."""

    has_grid: bool
    flips_x: bool
    flips_y: bool
    is_upright: bool
    markers: list[MarkerEntry] = field(default_factory=list)
    _taken: list[tuple[Square, int]] = field(default_factory=list)
    """Each ship and marker, with its radius."""

    @property
    def size(self) -> str:
        if not self.has_grid:
            return ""
        return f"{HEIGHT}x{WIDTH}" if self.is_upright else f"{WIDTH}x{HEIGHT}"

    def _turned(self, square: Square) -> Square:
        x = opposite(square).x if self.flips_x else square.x
        y = opposite(square).y if self.flips_y else square.y
        return Square(y, x) if self.is_upright else Square(x, y)

    def place(self, square: Square, towards: Square) -> tuple[str, str]:
        """A ship's `at` and `facing`."""
        if not self.has_grid:
            return "", ""
        self._taken.append((square, 0))
        return str(self._turned(square)), self._turned(square).bearing(self._turned(towards)).name

    def mark(self, name: str, terrain: Terrain, square: Square, radius: int) -> str:
        """Returns what an objective's `at` calls it."""
        if not self.has_grid:
            return ""
        self._taken.append((square, radius))
        self.markers.append(MarkerEntry(str(self._turned(square)), name, terrain.value, radius))
        return name

    def free_squares(self, radius: int) -> list[Square]:
        """Where a marker would leave room around every ship and every other marker."""
        squares = (Square(x, y) for x in range(2, WIDTH - 2) for y in range(1, HEIGHT - 1))
        return [s for s in squares if all(s.distance(other) > radius + reach + 1 for other, reach in self._taken)]

    def cleared(self, ships: list[ShipEntry]) -> list[ShipEntry]:
        """A large formation may reach into rocks, mines or another, so each such ship takes the nearest free square."""
        if not self.has_grid:
            return ships
        hazards = (marker for marker in self.markers if marker.terrain in _HAZARDS)
        taken = {square for marker in hazards for square in Area(Square.parse(marker.at), marker.radius).squares()}
        everywhere = [self._turned(Square(x, y)) for x in range(WIDTH) for y in range(HEIGHT)]
        moved = []
        for ship in ships:
            square = Square.parse(ship.at)
            if square in taken:
                square = min((other for other in everywhere if other not in taken), key=square.distance)
            taken.add(square)
            moved.append(replace(ship, at=str(square)))
        return moved
