"""Draws the last turn: paths flown, shots fired and what they did."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from voidpost.map.figures import Figure, Point, Sketch, kept, pile, star
from voidpost.map.lettering import capitals
from voidpost.map.palette import DANGER, MUTED, WARNING, WHITE, Colour, ink, side_colour, tone
from voidpost.map.scene import Tracer
from voidpost.map.tags import note


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def along(start: Point, end: Point, spacing: float) -> Iterator[Point]:
    steps = max(1, round(math.dist(start, end) / spacing))
    return (between(start, end, step / steps) for step in range(steps + 1))


def wake(pen: ImageDraw.ImageDraw, points: Sequence[Point], colour: Colour, width: int) -> None:
    """A path with rounded corners, which swells and brightens towards its end."""
    if len(points) < 2:
        return
    cuts = [between(a, b, share) for a, b in pairwise(points) for share in (0.25, 0.75)]
    curve = [points[0], *cuts, points[-1]]
    for index, (start, end) in enumerate(pairwise(curve), 1):
        share = index / len(curve)
        shade, thickness = ink(colour, round(0.28 + 0.26 * share, 1)), round(width * (0.35 + 0.65 * share))
        pen.line((start, end), shade, thickness)
        pen.circle(end, thickness / 2 - 0.5, shade)
    pen.circle(points[0], width * 0.6, ink(colour, 0.1), ink(colour, 0.64), 3)


def beam(pen: ImageDraw.ImageDraw, start: Point, end: Point, colour: Colour, hit: bool, radius: float) -> Point:
    """A hit is solid and stops at the edge of its target; a miss is dashed and goes wide. Returns where it ends."""
    length = math.dist(start, end)
    if length < 1:
        return end
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    if hit:
        end = between(end, start, min(0.4, radius * 0.8 / length))
        for level, width in ((0.28, 9), (0.88, 5), (1.75, 2)):
            pen.line((start, end), ink(colour, level), width)
        return end
    end = end[0] + (dx * 0.6 - dy * 0.9) * radius, end[1] + (dy * 0.6 + dx * 0.9) * radius
    stops = list(along(start, end, 12))
    for dash in zip(stops[::2], stops[1::2], strict=False):
        pen.line(dash, ink(colour, 0.76), 3)
    return end


def fire(canvas: Image.Image, shots: Iterable[tuple[Tracer, Point, Point]], radius: int) -> None:
    """Draw each line of fire once, however many shots took it."""
    pen = ImageDraw.Draw(canvas)
    lines = sorted({(tracer.hit, tracer.side, start, end) for tracer, start, end in shots})
    ends = [(hit, beam(pen, start, end, side_colour(side), hit, radius)) for hit, side, start, end in lines]
    for hit, end in ends:
        if hit:
            spark(min(max(radius, 26), 44)).stamp_around(canvas, end)


@kept
def spark(size: int) -> Figure:
    sketch = Sketch.centred(size)
    sketch.polygon(star(8, 1, 0.42), WARNING)
    sketch.polygon(star(8, 0.6, 0.3), WHITE)
    return sketch.figure()


def outcome(volley: Sequence[Tracer], size: int) -> Figure:
    """What all the shots at one target came to."""
    damage = [tracer.damage for tracer in volley if tracer.hit]
    if not damage:
        return note("miss", size - 4, MUTED)
    return wound("HIT" if None in damage else f"−{sum(filter(None, damage))}".replace("−0", "0"), size)


@kept
def wound(words: str, size: int) -> Figure:
    red = tone(DANGER, 0.76)
    letters = capitals(words, size, WHITE, red)
    width, height = letters.width + size * 2 // 3, round(size * 1.45)
    sketch = Sketch(width, height)
    # Pushed out towards the corners, so that the figure fits inside the burst.
    burst = [(math.copysign(abs(x) ** 0.6, x), math.copysign(abs(y) ** 0.6, y)) for x, y in star(12, 1, 0.68)]
    sketch.polygon([((1 + x) * width / 2, (1 + y) * height / 2) for x, y in burst], red)
    return pile(sketch.figure(), letters)
