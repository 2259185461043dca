"""A whole battle as an animated GIF."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from typing import TypeVar

from PIL import Image, ImageChops
from PIL.GifImagePlugin import getdata, getheader

from voidpost.presentation.map import board
from voidpost.presentation.map.art import turned_art
from voidpost.presentation.map.chart import Chart
from voidpost.presentation.map.margins import heading, legend
from voidpost.presentation.map.palette import DANGER, FLAME, GOOD, SHIELD, SIDES, STEEL, WARNING, WHITE, Colour, tone
from voidpost.presentation.map.picture import fitted, page_of
from voidpost.presentation.map.scene import Scene
from voidpost.presentation.map.tactical import Display
from voidpost.presentation.map.window import action, around
from voidpost_rules.api.basics import Facing, Size

T = TypeVar("T")

_FRAME_MS, _LAST_FRAME_MS = 1100, 3500
_MOST_FRAMES = 120
_MOST_TOKENS = 9000
"""In all the frames together. Any more would not fit in one upload."""
_ART_COLOURS, _ART_SAMPLE = 48, 24
"""How many colours are set aside for ships' art, and how many pixels across each is when they are picked."""
_TRAILER = b";"
_UNCHANGED = 255
"""The palette index that lets the frame before show through."""
_ONLY_ZERO = [255] + [0] * 255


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
    scenes = [replace(scene, focus=None, picker=None, ghosts=(), decks=()) for scene in scenes]
    count = min(len(scenes), _MOST_FRAMES)
    while True:
        chosen = evenly(scenes, count)
        frames = _on_the_grid(chosen) if all(scene.size for scene in chosen) else _on_the_display(chosen)
        film = BytesIO()
        for number, frame in enumerate(_encoded(frames, count, _art_colours(chosen)), 1):
            film.write(frame)
            if film.tell() > most_bytes and count > 1:
                count = max(1, int(0.9 * (number - 1)))
                break
        else:
            return film.getvalue()


def _art_colours(scenes: Sequence[Scene]) -> list[Colour]:
    """Ships cover too little of a frame to win their own colours a place in its palette."""
    arts = dict.fromkeys(token.art for scene in scenes for token in scene.tokens if token.art)
    if not arts:
        return []
    strip = Image.new("RGB", (_ART_SAMPLE * len(arts), _ART_SAMPLE))
    for index, art in enumerate(arts):
        turned_art(art, Facing.N, _ART_SAMPLE).stamp(strip, _ART_SAMPLE * index, 0)
    channels = strip.quantize(_ART_COLOURS).getpalette() or []
    return list(zip(channels[::3], channels[1::3], channels[2::3], strict=True))


def _swatch(frame: Image.Image, reserved: list[Colour]) -> Image.Image:
    """One palette for a whole replay: tones of the colours that mean something, and the rest from its first frame."""
    hues = (*SIDES, STEEL, GOOD, WARNING, DANGER, SHIELD, FLAME, WHITE)
    tones = [tone(hue, level) for hue in hues for level in (0.14, 0.3, 0.5, 0.72, 0.88, 1, 1.4)] + reserved
    swatch = frame.reduce(4).quantize(_UNCHANGED - len(tones))
    swatch.putpalette([channel for colour in tones for channel in colour] + (swatch.getpalette() or []))
    return swatch


def _encoded(frames: Iterator[Image.Image], count: int, reserved: list[Colour]) -> Iterator[bytes]:
    """One frame at a time, each with only what has changed. `Image.save` would hold them all, at over 1 MB each."""
    swatch = before = None
    for number in range(1, count + 1):
        whole = next(frames)
        swatch = swatch or _swatch(whole, reserved)
        # The frame in full colour is let go here, before the next is drawn.
        whole = whole.quantize(palette=swatch, dither=Image.Dither.NONE)
        changes, header = whole.copy(), []
        if before:
            same = ImageChops.difference(whole, before).point(_ONLY_ZERO, "L")
            changes.paste(_UNCHANGED, mask=same)
        else:
            header = getheader(changes, info={"loop": 0})[0]
        duration, trailer = (_FRAME_MS, b"") if number < count else (_LAST_FRAME_MS, _TRAILER)
        yield b"".join([*header, *getdata(changes, duration=duration, transparency=_UNCHANGED, disposal=1), trailer])
        before = whole


def _on_the_grid(scenes: Sequence[Scene]) -> Iterator[Image.Image]:
    sizes = [scene.size for scene in scenes if scene.size]
    size = Size(max(size.width for size in sizes), max(size.height for size in sizes))
    everywhere = any(scene.whole_board for scene in scenes)
    window = fitted(around(set() if everywhere else {square for scene in scenes for square in action(scene)}, size))
    foot = legend(scenes, window)
    for scene in scenes:
        head = heading(replace(scene, size=size), window)
        yield page_of(head, board.paint(Chart(scene, window), size), foot)


def _on_the_display(scenes: Sequence[Scene]) -> Iterator[Image.Image]:
    displays = [Display(scene) for scene in scenes]
    foot, height = legend(scenes, None), max(display.room.height for display in displays)
    for display in displays:
        yield page_of(heading(display.scene, None), display.paint()._replace(height=height), foot)
