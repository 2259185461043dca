"""Puts a whole picture together and encodes it."""

import io

from PIL import Image

from voidpost.presentation.map import board
from voidpost.presentation.map.chart import Chart
from voidpost.presentation.map.decks import deck_plan
from voidpost.presentation.map.figures import Figure, column, flow, group
from voidpost.presentation.map.lettering import PLAIN, text
from voidpost.presentation.map.margins import INDENT, WIDTH, heading, legend
from voidpost.presentation.map.palette import MUTED, blank
from voidpost.presentation.map.scene import Scene
from voidpost.presentation.map.tactical import Display
from voidpost.presentation.map.tags import callout
from voidpost.presentation.map.window import Window, choose
from voidpost_rules.core.basics.grid import Size

_TALLEST_BOARD = 1100
CALLSIGN = 26
_POSTER_CELL, _POSTER_CALLSIGN = 56, 20
_ALWAYS_PHONE, _ALWAYS_POSTER = 20, 49
_STRAYS_IN_A_LIST = 3


def draw(scene: Scene) -> bytes:
    """The scene as a PNG."""
    file = io.BytesIO()
    # Above level 3, zlib takes twice as long for little gain.
    compose(scene).save(file, "PNG", compress_level=3)
    return file.getvalue()


def compose(scene: Scene) -> Image.Image:
    if scene.size is None:
        window, body, strays = None, Display(scene).paint(), []
    else:
        chart = lay_out(scene, scene.size)
        window, body, strays = chart.window, board.paint(chart, scene.size), chart.strays
    width = max(body.width, WIDTH)
    within = width - 2 * INDENT
    lists = [
        callout(stack[first : first + _STRAYS_IN_A_LIST], CALLSIGN - 2)
        for stack in strays
        for first in range(0, len(stack), _STRAYS_IN_A_LIST)
    ]
    foot = column(
        text("In the crowd" if lists else "", 24, MUTED, weight=PLAIN),
        flow(lists, within, 8, 8, align=0),
        flow((deck_plan(deck, WIDTH - 2 * INDENT) for deck in scene.decks), within, 24, 14, align=0),
        legend([scene], window, width),
        gap=12,
        align=0,
    )
    return page_of(heading(scene, window, width), body, foot)


def lay_out(scene: Scene, size: Size) -> Chart:
    """Sized for a phone, unless the ships are too many for that: then as a poster, to be zoomed into."""
    window = fitted(choose(scene, size))
    poster = window._replace(cell=_POSTER_CELL)
    if window.cell >= _POSTER_CELL:
        return Chart(scene, window, 30 if window.cell >= 90 else CALLSIGN)
    in_view = sum(window.holds(token.square) for token in scene.tokens)
    if in_view < _ALWAYS_POSTER:
        chart = Chart(scene, window, CALLSIGN)
        if in_view <= _ALWAYS_PHONE or len(chart.strays) <= 4:
            return chart
    return Chart(scene, poster, _POSTER_CALLSIGN)


def fitted(window: Window) -> Window:
    """With the largest squares that a phone-sized picture has room for."""
    across = WIDTH - board.LEFT_RULER - board.MARGIN
    return window._replace(cell=min(across // window.columns, _TALLEST_BOARD // window.rows))


def page_of(head: Figure, body: Figure, foot: Figure) -> Image.Image:
    page = column(head, body, group(head.width, foot.height + 26, [(foot, INDENT, 12)]))
    image = blank(page.width, page.height)
    page.stamp(image, 0, 0)
    return image
