import pytest

from tests.support.openings import duel, set_up
from tests.support.refusals import refused
from voidpost_rules.core.commands.overrides import Place, SetEffect, SetHp, SetStatus
from voidpost_rules.core.state.events import Shot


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
