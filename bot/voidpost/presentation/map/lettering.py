"""Words as figures, and what to write when the font lacks their script."""

import math
import threading
import unicodedata
from functools import lru_cache

import fontpkg  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from voidpost.presentation.map.figures import NOTHING, Figure, drawn_once, group, tinted
from voidpost.presentation.map.palette import WHITE, Colour

BOLD, PLAIN = 720, 540
_OVERHANG = 6
_NO_SUCH_CHARACTER = "\U0010ffff"
# A FreeType face must not be used by two threads at once.
_FREETYPE = threading.Lock()


@lru_cache(maxsize=6)
def _font(size: int, weight: int) -> ImageFont.FreeTypeFont:
    """Each takes a megabyte to keep, and a millisecond to load."""
    font = ImageFont.truetype(str(fontpkg.path("Inter")), size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([14, weight])
    return font


@lru_cache(maxsize=2048)
def _has_glyph(character: str) -> bool:
    with _FREETYPE:
        font = _font(16, PLAIN)
        return bytes(font.getmask(character)) != bytes(font.getmask(_NO_SUCH_CHARACTER))


def legible(words: str, fallback: str) -> str:
    """`words` less any emoji, or `fallback` if the font lacks one of their letters."""
    letters = []
    for character in unicodedata.normalize("NFC", " ".join(words.split())):
        kind = unicodedata.category(character)[0]
        if kind != "C" and _has_glyph(character):
            letters.append(character)
        elif kind == "L":
            return fallback
    return " ".join("".join(letters).split()) if any(map(str.isalnum, letters)) else fallback


@lru_cache(maxsize=2048)
def _advance(character: str, size: int, weight: int) -> float:
    with _FREETYPE:
        return _font(size, weight).getlength(character)


@lru_cache(maxsize=2048)
def _glyph(character: str, size: int, weight: int) -> Image.Image:
    """With room for what overhangs it on both sides. A battle has many names, and few letters."""
    glyph = Image.new("L", (math.ceil(_advance(character, size, weight)) + 2 * _OVERHANG, round(size * 1.2)))
    with _FREETYPE:
        ImageDraw.Draw(glyph).text((_OVERHANG, round(size * 0.96)), character, 255, _font(size, weight), "ls")
    return glyph


@lru_cache(maxsize=4096)
def measure(words: str, size: int, weight: int = BOLD) -> int:
    return math.ceil(sum(_advance(character, size, weight) for character in words))


def size_to_fit(words: str, size: int, width: int) -> int:
    while size > 9 and measure(words, size) > width:
        size -= 1
    return size


@drawn_once
def text(words: str, size: int, colour: Colour = WHITE, *, weight: int = BOLD, within: int = 2000) -> Figure:
    """One line with its capitals centred, cut short with an ellipsis if wider than `within`."""
    words = words[:200]
    while len(words) > 1 and measure(words, size, weight) > within:
        words = words[:-2].rstrip() + "…"
    if not words:
        return NOTHING
    cover = Image.new("L", (measure(words, size, weight) + 1, round(size * 1.2)))
    left = 0.0
    for character in words:
        cover.paste(255, (round(left) - _OVERHANG, 0), _glyph(character, size, weight))
        left += _advance(character, size, weight)
    return tinted(cover, colour)


def wrapped(words: str, size: int, colour: Colour, within: int, weight: int = BOLD) -> list[Figure]:
    """On at most two lines."""
    first, rest = words.split()[:1], words.split()[1:]
    while rest and measure(" ".join([*first, rest[0]]), size, weight) <= within:
        first.append(rest.pop(0))
    return [text(" ".join(line), size, colour, weight=weight, within=within) for line in (first, rest)]


def capitals(words: str, size: int, colour: Colour = WHITE) -> Figure:
    """Text that claims no room for accents or descenders."""
    line = text(words, size, colour)
    trim = round(size * 0.14)
    return group(line.width, line.height - 2 * trim, [(line, 0, -trim)])
