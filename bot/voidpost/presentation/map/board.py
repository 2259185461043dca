"""Paints a chart, with rulers that name its columns and rows."""

from PIL import Image, ImageDraw

from voidpost.presentation.map import picker
from voidpost.presentation.map.badges import brackets
from voidpost.presentation.map.chart import Chart
from voidpost.presentation.map.clearance import Clearance
from voidpost.presentation.map.figures import Figure, drawn_once, group, patch, pile
from voidpost.presentation.map.lettering import capitals, measure
from voidpost.presentation.map.palette import DANGER, MUTED, RULE, SPACE, STEEL, WHITE, ink, side_colour
from voidpost.presentation.map.story import between, fire, wake
from voidpost.presentation.map.terrain import ground
from voidpost.presentation.map.window import Window
from voidpost_rules.core.basics.grid import Size, column_name

LEFT_RULER, TOP_RULER, MARGIN = 42, 36, 6


def paint(chart: Chart, size: Size) -> Figure:
    scene, window = chart.scene, chart.window
    canvas = ground(window, scene.features)
    pen = ImageDraw.Draw(canvas)
    for token in scene.tokens:
        if not token.wreck:
            # A ship may spill out of its square, so the square is lit to say which it is.
            (left, top, right, bottom), colour = window.box(token.square), side_colour(token.side)
            pen.rectangle((left - 1, top - 1, right, bottom), ink(colour, 0.1), ink(colour, 0.28), 2)
    if scene.picker:
        picker.shade(canvas, window, scene.picker, {token.square for token in scene.tokens})
    for trail in scene.trails:
        points = [window.centre(square) for square in trail.squares]
        wake(pen, points, side_colour(trail.side), max(7, window.cell // 9))
    fire(
        canvas,
        ((t, window.centre(t.origin), window.centre(t.aim)) for t in scene.tracers),
        max(window.cell, 56) * 11 // 20,
        scene.focus,
    )
    if scene.picker and chart.mine:
        picker.plot(canvas, window, scene.picker, chart.mine, scene.tokens)
    _frame(pen, window, size)
    _single_out(canvas, chart)
    stamp_all(canvas, chart.room)
    width, height = window.pixels
    mine = chart.mine.square if chart.mine else (-1, -1)
    members = [
        (_ruler(window.left, window.columns, window.cell, mine[0], across=True), LEFT_RULER, 0),
        (_ruler(window.top, window.rows, window.cell, mine[1], across=False), 0, TOP_RULER),
        (Figure.of(canvas), LEFT_RULER, TOP_RULER),
    ]
    return group(LEFT_RULER + width + MARGIN, TOP_RULER + height, members)


def stamp_all(canvas: Image.Image, room: Clearance) -> None:
    """Leader lines, then ships, then labels."""
    pen = ImageDraw.Draw(canvas)
    for label in room.labels:
        if label.anchor:
            end = label.box.nearest(label.anchor.centre)
            start = between(label.anchor.nearest(end), label.anchor.centre, 0.3)
            pen.line((start, end), ink(MUTED), 2)
    for placed in (*room.ships, *room.labels):
        placed.figure.stamp_around(canvas, placed.box.centre)


def _single_out(canvas: Image.Image, chart: Chart) -> None:
    window, pen = chart.window, ImageDraw.Draw(canvas)
    threats = chart.scene.picker.threats if chart.scene.picker else frozenset()
    hulls, seen = {placed.about: placed.figure.width for placed in chart.room.ships}, set()
    for token in chart.scene.tokens:
        if token.square in seen:
            pen.rectangle(window.box(token.square), None, ink(MUTED, 0.64), 2)
        seen.add(token.square)
        if token is chart.mine or token.callsign in threats:
            corners = brackets(
                max(window.cell + 6, hulls.get(token.callsign, 0)), WHITE if token is chart.mine else DANGER
            )
            corners.stamp_around(canvas, window.centre(token.square))


def _frame(pen: ImageDraw.ImageDraw, window: Window, size: Size) -> None:
    """Bright where the board really ends, and faint where the window only crops it."""
    width, height = window.pixels
    for strip, ends in (
        ((0, 0, width, 2), window.top == 0),
        ((0, 0, 2, height), window.left == 0),
        ((0, height - 3, width, height), window.top + window.rows == size.height),
        ((width - 3, 0, width, height), window.left + window.columns == size.width),
    ):
        pen.rectangle(strip, ink(STEEL, 0.76) if ends else ink(RULE, 0.64))


@drawn_once
def _ruler(first: int, count: int, cell: int, mine: int, across: bool) -> Figure:
    names = {index: column_name(index) if across else str(index + 1) for index in range(first, first + count)}
    size = 26
    need = max(measure(name, size) for name in names.values()) + 2 if across else size
    stride = -(-need // cell)
    members = []
    for index, name in names.items():
        if (index - max(mine, first)) % stride == 0:
            letters = capitals(name, size, MUTED)
            if index == mine:
                letters = pile(patch(letters.width + 6, 30, WHITE), capitals(name, size, SPACE, WHITE))
            extent = letters.width if across else letters.height
            offset = (index - first) * cell + (cell - extent) // 2
            if stride > 1 and not 0 <= offset <= count * cell - extent:
                continue
            if across:
                members.append((letters, offset, (TOP_RULER - letters.height) // 2))
            else:
                members.append((letters, (LEFT_RULER - letters.width) // 2, offset))
    return group(count * cell, TOP_RULER, members) if across else group(LEFT_RULER, count * cell, members)
