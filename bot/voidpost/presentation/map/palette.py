"""The one palette of every picture. Drawing straight into it keeps files small and quick to encode."""

from functools import lru_cache

from PIL import Image

Colour = tuple[int, int, int]

SPACE: Colour = (8, 12, 24)
WHITE: Colour = (252, 252, 252)
STEEL: Colour = (140, 168, 216)
GOOD: Colour = (88, 228, 136)
WARNING: Colour = (252, 208, 72)
DANGER: Colour = (252, 76, 84)
SHIELD: Colour = (72, 140, 252)
ROCK: Colour = (176, 156, 136)

# After Okabe and Ito's colour-blind-safe set, brightened for a dark ground.
SIDES: tuple[Colour, ...] = (
    (84, 192, 252),
    (252, 148, 48),
    (236, 132, 204),
    (244, 236, 104),
    (32, 196, 152),
    (216, 220, 228),
    (156, 140, 252),
    (240, 104, 80),
)


def side_colour(side: int) -> Colour:
    return SIDES[side % len(SIDES)]


def blend(start: Colour, end: Colour, share: float) -> Colour:
    # Pillow looks colours up by their top six bits, so only multiples of four come back unchanged.
    red, green, blue = (round((a + (b - a) * share) / 4) * 4 for a, b in zip(start, end, strict=True))
    return red, green, blue


@lru_cache(maxsize=1024)
def tone(colour: Colour, level: float) -> Colour:
    """Empty space at level 0, the colour itself at 1, and white at 2."""
    return blend(SPACE, colour, level) if level <= 1 else blend(colour, WHITE, level - 1)


PANEL = tone(STEEL, 0.1)
RULE = tone(STEEL, 0.28)
MUTED = tone(STEEL, 1.25)

_LEVELS = (0.05, 0.1, 0.18, 0.28, 0.4, 0.52, 0.64, 0.76, 0.88, 1, 1.25, 1.5, 1.75)
_HUES = (STEEL, GOOD, WARNING, DANGER, SHIELD, ROCK, *SIDES)
_COLOURS = (
    SPACE,
    *(tone(WHITE, step / 10) for step in range(1, 11)),
    *(tone(hue, level) for hue in _HUES for level in _LEVELS),
)
_CHANNELS = bytes(channel for colour in _COLOURS for channel in colour)


@lru_cache(maxsize=2048)
def ink(colour: Colour, level: float = 1) -> int:
    """The palette index nearest to a tone of `colour`."""
    red, green, blue = tone(colour, level)
    gaps = [(red - r) ** 2 + (green - g) ** 2 + (blue - b) ** 2 for r, g, b in _COLOURS]
    return gaps.index(min(gaps))


def blank(width: int, height: int) -> Image.Image:
    """Empty space."""
    image = Image.new("P", (width, height), 0)
    image.putpalette(_CHANNELS)
    return image


_SWATCH = blank(1, 1)
"""One for good, since Pillow keeps its table of nearest colours with it."""


def to_palette(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_SWATCH, dither=Image.Dither.NONE)
