import pytest

from tests.support.openings import duel, set_up
from tests.support.refusals import refused
from tests.support.table import Table
from voidpost_rules.core.commands.overrides import Place
from voidpost_rules.core.commands.staging import EditShip, RemoveShip, SetMarker, SetSide, SetStance
from voidpost_rules.core.state.commanders import Commander, Occasion
from voidpost_rules.core.state.events import Ordered, Shot
from voidpost_rules.core.views import PUBLIC, visible_battle, visible_events
from voidpost_rules.snapshots import dump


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
    assert visible_events(table.events, PUBLIC) == []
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


def test_a_side_keeps_its_alliance_while_it_has_no_ship():
    table = set_up()
    table.gm(SetSide("Blue", ally="Red"))
    table.gm(RemoveShip("Warden"))
    table.add("Shuttle", "Red")
    assert table.battle.allied("Blue") == {"Blue", "Red"}


def test_no_ship_is_left_inside_a_marker_that_blocks():
    table = set_up("combined")
    with refused("would trap Kestrel"):
        table.gm(SetMarker("Rocks", "asteroids", "E8", 1))
    table.gm(SetMarker("Rocks", "asteroids", "B2"))
    with refused("blocked"):
        table.gm(Place("Kestrel", "B2"))


def test_commanders_speak_of_a_ship_by_the_name_that_it_was_given_in_the_set_up():
    table = Table("swn")
    for name in ("Crow", "Crow 2", "Warden"):
        table.add("Patrol Boat", "Red", name)
    table["Warden"].commander = Commander("Voss", lines={Occasion.ARRIVING: ["Crow, cover Crow 2."]})
    table.snapshot = dump(table.battle)
    table.gm(EditShip("Crow", "name", "Raven"))
    assert table["Warden"].commander.lines[Occasion.ARRIVING] == ["Raven, cover Crow 2."]


def test_no_ship_goes_over_to_its_own_side():
    with refused("Kestrel is on that side already"):
        duel(Ann="all").gm(EditShip("Kestrel", "side", "blue"))


def test_a_crew_whose_ship_goes_over_to_the_enemy_stays_on_that_side():
    table = set_up(Ann="all")
    table.add("Patrol Boat", "Blue", "Haven", crew="players")
    table.add("Patrol Boat", "Red", "Raven", crew="players")
    table.start("Blue")
    table.gm(EditShip("Kestrel", "side", "Red"))
    table.gm(RemoveShip("Kestrel"))
    with refused("You have flown for Red"):
        table.join("Ann", "Haven")


@pytest.mark.parametrize("change", [RemoveShip("Decoy"), EditShip("Decoy", "side", "Red")])
def test_a_side_that_is_left_with_only_hidden_ships_in_the_set_up_is_a_secret(change):
    table = set_up()
    table.add("Patrol Boat", "Grey", "Ghost", hidden=True)
    table.add("Patrol Boat", "Grey", "Decoy")
    table.gm(change)
    assert [side.name for side in visible_battle(table.game, table.battle, PUBLIC).sides] == ["Blue", "Red"]
