"""Draws a move that is being chosen: where the ship can go, what it could hit there, and what could hit it."""

from PIL import Image, ImageDraw

from voidpost.map.clearance import Clearance
from voidpost.map.figures import Box, Figure, Sketch, kept
from voidpost.map.lettering import capitals, size_to_fit
from voidpost.map.palette import DANGER, GOOD, SHIELD, SPACE, WARNING, WHITE, Colour, ink, tone
from voidpost.map.scene import Picker, Token
from voidpost.map.story import along
from voidpost.map.terrain import border
from voidpost.map.window import Window
from voidpost_rules.core.grid import Square

ARC = tone(WARNING, 0.88)


def _fill(shot: bool) -> Colour:
    return tone(GOOD, 0.4) if shot else tone(SHIELD, 0.28)


@kept
def tile(size: int, shot: bool, threatened: bool) -> Figure:
    """A reachable square. A sight and a corner flag repeat what the colours say."""
    sketch, edge = Sketch.centred(size), 1 - 5 / size
    sketch.polygon([(-edge, -edge), (edge, -edge), (edge, edge), (-edge, edge)], _fill(shot))
    if threatened:
        sketch.polygon([(edge - 0.7, -edge), (edge, -edge), (edge, 0.7 - edge)], DANGER)
    if shot:
        sketch.aim((size * 0.21, size * 0.2), size * 0.14)
        sketch.disc((0, 0), 0.85, tone(GOOD, 1.5))
        sketch.disc((0, 0), 0.55, _fill(shot))
        sketch.disc((0, 0), 0.28, tone(GOOD, 1.5))
    return sketch.figure()


def shade(canvas: Image.Image, window: Window, picker: Picker) -> None:
    pen = ImageDraw.Draw(canvas)
    for square in picker.arcs - picker.reachable:
        pen.circle(window.centre(square), max(2, window.cell // 18), ink(ARC, 0.64))
    for square in picker.reachable:
        tile(window.cell, square in picker.with_shot, square in picker.threatened).stamp(
            canvas, *window.box(square)[:2]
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
    longest = max(map(str, picker.reachable), key=lambda name: (len(name), name), default="")
    size = size_to_fit(longest, 27, window.cell - 14)
    for square in sorted(picker.reachable):
        box = name_box(window, square)
        if room.taken.is_clear(*box):
            room.add_label(_name(str(square), size, square in picker.with_shot), box, str(square))


def _name(name: str, size: int, shot: bool) -> Figure:
    return capitals(name, size, WHITE, _fill(shot))
