"""An emblem for a commander who has no portrait. The same name always gives the same one."""

import io
import math
import random
from functools import lru_cache

from PIL import Image, ImageDraw

from voidpost.presentation.map.palette import SIDES, tone

_PREFIX = "emblem:"
_SIZE = 128
_OVERSAMPLING = 3


def face_key(name: str, portrait: str) -> str:
    """The key of a commander's portrait, or failing that of their emblem."""
    return portrait or _PREFIX + name


def is_emblem(key: str) -> bool:
    return key.startswith(_PREFIX)


@lru_cache(maxsize=64)
def draw_emblem(key: str) -> bytes:
    """Two stars within a rim, as a WebP."""
    choices = random.Random(key)
    field, charge = choices.sample(SIDES, 2)
    points = choices.randint(3, 8)
    side = _SIZE * _OVERSAMPLING
    image = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(image)
    middle = side / 2

    def star(radius: float, waist: float, turn: float) -> list[tuple[float, float]]:
        corners = []
        for step in range(2 * points):
            angle = (step + turn) * math.pi / points
            reach = middle * radius * (waist if step % 2 else 1)
            corners.append((middle + reach * math.sin(angle), middle - reach * math.cos(angle)))
        return corners

    draw.regular_polygon((middle, middle, middle - 1), choices.choice((6, 8, 64)), fill=field)
    draw.circle((middle, middle), 0.8 * middle, tone(field, 0.18))
    draw.polygon(star(0.66, choices.uniform(0.4, 0.7), turn=1), tone(field, 0.6))
    draw.polygon(star(0.76, choices.uniform(0.25, 0.45), turn=0), charge)
    draw.circle((middle, middle), choices.uniform(0.08, 0.16) * middle, tone(field, 0.18))
    file = io.BytesIO()
    image.reduce(_OVERSAMPLING).save(file, "WEBP", quality=85)
    return file.getvalue()
