"""What meets and what fails each kind of objective."""

import pytest

from tests.rules.core.missions.staging import entry, objective, ship, started, states
from tests.support.refusals import refused
from voidpost_rules.core.commands.overrides import Place, SetSight, SetStatus
from voidpost_rules.core.commands.staging import RemoveShip
from voidpost_rules.core.state.missions import Change, GotThrough, ObjectiveChanged
from voidpost_rules.core.state.units import Sight, Status
from voidpost_rules.core.views import PUBLIC, visible_battle

GAMES = ("combined", "swn", "intrepid")
CONVOY = [ship("Barley", "Blue", "Free Merchant", count=3, at="C3"), ship("Rook", "Red", at="V15")]


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(
    ("kind", "whom", "status", "state"),
    [
        ("destroy", "Warden", "destroyed", "met"),
        ("destroy", "Warden", "surrendered", "met"),
        ("destroy", "Warden", "left", "failed"),
        ("disable", "Warden", "surrendered", "met"),
        ("disable", "Warden", "hulk", "failed"),
        ("board", "Warden", "surrendered", "open"),
        ("board", "Warden", "destroyed", "failed"),
        ("scan", "Warden", "destroyed", "failed"),
        ("protect", "Kestrel", "disabled", "failed"),
        ("protect", "Kestrel", "left", "met"),
        ("escort", "Kestrel", "left", "met"),
        ("escape", "Kestrel", "left", "met"),
        ("escape", "Kestrel", "destroyed", "failed"),
        ("survive", "Kestrel", "hulk", "failed"),
    ],
)
def test_a_ships_fate_settles_the_objective(rules, kind, whom, status, state):
    table = started(objective(kind, ships=whom), rules=rules)
    assert states(table) == ["open"]
    table.gm(SetStatus(whom, status))
    assert states(table) == [state]


def test_driving_a_side_off_destroys_it():
    table = started(objective("destroy", of="Red"))
    table.gm(SetStatus("Warden", "left"))
    assert states(table) == ["met"]


@pytest.mark.parametrize("rules", GAMES)
def test_a_ship_to_be_disabled_gives_up_at_a_quarter_of_its_hp(rules):
    table = started(objective("disable", ships="Warden"), rules=rules)
    quarter = table["Warden"].max_hp // 4
    assert states(table.set_hp("Warden", quarter + 1)) == ["open"]
    assert states(table.set_hp("Warden", quarter)) == ["met"]
    assert table["Warden"].status is Status.DISABLED


def test_an_escort_needs_only_its_count_and_each_ward_leaves_as_it_arrives():
    table = started(*CONVOY, objective("escort", ships="Barley", count=2, at="M3"))
    table.gm(SetStatus("Barley 1", "destroyed"))
    table.gm(Place("Barley 2", "M4"))
    note = table.last(ObjectiveChanged)
    assert (note.kind, note.done, note.needed, table["Barley 2"].status) == (Change.ADVANCED, 1, 2, Status.LEFT)
    table.gm(Place("Barley 3", "M3"))
    assert states(table) == ["met"]


def test_a_ward_that_gets_through_counts_once_for_each_objective_that_awaits_it_there():
    two = objective("escort", ships="Barley", count=2, at="M3")
    table = started(*CONVOY, two, objective("escort", name="All of them", ships="Barley", at="M3", optional=True))
    for name in ("Barley 1", "Barley 2", "Barley 3"):
        table.gm(Place(name, "M3"))
        assert [note.who.name for note in table.every(GotThrough)] == [name]
    assert states(table) == ["met", "met"]


def test_a_ward_that_leaves_by_another_way_is_not_delivered():
    table = started(*CONVOY, objective("escort", ships="Barley", at="M3"))
    table.gm(SetStatus("Barley 1", "left"))
    assert states(table) == ["failed"]


def test_a_ship_that_reaches_a_marker_stays_in_the_battle():
    table = started(entry("markers", name="The Buoy", at="M3", radius=2), objective("reach", at="buoy"))
    table.gm(Place("Kestrel", "M6"))
    assert states(table) == ["open"]
    table.gm(Place("Kestrel", "M5"))
    assert states(table) == ["met"] and table["Kestrel"].active


def test_a_place_is_held_in_each_round_that_ends_with_its_holders_not_outnumbered():
    table = started(ship("Rook", "Red", at="V15", facing="W"), objective("hold", at="E9", radius=8, rounds=2))
    table.next_turn(2)
    assert table.last(ObjectiveChanged).done == 1
    table.gm(Place("Warden", "J9"))
    table.gm(Place("Rook", "J11"))
    assert states(table.next_turn(2)) == ["open"]
    table.gm(Place("Rook", "V15"))
    assert states(table.next_turn(2)) == ["met"]


@pytest.mark.parametrize(("kind", "state"), [("destroy", "failed"), ("survive", "met")])
def test_the_last_round_is_played_to_its_end(kind, state):
    table = started(objective(kind, last_round=2))
    assert states(table.next_turn(3)) == ["open"]
    assert states(table.next_turn()) == [state]


def test_running_away_is_not_lasting_out():
    table = started(objective("survive", last_round=5))
    table.gm(SetStatus("Kestrel", "left"))
    assert states(table) == ["failed"]


