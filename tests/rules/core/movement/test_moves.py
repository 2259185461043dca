import pytest

from tests.support.openings import duel, set_up
from tests.support.refusals import refused
from tests.support.table import Table
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.commands.staging import EditShip
from voidpost_rules.core.state.events import Shot


@pytest.mark.parametrize("typed", ["h9", "H 9", "H9.", "F9 G9 H9", "f9,g9,h9", "F9 → G9 → H9", "H9 east"])
def test_a_square_or_a_path_is_read_as_typed_on_a_phone(typed):
    table = duel("combined", Ann="bridge")
    table.order("Ann", "move", to=typed)
    assert str(table["Kestrel"].square) == "H9"


def test_a_path_of_5000_steps_and_a_vast_board_are_refused_with_the_limit():
    with pytest.raises(Malformed, match="at most 7"):
        duel("combined", Ann="bridge").order("Ann", "move", to="F9 " * 5000)
    with pytest.raises(Malformed, match="52 × 52"):
        Table(size="9999 × 9999")


def test_passing_at_the_helm_flies_the_minimum_move():
    table = duel("combined", Ann="all")
    table.passes("Ann")
    assert (str(table["Kestrel"].pose), table["Kestrel"].crash_stopped) == ("G9 facing E", False)


def test_a_ship_that_loses_its_drive_in_its_own_turn_owes_no_move():
    table = duel("combined", Ann="bridge")
    table.order("Ann", "bridge evade")
    table.gm(EditShip("Kestrel", "speed", "none"))
    assert table.turn == (1, "Red")


@pytest.mark.parametrize("end_turn", [lambda table: table.passes("Bob"), lambda table: table.wait(36)])
def test_only_the_ship_that_crash_stops_has_the_penalty_and_until_its_next_turn_opens(end_turn):
    table = set_up("combined", Ann="all")
    table.add("Free Merchant", "Blue", "Heron")
    table.join("Bob", "Heron", "all")
    table.start("Blue")
    with refused("-4 defense"):
        table.order("Ann", "move", to="F9")
    table.order("Ann", "move", to="F9", stop=True)
    table.passes("Ann")
    end_turn(table)
    assert (table["Kestrel"].crash_stopped, table["Heron"].crash_stopped) == (True, False)
    table.skip()
    assert table.last(Shot).defense == table["Kestrel"].ac - 4
    assert not table["Kestrel"].crash_stopped


def test_a_path_begins_straight_ahead():
    with refused("straight ahead, and not F8"):
        duel("combined", Ann="bridge").order("Ann", "move", to="F8 G8")
