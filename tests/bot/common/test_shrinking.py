import random
import struct
import sys
import zlib
from contextlib import suppress

import pytest
from PIL import ExifTags, Image, ImageCms

from tests.support.images import BLUE, RED, is_near, opened, saved
from voidpost.common.decoding import BadImage, shrink
from voidpost.common.shrinking import BACKGROUND, PORTRAIT, SHIP_ART, shrink_in_subprocess
from voidpost_rules.core.basics.refusals import Malformed


def halves(size=(80, 40)):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image


def shrunk(data, frame=PORTRAIT):
    return opened(shrink(data, frame))


def png_claiming(width, height):
    """A small file whose header gives this size."""
    small = saved(Image.new("1", (8, 8)))
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGB"), ("PNG", "P"), ("JPEG", "RGB"), ("JPEG", "CMYK"), ("WEBP", "RGBA"), ("GIF", "P")],
)
def test_each_kind_keeps_its_colours_and_its_shape(kind, mode):
    image = halves((2400, 600)).convert(mode, palette=Image.Palette.ADAPTIVE)
    result = shrunk(saved(image, kind, method=0))
    assert (result.format, result.size) == ("WEBP", (256, 64))
    assert is_near(result.getpixel((20, 60)), RED)
    assert is_near(result.getpixel((230, 60)), BLUE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_set_upright_and_loses_its_metadata(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ann of Elm Street"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = shrink(saved(halves(), kind, exif=exif, icc_profile=profile, comment="Elm Street"), PORTRAIT)
    result = opened(data)
    assert result.size == (40, 80)
    assert is_near(result.getpixel((20, 10)), RED)
    assert b"Elm" not in data
    assert not {"exif", "icc_profile", "xmp"} & result.info.keys()


def test_bad_metadata_does_not_spoil_a_good_picture():
    result = shrunk(saved(halves(), "JPEG", exif=b"Exif\0\0nonsense", icc_profile=b"nonsense"))
    assert is_near(result.getpixel((10, 10)), RED)


def test_16_bit_greys_are_scaled():
    assert is_near(shrunk(saved(Image.new("I;16", (20, 20), 0x4000))).getpixel((5, 5)), (64, 64, 64), 2)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_a_cut_out_stays_transparent_and_loses_its_margins(kind):
    image = Image.new("RGBA", (400, 400))
    image.paste(RED, (100, 100, 140, 200))
    image.paste((0, 0, 0, 0), (100, 100, 120, 150))
    result = shrunk(saved(image, kind, lossless=True), SHIP_ART)
    assert result.size == (40, 100)
    assert [result.getpixel(point)[3] for point in ((5, 5), (30, 90))] == [0, 255]


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_an_animation_gives_its_first_frame(kind):
    first, second = (Image.new("RGB", (30, 30), colour) for colour in (RED, BLUE))
    result = shrunk(saved(first, kind, save_all=True, append_images=[second]))
    assert result.n_frames == 1
    assert is_near(result.getpixel((5, 5)), RED)


@pytest.mark.parametrize(("size", "kept"), [((3000, 1100), (960, 1000)), ((500, 100), (96, 100)), ((1, 1), (1, 1))])
def test_a_background_is_cropped_to_the_map_and_never_enlarged(size, kept):
    assert shrunk(saved(Image.new("L", size, 90), "JPEG"), BACKGROUND).size == kept


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (png_claiming(10_000, 5_001), "50 megapixels"),
        (png_claiming(30_000, 30_000), "50 megapixels"),
        (saved(halves(), "BMP"), "PNG, JPEG, WebP or GIF"),
        (b"", "PNG, JPEG, WebP or GIF"),
        (saved(Image.effect_noise((200, 200), 50))[:5000], "cut short"),
        (saved(Image.new("RGBA", (9, 9))), "wholly transparent"),
    ],
    ids=["large", "vast", "bmp", "empty", "cut", "blank"],
)
def test_a_bad_file_is_refused_with_the_reason(data, reason):
    with pytest.raises(BadImage, match=reason):
        shrink(data, PORTRAIT)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_damaged_file_is_read_or_refused(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 3
    whole, dice = saved(halves((16, 8)), kind, exif=exif), random.Random(kind)
    for _ in range(60):
        data = bytearray(whole)
        data[dice.randrange(len(data))] = dice.randrange(256)
        with suppress(BadImage):
            assert shrunk(bytes(data)).format == "WEBP"


async def test_the_subprocess_gives_the_same_picture_and_the_same_refusals():
    data = saved(halves())
    assert await shrink_in_subprocess(data, BACKGROUND) == shrink(data, BACKGROUND)
    with pytest.raises(Malformed, match="PNG, JPEG, WebP or GIF"):
        await shrink_in_subprocess(b"words", PORTRAIT)


@pytest.mark.skipif(sys.platform != "linux", reason="It needs a shell's ulimit, and signals.")
@pytest.mark.parametrize("fate", ["ulimit -d 100000", "ulimit -d 250000", "kill -KILL $$"])
async def test_a_subprocess_that_runs_out_of_memory_or_is_killed_gives_a_refusal(fate, tmp_path, monkeypatch):
    starved = tmp_path / "python"
    starved.write_text(f'#!/bin/sh\n{fate}\nexec "{sys.executable}" "$@"\n')
    starved.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(starved))
    large = saved(Image.new("RGB", (5000, 4000), RED), "WEBP", lossless=True, method=0)
    with pytest.raises(Malformed, match=r"out of room|too large for me"):
        await shrink_in_subprocess(large, PORTRAIT)
