import re

import pytest

from tests.bot.presentation.map.scenes import battle, random_battle, token
from voidpost.presentation.map import describe
from voidpost.presentation.map.scene import Area, Tracer
from voidpost_rules.core.basics.grid import Square


def test_alt_text_gives_each_ship_and_shot():
    shot = Tracer("KES", "VIP", 0, Square(7, 8), Square(9, 8), True, 6)
    words = describe(battle(token(crises=2), token("VIP", "J9", name="Viper", side=1, hp=14), tracers=(shot,)))
    assert "Traders: Kestrel (KES), corvette at H9 facing N, 20/20 HP, 2 crises." in words
    assert "Raiders: Viper (VIP), corvette at J9 facing N, 14/20 HP." in words
    assert words.endswith("KES hit VIP for 6.")


@pytest.mark.parametrize("seed", range(30))
def test_alt_text_fits_and_counts_the_ships_that_it_leaves_out(seed):
    scene = random_battle(seed)
    words = describe(scene)
    assert len(words) <= 1024
    assert words.endswith(".")
    left_out = re.search(r"And (\d+) more", words)
    told = re.findall(r"WAM\d+(?:\), \w+)? at [A-Z]+\d+(?: facing \w+)?, \w", words)
    assert len(told) + (int(left_out[1]) if left_out else 0) == len(scene.tokens)


def test_my_ship_is_never_left_out():
    assert "centred on VIP149" in describe(battle(*(token(f"VIP{number}") for number in range(150)), focus="VIP149"))


def test_alt_text_gives_no_figures_for_a_vague_ship():
    words = describe(battle(token(hp=7, temporary_hp=3, vague=True), size=None, caption=""))
    assert "badly damaged" in words
    assert not re.search(r"\d", words)


@pytest.mark.parametrize(("hp", "words"), [(20, "unharmed"), (15, "damaged"), (5, "close to ruin")])
def test_alt_text_has_the_words_of_the_status_for_a_vague_ships_condition(hp, words):
    assert f", {words}" in describe(battle(token(hp=hp, vague=True)))


def test_alt_text_of_the_tactical_display_names_no_squares():
    assert "H9" not in describe(battle(token(), size=None))


def test_a_close_up_tells_only_of_the_shots_that_it_shows():
    near, far = (
        Tracer(name, "KES" if name == "VIP" else "BOA", 1, Square(0, 0), Square(1, 1), True, 6)
        for name in ("VIP", "ASP")
    )
    ships = token(), token("VIP", "J9"), token("ASP", "W2"), token("BOA", "X2")
    words = describe(battle(*ships, tracers=(far, near), area=Area(4, 4, 11, 9)))
    assert "VIP hit KES" in words
    assert "ASP" not in words
