"""How the autopilot flies, and follows its stance."""

import pytest

from tests.rules.core.autopilot.watch import SLOW, STURDY, UNARMED, Watch, every_game, on_the_grid
from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.commands.staging import SetMarker, SetStance
from voidpost_rules.core.state.events import Moved
from voidpost_rules.core.state.units import Status


@on_the_grid
@pytest.mark.parametrize("size", ["7x7", "12x8"])
def test_a_slow_hull_keeps_moving_and_never_flies_into_a_corner(rules, size):
    table = Watch(rules, size)
    table.ship("Red", "Hound", "B2", "E", SLOW[rules], edit=STURDY | {"weapons": "none"})
    table.ship("Blue", "Hare", "F6", "W", SLOW[rules], edit=STURDY | {"weapons": "none"})
    table.gm(SetStance("escort", side="Red", target="Hare"))
    table.gm(SetStance("hold", side="Blue"))
    table.rounds(20)
    moves = table.by("Hound", Moved) + table.by("Hare", Moved)
    assert len(moves) == 40 and not any(move.crash_stop for move in moves)


@on_the_grid
def test_a_slow_hull_comes_about_and_keeps_its_guns_on_the_enemy(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "P9", "E", SLOW[rules])
    table.ship("Blue", "Hare", "F9", "W", SLOW[rules])
    table.rounds(6)
    for _ in range(6):
        table.log.clear()
        table.rounds(1)
        assert table.targets("Hound")


@on_the_grid
@pytest.mark.parametrize("slow", [False, True])
def test_it_flies_round_a_wall_of_asteroids_to_a_far_enemy(rules, slow):
    table = Watch(rules, "30x20")
    for square in ("J3", "J7", "J11", "G13"):
        table.gm(SetMarker(square, "asteroids", square, 2))
    table.ship("Red", "Hound", "C7", "E", SLOW[rules] if slow else "")
    table.ship("Blue", "Hare", "Y6", "N")
    table.gm(SetStance("hold", "Hare"))
    table.rounds(22)
    assert table.targets("Hound") and not any(move.crash_stop for move in table.by("Hound", Moved))


@on_the_grid
def test_a_shuttle_passes_other_ships_to_board_the_one_that_it_was_sent_against(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "B9", "E", UNARMED[rules], edit=STURDY | {"troops": 1})
    table.ship("Blue", "Near", "H9", "N")
    table.ship("Blue", "Prize", "T9", "N")
    table.gm(SetStance("hold", side="Blue"))
    table.gm(SetStance("attack", "Hound", target="Prize"))
    table.rounds(10)
    assert "Board Prize" in table.titles("Hound") and "Board Near" not in table.titles("Hound")


@every_game
def test_the_last_unarmed_ship_leaves_and_does_not_drag_the_battle_out(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "C9", "E", SLOW.get(rules, "Battleship"))
    table.ship("Blue", "Hare", "P9", "W", UNARMED[rules])
    table.rounds(15)
    assert table["Hare"].status is Status.LEFT


@every_game
def test_an_unarmed_ship_does_not_give_a_hidden_friend_away_by_staying(rules):
    def course(has_friend):
        table = Watch(rules)
        table.ship("Red", "Hound", "C9", "E", SLOW.get(rules, "Battleship"))
        table.ship("Blue", "Hare", "P9", "W", UNARMED[rules])
        if has_friend:
            table.ship("Blue", "Lurker", "V1", "N", hidden=True)
        table.rounds(2)
        return table.titles("Hare"), table["Hare"].pose

    assert course(has_friend=True) == course(has_friend=False)


@on_the_grid
@pytest.mark.parametrize("whom", [{"ship": "Hound"}, {"side": "Red"}])
def test_told_to_hold_it_circles_its_post_and_fires_at_what_comes(rules, whom):
    table = Watch(rules)
    table.ship("Red", "Hound", "F9", "E")
    table.ship("Blue", "Hare", "W9", "W")
    table.gm(SetStance("hold", **whom))
    table.rounds(10)
    assert max(move.to.square.distance(Square.parse("F9")) for move in table.by("Hound", Moved)) <= 4
    assert table.targets("Hound")


@on_the_grid
@pytest.mark.parametrize("first_side", ["Red", "Green"])
def test_a_ship_that_joins_a_side_on_hold_holds_too(rules, first_side):
    table = Watch(rules)
    table.ship("Red", "Picket", "B2", "E")
    table.ship("Blue", "Hare", "W9", "W")
    table.gm(SetStance("hold", side="Red"))
    table.gm(SetStance("hold", side="Blue"))
    table.ship(first_side, "Hound", "F9", "E")
    if first_side != "Red":
        table.edit("Hound", side="Red")
    table.rounds(6)
    assert max(move.to.square.distance(Square.parse("F9")) for move in table.by("Hound", Moved)) <= 4


@on_the_grid
def test_a_ship_whose_own_stance_is_lifted_holds_with_its_side(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "F9", "E")
    table.ship("Blue", "Hare", "W9", "W")
    table.gm(SetStance("hold", side="Red"))
    table.gm(SetStance("hold", side="Blue"))
    table.gm(SetStance("attack", ship="Hound"))
    table.gm(SetStance("auto", ship="Hound"))
    table.rounds(6)
    assert max(move.to.square.distance(Square.parse("F9")) for move in table.by("Hound", Moved)) <= 4


@pytest.mark.parametrize(("stance", "pursues"), [("attack", True), ("hold", False)])
def test_with_no_grid_holding_lets_an_enemy_go(stance, pursues):
    table = Watch("swn")
    table.ship("Red", "Hound", hull="Patrol Boat")
    table.ship("Blue", "Hare", hull="Patrol Boat", edit=STURDY | {"weapons": "none"})
    table.gm(SetStance("flee", "Hare"))
    table.gm(SetStance(stance, "Hound"))
    table.rounds(8)
    assert ("Pursue" in table.titles("Hound")) == pursues


@on_the_grid
@pytest.mark.parametrize("whom", [{"ship": "Hound"}, {"side": "Red"}])
def test_an_escort_stays_with_its_ward(rules, whom):
    table = Watch(rules, "40x20")
    table.ship("Red", "Hound", "T9", "E")
    table.ship("Red", "Ward", "Q9", "W", "Bulk Freighter" if rules == "combined" else "freighter")
    table.ship("Blue", "Hare", "AK9", "W")
    table.gm(SetStance("hold", "Hare"))
    table.gm(SetStance("escort", target="Ward", **whom))
    table.gm(SetStance("flee", "Ward"))
    table.rounds(1)
    for _ in range(3):
        table.rounds(1)
        assert table["Hound"].square.distance(table["Ward"].square) <= 5


@every_game
@pytest.mark.parametrize("whom", [{"ship": "Hare"}, {"side": "Blue"}])
def test_told_to_flee_it_leaves_the_battle(rules, whom):
    table = Watch(rules)
    table.ship("Red", "Hound", hull=SLOW.get(rules, "Battleship"))
    table.ship("Blue", "Hare", hull="fighter" if rules == "intrepid" else "Patrol Boat")
    table.gm(SetStance("flee", **whom))
    table.rounds(12)
    assert table["Hare"].status is Status.LEFT
