"""The one-tap moves, and the picker behind them."""

import pytest

from benchmarks.map_scenes import own_ship, turns
from tests.support.table import Table, actor
from voidpost.delivery.layout import Layout
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Compose
from voidpost.presentation.screens.orders import drafted
from voidpost.presentation.screens.parts import Menu
from voidpost.presentation.screens.picker import move_picker, one_tap_moves
from voidpost.presentation.screens.prospects import Prospects
from voidpost.storage.steps import Step
from voidpost_rules.core.basics.grid import Facing, Square
from voidpost_rules.core.commands.staging import SetMarker


def duel(at="K8", facing="E", hull="Patrol Boat", **magpie):
    table = Table()
    table.add(hull, "Blue", "Kestrel", at="H8", facing="E")
    table.add("Free Merchant", "Red", "Magpie", at=at, facing=facing, **magpie)
    table.add("Shuttle", "Red", "Decoy", at="X18")
    table.join("Ann", "Kestrel", "all")
    table.start(first="Blue")
    return table


def view_of(table):
    return BattleView.at(Step.of(0, 1, table.battle, []), actor("Ann").user)


def move(table, **args):
    return view_of(table).draft("move", "KES", table["Kestrel"].helm, args)


def offered(table):
    return {each.name: each.end for each in Prospects(move(table)).manoeuvres()}


def test_get_behind_ends_astern_of_the_enemy_with_a_shot_and_no_reply():
    table = duel(edit={"weapons": "Multifocal Laser"})
    end = offered(table)["Behind MAG"]
    assert abs(end.square.y - 7) < 10 - end.square.x
    moves = one_tap_moves(move(table), later=False)
    [button] = [button for button in moves.buttons if button.label.endswith("Behind MAG")]
    assert button.note == f"{end} · 🎯 a shot"


def test_break_away_opens_the_range():
    table = duel("I10", "N")
    magpie = table["Magpie"].square
    assert offered(table)["Break away"].square.distance(magpie) > table["Kestrel"].square.distance(magpie)


def test_with_no_shot_in_reach_the_first_move_closes():
    assert next(iter(offered(duel("W8")))) == "Close on MAG"


def test_a_zone_in_reach_is_offered_by_name():
    table = duel("W8")
    table.gm(SetMarker("the jump point", "zone", "I6", 0))
    assert offered(table)["Into the jump point"].square == Square.parse("I6")


def test_a_hidden_ship_changes_none_of_the_moves():
    near, far = (one_tap_moves(move(duel(at, hidden=True)), later=False) for at in ("K8", "B17"))
    assert near == far


@pytest.mark.parametrize("seed", range(2))
def test_in_a_real_battle_the_moves_are_several_different_and_no_crash_stop(seed):
    for view in turns(20, seed, count=3):
        ship = own_ship(view)
        prospects = Prospects(view.draft("move", ship.callsign, ship.helm, {}, later=True))
        moves = prospects.manoeuvres()
        assert 3 <= len(moves) == len({each.end.square for each in moves}) <= 5
        assert not any(prospects.ways[each.end].short for each in moves)


async def test_the_fastest_ships_picker_has_every_square_one_pick_away_within_discords_limit():
    table = duel(hull="Strike Fighter").edit("Kestrel", speed=9)
    act = move(table, to="K9", facing=Facing.E.name)
    screen = move_picker(view_of(table), act, drafted(Compose, act, False, {}))
    items = {item.label for block in screen.blocks if isinstance(block, Menu) for item in block.items}
    assert items >= {str(end.square) for end in Prospects(act).ways}
    assert len(items) > 75
    assert Layout(screen, 1).total_children_count <= 40
