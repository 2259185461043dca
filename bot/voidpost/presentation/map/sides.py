"""Each side's own shape, which tells it apart where colour cannot. Ships stand on it, and callsigns are set in it."""

import math

from voidpost.presentation.map.figures import Figure, Point, Sketch, drawn_once
from voidpost.presentation.map.palette import Paint, side_colour

# The ends that a shape can have, from top to bottom: how far in from the edge and how far down, in heights.
_ENDS: tuple[tuple[Point, ...], ...] = (
    tuple((0.5 - math.sin(step * math.pi / 16) / 2, 0.5 - math.cos(step * math.pi / 16) / 2) for step in range(17)),
    ((0, 0), (0, 1)),
    ((0.42, 0), (0, 0.5), (0.42, 1)),
    ((0, 0), (0.24, 0.5), (0, 1)),
    ((0.32, 0), (0, 1)),
)


@drawn_once
def side_shape(side: int, width: int, height: int, fill: Paint, edge: Paint, stroke: float = 2) -> Figure:
    """Twenty-five shapes and eight colours, so that no two of 200 sides look alike."""
    inset = stroke / 2
    span = height - stroke
    left, right = _ENDS[side % 5], _ENDS[(side + side // 5) % 5]
    points = [(inset + x * span, inset + y * span) for x, y in left]
    points += [(width - inset - x * span, height - inset - y * span) for x, y in right]
    sketch = Sketch(width, height)
    sketch.polygon(points, fill)
    sketch.outline(points, edge, stroke)
    return sketch.figure()


def swatch(side: int, width: int, height: int) -> Figure:
    return side_shape(side, width, height, side_colour(side), side_colour(side))
