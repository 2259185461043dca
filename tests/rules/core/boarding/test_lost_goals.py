"""A shuttle whose target is out of the fight, and a prize that shuttles are on their way to."""

import pytest

from tests.rules.core.boarding.raid import Raid
from tests.support.refusals import refused
from voidpost_rules.core.commands.overrides import Place, SetHp, SetStatus
from voidpost_rules.core.commands.staging import RemoveShip
from voidpost_rules.core.commands.suggestions import suggest
from voidpost_rules.core.state.stances import Aim


def under_way(rules="intrepid", **launch):
    table = Raid("corvette", "corvette", at="T5", rules=rules).edit("Warden", weapons="none")
    table.add("corvette", "Red", "Picket", at="T16" * table.game.grid, edit={"weapons": "none", "max-hp": 999})
    table.go().ann("board launch", target="Warden", **launch)
    return table


@pytest.mark.parametrize("rules", ["intrepid", "combined", "swn"])
@pytest.mark.parametrize(
    "fate",
    [SetHp("Warden", "0"), SetStatus("Warden", "surrendered"), SetStatus("Warden", "gone"), RemoveShip("Warden")],
)
def test_a_shuttle_brings_its_troops_home_when_its_target_is_out_of_the_fight(rules, fate):
    table = under_way(rules)
    table.gm(fate)
    assert "turns back for Kestrel" in table.notes
    while "Kestrel shuttle" in table.names:
        assert table.battle.round < 6
        table.passes("Ann", "Kestrel") if "Ann" in table.owing else table.skip()
    assert table["Kestrel"].troops == 1


@pytest.mark.parametrize("rules", ["intrepid", "combined"])
def test_a_shuttle_that_is_still_alongside_its_ship_docks_at_once(rules):
    table = under_way(rules).set_hp("Warden", 0).next_turn(2)
    table.gm(Place("Kestrel shuttle", str(table["Kestrel"].square)))
    table.edit("Kestrel", **{"move": 0} if rules == "intrepid" else {"speed": "none"}).skip()
    assert table["Kestrel"].troops == 1


def test_a_shuttle_turns_back_when_others_capture_its_target():
    table = under_way()
    table.add("gunship", "Blue", "Crowbar", at="T5", edit={"troops": 1})
    table.set_hp("Warden", 4).next_turn(2).npc("board attempt", "Crowbar", target="Warden")
    table.answer("boarding", "play")
    table.answer("boarding", "capture")
    assert table["Kestrel shuttle"].stance.aim is Aim.ESCORT


def test_a_shuttle_whose_ship_is_lost_makes_for_another():
    table = under_way()
    table.add("corvette", "Blue", "Haven", at="B16")
    table.set_hp("Warden", 0).set_hp("Kestrel", 0)
    assert table["Kestrel shuttle"].stance.other == table["Haven"].id


def test_no_shuttle_is_launched_at_a_ship_that_has_surrendered():
    table = under_way().edit("Kestrel", troops=1)
    table.gm(SetStatus("Picket", "surrendered"))
    with refused("Dock with it"):
        table.ann("board launch", target="Picket")


def test_the_suggestion_spares_a_crippled_ship_that_shuttles_are_bound_for():
    def suggested():
        steps = suggest(table.game, table.battle, table.person("Ann"), table["Kestrel"]).steps
        return [step.order.action for step in steps]

    table = Raid("corvette", "corvette", at="H5").go()
    table.ann("board launch")
    assert "attack" in suggested()
    table.set_hp("Warden", 4)
    assert "attack" not in suggested()


@pytest.mark.parametrize("rules", ["intrepid", "combined", "swn"])
def test_a_rider_who_follows_the_suggestion_is_brought_home(rules):
    table = under_way(rules, go=True).next_turn(2)
    table.gm(SetStatus("Warden", "surrendered"))
    while "Kestrel shuttle" in table.names:
        assert table.step < 40
        table.follow("Ann", "Kestrel shuttle") if "Ann" in table.owing else table.skip()
    assert table["Kestrel"].players == [1]
