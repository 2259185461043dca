"""Shuttles that turn back."""

import pytest

from tests.rules.core.boarding.raid import Raid, seats_of_ann
from tests.support.refusals import refused
from voidpost_rules.core.commands.objectives import AddObjective, ObjectiveOrder
from voidpost_rules.core.commands.overrides import Place
from voidpost_rules.core.commands.suggestions import suggest


def launched(rules="intrepid", at="T5"):
    """Ann rides Kestrel's shuttle, and it is her turn."""
    table = Raid("corvette", "corvette", at=at, rules=rules).edit("Warden", weapons="none")
    seats = seats_of_ann(table)
    table.edit("Kestrel", weapons="none").go().ann("board launch", go=True)
    while "Ann" not in table.owing:
        table.skip()
    return table, seats


@pytest.mark.parametrize("rules", ["intrepid", "combined", "swn"])
def test_a_shuttle_takes_its_platoon_and_riders_home(rules):
    table, seats = launched(rules)
    table.ann("board return")
    assert "Kestrel shuttle" not in table.names
    assert (table["Kestrel"].troops, seats_of_ann(table)) == (1, seats)


def test_a_shuttle_far_from_home_flies_there_by_itself():
    table = Raid("corvette", at="T5").edit("Kestrel", move=0).go()
    table.ann("board launch")
    table.next_turn(2).gm(Place("Kestrel shuttle", "P5"))
    table.npc("board return", "Kestrel shuttle")
    assert (table["Kestrel"].troops, "turns back" in table.notes) == (0, True)
    while "Kestrel shuttle" in table.names:
        assert table.battle.round < 8
        table.passes("Ann", "Kestrel") if "Ann" in table.owing else table.skip()
    assert table["Kestrel"].troops == 1


def test_a_shuttle_needs_a_ship_with_room_to_return_to():
    table, _ = launched()
    with refused("can take Kestrel shuttle in"):
        table.edit("Kestrel", troops=4).ann("board return")


def test_the_autopilot_does_not_launch_again_what_a_player_has_turned_back():
    table, _ = launched(at="L5")
    table.edit("Warden", move=0).edit("Kestrel", move=0)
    table.gm(AddObjective(ObjectiveOrder("board", ships="Warden")))
    table.set_hp("Warden", table["Warden"].max_hp // 2).ann("board return")
    assert table["Kestrel"].troops == 1
    table.next_turn()
    steps = suggest(table.game, table.battle, table.person("Ann"), table["Kestrel"]).steps
    assert "board launch" in [step.order.action for step in steps], "It is hers to choose"
