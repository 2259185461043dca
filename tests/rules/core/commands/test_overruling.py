import pytest

from tests.support.openings import duel, set_up
from tests.support.refusals import refused
from voidpost_rules.core.commands.overruling import Place, SetEffect, SetHp, SetStatus
from voidpost_rules.core.commands.staging import EditShip, RemoveShip, SetMarker, SetSide, SetStance
from voidpost_rules.core.events import Ordered, Shot
from voidpost_rules.core.views import PUBLIC, view_events


@pytest.mark.parametrize(("value", "hp"), [("7", 7), ("-5", 20), ("+5", 25), ("−99", 0)])
def test_hp_is_set_by_a_figure_or_a_change(value, hp):
    table = duel(Ann="all")
    table.gm(SetHp("Warden", value))
    assert (table["Warden"].hp, table["Warden"].active) == (hp, hp > 0)


@pytest.mark.parametrize("command", [SetHp("Warden", "1"), SetStatus("Warden", "active")])
def test_a_wreck_can_be_brought_back(command):
    table = duel(Ann="all")
    table.gm(SetStatus("Warden", "destroyed"))
    table.gm(command)
    assert (table["Warden"].active, table["Warden"].hp, table.card("ending")) == (True, 1, None)


def test_an_effect_lasts_for_its_turns_or_until_it_is_ended():
    table = duel(Ann="all")
    table.gm(SetEffect("Kestrel", "Glare", "attack", -2, turns=1))
    table.gm(SetEffect("Kestrel", "Marked"))
    table.order("Ann", "gunnery fire-all", now=True)
    assert ("Glare", -2) in table.last(Shot).roll.modifiers
    table.passes("Ann")
    assert [effect.name for effect in table["Kestrel"].effects] == ["Marked"]
    table.gm(SetEffect("Kestrel", "marked", end=True))
    assert table["Kestrel"].effects == []


def test_a_ship_is_placed_only_on_the_board():
    table = set_up("combined")
    table.gm(Place("Warden", "b 2", "south-west"))
    assert str(table["Warden"].pose) == "B2 facing SW"
    with refused("A1 to X18"):
        table.gm(Place("Warden", "Z30"))


def test_a_marker_blocks_the_way_until_it_is_removed():
    table = duel("combined", Ann="bridge")
    table.gm(SetMarker("Rocks", "asteroids", "G9"))
    with refused("G9 cannot be entered"):
        table.order("Ann", "move", to="F9 G9")
    table.gm(SetMarker("rocks", remove=True))
    table.order("Ann", "move", to="F9 G9")


def test_a_stance_is_followed_and_is_told_only_to_the_gm():
    table = duel(first="Red", Ann="all")
    table.gm(SetStance("flee", side="Red"))
    assert view_events(table.events, PUBLIC) == []
    table.skip()
    assert "Escape Combat" in [event.title for event in table.every(Ordered)]


def test_a_ship_that_changes_side_changes_its_enemies():
    table = set_up(Ann="all")
    table.add("Patrol Boat", "Red", "Turncoat")
    table.start("Red")
    table.gm(EditShip("Turncoat", "side", "blue"))
    table.skip()
    table.passes("Ann")
    assert (table.last(Shot).who.name, table.last(Shot).other.name) == ("Turncoat", "Warden")


def test_no_ship_is_renamed_to_anothers_name():
    with refused("already a ship called kestrel"):
        set_up().gm(EditShip("Warden", "name", "kestrel"))


def test_a_side_that_was_removed_comes_back_without_its_alliance():
    table = set_up()
    table.gm(SetSide("Blue", ally="Red"))
    table.gm(RemoveShip("Warden"))
    table.add("Shuttle", "Red")
    assert table.battle.hostile("Blue") == {"Red"}


def test_a_battle_holds_150_units():
    table = set_up()
    with refused("at most 150"):
        table.add("Shuttle", "Red", count=149)
    table.add("Shuttle", "Red", count=148)
    assert len({unit.callsign for unit in table.battle.units}) == 150


def test_no_ship_is_left_inside_a_marker_that_blocks():
    table = set_up("combined")
    with refused("would trap Kestrel"):
        table.gm(SetMarker("Rocks", "asteroids", "E8", 1))
    table.gm(SetMarker("Rocks", "asteroids", "B2"))
    with refused("blocked"):
        table.gm(Place("Kestrel", "B2"))
