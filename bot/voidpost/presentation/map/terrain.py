"""Draws the board itself: grid lines, the GM's markers and the objectives' places."""

import math
import random
from collections.abc import Collection, Iterator

from PIL import Image, ImageChops, ImageDraw, ImageOps

from voidpost.presentation.map.figures import Figure, Sketch, drawn_once, falloff, glow, pile, star
from voidpost.presentation.map.palette import (
    DANGER,
    FLAME,
    GOOD,
    ROCK,
    SIDES,
    SPACE,
    STEEL,
    WARNING,
    WHITE,
    Colour,
    Paint,
    faded,
    side_colour,
    tone,
)
from voidpost.presentation.map.scene import Feature, Place, Scene
from voidpost.presentation.map.ships import stock_size
from voidpost.presentation.map.sky import clouds
from voidpost.presentation.map.story import blending_pen
from voidpost.presentation.map.window import Window
from voidpost_rules.api.basics import Square

COLOURS: dict[str, Colour] = {
    "asteroids": ROCK,
    "planet": SIDES[6],
    "zone": GOOD,
    "objective": WARNING,
    "nebula": (206, 110, 240),
    "mines": FLAME,
}
BLOCKED = tone(DANGER, 0.76)
_GLOBE = 512
_VARIETIES = 5


def place_colour(place: Place) -> Colour:
    return WARNING if place.side is None else side_colour(place.side)


def grid_lines(pen: ImageDraw.ImageDraw, window: Window) -> None:
    (width, height), cell = window.pixels, window.cell
    shade = faded(tone(STEEL, 1.4), 0.15)
    thickness = 1 if cell > 30 else 0
    for x in range(cell, width, cell):
        pen.rectangle((x - thickness, 0, x, height), shade)
    for y in range(cell, height, cell):
        pen.rectangle((0, y - thickness, width, y), shade)


def border(pen: ImageDraw.ImageDraw, window: Window, squares: Collection[Square], paint: Paint, width: int) -> None:
    """Outline a region."""
    half = width // 2
    for square in squares:
        x, y = square
        left, top, right, bottom = window.box(square)
        for neighbour, (x0, y0, x1, y1) in (
            ((x, y - 1), (left, top, right, top)),
            ((x, y + 1), (left, bottom, right, bottom)),
            ((x - 1, y), (left, top, left, bottom)),
            ((x + 1, y), (right, top, right, bottom)),
        ):
            if neighbour not in squares:
                pen.rectangle((x0 - half, y0 - half, x1 - half + width - 1, y1 - half + width - 1), paint)


def covered(feature: Feature | Place, window: Window) -> Iterator[Square]:
    """The marker's squares that are in the window or just outside it, where their outline must not show."""
    (x, y), radius = feature.square, feature.radius
    for row in range(max(y - radius, window.top - 1), min(y + radius, window.top + window.rows) + 1):
        for column in range(max(x - radius, window.left - 1), min(x + radius, window.left + window.columns) + 1):
            if feature.square.distance(square := Square(column, row)) <= radius:
                yield square


def ground(canvas: Image.Image, window: Window, scene: Scene) -> None:
    pen = blending_pen(canvas)
    grid_lines(pen, window)
    for feature in sorted(scene.features, key=lambda feature: -feature.radius):
        squares, colour = set(covered(feature, window)), COLOURS[feature.terrain]
        if feature.terrain == "planet" and squares:
            _planet(canvas, window, feature)
        elif scatter := _SCATTERED.get(feature.terrain):
            for square in sorted(squares):
                variety = (square.x * 3 + square.y * 7) % _VARIETIES
                scatter(stock_size(window.cell * 1.1), variety).stamp_around(canvas, window.centre(square))
        else:
            _wash(pen, window, squares, colour)
        if feature.terrain == "objective":
            beacon(stock_size(window.cell), colour).stamp_around(canvas, window.centre(feature.square))
        edge, width = (BLOCKED, 3) if feature.blocks else (faded(colour, 0.55), 2)
        border(pen, window, squares, edge, width)
    for place in scene.places:
        squares, colour = set(covered(place, window)), place_colour(place)
        _wash(pen, window, squares, colour)
        border(pen, window, squares, faded(colour, 0.25), 10)
        border(pen, window, squares, colour, 3)
        beacon(stock_size(window.cell), colour).stamp_around(canvas, window.centre(place.square))


