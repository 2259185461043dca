import pytest

from tests.support.table import GM, Table, actor
from voidpost_rules.core.state.units import Crew
from voidpost_rules.engine import apply
from voidpost_rules.registry import GAMES
from voidpost_rules.scenarios import shipped
from voidpost_rules.simulation.adjustments import adjustments
from voidpost_rules.snapshots import dump


def offered(table):
    return {change.label: change.command for change in adjustments(table.game, table.battle)}


def ambush():
    table = Table()
    table.add("Corvette", "Blue", "Kestrel", crew="players")
    table.add("Corvette", "Red", "Warden", crew="veteran")
    table.add("Patrol Boat", "Red", "Rook", crew="civilian", edit={"ac": 17}, vague=True)
    return table


def test_an_enemy_can_be_taken_away_but_never_the_last():
    table = ambush()
    table.gm(offered(table)["Remove Rook"])
    assert [unit.name for unit in table.battle.units] == ["Kestrel", "Warden"]
    assert not any(label.startswith("Remove") for label in offered(table))


def test_an_added_enemy_is_like_the_smallest_in_sight():
    table = ambush()
    table.add("Strike Fighter", "Red", "Ghost", hidden=True)
    table.gm(offered(table)["Add an enemy Patrol Boat"])
    added = table.battle.units[-1]
    assert (added.side, added.ac, added.crew, added.sight) == ("Red", 17, Crew.CIVILIAN, table["Rook"].sight)


def test_crews_and_hp_change_for_the_enemy_alone():
    table = ambush()
    table.gm(offered(table)["Better enemy crews"])
    table.gm(offered(table)["Enemy HP +25%"])
    figures = [(unit.crew, unit.hp, unit.max_hp) for unit in table.battle.units]
    assert figures == [(Crew.PLAYERS, 40, 40), (Crew.ELITE, 50, 50), (Crew.MILITARY, 31, 31)]


def test_a_grade_that_makes_no_difference_is_passed_over():
    table = Table("intrepid")
    table.add("corvette", "Blue", "Kestrel", crew="players")
    table.add("corvette", "Red", "Warden", crew="military")
    assert "Worse enemy crews" not in offered(table)
    table.gm(offered(table.edit("Warden", crew="civilian"))["Better enemy crews"])
    assert table["Warden"].crew is Crew.VETERAN


def test_nothing_is_offered_after_the_start():
    table = ambush()
    table.start()
    assert not offered(table)


@pytest.mark.parametrize("scenario", shipped(), ids=lambda choice: choice.key)
def test_every_change_to_a_shipped_scenario_works_and_keeps_its_mission(scenario):
    battle = scenario.value.stage(actor(GM), "secret")
    changes = adjustments(GAMES[battle.game], battle)
    assert {change.harder for change in changes} == {False, True}
    for change in changes:
        after = apply(dump(battle), change.command, actor(GM), 0).battle
        assert after.units != battle.units
        assert (after.objectives, after.triggers) == (battle.objectives, battle.triggers)
