"""Draws the last turn: paths flown, shots fired and what they did."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from voidpost.presentation.map.figures import Figure, Point, Sketch, drawn_once, pile, star
from voidpost.presentation.map.lettering import capitals
from voidpost.presentation.map.palette import DANGER, MUTED, WARNING, WHITE, Colour, ink, side_colour, tone
from voidpost.presentation.map.scene import Tracer
from voidpost.presentation.map.tags import note

_BARRAGE = 14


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
        shade, thickness = ink(colour, round(0.36 + 0.4 * share, 1)), round(width * (0.35 + 0.65 * share))
        pen.line((start, end), shade, thickness)
        pen.circle(end, thickness / 2 - 0.5, shade)
    pen.circle(points[0], width * 0.6, ink(colour, 0.1), ink(colour, 0.64), 3)


def beam(
    pen: ImageDraw.ImageDraw, start: Point, end: Point, colour: Colour, hit: bool, radius: float, faint: bool = False
) -> Point:
    """A hit is solid and stops at the edge of its target; a miss is dashed and goes wide. Returns where it ends."""
    length = math.dist(start, end)
    if length < 1:
        return end
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    if hit:
        end = between(end, start, min(0.4, (radius + 6) / length))
        for level, width in ((0.52, 3),) if faint else ((0.28, 9), (0.88, 5), (1.75, 2)):
            pen.line((start, end), ink(colour, level), width)
        return end
    wide = min(radius, 80)
    end = end[0] + (dx * 0.6 - dy * 0.9) * wide, end[1] + (dy * 0.6 + dx * 0.9) * wide
    stops = list(along(start, end, 12))
    for dash in zip(stops[::2], stops[1::2], strict=False):
        pen.line(dash, ink(colour, 0.4 if faint else 0.76), 3)
    return end


def fire(canvas: Image.Image, shots: Iterable[tuple[Tracer, Point, Point]], radius: int, focus: str | None) -> None:
    """Draw each line of fire once. When they are many, all but the focused ship's are faint."""
    pen = ImageDraw.Draw(canvas)
    lines = sorted({(focus in (t.shooter, t.target), t.hit, t.side, start, end) for t, start, end in shots})
    ends = [
        (hit, beam(pen, start, end, side_colour(side), hit, radius, faint=len(lines) > _BARRAGE and not mine))
        for mine, hit, side, start, end in lines
    ]
    for hit, end in ends:
        if hit:
            spark(min(max(radius * 3 // 4, 24), 40)).stamp_around(canvas, end)


@drawn_once
def spark(size: int) -> Figure:
    sketch = Sketch.centred(size)
    sketch.polygon(star(8, 1, 0.46), DANGER)
    sketch.polygon(star(8, 0.66, 0.34), WARNING)
    return sketch.figure()


def outcome(volley: Sequence[Tracer], size: int) -> Figure:
    """What all the shots at one target came to."""
    damage = [tracer.damage for tracer in volley if tracer.hit]
    if not damage:
        return note("miss", size - 4, MUTED)
    total = sum(filter(None, damage))
    return wound("HIT" if None in damage else f"−{total}" if total else "0", size)


@drawn_once
def wound(words: str, size: int) -> Figure:
    red = tone(DANGER, 0.76)
    letters = capitals(words, size, WHITE, red)
    width, height = letters.width + size * 2 // 3, round(size * 1.45)
    sketch = Sketch(width, height)
    # Pushed out towards the corners, so that the figure fits inside the burst.
    burst = [(math.copysign(abs(x) ** 0.6, x), math.copysign(abs(y) ** 0.6, y)) for x, y in star(12, 1, 0.68)]
    sketch.polygon([((1 + x) * width / 2, (1 + y) * height / 2) for x, y in burst], red)
    return pile(sketch.figure(), letters)
