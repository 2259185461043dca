"""Paints a ship: its side's shape beneath, a hull or its own art above, and a white bow."""

import random
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from PIL import Image

from voidpost.presentation.map.art import turned_art
from voidpost.presentation.map.figures import CLEAR, Figure, Point, Sketch, drawn_once, glow, pile, star
from voidpost.presentation.map.hulls import HULLS, Hull
from voidpost.presentation.map.palette import (
    DANGER,
    FLAME,
    SPACE,
    STEEL,
    WARNING,
    WHITE,
    Colour,
    faded,
    side_colour,
    tone,
)
from voidpost.presentation.map.scene import Token
from voidpost.presentation.map.sides import side_shape
from voidpost_rules.api.basics import Facing, Silhouette
from voidpost_rules.api.games import BadgeShape

SIZES = (12, 16, 19, 22, 28, 36, 44, 54, 64, 76, 90, 108)
"""Ships on the grid come in few sizes, so that one drawing serves many pictures."""
_SMALLEST_HULL = 44
"""Below this, a hull's outline says less than an arrowhead does."""
_SMALLEST_ARROW = 22
"""Below this, only its side's shape can be made out."""
_WING_STATIONS = ((-0.64, -0.16), (0.64, -0.16), (-0.38, 0.62), (0.38, 0.62))
_CRACK = ((-1, -0.2), (-0.3, 0.08), (-0.08, -0.16), (0.14, 0.14), (0.36, -0.04), (1, 0.24))
_QUARTER_TURNS = (None, Image.Transpose.ROTATE_270, Image.Transpose.ROTATE_180, Image.Transpose.ROTATE_90)


class Guise(Enum):
    FLYING = auto()
    ADRIFT = auto()
    GHOST = auto()
    BURNING = auto()
    WRECK = auto()


def guise_of(token: Token) -> Guise:
    if token.wreck:
        return Guise.BURNING if token.just_lost else Guise.WRECK
    if token.hidden:
        return Guise.GHOST
    return Guise.ADRIFT if token.surrendered or token.crash_stopped else Guise.FLYING


def stock_size(most: float) -> int:
    return next((size for size in reversed(SIZES) if size <= most), SIZES[0])


