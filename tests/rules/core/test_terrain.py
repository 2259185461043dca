"""A nebula slows and shelters, and mines hurt what flies through them."""

import pytest

from tests.support.table import GM, Table
from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.overrides import SetSight
from voidpost_rules.core.commands.staging import SetMarker, SetStance
from voidpost_rules.core.routing.routes import Handling, routes, spelled_route
from voidpost_rules.core.state.events import Checked
from voidpost_rules.core.state.notes import MineStruck
from voidpost_rules.core.state.units import Sight
from voidpost_rules.core.views import PUBLIC, visible_events
from voidpost_rules.swn.mechanics.crises import ImposeCrisis

HULLS = {"combined": "Free Merchant", "intrepid": "corvette"}


def mark(table, terrain, *squares, radius=0):
    for square in squares:
        table.gm(SetMarker("", terrain, square, radius))


def approach(rules="combined", enemy_at="P5", first="Blue", hull=""):
    """Ann's Kestrel is at C5, heading east."""
    table = Table(rules, "20x12")
    table.add(hull or HULLS[rules], "Blue", "Kestrel", at="C5", facing="E")
    table.add(hull or HULLS[rules], "Red", "Warden", at=enemy_at, facing="W")
    table.join("Ann", "Kestrel", "all")
    table.start(first)
    return table


def mine_rolls(events):
    return [event for event in events if isinstance(event, Checked) and event.label.startswith("Mines")]


def test_each_nebula_square_takes_one_more_of_a_move():
    table = approach()
    mark(table, "nebula", "D5")
    with pytest.raises(Refusal, match="less 1 for each nebula square"):
        table.order("Ann", "move", to="G5")
    with pytest.raises(Refusal, match="fails at G5"):
        table.order("Ann", "move", to="D5 E5 F5 G5")
    table.order("Ann", "move", to="D5")
    assert not table["Kestrel"].crash_stopped


def test_the_slowest_ship_can_still_fly_through_a_nebula():
    table = approach()
    mark(table, "nebula", "C5", radius=2)
    ways = routes(table.battle, table["Kestrel"].pose, Handling(1, 1, 1))
    assert {str(end.square) for end, way in ways.items() if not way.short} == {"D5"}


def test_a_spelled_path_costs_what_the_router_says():
    table = approach()
    mark(table, "nebula", "E4", "E6")
    mark(table, "mines", "F5", "D3")
    start, handling = table["Kestrel"].pose, Handling(2, 5, 2)
    for end, way in routes(table.battle, start, handling).items():
        squares = [pose.square for pose in way.path(start.square)]
        assert spelled_route(table.battle, start, handling, squares, end.facing) == way


@pytest.mark.parametrize("rules", HULLS)
@pytest.mark.parametrize(("clouds", "change"), [(["G5"], -4), (["E5"], -2), (["E5", "G5"], 0)])
def test_a_nebula_spoils_shots_across_its_edge(rules, clouds, change):
    def bonus(*squares):
        table = approach(rules, enemy_at="G5")
        mark(table, "nebula", *squares)
        table.order("Ann", "move", to="E5", facing="E")
        table.order("Ann", "attack" if rules == "intrepid" else "gunnery fire-all", target="Warden", now=True)
        return table.shot.roll.total

    assert bonus(*clouds) - bonus() == change


def test_each_mined_square_is_rolled_for_and_a_hit_takes_a_fifth_of_full_hp():
    table = approach()
    mark(table, "mines", "D5", "E5")
    table.dice(3, 4).order("Ann", "move", to="D5 E5")
    assert [(roll.label, roll.success) for roll in mine_rolls(table.events)] == [
        ("Mines at D5", False),
        ("Mines at E5", True),
    ]
    assert table["Kestrel"].hp == 16


def test_mines_never_take_the_last_hp():
    table = approach().set_hp("Kestrel", 3)
    mark(table, "mines", "D5", "E5")
    table.order("Ann", "move", to="D5 E5")
    assert table["Kestrel"].hp == 1 and table["Kestrel"].active


def test_a_move_that_rolled_for_mines_cannot_be_undone():
    table = approach()
    mark(table, "mines", "D5")
    table.order("Ann", "move", to="E5")
    with pytest.raises(Refusal, match="nothing to take back"):
        table.undo("Ann")


def test_the_router_and_a_pass_go_round_mines():
    table = approach()
    mark(table, "mines", "E5")
    before = table.step
    table.order("Ann", "move", to="F5")
    assert table["Kestrel"].square == Square.parse("F5") and not mine_rolls(table.events)
    table.rewind(before)
    table.passes("Ann")
    assert table["Kestrel"].square != Square.parse("C5") and not mine_rolls(table.events)


def test_a_locked_helm_flies_into_the_mines():
    table = approach()
    mark(table, "mines", "E5")
    table.gm(ImposeCrisis("Kestrel", "Engine Lock"))
    table.skip()
    assert table["Kestrel"].square == Square.parse("E5") and table["Kestrel"].hp == 16


@pytest.mark.parametrize("knew", [True, False])
def test_a_kept_move_crosses_only_mines_that_its_pilot_knew_of(knew):
    table = approach(first="Red")
    mark(table, "mines", *(["E5"] if knew else []))
    table.order("Ann", "move", to="D5 E5")
    assert table["Kestrel"].kept[0].title.endswith("through 1 mined square") == knew
    mark(table, "mines", *([] if knew else ["E5"]))
    table.skip()
    assert str(table["Kestrel"].square) == ("E5" if knew else "C5")
    assert knew or "enters 1 mined square" in table.notes


def test_an_attack_run_keeps_out_of_mines():
    table = approach("intrepid", enemy_at="H5", hull="fighter")
    mark(table, "mines", "E5", "F5")
    table.order("Ann", "attack", target="Warden")
    assert table.shot and not mine_rolls(table.events)


@pytest.mark.parametrize("sight", ["hidden", "vague"])
def test_a_mine_gives_away_nothing_of_a_veiled_ship(sight):
    table = approach()
    table.add("Patrol Boat", "Red", "Escort", at="S10", facing="W")
    table.gm(SetSight("Warden", Sight(sight)))
    mark(table, "mines", "O5")
    table.passes("Ann")
    table.order(GM, "move", ship="Warden", to="N5")
    assert table.last(MineStruck).lost == 4
    seen = [event.lost for event in visible_events(table.events, PUBLIC) if isinstance(event, MineStruck)]
    assert seen == ([] if sight == "hidden" else [0])


def rounds_to_a_shot(table):
    for _ in range(14):
        table.skip()
        if table["Warden"].shots_fired:
            return table.battle.round
        table.order("Ann", "hail", target="Warden")
    raise AssertionError("Warden never fired.")


@pytest.mark.parametrize("rules", HULLS)
@pytest.mark.parametrize("has_gap", [True, False])
def test_the_autopilot_goes_round_a_minefield_and_crosses_one_that_has_no_way_round(rules, has_gap):
    table = approach(rules)
    table.gm(SetStance("hold", ship="Kestrel"))
    mark(table, "mines", *(f"L{row}" for row in range(1, 9 if has_gap else 13)))
    rounds_to_a_shot(table)
    assert len(mine_rolls(table.log)) == (0 if has_gap else 1)


def test_the_autopilot_fires_from_a_nebula_when_it_can():
    def end(*clouds):
        table = approach(enemy_at="I5", first="Red")
        mark(table, "nebula", *clouds)
        table.skip()
        return str(table["Warden"].square), table["Warden"].shots_fired > 0

    assert end()[0] != "E4"
    assert end("E4") == ("E4", True)
