"""Puts a whole picture together and encodes it."""

import io
import threading
from dataclasses import replace
from itertools import groupby

from PIL import Image

from voidpost.presentation.map import board
from voidpost.presentation.map.chart import OVERVIEW, Chart
from voidpost.presentation.map.decks import deck_plan
from voidpost.presentation.map.figures import NOTHING, Figure, column, flow, group, row
from voidpost.presentation.map.lettering import PLAIN, text
from voidpost.presentation.map.margins import INDENT, WIDTH, heading, legend
from voidpost.presentation.map.palette import MUTED, SPACE
from voidpost.presentation.map.scene import Scene, Token
from voidpost.presentation.map.tactical import Display
from voidpost.presentation.map.tags import quiet_plate
from voidpost.presentation.map.window import Window, choose, close_ups
from voidpost_rules.api.basics import Size

_TALLEST_BOARD = 1000
_WITHIN = WIDTH - 2 * INDENT
_ONE_AT_A_TIME = threading.Lock()
"""A picture takes 10 MB while it is drawn, and threads would gain little by drawing several."""


def views(scene: Scene) -> list[Scene]:
    """The scene itself; or, for a great battle, an overview and close-ups of the fighting."""
    if scene.focus or not scene.size or sum(not token.wreck for token in scene.tokens) <= OVERVIEW:
        return [scene]
    areas = close_ups(scene, scene.size)
    details = [replace(scene, title=f"Close-up {n}", area=area, decks=()) for n, area in enumerate(areas, 1)]
    return [replace(scene, close_ups=tuple(areas)), *details]


def draw(scene: Scene) -> bytes:
    with _ONE_AT_A_TIME:
        return encode(draw_image(scene))


def encode(image: Image.Image) -> bytes:
    """As a JPEG. Colour at half resolution saves two fifths of the time, and does not show at a phone's size."""
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85, subsampling="4:2:0")
    return file.getvalue()


def draw_image(scene: Scene) -> Image.Image:
    if scene.size is None:
        window, body, strays = None, Display(scene).paint(), NOTHING
    else:
        chart = lay_out(scene, scene.size)
        window = chart.window
        body = board.paint(chart, scene.size)
        strays = _strays(chart)
        # The key explains only what was drawn.
        scene = replace(scene, trails=tuple(chart.story.trails), tracers=tuple(chart.story.tracers))
    decks = flow((deck_plan(deck, _WITHIN) for deck in scene.decks), _WITHIN, 24, 14, align=0)
    return page_of(heading(scene, window), body, column(strays, decks, legend([scene], window), gap=12, align=0))


def _strays(chart: Chart) -> Figure:
    """The ships that have no label on the map."""
    if chart.is_overview:
        return NOTHING
    unseen = [] if chart.mine else chart.unseen
    return column(_by_square("In the crowd:", chart.strays), _by_square("Out of view:", unseen), gap=6, align=0)


def _by_square(title: str, ships: list[Token]) -> Figure:
    if not ships:
        return NOTHING
    entries = [text(title, 22, MUTED, weight=PLAIN)]
    for square, tokens in groupby(sorted(ships, key=lambda token: token.square), lambda token: token.square):
        first, *others = (quiet_plate([token], 21) for token in tokens)
        entries += [row(Figure(6, 0), text(str(square), 22), first, gap=5, align=0), *others]
    return flow(entries, _WITHIN, 5, 6, align=0)


def lay_out(scene: Scene, size: Size) -> Chart:
    return Chart(scene, fitted(choose(scene, size)))


def fitted(window: Window) -> Window:
    """With the largest squares that the picture has room for."""
    across = WIDTH - board.LEFT_RULER - board.MARGIN
    return window._replace(cell=min(across // window.columns, _TALLEST_BOARD // window.rows))


def page_of(head: Figure, body: Figure, foot: Figure) -> Image.Image:
    page = column(head, body, group(head.width, foot.height + 26, [(foot, INDENT, 12)]))
    image = Image.new("RGB", page[:2], SPACE)
    page.stamp(image, 0, 0)
    return image
