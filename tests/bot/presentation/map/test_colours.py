import io
import math
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from benchmarks.map_scenes import BACKGROUNDS, background, ship_art
from tests.bot.presentation.map.scenes import battle, token
from voidpost.presentation.map import draw
from voidpost.presentation.map.art import SHIP_ART, turned_art
from voidpost.presentation.map.palette import SIDES, SPACE
from voidpost.presentation.map.scene import Art, Feature, Place, Threat
from voidpost.presentation.map.ships import ship
from voidpost.presentation.map.sky import PACKED, UNPACKED, backdrop, sky
from voidpost.presentation.map.terrain import COLOURS
from voidpost_rules.core.basics.grid import FACINGS, STEPS, Square

# Machado, Oliveira and Fernandes (2009), at full severity. Each acts on linear RGB.
BLINDNESS = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def as_seen(colour, matrix):
    linear = [(channel / 255) ** 2.2 for channel in colour]
    return [255 * min(max(sum(w * c for w, c in zip(row, linear, strict=True)), 0), 1) ** (1 / 2.2) for row in matrix]


def luminance(colour):
    return sum(
        weight * (channel / 255) ** 2.2 for weight, channel in zip((0.2126, 0.7152, 0.0722), colour, strict=True)
    )


def art_of(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind)
    return Art(str(hash(file.getvalue())), file.getvalue())


def on_space(figure):
    canvas = Image.new("RGB", (100, 100), SPACE)
    figure.stamp_around(canvas, (50, 50))
    return canvas


@pytest.mark.parametrize("kind", BLINDNESS)
def test_to_a_colour_blind_eye_any_two_sides_differ_in_colour_or_shape_and_the_first_two_in_both(kind):
    def outline(side):
        return ship(token(side=side), 64).parts[0][0].getchannel("A").point(lambda alpha: 255 * (alpha > 60))

    for a, b in combinations(range(len(SIDES)), 2):
        by_colour = math.dist(as_seen(SIDES[a], BLINDNESS[kind]), as_seen(SIDES[b], BLINDNESS[kind])) > 100
        by_shape = ImageStat.Stat(ImageChops.difference(outline(a), outline(b))).mean[0] > 0.08 * 255
        assert (by_colour and by_shape) if (a, b) == (0, 1) else (by_colour or by_shape), (a, b)


def test_each_name_has_a_sky_of_its_own():
    first, again, other = (sky(name) for name in ("The Grain Run", "The Grain Run", "escort"))
    assert first.tobytes() == again.tobytes()
    assert sum(ImageStat.Stat(ImageChops.difference(first, other)).mean) > 20


@pytest.mark.parametrize("kind", [*BACKGROUNDS, "white"])
def test_every_sides_colour_stands_out_from_any_background(kind):
    art = art_of(Image.new("RGB", (30, 2000), "white")) if kind == "white" else background(kind)
    toned = backdrop(battle(background=art), 900, 900).reduce(10)
    lightest = max(luminance(colour) for _, colour in toned.getcolors(90 * 90))
    assert min((luminance(colour) + 0.05) / (lightest + 0.05) for colour in SIDES) >= 2
    assert len(draw(battle(token(), background=art, whole_board=True))) <= 400_000


@pytest.mark.parametrize("facing", FACINGS)
def test_a_ships_art_turns_with_it_under_a_white_bow(facing):
    image = Image.new("RGB", (200, 200), "green")
    image.paste("red", (0, 0, 200, 100))
    drawn = on_space(ship(token(art=art_of(image), facing=facing), 90))
    dx, dy = (step / math.hypot(*STEPS[facing]) for step in STEPS[facing])
    bow, fore, aft = (drawn.getpixel((round(50 + dx * reach), round(50 + dy * reach))) for reach in (35, 14, -14))
    assert (min(bow) > 220, fore, aft) == (True, (255, 0, 0), (0, 128, 0))


def test_a_ship_with_art_keeps_its_sides_mark():
    ours, theirs = (on_space(ship(token(art=ship_art("same"), side=side), 90)) for side in (0, 1))
    assert ImageChops.difference(ours.convert("L"), theirs.convert("L")).getextrema()[1] > 60


@pytest.mark.parametrize("art", [Art("torn", ship_art("whole").data[:200]), Art("text", b"not a picture")])
def test_art_that_cannot_be_read_is_left_off(art):
    assert draw(battle(token(art=art), background=art)) == draw(battle(token()))


def test_blank_art_leaves_the_usual_hull():
    assert draw(battle(token(art=art_of(Image.new("RGBA", (9, 9)))))) == draw(battle(token()))


def test_art_is_read_once_for_its_key_and_its_caches_stay_bounded():
    art = art_of(Image.new("RGB", (8, 8), "teal"))
    assert draw(battle(token(art=art), background=art)) == draw(
        battle(token(art=replace(art, data=b"")), background=replace(art, data=b""))
    )
    for number in range(8):
        backdrop(battle(background=replace(art, key=f"battle {number}")), 9, 9)
    for number in range(160):
        turned_art(replace(art, key=f"ship {number}"), FACINGS[0], 40)
    assert len(UNPACKED) < 8
    assert UNPACKED.currsize + PACKED.currsize + SHIP_ART.currsize <= 28 * 2**20


def test_each_terrain_a_place_and_a_threat_look_different():
    middle = Square.parse("J9")
    details = [{}, {"places": (Place("Mark", middle, 1),)}, {"threats": (Threat("VIP", "KES", "Mark"),)}]
    details += [{"features": (Feature(terrain, "Mark", middle, 1, False),)} for terrain in COLOURS]
    assert len({draw(battle(token(), token("VIP", "L9", side=1), **each)) for each in details}) == len(details)
