import pytest

from tests.support.refusals import refused
from tests.support.table import Table
from voidpost_rules.core.commands.overrides import SetSight
from voidpost_rules.core.state.units import Sight


def marks(units):
    return [(unit.name, unit.callsign, unit.pose) for unit in units]


def table_of(*wings):
    """A wing of three Vipers for each of `wings`, which says whether it is hidden."""
    table = Table("combined")
    table.add("Patrol Boat", "Blue", "Kestrel")
    table.add("Shuttle", "Red", "Mule")
    for hidden in wings:
        table.add("Strike Fighter", "Red", "Viper", count=3, hidden=hidden)
    return table


@pytest.mark.parametrize("wings", [(True, False), (False, True), (True, True, False), (True, False, True, False)])
def test_wings_of_one_name_share_no_name_or_square_and_those_in_sight_show_no_gap(wings):
    units = table_of(*wings).battle.units
    assert len({unit.name for unit in units}) == len({unit.square for unit in units}) == len(units)
    assert len({unit.callsign.removeprefix("?") for unit in units}) == len(units)
    without_hidden = table_of(*(hidden for hidden in wings if not hidden)).battle.units
    assert marks(unit for unit in units if not unit.hidden) == marks(without_hidden)


def test_the_gm_is_told_when_a_hidden_ship_gives_way():
    table = table_of(True, False)
    assert "Viper 4 is the new name of the hidden Viper 1" in table.notes


def test_a_hidden_ship_keeps_a_square_that_the_gm_chose():
    table = table_of()
    table.add("Shuttle", "Red", "Wraith", hidden=True, at="C3")
    table.add("Shuttle", "Red", "Decoy", at="C3")
    assert str(table["Wraith"].square) == "C3"


def test_a_ship_that_was_hidden_later_leaves_no_gap_in_the_callsigns():
    table = table_of()
    table.gm(SetSight("Mule", Sight.HIDDEN))
    table.add("Shuttle", "Red", "Mullet")
    assert (table["Mullet"].callsign, table["Mule"].callsign) == ("MUL", "?MUL")


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"count": 0}, "1 or more, not 0"), ({"count": -2}, "1 or more, not -2"), ({"arrives": -3}, "round -3")],
)
def test_a_number_that_makes_no_sense_is_refused_for_what_it_is(options, reason):
    with refused(reason):
        table_of().add("Shuttle", "Red", **options)
