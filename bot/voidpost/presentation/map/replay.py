"""A whole battle as an animated GIF."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from typing import TypeVar

from PIL import Image
from PIL.GifImagePlugin import getdata, getheader

from voidpost.presentation.map import board
from voidpost.presentation.map.chart import Chart
from voidpost.presentation.map.margins import WIDTH, heading, legend
from voidpost.presentation.map.picture import CALLSIGN, fitted, page_of
from voidpost.presentation.map.scene import Scene
from voidpost.presentation.map.tactical import Display
from voidpost.presentation.map.window import action, around
from voidpost_rules.core.basics.grid import Size

T = TypeVar("T")

_FRAME_MS, _LAST_FRAME_MS = 1100, 3500
_MOST_FRAMES = 120
_MOST_TOKENS = 9000
"""In all the frames together. Any more would not fit in one upload."""
_TRAILER = b";"
_CROWD, _CROWD_CALLSIGN = 24, 16


def evenly(items: Sequence[T], most: int) -> list[T]:
    """At most so many of them, evenly spaced and ending with the last."""
    count = min(len(items), most)
    return [items[-1 - index * (len(items) - 1) // max(count - 1, 1)] for index in reversed(range(count))]


def most_frames(tokens: int) -> int:
    """How many scenes with so many tokens in each are worth making."""
    return min(_MOST_FRAMES, _MOST_TOKENS // max(tokens, 1))


def animate(scenes: Sequence[Scene], most_bytes: int) -> bytes:
    """A looping replay with one crop and one key throughout. One that is too long or large skips scenes evenly."""
    if not scenes:
        raise ValueError("A replay needs at least one scene.")
    scenes = [replace(scene, focus=None, picker=None, decks=()) for scene in scenes]
    count = min(len(scenes), _MOST_FRAMES)
    while True:
        chosen = evenly(scenes, count)
        frames = _on_the_grid(chosen) if all(scene.size for scene in chosen) else _on_the_display(chosen)
        film = BytesIO()
        for number, frame in enumerate(_encoded(frames, count), 1):
            film.write(frame)
            if film.tell() > most_bytes and count > 1:
                count = max(1, int(0.9 * (number - 1)))
                break
        else:
            return film.getvalue()


def _encoded(frames: Iterator[Image.Image], count: int) -> Iterator[bytes]:
    """One frame at a time, on their one palette. `Image.save` would hold them all, at over 1 MB each."""
    for number, frame in enumerate(frames, 1):
        header = getheader(frame, info={"loop": 0})[0] if number == 1 else []
        if number < count:
            yield b"".join([*header, *getdata(frame, duration=_FRAME_MS)])
        else:
            yield b"".join([*header, *getdata(frame, duration=_LAST_FRAME_MS), _TRAILER])


def _on_the_grid(scenes: Sequence[Scene]) -> Iterator[Image.Image]:
    sizes = [scene.size for scene in scenes if scene.size]
    size = Size(max(size.width for size in sizes), max(size.height for size in sizes))
    everywhere = any(scene.whole_board for scene in scenes)
    window = fitted(around(set() if everywhere else {square for scene in scenes for square in action(scene)}, size))
    lettering = CALLSIGN if max(len(scene.tokens) for scene in scenes) <= _CROWD else _CROWD_CALLSIGN
    foot = legend(scenes, window, WIDTH)
    for scene in scenes:
        head = heading(replace(scene, size=size), window, WIDTH)
        yield page_of(head, board.paint(Chart(scene, window, lettering), size), foot)


def _on_the_display(scenes: Sequence[Scene]) -> Iterator[Image.Image]:
    displays = [Display(scene) for scene in scenes]
    foot, height = legend(scenes, None, WIDTH), max(display.room.height for display in displays)
    for display in displays:
        yield page_of(heading(display.scene, None, WIDTH), display.paint()._replace(height=height), foot)
