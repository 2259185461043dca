"""Paints a ship: a white nose, a hull in its side's colour, and engines that glow astern."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from voidpost.presentation.map.figures import CLEAR, Figure, Point, Sketch, drawn_once, star
from voidpost.presentation.map.hulls import HULLS, Hull
from voidpost.presentation.map.palette import DANGER, SIDES, SPACE, STEEL, WARNING, WHITE, Colour, side_colour, tone
from voidpost.presentation.map.scene import Token
from voidpost_rules.core.basics.grid import Facing, Silhouette

_WING_STATIONS = ((-0.64, -0.16), (0.64, -0.16), (-0.38, 0.62), (0.38, 0.62))
_CRACK = ((-1, -0.2), (-0.3, 0.08), (-0.08, -0.16), (0.14, 0.14), (0.36, -0.04), (1, 0.24))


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


def ship(token: Token, size: int, facing: Facing | None = None, guise: Guise | None = None) -> Figure:
    facing = token.facing if facing is None else facing
    wingmen = min(token.wingmen, len(_WING_STATIONS))
    return painted(token.silhouette, side_colour(token.side), facing, size, guise or guise_of(token), wingmen)


@drawn_once
def painted(silhouette: Silhouette, colour: Colour, facing: Facing, size: int, guise: Guise, wingmen: int) -> Figure:
    hull, sketch, half = HULLS[silhouette], Sketch.centred(size), size / 2
    if guise is Guise.BURNING:
        sketch.polygon(star(9, 1, 0.6), tone(DANGER, 0.76))
        sketch.polygon(star(9, 0.76, 0.46), WARNING)
    scale = hull.scale * (0.8 if guise is Guise.BURNING else 0.9 if wingmen else 0.98)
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
    for x, y in _WING_STATIONS[:wingmen]:
        dart = [(x, y - 0.36), (x + 0.22, y + 0.18), (x, y + 0.06), (x - 0.22, y + 0.18)]
        sketch.outline(dart, SPACE, 3 / half)
        sketch.polygon(dart, tone(colour, 1.25))
    return sketch.figure()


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
    flame = SIDES[1]
    layers = (((*DANGER, 110), 1.3, 1), ((*flame, 225), 1, 0.72), (tone(WARNING, 1.25), 0.7, 0.42))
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
        sketch.polygon(outline, tone(colour, 0.18))
        sketch.outline(outline, colour, stroke)
    sketch.polygon(_nose(hull), WHITE)


def _wreck(sketch: Sketch, hull: Hull, stroke: float, burning: bool) -> None:
    for outline in (*hull.wings, *map(_port, hull.wings), _whole(hull.body)):
        sketch.polygon(outline, tone(STEEL, 0.18 if burning else 0.4))
        sketch.outline(outline, SPACE if burning else tone(STEEL, 0.64), stroke * 0.7)
    sketch.line(_CRACK, WARNING if burning else CLEAR, 0.17)
