"""Draws the last turn: paths flown, shots fired and what they did; and what is about to happen."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from voidpost.presentation.map.figures import Figure, Point, Sketch, drawn_once, glow, lozenge, pile, star
from voidpost.presentation.map.lettering import capitals, legible
from voidpost.presentation.map.palette import (
    DANGER,
    FLAME,
    MUTED,
    SPACE,
    WARNING,
    WHITE,
    Colour,
    faded,
    side_colour,
    tone,
)
from voidpost.presentation.map.scene import Threat, Tracer
from voidpost.presentation.map.tags import note


def blending_pen(canvas: Image.Image) -> ImageDraw.ImageDraw:
    """One whose faded colours let the canvas show through."""
    return ImageDraw.Draw(canvas, "RGBA")


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def along(start: Point, end: Point, spacing: float) -> Iterator[Point]:
    steps = max(1, round(math.dist(start, end) / spacing))
    return (between(start, end, step / steps) for step in range(steps + 1))


def dashes(start: Point, end: Point, length: float) -> Iterator[tuple[Point, Point]]:
    stops = list(along(start, end, length))
    return zip(stops[::2], stops[1::2], strict=False)


def rounded(points: Sequence[Point]) -> list[Point]:
    """A path with its corners cut."""
    return [points[0], *(between(a, b, share) for a, b in pairwise(points) for share in (0.25, 0.75)), points[-1]]


def wake(pen: ImageDraw.ImageDraw, points: Sequence[Point], colour: Colour, width: int, opacity: float = 0.7) -> None:
    """A path that swells and brightens towards its end."""
    curve = rounded(points)
    for index, step in enumerate(pairwise(curve), 1):
        share = index / len(curve)
        pen.line(step, faded(colour, opacity * (0.3 + 0.7 * share)), round(width * (0.3 + 0.7 * share)))
    pen.circle(points[0], width * 0.45, faded(colour, opacity * 0.7))


def beam(pen: ImageDraw.ImageDraw, start: Point, end: Point, colour: Colour, hit: bool, radius: float) -> Point:
    """A hit glows and stops at the edge of its target; a miss is dashed and goes wide. Returns where it ends."""
    length = math.dist(start, end)
    if length < 1:
        return end
    if hit:
        end = between(end, start, min(0.4, radius / length))
        for opacity, width in ((0.1, 15), (0.2, 9), (0.75, 5)):
            pen.line((start, end), faded(colour, opacity), width)
        pen.line((start, end), tone(colour, 1.8), 2)
        return end
    dx, dy, wide = (end[0] - start[0]) / length, (end[1] - start[1]) / length, min(radius, 80)
    end = end[0] + (dx * 0.6 - dy * 0.9) * wide, end[1] + (dy * 0.6 + dx * 0.9) * wide
    for dash in dashes(start, end, 12):
        pen.line(dash, faded(colour, 0.6), 3)
    return end


def fire(canvas: Image.Image, shots: Iterable[tuple[Tracer, Point, Point]], radius: int) -> None:
    """Draw each line of fire once."""
    pen = blending_pen(canvas)
    for hit, side, start, aim in sorted({(tracer.hit, tracer.side, start, aim) for tracer, start, aim in shots}):
        end = beam(pen, start, aim, side_colour(side), hit, radius)
        if hit:
            _flare(32 if radius < 20 else 56 if radius < 36 else 76).stamp_around(canvas, end)


@drawn_once
def _flare(size: int) -> Figure:
    rays = Sketch.centred(size)
    rays.polygon(star(7, 0.6, 0.16), WARNING)
    rays.polygon(star(4, 0.95, 0.07), tone(WARNING, 1.6))
    return pile(glow(FLAME, size), rays.figure(blur=0.5), glow(WHITE, size // 2, power=0.9))


def threat_arrow(canvas: Image.Image, start: Point, end: Point, radius: float) -> None:
    """A row of chevrons from one ship to an arrowhead at the edge of another."""
    length = math.dist(start, end)
    if length < 1:
        return
    eighths = round(math.atan2(end[0] - start[0], start[1] - end[1]) / math.pi * 32) / 8
    start, end = between(start, end, min(0.4, radius / length)), between(end, start, min(0.5, (radius + 14) / length))
    blending_pen(canvas).line((start, end), faded(DANGER, 0.25), 16)
    *shaft, head = along(start, end, 20)
    for point in shaft:
        chevron(eighths, 22).stamp_around(canvas, point)
    chevron(eighths, 44).stamp_around(canvas, head)


@drawn_once
def chevron(eighths: float, size: int) -> Figure:
    sketch = Sketch.centred(size, eighths)
    shape = [(0, -0.8), (0.7, 0.55), (0, 0.15), (-0.7, 0.55)]
    sketch.outline(shape, tone(DANGER, 1.7) if size > 30 else SPACE, 6 / size)
    sketch.polygon(shape, DANGER)
    return sketch.figure()


def threat_label(threat: Threat, size: int) -> Figure:
    return note(legible(threat.label, "Threat"), size, tone(DANGER, 1.6), DANGER)


def outcome(volley: Sequence[Tracer], size: int) -> Figure:
    """What all the shots at one target came to."""
    damage = [tracer.damage for tracer in volley if tracer.hit]
    if not damage:
        return note("miss", size - 4, MUTED)
    total = sum(filter(None, damage))
    return wound("HIT" if None in damage else f"−{total}" if total else "0", size)


@drawn_once
def wound(words: str, size: int) -> Figure:
    letters = capitals(words, size)
    return pile(lozenge(letters.width + 12, letters.height + 8, (200, 24, 44), tone(FLAME, 1.3)), letters)
