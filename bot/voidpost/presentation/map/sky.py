"""What lies behind the ships: a sky made from a name, or the GM's own picture."""

import io
import random
import threading
from collections.abc import Hashable

from cachetools import LRUCache, cached
from PIL import Image, ImageChops, ImageOps

from voidpost.presentation.map.art import toned_background
from voidpost.presentation.map.figures import Figure, falloff, figure_cache, glow
from voidpost.presentation.map.palette import SPACE, WHITE, Colour, tone
from voidpost.presentation.map.scene import Scene

SIZE = 960, 1000
UNPACKED = figure_cache(4)
PACKED: LRUCache[Hashable, bytes] = LRUCache(4 * 2**20, getsizeof=len)
"""One backdrop is kept as pixels, and about fifty as JPEGs, which are far quicker to open than to make."""
_COARSE = 240
"""Clouds are made this many pixels across, and magnified."""
_STARS = 420
_SCHEMES: tuple[tuple[Colour, Colour], ...] = (
    ((22, 66, 128), (96, 36, 112)),
    ((14, 88, 100), (28, 40, 124)),
    ((112, 34, 52), (48, 30, 104)),
    ((104, 58, 26), (20, 52, 92)),
    ((66, 40, 132), (16, 82, 104)),
    ((20, 86, 68), (70, 66, 28)),
    ((104, 28, 92), (108, 54, 30)),
    ((50, 72, 108), (24, 34, 84)),
    ((110, 42, 24), (70, 20, 48)),
    ((18, 78, 118), (22, 88, 64)),
    ((92, 72, 36), (76, 34, 92)),
    ((36, 44, 140), (110, 38, 70)),
    ((16, 80, 84), (96, 60, 24)),
    ((84, 84, 96), (30, 50, 96)),
    ((28, 58, 136), (84, 34, 120)),
    ((54, 84, 36), (20, 56, 88)),
    ((76, 36, 128), (120, 36, 64)),
    ((112, 76, 24), (96, 30, 36)),
)
"""The colours of a sky's two clouds, all dark enough for the grid and the ships to stand out."""


def backdrop(scene: Scene, width: int, height: int) -> Image.Image:
    """A new canvas. The sky is far away, so it stays as it is whichever squares are in view."""
    whole = _whole(scene).image
    if height > whole.height:
        return ImageOps.fit(whole, (width, height), Image.Resampling.NEAREST)
    left, top = (whole.width - width) // 2, (whole.height - height) // 2
    return whole.crop((left, top, left + width, top + height))


def _key(scene: Scene) -> tuple[str, str | None]:
    return scene.sky, scene.background.key if scene.background else None


# With a condition, a post and a reply that are drawn at once share the work, and its memory.
@cached(UNPACKED, key=_key, condition=threading.Condition())
def _whole(scene: Scene) -> Figure:
    image = Image.open(io.BytesIO(_packed(scene)))
    image.load()
    return Figure.of(image)


@cached(PACKED, key=_key, lock=threading.Lock())
def _packed(scene: Scene) -> bytes:
    own = toned_background(scene.background, SIZE) if scene.background else None
    file = io.BytesIO()
    (own or sky(scene.sky)).save(file, "JPEG", quality=90)
    return file.getvalue()


def clouds(dice: random.Random, size: int) -> Image.Image:
    """Grey noise, with less of each finer grain."""
    noise, grain = Image.frombytes("L", (4, 4), dice.randbytes(16)), 4
    while (grain := grain * 2) <= size:
        finer = Image.frombytes("L", (grain, grain), dice.randbytes(grain**2))
        noise = Image.blend(noise.resize(finer.size, Image.Resampling.BICUBIC), finer, 0.36 * (8 / grain) ** 0.72)
    return ImageOps.autocontrast(noise.resize((size, size), Image.Resampling.BICUBIC))


def sky(name: str) -> Image.Image:
    """Two clouds, a lane of dust, the light of a far sun, and stars."""
    dice = random.Random(name)
    first, second = dice.choice(_SCHEMES)
    gas = Image.new("RGB", (_COARSE, _COARSE), SPACE)
    for colour in (second, first):
        band = falloff(2 * _COARSE, 0.9).resize((3 * _COARSE, dice.randint(_COARSE, 2 * _COARSE)))
        x, y = band.width // 2 - dice.randint(60, 180), band.height // 2 - dice.randint(60, 180)
        band = band.rotate(dice.uniform(0, 180)).crop((x, y, x + _COARSE, y + _COARSE))
        density = ImageOps.autocontrast(ImageChops.multiply(clouds(dice, _COARSE), band))
        lit = ImageOps.colorize(density, (0, 0, 0), tone(colour, 0.9), tone(colour, 0.22), 24, 255, 125)
        gas = ImageChops.screen(gas, lit)
    gas.paste(SPACE, mask=clouds(dice, _COARSE).point(lambda grey: max(0, 190 - 6 * abs(grey - 110)) // 2))
    sun = dice.choice((0, _COARSE)), dice.uniform(0, _COARSE)
    glow(tone(first, 1.3), 160, 0.6, 2.5).stamp_around(gas, sun)
    image = gas.resize(SIZE, Image.Resampling.BILINEAR)
    for _ in range(_STARS):
        size = 4 + 2 * int(4 * dice.random() ** 9)
        star = glow(dice.choice((WHITE, (170, 200, 255), (255, 220, 180))), size, dice.choice((0.4, 0.7, 1)))
        star.stamp(image, dice.randrange(image.width), dice.randrange(image.height))
    return image
