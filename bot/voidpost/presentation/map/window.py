"""Chooses which part of the board a picture shows, and maps its squares to pixels."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from voidpost.presentation.map.figures import Box, Point
from voidpost.presentation.map.scene import Area, Scene, Token
from voidpost_rules.api.basics import Size, Square

_CLOSE, _WIDE, _WIDEST = 11, 13, 14
"""Columns. Past the last, a square is too small to hold both a ship and its label."""
_FEW = 10
_NEAREST_RIVALS = 3
_HEARTS = {_CLOSE: 0.85, _WIDEST: 0.7}
"""By its width, the share of a crowd that a crop to its fighting must hold."""
_MOST_CLOSE_UPS = 2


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

    def bounds(self, area: Area) -> Box:
        left, top, _, _ = self.box(Square(area.left, area.top))
        return Box(left, top, left + area.columns * self.cell, top + area.rows * self.cell)

    def centre(self, square: Square) -> Point:
        return (square.x - self.left + 0.5) * self.cell, (square.y - self.top + 0.5) * self.cell


def focused(scene: Scene) -> Token | None:
    return next((token for token in scene.tokens if token.callsign == scene.focus), None)


def _landmarks(scene: Scene) -> Iterator[Square]:
    yield from (f.square for f in scene.features if scene.sets_the_scene or f.terrain == "objective")
    yield from (place.square for place in scene.places)


def action(scene: Scene) -> Iterator[Square]:
    """Every square that the turn's story touches."""
    yield from (token.square for token in scene.tokens)
    yield from _landmarks(scene)
    for trail in scene.trails:
        yield from trail.squares
    for tracer in scene.tracers:
        yield from (tracer.origin, tracer.aim)


def choose(scene: Scene, size: Size) -> Window:
    if scene.area:
        return Window(*scene.area)
    if scene.whole_board or not scene.tokens:
        return Window(0, 0, *size)
    mine = focused(scene)
    if mine is None:
        return _on_the_action(scene, size)
    if scene.picker:
        path = (pose.square for pose in scene.picker.path)
        squares = _with_rivals({mine.square, *scene.picker.reachable, *path}, scene, mine)
        return around(squares, size, _CLOSE, _CLOSE, margin=0)
    return _centred(scene, size, mine)


def _rivals(scene: Scene, mine: Token) -> list[Square]:
    """Where the other sides' ships are, nearest first."""
    squares = (token.square for token in scene.tokens if token.side != mine.side and not token.wreck)
    return sorted(squares, key=mine.square.distance)


def _with_rivals(squares: set[Square], scene: Scene, mine: Token) -> set[Square]:
    """And the nearest rivals' squares, as far as they leave the window small enough to read."""
    for rival in _rivals(scene, mine)[:_NEAREST_RIVALS]:
        if all(max(axis) - min(axis) < _WIDE for axis in zip(rival, *squares, strict=True)):
            squares = squares | {rival}
    return squares


def _centred(scene: Scene, size: Size, mine: Token) -> Window:
    """Wide enough for the moves on offer and, if it is near, the nearest rival. Only the board's edge shifts it."""
    (x, y), ends = mine.square, [ghost.path[-1].square for ghost in scene.ghosts]
    ends += [rival for rival in _rivals(scene, mine)[:1] if max(abs(rival.x - x), abs(rival.y - y)) <= _WIDEST // 2]
    columns = max([_CLOSE, *(2 * abs(end.x - x) + 1 for end in ends)])
    rows = max([_CLOSE - 2, *(2 * abs(end.y - y) + 1 for end in ends)])
    return around({mine.square}, size, columns, rows)


def _on_the_action(scene: Scene, size: Size) -> Window:
    """The whole story if it is compact; else the ships; and in a crowd, all but its stragglers."""
    # Deck plans go under the map, which gives up some height to them.
    window = around(set(action(scene)), size, rows=5 if scene.decks else 7)
    ships = [token for token in scene.tokens if token.just_lost or not token.wreck]
    if window.columns <= _WIDE or not ships:
        return window
    landmarks = set(_landmarks(scene))
    window = _snug({token.square for token in ships} | landmarks, size)
    if window.columns <= _WIDEST or len(ships) <= _FEW or scene.close_ups:
        return window
    needed = landmarks | {token.square for token in ships if token.has_player}
    for columns, share in _HEARTS.items():
        heart = _busiest(scene, ships, size, columns)
        held = [token.square for token in ships if heart.holds(token.square)]
        if len(held) >= share * len(ships) and all(map(heart.holds, needed)):
            return _snug({*held, *needed}, size)
    return window


def _snug(squares: Collection[Square], size: Size) -> Window:
    """With a margin, unless that would make the squares too small."""
    window = around(squares, size)
    return window if window.columns <= _WIDE else around(squares, size, rows=min(window.rows, _CLOSE), margin=0)


def _busiest(scene: Scene, ships: Sequence[Token], size: Size, columns: int) -> Window:
    """The window of that width which holds the most, counting players' ships and those in a fight above others."""
    fighting = {callsign for tracer in scene.tracers for callsign in (tracer.shooter, tracer.target)}
    weights = [(*t.square, 10 if t.has_player else 3 if t.callsign in fighting else 1) for t in ships]

    def weight(window: Window) -> int:
        left, top, right, bottom = window.left, window.top, window.left + window.columns, window.top + window.rows
        return sum([worth for x, y, worth in weights if left <= x < right and top <= y < bottom])

    return max(sorted({around({token.square}, size, columns, columns) for token in ships}), key=weight)


def close_ups(scene: Scene, size: Size) -> list[Area]:
    """Where the players' ships and the fighting are. None if the whole is as large as a close-up would be."""
    ships = [token for token in scene.tokens if token.just_lost or not token.wreck]
    if around({token.square for token in ships}, size, margin=0).columns <= _WIDE:
        return []
    targets = {tracer.target for tracer in scene.tracers}
    areas: list[Area] = []
    while ships and len(areas) < _MOST_CLOSE_UPS:
        window = _busiest(scene, ships, size, _CLOSE)
        held = [token for token in ships if window.holds(token.square)]
        if areas and not any(token.has_player or token.callsign in targets for token in held):
            break
        window = around({token.square for token in held}, size, _CLOSE, margin=0)
        areas.append(Area(*window[:4]))
        ships = [token for token in ships if not window.holds(token.square)]
    return areas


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
