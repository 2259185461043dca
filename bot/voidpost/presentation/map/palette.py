"""The colours that mean something, and their tones."""

from functools import lru_cache

Colour = tuple[int, int, int]
Paint = Colour | tuple[int, int, int, int]

SPACE: Colour = (8, 12, 24)
WHITE: Colour = (252, 252, 252)
STEEL: Colour = (140, 168, 216)
GOOD: Colour = (88, 228, 136)
WARNING: Colour = (252, 208, 72)
DANGER: Colour = (252, 76, 84)
SHIELD: Colour = (72, 140, 252)
FLAME: Colour = (255, 140, 40)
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
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def faded(colour: Colour, opacity: float) -> Paint:
    return (*colour, round(255 * opacity))


@lru_cache(maxsize=1024)
def tone(colour: Colour, level: float) -> Colour:
    """Empty space at level 0, the colour itself at 1, and white at 2."""
    return blend(SPACE, colour, level) if level <= 1 else blend(colour, WHITE, level - 1)


PANEL = tone(STEEL, 0.1)
RULE = tone(STEEL, 0.28)
MUTED = tone(STEEL, 1.25)
