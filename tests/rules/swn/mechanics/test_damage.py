"""What happens at 0 HP."""

import pytest

from tests.rules.swn.skirmish import skirmish
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.state.events import Checked
from voidpost_rules.core.state.units import Status
from voidpost_rules.swn.mechanics.ships import Condition


def test_a_fighter_class_hull_is_destroyed_with_no_roll():
    table = skirmish(theirs="Shuttle")
    table.gm(SetHp("Warden", "0"))
    assert (table["Warden"].status, table.every(Checked)) == (Status.DESTROYED, [])


def test_a_larger_ship_is_a_hulk_if_its_engineer_passes_fix_against_10():
    table = skirmish()
    table.dice(4, 4).gm(SetHp("Warden", "0"))
    hulk = table["Warden"]
    assert (hulk.status, hulk.weapons[0].condition, hulk.drive, hulk.dead) == (Status.HULK, Condition.DESTROYED, -1, 0)


@pytest.mark.parametrize(("fittings", "dead"), [("none", 15), ("Lifeboats", 0), ("Lifeboats (disabled)", 15)])
def test_otherwise_it_explodes_and_only_lifeboats_save_the_crew(fittings, dead):
    table = skirmish(foe={"fittings": fittings})
    table.dice(4, 3).gm(SetHp("Warden", "0"))
    assert (table["Warden"].status, table["Warden"].dead) == (Status.DESTROYED, dead)


def test_a_ship_that_the_gm_brings_back_has_the_crew_that_it_took_with_it():
    table = skirmish().set_hp("Warden", 0).set_hp("Warden", 5)
    assert (table["Warden"].aboard, table.game.space.losses(table["Warden"])) == (15, [])


def test_players_die_with_their_ship_only_if_the_gm_says_so_even_after_the_end():
    table = skirmish()
    table.gm(SetHp("Kestrel", "0"))
    table.answer("ending", "end")
    table.answer("death", "survive")
    assert "lives, the GM rules" in table.notes
