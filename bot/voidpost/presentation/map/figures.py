"""Ready-drawn pieces of a picture: how they are made, kept, arranged and stamped."""

import math
import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial, wraps
from typing import NamedTuple, ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL import Image, ImageDraw, ImageFilter

from voidpost.presentation.map.palette import Colour, Paint

Point = tuple[float, float]
CLEAR: Paint = (0, 0, 0, 0)


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, centre: Point, width: int, height: int) -> "Box":
        left, top = int(centre[0] - width / 2), int(centre[1] - height / 2)
        return cls(left, top, left + width, top + height)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)


class Figure(NamedTuple):
    """RGBA or RGB images, each with its offset. Arranging figures copies no pixels."""

    width: int
    height: int
    parts: tuple[tuple[Image.Image, int, int], ...] = ()

    @classmethod
    def of(cls, image: Image.Image) -> "Figure":
        return cls(image.width, image.height, ((image, 0, 0),))

    @property
    def image(self) -> Image.Image:
        """Of a figure in one part."""
        [(image, _, _)] = self.parts
        return image

    def stamp(self, canvas: Image.Image, left: int, top: int) -> None:
        for image, x, y in self.parts:
            canvas.paste(image, (left + x, top + y), image if image.mode == "RGBA" else None)

    def stamp_around(self, canvas: Image.Image, centre: Point) -> None:
        self.stamp(canvas, int(centre[0] - self.width / 2), int(centre[1] - self.height / 2))

    def flattened(self) -> "Figure":
        if len(self.parts) < 2:
            return self
        (bottom, _, _), *others = self.parts
        is_covered = bottom.size == self[:2]
        flat = bottom.copy() if is_covered else Image.new("RGBA", self[:2])
        for image, x, y in others if is_covered else self.parts:
            flat.alpha_composite(image, (x, y))
        return Figure.of(flat)


NOTHING = Figure(0, 0)


def group(width: int, height: int, members: Iterable[tuple[Figure, int, int]]) -> Figure:
    parts = [(image, left + x, top + y) for member, left, top in members for image, x, y in member.parts]
    return Figure(width, height, tuple(parts))


def row(*figures: Figure, gap: int = 0, align: float = 0.5) -> Figure:
    if len(figures) == 1 and figures[0].width:
        return figures[0]
    height = max((figure.height for figure in figures), default=0)
    left, members = 0, []
    for figure in figures:
        if figure.width:
            members.append((figure, left, int((height - figure.height) * align)))
            left += figure.width + gap
    return group(max(0, left - gap), height, members)


def column(*figures: Figure, gap: int = 0, align: float = 0.5) -> Figure:
    width = max((figure.width for figure in figures), default=0)
    top, members = 0, []
    for figure in figures:
        if figure.height:
            members.append((figure, int((width - figure.width) * align), top))
            top += figure.height + gap
    return group(width, max(0, top - gap), members)