def _wash(pen: ImageDraw.ImageDraw, window: Window, squares: Collection[Square], colour: Colour) -> None:
    for left, top, right, bottom in map(window.box, squares):
        pen.rectangle((left, top, right - 1, bottom - 1), faded(colour, 0.13))


def _planet(canvas: Image.Image, window: Window, feature: Feature) -> None:
    diameter, (x, y) = int((2 * feature.radius + 1) * window.cell), window.centre(feature.square)
    if diameter <= _GLOBE:
        globe(diameter).stamp_around(canvas, (x, y))
        return
    # Too large to keep, so the part in view is magnified from a smaller one.
    scale = _GLOBE / diameter
    mapping = (scale, 0, _GLOBE / 2 - x * scale, 0, scale, _GLOBE / 2 - y * scale)
    part = globe(_GLOBE).image.transform(canvas.size, Image.Transform.AFFINE, mapping, Image.Resampling.BILINEAR)
    Figure.of(part).stamp(canvas, 0, 0)


@drawn_once
def globe(size: int) -> Figure:
    """A banded planet, lit from the top left, in a thin haze."""
    colour = COLOURS["planet"]
    bands = clouds(random.Random(5), 128).crop((0, 0, 14, 128)).resize((size, size), Image.Resampling.BICUBIC)
    surface = ImageOps.colorize(bands.rotate(14, fillcolor=128), (40, 40, 130), (226, 190, 170), colour)
    light = falloff(size * 7 // 5, 0.8).crop((size // 3, size // 3, size // 3 + size, size // 3 + size))
    planet = Image.composite(surface, Image.new("RGB", surface.size, SPACE), light)
    disc = Sketch.centred(size)
    disc.disc((0, 0), 0.92, WHITE)
    planet.putalpha(disc.figure().image.getchannel("A"))
    return pile(glow(colour, size, power=0.45), Figure.of(planet))


@drawn_once
def rocks(size: int, variety: int) -> Figure:
    sketch, dice = Sketch.centred(size), random.Random(variety)
    turn = dice.uniform(0, math.tau)
    for index, radius in enumerate((dice.uniform(0.36, 0.48), dice.uniform(0.2, 0.3), 0.14, 0.08)):
        x, y = 0.5 * math.cos(turn + index * 1.8), 0.5 * math.sin(turn + index * 1.8)
        edge = [(x + dx * (r := dice.uniform(0.75, 1.05)), y + dy * r) for dx, dy in star(5, radius, radius)]
        sketch.polygon(edge, tone(ROCK, 0.72))
        sketch.polygon([*edge[1:8], (x - radius * 0.2, y - radius * 0.2)], tone(ROCK, 0.46))
        sketch.polygon([*edge[2:7], (x + radius * 0.25, y + radius * 0.2)], tone(ROCK, 0.26))
    return sketch.figure()


@drawn_once
def gas(size: int, variety: int) -> Figure:
    """A puff of nebula much wider than its square, so that it runs into its neighbours."""
    across = size * 8 // 3
    wisps = clouds(random.Random(variety), 64).resize((across, across), Image.Resampling.BICUBIC)
    puff = ImageOps.colorize(wisps, (50, 70, 200), (255, 170, 220), COLOURS["nebula"])
    puff.putalpha(ImageChops.multiply(falloff(across, 1.2, 0.62), wisps.point(lambda grey: 70 + grey * 0.7)))
    return Figure.of(puff)


@drawn_once
def mines(size: int, variety: int) -> Figure:
    sketch = Sketch(size, size)
    for x, y in ((0.28, 0.3), (0.72, 0.68)) if variety % 2 else ((0.7, 0.27), (0.3, 0.7)):
        sketch.aim((x * size, y * size), size * 0.2, variety)
        sketch.disc((0, 0), 1.1, faded(DANGER, 0.18))
        sketch.polygon(star(8, 1, 0.42), tone(STEEL, 0.9))
        sketch.disc((0, 0), 0.56, tone(STEEL, 0.36))
        sketch.disc((0, 0), 0.28, tone(DANGER, 1.1))
    return sketch.figure()


@drawn_once
def beacon(size: int, colour: Colour) -> Figure:
    sketch = Sketch.centred(size)
    sketch.disc((0, 0), 0.7, colour)
    sketch.disc((0, 0), 0.62, faded(SPACE, 0.7))
    sketch.polygon(star(5, 0.52, 0.22), colour)
    return pile(glow(colour, size, power=0.8), sketch.figure())


_SCATTERED = {"asteroids": rocks, "nebula": gas, "mines": mines}
