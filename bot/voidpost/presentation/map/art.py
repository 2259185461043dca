"""People's own pictures, made fit for the map. They are cached by key, so that no cache keeps a file alive."""

import io
import logging
import threading

from cachetools import cached
from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from voidpost.common.decoding import FORMATS
from voidpost.presentation.map.figures import NOTHING, Figure, Sketch, figure_cache
from voidpost.presentation.map.palette import SPACE, WHITE
from voidpost.presentation.map.scene import Art
from voidpost_rules.api.basics import Facing

log = logging.getLogger(__name__)

SHIP_ART = figure_cache(8)
_kept = cached(SHIP_ART, key=lambda art, *details: (art.key, *details), lock=threading.Lock())
_SHIP = 144
"""Pixels across that are kept of a ship's art."""
_MEAN, _KNEE, _CEILING = 52, 68, 108
"""A background is dimmed to this mean grey. Above the knee, its highlights bend towards the ceiling."""
_BRIGHT = 110
_CALM = 3.5
"""The mean grey of the fine detail that a background may keep."""


def _opened(art: Art) -> Image.Image | None:
    """None if it cannot be read, since a battle must go on without it."""
    try:
        return Image.open(io.BytesIO(art.data), formats=FORMATS).convert("RGBA")
    except OSError:
        log.warning("The picture %s cannot be read, and is left off the map", art.key)
        return None


def toned_background(art: Art, size: tuple[int, int]) -> Image.Image | None:
    """Cropped to fill `size`, dimmed if it is bright and softened if it is busy."""
    if not (picture := _opened(art)):
        return None
    # Each step lets go of the one before, since a copy takes 4 MB.
    picture = _on_space(picture)
    picture = ImageOps.fit(picture, size, Image.Resampling.BILINEAR)
    if (mean := _mean(picture)) > _BRIGHT:
        # Deepening the shadows first keeps a pale picture's colours from turning to mud.
        picture = picture.point([255 * (grey / 255) ** (mean / _BRIGHT) ** 1.5 for grey in range(256)] * 3)
    gain = min(1, _MEAN / max(_mean(picture), 1))
    picture = picture.point([_dimmed(grey * gain) for grey in range(256)] * 3)
    soft = picture.reduce(8).filter(ImageFilter.BoxBlur(2)).resize(size, Image.Resampling.BILINEAR)
    detail = _mean(ImageChops.difference(picture, soft))
    return Image.blend(soft, picture, _CALM / detail) if detail > _CALM else picture


def _on_space(picture: Image.Image) -> Image.Image:
    flat = Image.new("RGB", picture.size, SPACE)
    flat.paste(picture, mask=picture)
    return flat


def _mean(picture: Image.Image) -> float:
    return ImageStat.Stat(picture.convert("L")).mean[0]


def _dimmed(grey: float) -> int:
    excess, room = grey - _KNEE, _CEILING - _KNEE
    return round(grey if excess <= 0 else _KNEE + room * excess / (excess + room))


@_kept
def turned_art(art: Art, facing: Facing, size: int) -> Figure:
    """A ship's art, `size` across; nothing if it cannot be read or is blank."""
    if not (upright := _upright(art)).parts:
        return NOTHING
    if facing is Facing.N:
        return Figure.of(upright.image.resize((size, size), Image.Resampling.HAMMING))
    return Figure.of(turned_art(art, Facing.N, size).image.rotate(-45 * facing, Image.Resampling.BILINEAR, expand=True))


@_kept
def _upright(art: Art) -> Figure:
    """A cut-out is trimmed of its margins. A picture with no transparency is cut to a disc."""
    source = _opened(art)
    if not (source and source.getbbox()):
        return NOTHING
    if source.getchannel("A").getextrema() == (255, 255):
        disc = Sketch.centred(_SHIP)
        disc.disc((0, 0), 0.92, WHITE)
        portrait = ImageOps.fit(source, (_SHIP, _SHIP))
        portrait.putalpha(disc.figure().image.getchannel("A"))
        return Figure.of(portrait)
    return Figure.of(ImageOps.pad(source.crop(source.getbbox()), (_SHIP, _SHIP)))
