"""Draws a move that is being chosen: where the ship can go, what it could hit there, and what could hit it."""

from collections.abc import Collection

from PIL import Image, ImageDraw

from voidpost.presentation.map.clearance import Clearance
from voidpost.presentation.map.figures import Box, Figure, Sketch, drawn_once, patch, pile
from voidpost.presentation.map.lettering import capitals, measure, size_to_fit
from voidpost.presentation.map.palette import DANGER, GOOD, SHIELD, SPACE, WARNING, WHITE, Colour, ink, tone
from voidpost.presentation.map.scene import Picker, Token
from voidpost.presentation.map.story import along
from voidpost.presentation.map.terrain import border
from voidpost.presentation.map.window import Window
from voidpost_rules.core.basics.grid import Square

ARC = tone(WARNING, 0.88)
_NAME = 27


def _fill(shot: bool) -> Colour:
    return tone(GOOD, 0.4) if shot else tone(SHIELD, 0.28)


@drawn_once
def tile(size: int, shot: bool, threatened: bool, occupied: bool = False) -> Figure:
    """A reachable square. A sight and a corner flag repeat what the colours say."""
    sketch, edge = Sketch.centred(size), 1 - 5 / size
    sketch.polygon([(-edge, -edge), (edge, -edge), (edge, edge), (-edge, edge)], _fill(shot))
    if occupied:
        sketch.polygon([(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)], SPACE)
    if threatened:
        sketch.polygon([(edge - 0.6, -edge), (edge, -edge), (edge, 0.6 - edge)], DANGER)
    if shot and not occupied:
        sketch.aim((size * 0.21, size * 0.2), size * 0.14)
        sketch.disc((0, 0), 0.85, tone(GOOD, 1.5))
        sketch.disc((0, 0), 0.55, _fill(shot))
        sketch.disc((0, 0), 0.28, tone(GOOD, 1.5))
    return sketch.figure()


def shade(canvas: Image.Image, window: Window, picker: Picker, occupied: Collection[Square]) -> None:
    pen = ImageDraw.Draw(canvas)
    for square in picker.arcs - picker.reachable:
        pen.circle(window.centre(square), max(2, window.cell // 18), ink(ARC, 0.64))
    for square in picker.reachable:
        tile(window.cell, square in picker.with_shot, square in picker.threatened, square in occupied).stamp_around(
            canvas, window.centre(square)
        )
    border(pen, window, picker.arcs, ARC, 3)


def route(picker: Picker, mine: Token) -> list[Square]:
    return [mine.square, *(pose.square for pose in picker.path)] if picker.path else []


def plot(canvas: Image.Image, window: Window, picker: Picker, mine: Token, tokens: tuple[Token, ...]) -> None:
    """The chosen path, and a dotted line to its end from each enemy that could fire there."""
    pen = ImageDraw.Draw(canvas)
    points = [window.centre(square) for square in route(picker, mine)]
    end = points[-1] if points else window.centre(mine.square)
    for token in tokens:
        if token.callsign in picker.threats:
            for dot in along(window.centre(token.square), end, 15):
                pen.circle(dot, 5, ink(DANGER), ink(SPACE))
    if points:
        pen.line(points, ink(SPACE), 12, "curve")
        pen.line(points, ink(WHITE), 6, "curve")
        pen.circle(end, window.cell * 0.46, ink(SPACE), ink(WHITE), 3)


def name_box(window: Window, square: Square) -> Box:
    x, y = window.centre(square)
    return Box.around((x, y + window.cell * 0.1), window.cell - 10, min(28, window.cell // 2))


def name_squares(room: Clearance, window: Window, picker: Picker) -> None:
    """Write its name on each reachable square that nothing else needs."""
    widest = max(map(str, sorted(picker.reachable)), key=lambda name: measure(name, _NAME), default="")
    size = size_to_fit(widest, _NAME, window.cell - 14)
    for square in sorted(picker.reachable):
        name = _name(str(square), size, square in picker.with_shot)
        box = Box.around(name_box(window, square).centre, name.width, name.height)
        if room.taken.is_clear(*box):
            room.add_label(name, box, str(square))


@drawn_once
def _name(name: str, size: int, shot: bool) -> Figure:
    """On a patch of its tile's colour, so that no line runs through it."""
    letters = capitals(name, size, WHITE, _fill(shot))
    return pile(patch(letters.width + 2, letters.height + 2, _fill(shot)), letters)
