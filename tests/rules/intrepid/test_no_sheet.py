"""A player with no sheet is as good as the crew whose place they take."""

import pytest

from tests.rules.core.boarding.raid import leading
from tests.rules.intrepid.sortie import with_a_friend
from tests.support.table import Table, actor
from voidpost_rules.core.commands.seating import Assign


def figures(table, ship):
    return table.game.space.figures(table.battle, table[ship])


@pytest.mark.parametrize("edit", [{"masteries": "Piloting 3, Engineering 5"}, {"crew": "veteran"}, {"crew": "elite"}])
def test_a_ship_is_no_worse_for_a_player_with_no_sheet(edit):
    table = Table("intrepid")
    table.add("corvette", "Blue", "Kestrel", edit=edit)
    empty = figures(table, "Kestrel")
    table.gm(Assign("Kestrel", "pilot", actor("Ann")))
    assert figures(table, "Kestrel") == empty


def test_a_sheet_replaces_the_crews_masteries():
    table = Table("intrepid")
    table.add("fighter", "Blue", "Kestrel", edit={"masteries": "Piloting 4"})
    table.join("Ann", "Kestrel", combat=2)
    assert "attack +0" in figures(table, "Kestrel")[0]


def test_the_crews_masteries_come_along_to_a_new_ship():
    table = with_a_friend().edit("Kestrel", masteries="Piloting 4").go("Red")
    lost = figures(table, "Kestrel")
    table.set_hp("Kestrel", 0).next_turn().ann("rescue")
    assert figures(table, "Kestrel 2") == lost


def test_a_platoon_keeps_its_drill_under_a_leader_with_no_sheet():
    table = leading().edit("Kestrel platoon 1", drill=2)
    assert table["Kestrel platoon 1"].skill.amount == 2
