"""Turns an uploaded image into a small, upright WebP with no metadata.

It runs as a program, once for each image, so it imports little besides Pillow.
"""

import io
import math
import sys
import warnings
from contextlib import suppress
from typing import NamedTuple

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError, WebPImagePlugin

MAX_PIXELS = 50_000_000
# Unless the WebP plugin is imported, Pillow looks for it by importing every plugin that it has.
FORMATS = ("PNG", "JPEG", WebPImagePlugin.WebPImageFile.format, "GIF")
REFUSED = 3
"""The exit status of a process whose output is a refusal's text."""
NO_ROOM = "I ran out of room to read that image. Shrink it or save it as a JPEG, and attach it again."
_DETAIL = 1000
"""An image is first reduced to no fewer pixels across than this, which is enough for any frame."""
_BAND = 1_000_000
"""About this many pixels are converted at a time."""
_TOO_LARGE = f"That image is too large: the limit is {MAX_PIXELS // 10**6} megapixels. Shrink it, and attach it again."
_DAMAGED = "That image is damaged, cut short or too large for me. Save it again, smaller, and attach the new file."
_UNREADABLE = "I cannot read that file as a PNG, JPEG, WebP or GIF. Save it as one of those, and attach it again."


class BadImage(Exception):
    """Its text is for the person who sent the image."""


class Frame(NamedTuple):
    """The most that is kept of an image."""

    width: int
    height: int
    crops: bool = False
    """The image is cropped to the frame's shape. Otherwise all of it is kept, less its transparent margins."""


def shrink(data: bytes, frame: Frame) -> bytes:
    """An animation gives its first frame."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as source:
            if source.width * source.height > MAX_PIXELS:
                raise BadImage(_TOO_LARGE)
            picture = _decoded(source, frame)
    except Image.DecompressionBombError:
        raise BadImage(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise BadImage(_UNREADABLE) from None
    except MemoryError:
        raise BadImage(NO_ROOM) from None
    # The WebP decoder gives the same error for a damaged file as for a lack of memory.
    except (OSError, ValueError, SyntaxError, EOFError):
        raise BadImage(_DAMAGED) from None
    if not picture.getbbox():
        raise BadImage("That image is wholly transparent, so there would be nothing to see.")
    picture = _framed(picture, frame)
    picture.info.clear()
    file = io.BytesIO()
    picture.save(file, "WEBP", quality=85, method=2)
    return file.getvalue()


def _decoded(source: Image.Image, frame: Frame) -> Image.Image:
    """Upright, in sRGB with alpha, and reduced by a whole factor."""
    # Only a JPEG can be decoded small, and it has no transparent margins to lose.
    source.draft(None, (max(frame.width, frame.height),) * 2)
    source.load()
    edge = min(source.size) if frame.crops else max(source.size)
    picture = _in_srgb(_reduced(source, max(1, edge // _DETAIL)), source.info.get("icc_profile"))
    with suppress(SyntaxError, ValueError):
        picture.getexif()[ExifTags.Base.Orientation] = source.getexif().get(ExifTags.Base.Orientation, 1)
    return ImageOps.exif_transpose(picture).convert("RGBA")


def _reduced(source: Image.Image, factor: int) -> Image.Image:
    """It works in bands, so that there is never a second copy of the whole image."""
    mode = "CMYK" if source.mode == "CMYK" else "RGBA"
    reduced = Image.new(mode, (math.ceil(source.width / factor), math.ceil(source.height / factor)))
    rows = factor * max(1, _BAND // (source.width * factor))
    for top in range(0, source.height, rows):
        band = source.crop((0, top, source.width, min(top + rows, source.height)))
        reduced.paste(_in_8_bits(band).convert(mode).reduce(factor), (0, top // factor))
    return reduced


def _in_8_bits(band: Image.Image) -> Image.Image:
    """Pillow would clip 16-bit greys to white, where they need scaling."""
    if not band.mode.startswith("I"):
        return band
    scaled = band.point(lambda grey: grey / 257).convert("L")
    if "transparency" in band.info:
        scaled.info["transparency"] = band.info["transparency"] // 257
    return scaled


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """The colour profile goes with the other metadata, so its colours are applied first. A bad one is ignored."""
    if not profile:
        return picture
    mode = "RGB" if picture.mode == "CMYK" else "RGBA"
    with suppress(ImageCms.PyCMSError):
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode=mode) or picture
    return picture


def _framed(picture: Image.Image, frame: Frame) -> Image.Image:
    """Nothing is enlarged."""
    if frame.crops:
        scale = min(1, picture.width / frame.width, picture.height / frame.height)
        size = max(1, round(frame.width * scale)), max(1, round(frame.height * scale))
        return ImageOps.fit(picture, size, Image.Resampling.LANCZOS)
    trimmed = picture.crop(picture.getbbox())
    trimmed.thumbnail((frame.width, frame.height), Image.Resampling.LANCZOS)
    return trimmed


def _main() -> int:
    width, height, crops = map(int, sys.argv[1:])
    try:
        sys.stdout.buffer.write(shrink(sys.stdin.buffer.read(), Frame(width, height, bool(crops))))
    except BadImage as refusal:
        sys.stdout.buffer.write(str(refusal).encode())
        return REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(_main())
