"""Draws the board itself: stars, grid lines and the GM's markers."""

import math
import random
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache

from PIL import Image, ImageDraw

from voidpost.presentation.map.figures import Figure, Sketch, drawn_once, star
from voidpost.presentation.map.palette import DANGER, GOOD, ROCK, SIDES, SPACE, STEEL, WARNING, Colour, blank, ink, tone
from voidpost.presentation.map.scene import Feature
from voidpost.presentation.map.window import Window
from voidpost_rules.core.basics.grid import Square, Terrain

COLOURS = {Terrain.ASTEROIDS: ROCK, Terrain.PLANET: SIDES[6], Terrain.ZONE: GOOD, Terrain.OBJECTIVE: WARNING}
BLOCKED = tone(DANGER, 0.76)
_LARGEST_GLOBE = 520


@lru_cache(maxsize=1)
def _stars() -> list[tuple[float, float, int, int]]:
    sky = random.Random(7)
    return [
        (sky.random(), sky.random(), sky.choice((0, 1, 1, 1, 2)), ink(STEEL, sky.choice((0.28, 0.4, 0.52, 0.88))))
        for _ in range(110)
    ]


@lru_cache(maxsize=32)
def _star_pixels(width: int, height: int) -> dict[int, list[tuple[int, int]]]:
    """By their shade, so that each shade takes one stroke."""
    pixels: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for x, y, size, shade in _stars():
        pixels[shade] += [(int(x * width) + u, int(y * height) + v) for u in range(size + 1) for v in range(size + 1)]
    return pixels


def starfield(width: int, height: int) -> Image.Image:
    canvas = blank(width, height)
    pen = ImageDraw.Draw(canvas)
    for shade, pixels in _star_pixels(width, height).items():
        pen.point(pixels, shade)
    return canvas


def grid_lines(pen: ImageDraw.ImageDraw, window: Window) -> None:
    (width, height), cell = window.pixels, window.cell
    shade, thickness = ink(STEEL, 0.18), int(cell > 30)
    for x in range(cell, width, cell):
        pen.rectangle((x - thickness, 0, x, height), shade)
    for y in range(cell, height, cell):
        pen.rectangle((0, y - thickness, width, y), shade)


def border(pen: ImageDraw.ImageDraw, window: Window, squares: Collection[Square], colour: Colour, width: int) -> None:
    """Outline a region."""
    shade, half = ink(colour), width // 2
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
                pen.rectangle((x0 - half, y0 - half, x1 - half + width - 1, y1 - half + width - 1), shade)


def covered(feature: Feature, window: Window) -> Iterator[Square]:
    """The marker's squares that are in the window or just outside it, where their outline must not show."""
    (x, y), radius = feature.square, feature.radius
    for row in range(max(y - radius, window.top - 1), min(y + radius, window.top + window.rows) + 1):
        for column in range(max(x - radius, window.left - 1), min(x + radius, window.left + window.columns) + 1):
            if feature.square.distance(square := Square(column, row)) <= radius:
                yield square


def ground(window: Window, features: Collection[Feature]) -> Image.Image:
    canvas = starfield(*window.pixels)
    pen = ImageDraw.Draw(canvas)
    regions = [(f, set(covered(f, window))) for f in sorted(features, key=lambda feature: -feature.radius)]
    for feature, squares in regions:
        for square in squares:
            pen.rectangle(window.box(square), ink(COLOURS[feature.terrain], 0.1))
    grid_lines(pen, window)
    for feature, squares in regions:
        match feature.terrain:
            case Terrain.ASTEROIDS:
                for square in squares:
                    rocks(window.cell, (square.x * 3 + square.y * 5) % 7).stamp(canvas, *window.box(square)[:2])
            case Terrain.PLANET if squares:
                _planet(canvas, window, feature)
            case Terrain.OBJECTIVE:
                beacon(window.cell).stamp(canvas, *window.box(feature.square)[:2])
        border(
            pen,
            window,
            squares,
            BLOCKED if feature.blocks else tone(COLOURS[feature.terrain], 0.52),
            2 + feature.blocks,
        )
    return canvas


def _planet(canvas: Image.Image, window: Window, feature: Feature) -> None:
    diameter, centre = int((2 * feature.radius + 0.9) * window.cell), window.centre(feature.square)
    if diameter <= _LARGEST_GLOBE:
        globe(diameter).stamp_around(canvas, centre)
        return
    # Too large to keep: drawn in place, as plain shells.
    pen = ImageDraw.Draw(canvas)
    for inset, level in ((0, 0.18), (6, 0.64), (10, 0.4), (diameter / 16, 0.28), (diameter / 6, 0.18)):
        pen.circle(centre, diameter / 2 - inset, ink(COLOURS[Terrain.PLANET], level))


@drawn_once
def globe(size: int) -> Figure:
    """A banded planet: each shell is lit more brightly than the last, and lies further towards the top left."""
    colour, planet = COLOURS[Terrain.PLANET], Sketch.centred(size)
    planet.disc((0, 0), 0.99, tone(colour, 0.18))
    planet.disc((0, 0), 0.95, tone(colour, 0.52))
    for offset, radius, light in ((0, 0.935, 0.18), (0.06, 0.85, 0.28), (0.13, 0.75, 0.52)):
        shell, clouds = Sketch.centred(size), Sketch(size, size)
        shell.disc((-offset, -offset), radius, colour)
        clouds.aim((size / 2, size / 2), size / 2, -0.4)
        for index, y in enumerate((-1.5, -0.72, -0.55, -0.3, -0.22, 0.05, 0.3, 0.42, 0.66)):
            latitude = [(x / 6, y - 0.16 * (x / 6) ** 2) for x in range(-7, 8)]
            clouds.polygon([*latitude, (1.2, 1.2), (-1.2, 1.2)], tone(colour, light + 0.11 * (index % 2)))
        planet.image.paste(clouds.image, mask=shell.image)
    return planet.figure()


@drawn_once
def rocks(size: int, variety: int) -> Figure:
    sketch, dice = Sketch.centred(size), random.Random(variety)
    turn = dice.uniform(0, math.tau)
    for index, radius in enumerate((dice.uniform(0.34, 0.48), dice.uniform(0.18, 0.28), 0.13)):
        x, y = 0.5 * math.cos(turn + index * 2.3), 0.5 * math.sin(turn + index * 2.3)
        edge = [(x + dx * (r := dice.uniform(0.72, 1.05)), y + dy * r) for dx, dy in star(4, radius, radius)]
        sketch.polygon(edge, tone(ROCK, 0.52))
        sketch.polygon([*edge[1:6], (x + radius * 0.1, y + radius * 0.1)], tone(ROCK, 0.28))
    return sketch.figure()


@drawn_once
def beacon(size: int) -> Figure:
    sketch = Sketch.centred(size)
    sketch.disc((0, 0), 0.8, tone(WARNING, 0.76))
    sketch.disc((0, 0), 0.7, SPACE)
    sketch.polygon(star(5, 0.6, 0.26), WARNING)
    return sketch.figure()
