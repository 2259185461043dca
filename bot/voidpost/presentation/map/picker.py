"""Draws a move that is being chosen: where the ship can go, what it could hit there, and what could hit it."""

from collections.abc import Collection

from PIL import Image

from voidpost.presentation.map.clearance import Clearance
from voidpost.presentation.map.figures import CLEAR, Box, Figure, Sketch, drawn_once, lozenge, pile
from voidpost.presentation.map.lettering import capitals, measure, size_to_fit
from voidpost.presentation.map.palette import DANGER, GOOD, SHIELD, SPACE, WARNING, WHITE, Colour, faded, tone
from voidpost.presentation.map.scene import Picker, Scene, Token
from voidpost.presentation.map.story import along, blending_pen, rounded
from voidpost.presentation.map.terrain import border
from voidpost.presentation.map.window import Window
from voidpost_rules.api.basics import Facing, Square

ARC = tone(WARNING, 0.88)
_NAME = 27


def _fill(shot: bool) -> Colour:
    return tone(GOOD, 0.4) if shot else tone(SHIELD, 0.28)


@drawn_once
def tile(size: int, shot: bool, threatened: bool, occupied: bool = False) -> Figure:
    """A reachable square. A sight and a corner flag repeat what the colours say."""
    sketch, edge = Sketch.centred(size), 1 - 5 / size
    sketch.polygon([(-edge, -edge), (edge, -edge), (edge, edge), (-edge, edge)], faded(_fill(shot), 0.85))
    if occupied:
        sketch.polygon([(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)], CLEAR)
    if threatened:
        sketch.polygon([(edge - 0.6, -edge), (edge, -edge), (edge, 0.6 - edge)], DANGER)
    if shot and not occupied:
        sketch.aim((size * 0.21, size * 0.2), size * 0.14)
        sketch.disc((0, 0), 0.85, tone(GOOD, 1.5))
        sketch.disc((0, 0), 0.55, _fill(shot))
        sketch.disc((0, 0), 0.28, tone(GOOD, 1.5))
    return sketch.figure()


def shade(canvas: Image.Image, window: Window, picker: Picker, occupied: Collection[Square]) -> None:
    pen = blending_pen(canvas)
    for square in picker.arcs - picker.reachable:
        pen.circle(window.centre(square), max(2, window.cell // 18), tone(ARC, 0.64))
    for square in picker.reachable:
        tile(window.cell, square in picker.with_shot, square in picker.threatened, square in occupied).stamp_around(
            canvas, window.centre(square)
        )
    border(pen, window, picker.arcs, ARC, 3)


def plot(canvas: Image.Image, window: Window, scene: Scene, mine: Token) -> None:
    """The paths on offer and the chosen one, with a dotted line to its end from each enemy that could fire there."""
    pen, here = blending_pen(canvas), window.centre(mine.square)
    for ghost in scene.ghosts:
        curve = rounded([here, *(window.centre(pose.square) for pose in ghost.path)])
        pen.line(curve, faded(WHITE, 0.5), 3)
    if scene.picker and scene.picker.path:
        points = [here, *(window.centre(pose.square) for pose in scene.picker.path)]
        for token in scene.tokens:
            if token.callsign in scene.dangers:
                for dot in along(window.centre(token.square), points[-1], 15):
                    pen.circle(dot, 5, DANGER, SPACE)
        pen.line(points, SPACE, 12, "curve")
        pen.line(points, WHITE, 6, "curve")
        pen.circle(points[-1], window.cell * 0.46, SPACE, WHITE, 3)


@drawn_once
def pointer(letter: str, facing: Facing, size: int) -> Figure:
    """An upright letter in a drop, whose point is the bow."""
    drop = Sketch.centred(size, facing)
    for paint, reach in ((SPACE, 1.12), (WHITE, 0.96)):
        drop.disc((0, 0), 0.5 * reach, paint)
        drop.polygon([(0, -reach), (0.43 * reach, -0.25 * reach), (-0.43 * reach, -0.25 * reach)], paint)
    return pile(drop.figure(), capitals(letter, max(size * 2 // 5, 9), SPACE))


@drawn_once
def number_disc(number: str, size: int) -> Figure:
    disc = Sketch.centred(size)
    disc.disc((0, 0), 0.98, SPACE)
    disc.disc((0, 0), 0.88, WHITE)
    return pile(disc.figure(), capitals(number, size * 3 // 4, SPACE))


def name_squares(room: Clearance, window: Window, picker: Picker) -> None:
    """Write its name on each reachable square that no ship is in, and keep other labels off them all."""
    widest = max(map(str, sorted(picker.reachable)), key=lambda name: measure(name, _NAME), default="")
    size = size_to_fit(widest, _NAME, window.cell - 14)
    for square in sorted(picker.reachable):
        name, (x, y) = _name(str(square), size, square in picker.with_shot), window.centre(square)
        box = Box.around((x, y + window.cell * 0.1), name.width, name.height)
        if room.taken.is_clear(*box):
            room.add_label(name, box, str(square))
    for square in picker.reachable:
        room.taken.add(window.box(square))


@drawn_once
def _name(name: str, size: int, shot: bool) -> Figure:
    """On a patch of its tile's colour, so that no line runs through it."""
    letters = capitals(name, size)
    return pile(lozenge(letters.width + 2, letters.height + 2, _fill(shot)), letters)
