"""Paints a chart, with rulers that name its columns and rows."""

import math

from PIL import Image, ImageDraw

from voidpost.presentation.map import picker
from voidpost.presentation.map.badges import brackets
from voidpost.presentation.map.chart import Chart
from voidpost.presentation.map.clearance import Clearance
from voidpost.presentation.map.figures import Figure, drawn_once, glow, group, lozenge, pile
from voidpost.presentation.map.lettering import capitals, measure
from voidpost.presentation.map.palette import DANGER, MUTED, RULE, SPACE, STEEL, WHITE, faded, side_colour, tone
from voidpost.presentation.map.sky import backdrop
from voidpost.presentation.map.story import between, blending_pen, fire, threat_arrow, wake
from voidpost.presentation.map.terrain import ground
from voidpost.presentation.map.window import Window
from voidpost_rules.api.basics import Size, column_name

LEFT_RULER, TOP_RULER, MARGIN = 42, 36, 6


def paint(chart: Chart, size: Size) -> Figure:
    scene, window = chart.scene, chart.window
    canvas = backdrop(scene, *window.pixels)
    ground(canvas, window, scene)
    if scene.picker:
        picker.shade(canvas, window, scene.picker, {token.square for token in scene.tokens if not token.wreck})
    for wreck in chart.debris:
        wreck.figure.stamp_around(canvas, wreck.box.centre)
    _paint_last_turn(canvas, chart)
    if chart.mine:
        picker.plot(canvas, window, scene, chart.mine)
    _frame(blending_pen(canvas), window, size)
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


def _paint_last_turn(canvas: Image.Image, chart: Chart) -> None:
    window, pen, story = chart.window, blending_pen(canvas), chart.story
    for trail in story.trails:
        points = [window.centre(square) for square in trail.squares]
        opacity = 0.55 if chart.is_crowded and trail.callsign not in story.leads else 0.7
        wake(pen, points, side_colour(trail.side), max(8, window.cell // 8), opacity)
    radius = window.cell // 2 if chart.is_overview else max(window.cell, 48) // 2
    fire(canvas, ((t, window.centre(t.origin), window.centre(t.aim)) for t in story.tracers), radius)
    for _, start, end in chart.arrows:
        threat_arrow(canvas, start, end, radius)


def stamp_all(canvas: Image.Image, room: Clearance) -> None:
    """Leader lines, then ships with the first placed on top, then labels."""
    pen = blending_pen(canvas)
    for label in room.labels:
        if label.anchor:
            end = label.box.nearest(label.anchor.centre)
            start = between(label.anchor.nearest(end), label.anchor.centre, 0.4)
            pen.line((start, end), faded(WHITE, 0.75), 2)
    for placed in (*reversed(room.ships), *room.labels):
        placed.figure.stamp_around(canvas, placed.box.centre)


def _single_out(canvas: Image.Image, chart: Chart) -> None:
    """Marks the focused ship, the enemies that could fire on it, and the areas that have close-ups."""
    scene, window = chart.scene, chart.window
    for callsign in (*sorted(scene.dangers), scene.focus):
        if hull := chart.hulls.get(callsign or ""):
            colour, size = WHITE if callsign == scene.focus else DANGER, hull.right - hull.left
            glow(colour, size * 2, 0.6).stamp_around(canvas, hull.centre)
            brackets(size + 8, colour).stamp_around(canvas, hull.centre)
    for area in scene.close_ups:
        blending_pen(canvas).rounded_rectangle(window.bounds(area), 8, None, WHITE, 3)


def _frame(pen: ImageDraw.ImageDraw, window: Window, size: Size) -> None:
    """Bright where the board really ends, and faint where the window only crops it."""
    width, height = window.pixels
    for strip, ends in (
        ((0, 0, width, 2), window.top == 0),
        ((0, 0, 2, height), window.left == 0),
        ((0, height - 3, width, height), window.top + window.rows == size.height),
        ((width - 3, 0, width, height), window.left + window.columns == size.width),
    ):
        pen.rectangle(strip, tone(STEEL, 0.76) if ends else tone(RULE, 0.64))


@drawn_once
def _ruler(first: int, count: int, cell: int, mine: int, across: bool) -> Figure:
    names = {index: column_name(index) if across else str(index + 1) for index in range(first, first + count)}
    size = 26
    need = max(measure(name, size) for name in names.values()) + 2 if across else size
    stride = math.ceil(need / cell)
    members = []
    for index, name in names.items():
        if (index - max(mine, first)) % stride == 0:
            letters = capitals(name, size, MUTED)
            if index == mine:
                letters = pile(lozenge(letters.width + 6, 30, WHITE), capitals(name, size, SPACE))
            extent = letters.width if across else letters.height
            offset = (index - first) * cell + (cell - extent) // 2
            if stride > 1 and not 0 <= offset <= count * cell - extent:
                continue
            if across:
                members.append((letters, offset, (TOP_RULER - letters.height) // 2))
            else:
                members.append((letters, (LEFT_RULER - letters.width) // 2, offset))
    return group(count * cell, TOP_RULER, members) if across else group(LEFT_RULER, count * cell, members)