def test_the_way_out_does_not_take_players_who_have_work_left():
    table = started(objective("scan", ships="Warden"), objective("escape", at="F3"))
    table.join("Ann", "Kestrel", "all")
    table.gm(Place("Kestrel", "F3"))
    assert table["Kestrel"].active


@pytest.mark.parametrize("rules", ["combined", "intrepid"])
def test_a_scan_takes_an_action_and_needs_range(rules):
    table = started(objective("scan", ships="Warden", rounds=2), rules=rules)
    table.join("Ann", "Kestrel", "all")
    with refused("Fly closer first"):
        table.order("Ann", "scan")
    table.gm(Place("Warden", "E11", "S"))
    table.order("Ann", "scan", now=True)
    assert "needs 1 more scan" in table.notes
    table.next_turn(2)
    table.gm(Place("Warden", "G10"))
    table.order("Ann", "scan", now=True)
    assert states(table) == ["met"]


def test_a_scan_waits_for_the_move_that_brings_it_in_range():
    table = started(objective("scan", at="H9", radius=0))
    table.join("Ann", "Kestrel", "comms")
    table.order("Ann", "scan")
    assert states(table) == ["met"]


def test_there_is_nothing_to_scan_without_an_objective():
    table = started(objective("scan", ships="Warden", hidden=True))
    table.join("Ann", "Kestrel", "all")
    with refused("nothing to scan"):
        table.order("Ann", "scan")


def test_a_hidden_objective_is_found_by_coming_near():
    table = started(objective("reach", at="M3", hidden=True, optional=True))
    table.gm(Place("Kestrel", "H3"))
    assert table.battle.objectives[0].hidden
    table.gm(Place("Kestrel", "I3"))
    assert "New optional objective for Blue: Reach M3." in table.notes


def test_an_objective_that_names_a_hidden_ship_is_announced_with_the_ship():
    table = started(ship("Ghost", "Red", hidden=True, at="V2"), objective("destroy", ships="Ghost"))
    assert not table.every(ObjectiveChanged)
    table.gm(SetSight("Ghost", Sight.OPEN))
    assert "New objective for Blue: Destroy Ghost." in table.notes


def test_an_objective_goes_with_the_last_ship_that_it_names():
    table = started(*CONVOY, objective("destroy", ships="Warden, Rook"), objective("scan", ships="Rook"))
    table.gm(RemoveShip("Rook"))
    assert [goal.ships for goal in table.battle.objectives] == [[table["Warden"].id]]


def test_a_ward_that_got_away_and_was_removed_does_not_count_for_the_others():
    table = started(*CONVOY, objective("protect", ships="Barley 1, Barley 2"))
    table.gm(SetStatus("Barley 1", "left"))
    table.gm(RemoveShip("Barley 1"))
    assert states(table) == ["open"]


@pytest.mark.parametrize("among", [{"of": "Red"}, {"ships": "Viper"}])
def test_a_wreck_that_the_gm_clears_away_need_not_be_made_up_for(among):
    table = started(ship("Viper", "Red", count=4), objective("destroy", count=2, **among))
    table.gm(SetStatus("Viper 1", "destroyed"))
    table.gm(RemoveShip("Viper 1"))
    assert states(table) == ["open"]
    table.gm(SetStatus("Viper 2", "destroyed"))
    assert states(table) == ["met"]


def test_a_place_cannot_be_held_once_its_holders_are_lost():
    table = started(*CONVOY, objective("hold", ships="Barley", count=3, at="M3"))
    table.gm(SetStatus("Barley 1", "destroyed"))
    assert states(table) == ["failed"]


def test_a_move_that_finds_an_objective_cannot_be_taken_back():
    table = started(objective("reach", at="I9", radius=0, hidden=True))
    table.join("Ann", "Kestrel", "all")
    table.order("Ann", "move", to="F9")
    assert "New objective" in table.notes
    with refused("nothing to take back"):
        table.undo("Ann")


@pytest.mark.parametrize("kind", ["survive", "escape"])
def test_an_objective_that_failed_by_a_surrender_opens_again_if_the_ship_fights_on(kind):
    table = started(ship("Rook", "Red", at="V15"), objective(kind, side="Red", ships="Warden", optional=True))
    table.gm(SetStatus("Warden", "surrendered"))
    assert states(table) == ["failed"]
    table.gm(SetStatus("Warden", "active"))
    assert states(table) == ["open"]
    assert [event.kind for event in table.events if isinstance(event, ObjectiveChanged)] == [Change.REOPENED]


def test_a_hidden_ship_reaches_no_place_for_an_objective_that_the_table_knows():
    table = started(ship("Ghost", "Blue", hidden=True, at="M3"), objective("reach", at="M3", optional=True))
    assert table.battle.objectives[0].is_open and not table.battle.objectives[0].done


def test_a_view_does_not_count_a_hidden_ship_as_beaten():
    table = started(ship("Ghost", "Red", hidden=True, at="V2"), objective("destroy", of="Red"))
    table.gm(SetStatus("Ghost", "destroyed"))
    assert table.battle.objectives[0].done
    assert not visible_battle(table.game, table.battle, PUBLIC).objectives[0].done
