import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image, ImageSequence

from scripts.gallery import gallery, replay
from tests.bot.presentation.map.scenes import BOARD, battle, picture, random_battle, token
from voidpost.presentation.map import animate, draw, figures
from voidpost.presentation.map.lettering import legible
from voidpost.presentation.map.scene import Deck, Feature
from voidpost.presentation.map.sides import swatch
from voidpost_rules.core.basics.grid import FACINGS, Silhouette, Square, Terrain

both_displays = pytest.mark.parametrize("size", [BOARD, None])


def test_a_scene_gives_the_same_bytes_from_any_thread_whatever_is_cached():
    scenes = [gallery()[name] for name in ("duel", "picker", "tactical")]
    expected = list(map(draw, scenes))
    figures.CACHE.clear()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(draw, scenes * 2)) == expected * 2
    assert 0 < figures.CACHE.currsize <= figures.CACHE.maxsize


@pytest.mark.parametrize("seed", range(6))
def test_any_battle_draws_with_or_without_a_grid(seed):
    scene = random_battle(seed)
    assert draw(scene) != draw(replace(scene, size=None))


@both_displays
def test_a_battle_with_no_ships_draws(size):
    assert picture(battle(size=size, sides=())).width == 960


def test_twenty_ships_on_a_full_board_take_at_most_200_kb():
    assert len(draw(gallery()["twenty"])) <= 200_000


@both_displays
def test_every_state_looks_different(size):
    flags = ("shields", "crash_stopped", "boarded", "owes_order", "wreck", "surrendered", "hidden")
    counts = ("hp", "temporary_hp", "crises", "wingmen", "escape")
    states = [{}, {"wreck": True, "just_lost": True}, *({flag: True} for flag in flags)]
    states += [{count: value} for count in counts for value in (1, 3) if (count, value) != ("temporary_hp", 3)]
    # The key at the foot would tell most states apart by itself, so it is cut off.
    looks = {
        picture(battle(token(**state), size=size)).crop((0, 0, 960, 800 if size else 480)).tobytes() for state in states
    }
    assert len(looks) == len(states)


def test_every_silhouette_and_facing_looks_different():
    ships = [token(silhouette=kind, facing=facing) for kind in Silhouette for facing in FACINGS[::3]]
    assert len({draw(battle(ship)) for ship in ships}) == len(ships)


def test_sides_differ_in_shape_as_well_as_colour():
    assert len({swatch(side, 80, 30).image.getchannel("A").tobytes() for side in range(25)}) == 25


def test_a_vague_ship_shows_no_figures():
    small = token(hp=10, vague=True)
    assert draw(battle(small, size=None)) == draw(battle(replace(small, hp=100, max_hp=200), size=None))


@pytest.mark.parametrize("name", ["Tannhäuser", "Đại Việt", "Άρτεμις", "Гроза", "Їжак-2"])
def test_latin_greek_and_cyrillic_names_are_drawn(name):
    assert legible(name, "KES") == name
    assert draw(battle(token(name=name))) != draw(battle(token(name="KES")))


@pytest.mark.parametrize("name", ["天宮", "الصقر", "Star 星", "गरुड़", "🚀", ""])
def test_any_other_script_falls_back_to_the_callsign(name):
    assert draw(battle(token(name=name), focus="KES")) == draw(battle(token(name="KES"), focus="KES"))


def test_emoji_and_control_characters_are_dropped_from_a_name():
    assert legible("Red 🚀\n\u202eFive\x00", "RED") == "Red Five"


@both_displays
def test_titles_sides_markers_and_decks_fall_back_too(size):
    def named(title, side, marker, ship):
        zone = Feature(Terrain.ZONE, marker, Square(8, 8), 1, False)
        deck = Deck(ship, "KES", frozenset({Square(0, 0), Square(1, 0)}), Square(0, 0), Square(1, 0), ())
        caption = "Round 1 · 海賊 to act" if side == "海賊" else "Round 1"
        return battle(token(), size=size, title=title, caption=caption, sides=(side,), features=(zone,), decks=(deck,))

    assert draw(named("決戦", "海賊", "信标", "天宮")) == draw(named("Voidpost", "Side 1", "Zone", "KES"))


@both_displays
def test_a_replay_has_a_frame_for_each_scene(size):
    scenes = [battle(token(at=at), size=size, caption=at) for at in ("B2", "H9", "W17")]
    assert Image.open(io.BytesIO(animate(scenes, 2**20))).n_frames == 3


def test_a_replay_loops_and_lingers_on_its_last_scene():
    gif = Image.open(io.BytesIO(animate(replay(3), 2**20)))
    assert gif.info["loop"] == 0
    assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == [1100, 1100, 3500]


def test_a_replay_keeps_one_crop():
    gif = Image.open(io.BytesIO(animate([battle(token(at="B2")), battle(token(at="P12"))], 2**20)))
    ruler = gif.convert("RGB").crop((0, 0, 40, gif.height)).tobytes()
    gif.seek(1)
    assert gif.convert("RGB").crop((0, 0, 40, gif.height)).tobytes() == ruler


def test_a_replay_that_would_be_too_large_skips_scenes():
    most = len(animate(replay(8), 2**23)) * 3 // 4
    gif = animate(replay(8), most)
    assert len(gif) <= most
    assert 1 < Image.open(io.BytesIO(gif)).n_frames < 8
