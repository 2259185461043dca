"""An emblem for a commander who has no portrait. The same name always gives the same one."""

import io
import random
from functools import lru_cache

from voidpost.presentation.map.figures import Sketch, star
from voidpost.presentation.map.palette import SIDES, tone

_PREFIX = "emblem:"
_SIZE = 128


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
    sketch = Sketch.centred(_SIZE)
    sketch.polygon(star(choices.choice((3, 4, 32)), 0.99, 0.99), field)
    sketch.disc((0, 0), 0.8, tone(field, 0.18))
    # With its radii exchanged, a star has its points between those of the other.
    sketch.polygon(star(points, 0.66 * choices.uniform(0.4, 0.7), 0.66), tone(field, 0.6))
    sketch.polygon(star(points, 0.76, 0.76 * choices.uniform(0.25, 0.45)), charge)
    sketch.disc((0, 0), choices.uniform(0.08, 0.16), tone(field, 0.18))
    file = io.BytesIO()
    sketch.figure().image.save(file, "WEBP", quality=85)
    return file.getvalue()