def ship(token: Token, size: int, facing: Facing | None = None) -> Figure:
    facing = token.facing if facing is None else facing
    guise, colour = guise_of(token), side_colour(token.side)
    if guise is Guise.BURNING:
        return pile(fireball(size), painted(token.silhouette, STEEL, facing, size * 3 // 4, guise))
    if guise in (Guise.WRECK, Guise.GHOST):
        return painted(token.silhouette, STEEL if token.wreck else colour, facing, size, guise)
    if token.art and size >= _SMALLEST_ARROW and (art := turned_art(token.art, facing, size * 4 // 5)).parts:
        return pile(_base(token.side, size, token.has_player, bold=True), art, _bow(facing, size))
    if size < _SMALLEST_HULL:
        return _arrowhead(token.side, facing, size, token.has_player)
    escorts = min(token.count(BadgeShape.ESCORTS), len(_WING_STATIONS))
    return pile(
        _base(token.side, size, token.has_player), painted(token.silhouette, colour, facing, size, guise, escorts)
    )


@drawn_once
def _base(side: int, size: int, has_player: bool, bold: bool = False) -> Figure:
    """Dark, so that the ship reads on any sky. A player's has a bright, thick rim. Under art, it must be `bold`."""
    colour, across = side_colour(side), size * 7 // 8
    if has_player:
        return side_shape(side, across, across, faded(tone(colour, 0.3), 0.95), tone(colour, 1.3), max(3, size / 16))
    if bold:
        return side_shape(side, across, across, faded(tone(colour, 0.26), 0.95), colour, 3)
    return side_shape(side, across, across, faded(tone(colour, 0.14), 0.8), tone(colour, 0.72))


@drawn_once
def _bow(facing: Facing, size: int) -> Figure:
    sketch = Sketch.centred(size, facing)
    tip = [(0, -1), (0.34, -0.54), (0, -0.64), (-0.34, -0.54)]
    sketch.outline(tip, SPACE, 8 / size)
    sketch.polygon(tip, WHITE)
    return sketch.figure()


@drawn_once
def _arrowhead(side: int, facing: Facing, size: int, has_player: bool) -> Figure:
    if size < _SMALLEST_ARROW:
        return side_shape(side, size, size, WHITE if has_player else side_colour(side), SPACE)
    sketch = Sketch.centred(size, facing)
    dart = [(0, -1), (0.58, 0.62), (0, 0.3), (-0.58, 0.62)]
    sketch.outline(dart, SPACE, 6 / size)
    sketch.polygon(dart, side_colour(side))
    sketch.polygon([(0, -1), (0.25, -0.3), (-0.25, -0.3)], WHITE)
    return pile(_base(side, size, has_player), sketch.figure())


@drawn_once
def fireball(size: int) -> Figure:
    dice, flames, sparks = random.Random(3), Sketch.centred(size), Sketch.centred(size)
    for colour, reach in ((tone(DANGER, 0.7), 0.52), (FLAME, 0.42), (WARNING, 0.28), (WHITE, 0.14)):
        for x, y in star(4, reach, reach * 0.8):
            flames.disc((x, y), reach * dice.uniform(0.45, 0.8), colour)
    for x, y in star(7, 1, 0.86):
        start = dice.uniform(0.5, 0.75)
        sparks.line([(x * start, y * start), (x, y)], tone(WARNING, 1.4), 0.035)
    return pile(glow(FLAME, size), flames.figure(blur=size / 36), sparks.figure())


@drawn_once
def painted(
    silhouette: Silhouette, colour: Colour, facing: Facing, size: int, guise: Guise, escorts: int = 0
) -> Figure:
    """Only north and north-east are drawn. The other facings are those, turned by quarters."""
    if turn := _QUARTER_TURNS[facing // 2]:
        return Figure.of(painted(silhouette, colour, Facing(facing % 2), size, guise, escorts).image.transpose(turn))
    hull, sketch, half = HULLS[silhouette], Sketch.centred(size), size / 2
    scale = hull.scale * (0.9 if escorts else 0.98)
    sketch.aim((half, half), half * scale, facing)
    stroke = 2 / (half * scale)
    if guise is Guise.GHOST:
        _ghost(sketch, hull, colour, stroke)
    elif guise in (Guise.BURNING, Guise.WRECK):
        _wreck(sketch, hull, stroke, burning=guise is Guise.BURNING)
    else:
        if guise is Guise.FLYING:
            _exhaust(sketch, hull)
        _plating(sketch, hull, colour, stroke)
    sketch.aim((half, half), half, facing)
    for x, y in _WING_STATIONS[:escorts]:
        dart = [(x, y - 0.36), (x + 0.22, y + 0.18), (x, y + 0.06), (x - 0.22, y + 0.18)]
        sketch.outline(dart, SPACE, 3 / half)
        sketch.polygon(dart, tone(colour, 1.25))
    return sketch.figure()


@drawn_once
def cutaway(silhouette: Silhouette, colour: Colour, size: int) -> Figure:
    """A large outline with its frames showing, bow up."""
    hull, sketch = HULLS[silhouette], Sketch.centred(size)
    _exhaust(sketch, hull)
    plumes, sketch = sketch.figure(blur=size / 70), Sketch.centred(size)
    for outline, level in (
        *((wing, 0.16) for wing in (*hull.wings, *map(_port, hull.wings))),
        (_whole(hull.body), 0.24),
    ):
        sketch.polygon(outline, tone(colour, level))
        sketch.outline(outline, colour, 7 / size)
    for x, y in hull.body[1:]:
        sketch.line([(-x, y), (x, y)], tone(colour, 0.5), 4 / size)
    for hatch in (*hull.hatches, *map(_port, hull.hatches)):
        sketch.polygon(hatch, tone(colour, 0.38))
    sketch.polygon(_nose(hull), tone(colour, 0.6))
    return pile(plumes, sketch.figure())


def _port(outline: Sequence[Point]) -> list[Point]:
    return [(-x, y) for x, y in outline]


def _whole(half: Sequence[Point]) -> list[Point]:
    return [*half, *_port(half)[::-1]]


def _nose(hull: Hull) -> list[Point]:
    points = [hull.body[0]]
    for (x0, y0), (x1, y1) in pairwise(hull.body):
        if y1 > hull.nose:
            points.append((x0 + (x1 - x0) * (hull.nose - y0) / (y1 - y0), hull.nose))
            break
        points.append((x1, y1))
    return _whole(points)


def _exhaust(sketch: Sketch, hull: Hull) -> None:
    layers = (((*DANGER, 150), 1.3, 1), ((*FLAME, 235), 1, 0.72), (tone(WARNING, 1.25), 0.7, 0.42))
    for paint, spread, reach in layers:
        for offset, y, nozzle in hull.engines:
            width, length = nozzle * spread, ((1 - offset**2) ** 0.5 - y) * reach
            plume = [(width, 0.0), (width, length * 0.4), (width * 0.6, length * 0.85), (0.0, length)]
            for x in {offset, -offset}:
                sketch.polygon([(x + dx, y + dy) for dx, dy in _whole(plume)], paint)


def _plating(sketch: Sketch, hull: Hull, colour: Colour, stroke: float) -> None:
    for wing in hull.wings:
        sketch.polygon(wing, tone(colour, 0.64))
        sketch.polygon(_port(wing), tone(colour, 0.76))
    sketch.outline(_whole(hull.body), tone(colour, 0.28), stroke)
    sketch.polygon(_whole(hull.body), colour)
    sketch.polygon(hull.body, tone(colour, 0.88))
    sketch.polygon(_nose(hull), WHITE)
    for hatch in hull.hatches:
        sketch.polygon(hatch, tone(colour, 0.28))
        sketch.polygon(_port(hatch), tone(colour, 0.4))


def _ghost(sketch: Sketch, hull: Hull, colour: Colour, stroke: float) -> None:
    for outline in (*hull.wings, *map(_port, hull.wings), _whole(hull.body)):
        sketch.polygon(outline, faded(tone(colour, 0.25), 0.7))
        sketch.outline(outline, colour, stroke)
    sketch.polygon(_nose(hull), WHITE)


def _wreck(sketch: Sketch, hull: Hull, stroke: float, burning: bool) -> None:
    """Broken in two, with embers along the break and splinters round it."""
    metal = faded(tone(STEEL, 0.12), 0.9) if burning else faded(tone(STEEL, 0.36), 0.85)
    edge = FLAME if burning else faded(tone(STEEL, 0.8), 0.85)
    for outline in (*hull.wings, *map(_port, hull.wings), _whole(hull.body)):
        sketch.polygon(outline, metal)
        sketch.outline(outline, edge, stroke * 0.6)
    sketch.line(_CRACK[1:-1], faded(FLAME, 1 if burning else 0.6), 0.3)
    sketch.line(_CRACK, CLEAR, 0.2)
    for x, y in ((-0.66, -0.34), (0.6, -0.42), (0.78, 0.08), (-0.76, 0.14)):
        sketch.polygon([(x, y - 0.08), (x + 0.1, y + 0.03), (x - 0.05, y + 0.07)], edge)