def pile(*figures: Figure) -> Figure:
    """Centred on one another, the last on top."""
    width, height = max(figure.width for figure in figures), max(figure.height for figure in figures)
    return group(width, height, ((f, (width - f.width) // 2, (height - f.height) // 2) for f in figures))


def flow(figures: Iterable[Figure], width: int, gap: int, leading: int, align: float = 0.5) -> Figure:
    """In rows that wrap like words."""
    lines: list[list[Figure]] = []
    room = -1
    for figure in figures:
        if figure.width > room:
            lines.append([])
            room = width
        lines[-1].append(figure)
        room -= figure.width + gap
    return column(*(row(*line, gap=gap, align=align) for line in lines), gap=leading, align=0)


def tinted(cover: Image.Image, colour: Colour) -> Figure:
    """One colour, as opaque as the grey image `cover` is bright."""
    image = Image.new("RGBA", cover.size, colour)
    image.putalpha(cover)
    return Figure.of(image)


def lozenge(width: int, height: int, fill: Paint, edge: Paint | None = None) -> Figure:
    image = Image.new("RGBA", (width, height))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, width - 1, height - 1), 6, fill, edge, 2)
    return Figure.of(image)


class Sketch:
    """A smooth drawing, made large and then reduced to a figure."""

    LARGE = 400
    """Pixels across, past which a sketch is made twice as large and not three times. That saves over 10 MB."""

    def __init__(self, width: int, height: int) -> None:
        self._zoom = 3 if max(width, height) <= self.LARGE else 2
        self.image = Image.new("RGBA", (width * self._zoom, height * self._zoom))
        self._pen = ImageDraw.Draw(self.image)
        self._origin, self._across = (0.0, 0.0), (float(self._zoom), 0.0)

    @classmethod
    def centred(cls, size: int, eighths: float = 0) -> "Sketch":
        """A square that runs from -1 to 1 both ways, turned clockwise by so many eighths."""
        sketch = cls(size, size)
        sketch.aim((size / 2, size / 2), size / 2, eighths)
        return sketch

    def aim(self, origin: Point, scale: float, eighths: float = 0) -> None:
        """Move, scale and turn (clockwise) whatever is drawn next."""
        angle, scale = eighths * math.pi / 4, scale * self._zoom
        self._origin = origin[0] * self._zoom - 0.5, origin[1] * self._zoom - 0.5
        self._across = scale * math.cos(angle), scale * math.sin(angle)

    def _placed(self, points: Sequence[Point]) -> list[Point]:
        (left, top), (cos, sin) = self._origin, self._across
        return [(left + x * cos - y * sin, top + x * sin + y * cos) for x, y in points]

    def polygon(self, points: Sequence[Point], paint: Paint) -> None:
        self._pen.polygon(self._placed(points), paint)

    def line(self, points: Sequence[Point], paint: Paint, width: float) -> None:
        pixels = max(1, round(width * math.hypot(*self._across)))
        # Rounded joints are slow, and do not show on a thin line.
        self._pen.line(self._placed(points), paint, pixels, "curve" if pixels > 2 * self._zoom else None)

    def outline(self, points: Sequence[Point], paint: Paint, width: float) -> None:
        self.line([*points, *points[:2]], paint, width)

    def disc(self, centre: Point, radius: float, paint: Paint) -> None:
        self._pen.circle(self._placed([centre])[0], radius * math.hypot(*self._across), paint)

    def figure(self, blur: float = 0) -> Figure:
        small = self.image.reduce(self._zoom)
        if blur:
            small = small.convert("RGBa").filter(ImageFilter.GaussianBlur(blur)).convert("RGBA")
        return Figure.of(small)


def star(points: int, outer: float, inner: float) -> list[Point]:
    turns = ((step * math.pi / points, inner if step % 2 else outer) for step in range(2 * points))
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle, radius in turns]


def figure_cache(megabytes: int) -> LRUCache[Hashable, Figure]:
    """A figure counts with an allowance for its image's row pointers and Python objects."""
    return LRUCache(megabytes * 2**20, getsizeof=lambda figure: 4 * (figure.width + 2) * figure.height + 2048)


CACHE = figure_cache(10)
_CACHE_LOCK = threading.Lock()
Arguments = ParamSpec("Arguments")


def drawn_once(make: Callable[Arguments, Figure]) -> Callable[Arguments, Figure]:
    """Draw a figure once and keep it in the cache."""

    @wraps(make)
    def flattened(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Figure:
        return make(*args, **kwargs).flattened()

    return cached(CACHE, key=partial(hashkey, make), lock=_CACHE_LOCK)(flattened)


def falloff(size: int, power: float = 2, opacity: float = 1) -> Image.Image:
    """A grey disc, bright in the middle and black at the rim."""
    rim = 181  # The grey of Pillow's gradient in the middle of each edge.
    levels = [round(255 * opacity * max(0, 1 - grey / rim) ** power) for grey in range(256)]
    return Image.radial_gradient("L").resize((size, size), Image.Resampling.BILINEAR).point(levels)


@drawn_once
def glow(colour: Colour, size: int, opacity: float = 1, power: float = 1.5) -> Figure:
    return tinted(falloff(size, power, opacity), colour)
