"""Where a generated mission's ships stand."""

from voidpost_rules.core.basics.grid import Square, Terrain
from voidpost_rules.generator.board import Board
from voidpost_rules.scenarios.entries import ShipEntry


def test_a_ship_that_would_start_in_rocks_or_on_another_takes_the_nearest_free_square():
    board = Board(has_grid=True, flips_x=False, flips_y=False, is_upright=False)
    board.mark("Rocks", Terrain.ASTEROIDS, Square.parse("L13"), 1)
    ships = board.cleared([ShipEntry("fighter", "Red", at=at) for at in ("L13", "C3", "C3")])
    first, second, third = (Square.parse(ship.at) for ship in ships)
    assert (first.distance(Square.parse("L13")), str(second), third.distance(second)) == (2, "C3", 1)
