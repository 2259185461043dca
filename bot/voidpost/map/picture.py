"""Puts a whole picture together and encodes it."""

import io
from collections.abc import Sequence
from dataclasses import replace

from PIL import Image

from voidpost.map import board
from voidpost.map.chart import LONGEST_CALLOUT, Chart
from voidpost.map.decks import deck_plan
from voidpost.map.figures import Figure, column, flow, group
from voidpost.map.lettering import PLAIN, text
from voidpost.map.margins import INDENT, WIDTH, heading, legend
from voidpost.map.palette import MUTED, blank
from voidpost.map.scene import Scene
from voidpost.map.tactical import Display
from voidpost.map.tags import callout
from voidpost.map.window import Window, action, around, choose
from voidpost_rules.core.grid import Size

_TALLEST_BOARD = 1100
_CALLSIGN = 26
_POSTER_CELL, _POSTER_CALLSIGN = 56, 20
_POSTER_CROWD = 48

_FRAME_MS, _LAST_FRAME_MS = 1100, 3500
_MOST_FRAMES = 120
_LARGEST_REPLAY = 8 * 2**20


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
        callout(stack[first : first + LONGEST_CALLOUT], _CALLSIGN - 2)
        for stack in strays
        for first in range(0, len(stack), LONGEST_CALLOUT)
    ]
    foot = column(
        text("In the crowd" if lists else "", 24, MUTED, weight=PLAIN),
        flow(lists, within, 8, 8, align=0),
        flow((deck_plan(deck, WIDTH - 2 * INDENT) for deck in scene.decks), within, 24, 14, align=0),
        legend([scene], width),
        gap=12,
        align=0,
    )
    return _page(heading(scene, window, width), body, foot)


def lay_out(scene: Scene, size: Size) -> Chart:
    """Sized for a phone, unless the ships are too many for that: then as a poster, to be zoomed into."""
    window = _fitted(choose(scene, size))
    poster = window._replace(cell=_POSTER_CELL)
    if window.cell >= _POSTER_CELL:
        return Chart(scene, window, _CALLSIGN)
    if sum(window.holds(token.square) for token in scene.tokens) <= _POSTER_CROWD:
        chart = Chart(scene, window, _CALLSIGN)
        if len(chart.strays) <= 4:
            return chart
    return Chart(scene, poster, _POSTER_CALLSIGN)


def _fitted(window: Window) -> Window:
    across = WIDTH - board.LEFT_RULER - board.MARGIN
    return window._replace(cell=min(across // window.columns, _TALLEST_BOARD // window.rows))


def _page(head: Figure, body: Figure, foot: Figure) -> Image.Image:
    page = column(head, body, group(head.width, foot.height + 26, [(foot, INDENT, 12)]))
    image = blank(page.width, page.height)
    page.stamp(image, 0, 0)
    return image


def animate(scenes: Sequence[Scene]) -> bytes:
    """A replay as a looping GIF, with one crop and one key throughout. A very long one skips scenes evenly."""
    if not scenes:
        raise ValueError("A replay needs at least one scene.")
    scenes = [replace(scene, focus=None, picker=None, decks=()) for scene in scenes]
    count = min(len(scenes), _MOST_FRAMES)
    while True:
        chosen = [scenes[-1 - index * (len(scenes) - 1) // max(count - 1, 1)] for index in reversed(range(count))]
        first, *rest = _frames(chosen)
        file = io.BytesIO()
        durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
        if file.tell() <= _LARGEST_REPLAY or count == 1:
            return file.getvalue()
        count = max(1, int(count * 0.9 * _LARGEST_REPLAY / file.tell()))


def _frames(scenes: Sequence[Scene]) -> list[Image.Image]:
    sizes = [scene.size for scene in scenes if scene.size]
    if len(sizes) == len(scenes):
        size = Size(max(size.width for size in sizes), max(size.height for size in sizes))
        everywhere = any(scene.whole_board for scene in scenes)
        window = _fitted(around(set() if everywhere else {s for scene in scenes for s in action(scene)}, size))
        heads = [heading(replace(scene, size=size), window, WIDTH) for scene in scenes]
        bodies = [board.paint(Chart(scene, window, _replay_lettering(scenes)), size) for scene in scenes]
    else:
        heads = [heading(scene, None, WIDTH) for scene in scenes]
        bodies = [Display(scene).paint() for scene in scenes]
    foot, height = legend(scenes, WIDTH), max(body.height for body in bodies)
    return [_page(head, body._replace(height=height), foot) for head, body in zip(heads, bodies, strict=True)]


def _replay_lettering(scenes: Sequence[Scene]) -> int:
    return _CALLSIGN if max(len(scene.tokens) for scene in scenes) <= 24 else 16
