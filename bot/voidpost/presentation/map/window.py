"""Chooses which part of the board a picture shows, and maps its squares to pixels."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from voidpost.presentation.map.figures import Box, Point
from voidpost.presentation.map.scene import Scene, Token
from voidpost_rules.core.basics.grid import Facing, Size, Square, Terrain

_CLOSE, _WIDE = 11, 13
_FEW = 10
_ELBOW_ROOM = 3


class Window(NamedTuple):
    left: int
    top: int
    columns: int
    rows: int
    cell: int = 1
    """Pixels along a square's side."""

    @property
    def pixels(self) -> tuple[int, int]:
        return self.columns * self.cell, self.rows * self.cell

    def holds(self, square: Square) -> bool:
        return 0 <= square.x - self.left < self.columns and 0 <= square.y - self.top < self.rows

    def box(self, square: Square) -> Box:
        left, top = (square.x - self.left) * self.cell, (square.y - self.top) * self.cell
        return Box(left, top, left + self.cell, top + self.cell)

    def centre(self, square: Square) -> Point:
        return (square.x - self.left + 0.5) * self.cell, (square.y - self.top + 0.5) * self.cell


def focused(scene: Scene) -> Token | None:
    return next((token for token in scene.tokens if token.callsign == scene.focus), None)


def action(scene: Scene) -> Iterator[Square]:
    """Every square that the turn's story touches."""
    yield from (token.square for token in scene.tokens)
    yield from (f.square for f in scene.features if scene.sets_the_scene or f.terrain is Terrain.OBJECTIVE)
    for trail in scene.trails:
        yield from trail.squares
    for tracer in scene.tracers:
        yield from (tracer.origin, tracer.aim)


def _with_rivals(squares: set[Square], scene: Scene, mine: Token) -> set[Square]:
    """And those of the other sides' ships, nearest first, as far as they leave the squares large enough to read."""
    rivals = (token.square for token in scene.tokens if token.side != mine.side and not token.wreck)
    for rival in sorted(rivals, key=mine.square.distance):
        if all(max(axis) - min(axis) < _WIDE for axis in zip(rival, *squares, strict=True)):
            squares = squares | {rival}
    return squares


def choose(scene: Scene, size: Size) -> Window:
    if scene.whole_board or not scene.tokens:
        return Window(0, 0, *size)
    mine = focused(scene)
    if mine is None:
        # Deck plans go under the map, which gives up some height to them.
        return around(set(action(scene)), size, rows=5 if scene.decks else 7)
    if scene.picker:
        path = (pose.square for pose in scene.picker.path)
        squares = _with_rivals({mine.square, *scene.picker.reachable, *path}, scene, mine)
        return around(squares, size, _CLOSE, _CLOSE, margin=0)
    wide = around({mine.square}, size, _WIDE, _WIDE)
    if sum(wide.holds(token.square) for token in scene.tokens) > _FEW:
        return around({mine.square}, size, _CLOSE, _CLOSE)
    corners = {mine.square.step(way, _ELBOW_ROOM) for way in (Facing.NW, Facing.SE)}
    return around(_with_rivals(corners, scene, mine), size, _WIDE, _WIDE, margin=0)


def around(squares: Collection[Square], size: Size, columns: int = 9, rows: int = 7, margin: int = 1) -> Window:
    """A window on `squares` of at least the given size, and neither tall nor very flat."""
    if not squares:
        return Window(0, 0, *size)
    xs, ys = [square.x for square in squares], [square.y for square in squares]
    columns, rows = max(max(xs) - min(xs) + 1 + 2 * margin, columns), max(max(ys) - min(ys) + 1 + 2 * margin, rows)
    columns = min(max(columns, min(rows, size.height)), size.width)
    rows = min(max(rows, columns * 3 // 5), size.height)
    left = min(max((min(xs) + max(xs) + 1 - columns) // 2, 0), size.width - columns)
    top = min(max((min(ys) + max(ys) + 1 - rows) // 2, 0), size.height - rows)
    return Window(left, top, columns, rows)
