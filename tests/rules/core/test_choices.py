"""Whatever a person must choose between can be told apart, and is read as they meant it."""

import pytest

from tests.support.openings import duel, set_up
from tests.support.refusals import refused
from voidpost_rules.core.basics.names import Choice, find, narrow, plain
from voidpost_rules.core.commands.staging import RemoveShip, SetMarker, SetSide, marker_choices
from voidpost_rules.swn.mechanics.crises import ImposeCrisis

EFFECTS = [Choice(key, key, name) for key, name in {"aim": "+2 attack", "blind": "Target -2 attack"}.items()]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("-2 attack", "blind"), ("−2 attack", "blind"), ("- 2 attack", "blind"), ("+2 attack", "aim")],
)
def test_a_sign_decides_between_choices(typed, meant):
    assert find(EFFECTS, typed, "answer").value == meant
    assert [choice.value for choice in narrow(EFFECTS, typed)] == [meant]


@pytest.mark.parametrize(("choices", "typed"), [(EFFECTS[:1], "-2 attack"), (EFFECTS[1:], "+2"), (plain("123"), "-1")])
def test_a_choice_with_the_other_sign_is_never_taken(choices, typed):
    with refused("There is no"):
        find(choices, typed, "answer")


def test_a_hyphen_in_a_name_is_no_sign():
    assert find(plain(["Viper 1", "Viper 2"]), "viper-2", "ship").value == "Viper 2"


def test_a_label_is_known_when_it_is_cut_short_or_its_odds_have_changed():
    ships = [Choice(1, "ACE", "Ace · of Spades", "ACE"), Choice(2, "ACE2", "Ace", "ACE2")]
    assert find(ships, "Ace · of Spades · ACE · 45%", "ship").value == 1
    assert find(ships, "Ace · of Sp…", "ship").value == 1
    assert find(ships, "Ace · ACE2 · 45%", "ship").value == 2


def test_a_crisis_in_the_gms_words_is_cut_between_words():
    table = duel(Ann="all")
    table.gm(ImposeCrisis("Kestrel", "The reactor's coolant is boiling away through a cracked manifold"))
    assert table["Kestrel"].crises[0].name == "The reactor's coolant is boiling away…"


def test_one_of_two_unnamed_markers_can_be_moved_or_taken_off():
    table = set_up("combined")
    for square in ("A1", "B5", "C7"):
        table.gm(SetMarker("", "asteroids", square))
    table.gm(SetMarker(marker_choices(table.battle)[1].label, remove=True))
    table.gm(SetMarker(marker_choices(table.battle)[0].label, "asteroids", "D2"))
    assert [(marker.name, str(marker.square)) for marker in table.battle.markers] == [
        ("Asteroids", "C7"),
        ("Asteroids", "D2"),
    ]


def test_taking_out_a_sides_only_ship_moves_no_side_and_breaks_no_alliance():
    table = set_up("combined")
    table.add("Shuttle", "Green", "Mule")
    table.add("Shuttle", "Blue", "Gig")
    table.gm(SetSide("Green", ally="Blue"))
    before = {name: table[name].pose for name in ("Gig", "Mule")}
    for name in ("Kestrel", "Gig", "Mule"):
        table.gm(RemoveShip(name))
    table.add("Shuttle", "Green", "Mule")
    table.add("Shuttle", "Blue", "Gig")
    assert {name: table[name].pose for name in before} == before
    assert table.battle.allied("Blue") == {"Blue", "Green"}


@pytest.mark.parametrize("detail", ["AP -5", "ammo -4", "range −3"])
def test_a_negative_figure_on_a_weapon_is_refused_and_not_made_positive(detail):
    with refused("must be a whole number"):
        set_up().edit("Kestrel", weapons=f"Needle Gun (2d6, {detail})")
