"""Where a unit can fly, checked against every path that it could take."""

import pytest

from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from tests.support.table import Table
from voidpost_rules.core.autopilot.planner import options
from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.routing.routes import routes
from voidpost_rules.registry import GAMES

COMPASS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def test_r08_diagonals_count_one_and_a_half_rounded_down():
    assert [Square(0, 0).distance(Square(n, n)) for n in (1, 2, 3, 4)] == [1, 3, 4, 6]
    table = Sortie().go()
    with refused("fails at I8"):
        table.ann("move", to="F5 G6 H7 I8")
    table.ann("move", to="F5 G6 H7")


def every_end(x, y, facing, handling, size, cost=0.0, flipped=False):
    """Each pose that some path ends in, and whether that path is a crash stop."""
    x, y, cost = x + COMPASS[facing][0], y + COMPASS[facing][1], cost + (1.5 if facing % 2 else 1)
    if int(cost) > handling.most or not (0 <= x < size.width and 0 <= y < size.height):
        return
    for way in range(8):
        turn = min((way - facing) % 8, (facing - way) % 8)
        if turn <= handling.turn or (turn <= handling.sharp_turn and not flipped):
            could_go_on = int(cost + (1.5 if way % 2 else 1)) <= handling.most
            yield (x, y, way), int(cost) < handling.least and could_go_on
            yield from every_end(x, y, way, handling, size, cost, flipped or turn > handling.turn)


def test_a_fighter_is_offered_an_attack_on_exactly_the_squares_that_some_path_lines_up():
    table = Sortie().go()
    battle, kestrel = table.battle, table["Kestrel"]
    poses = {(4, 4, 2), *(end for end, _ in every_end(4, 4, 2, table.handling(), battle.size))}
    in_line = {(x + n * COMPASS[way][0], y + n * COMPASS[way][1]) for x, y, way in poses for n in range(1, 3 - way % 2)}
    for square in (Square(x, y) for x in range(13) for y in range(4, 12)):
        table["Warden"].pose = kestrel.pose._replace(square=square)
        offered = [option.act.action.id for option in options(table.game, battle, kestrel, kestrel.pilot, True)]
        assert ("attack" in offered) == (square in in_line), square


@pytest.mark.parametrize(
    ("rules", "hull"), [(rules, hull) for rules in ("intrepid", "combined") for hull in GAMES[rules].space.hulls]
)
def test_the_reachable_poses_of_every_stock_unit_match_a_brute_force_enumeration(rules, hull):
    table = Table(rules, "14x14")
    table.add(hull, "Blue", "Open", at="G7", facing="E")
    table.add(hull, "Blue", "Edge", at="B3", facing="NW", crew="veteran")
    for unit in table.battle.units:
        handling, ((x, y), facing) = table.game.space.handling(table.battle, unit), unit.pose
        ends = [((x, y, facing), handling.least > 0), *every_end(x, y, facing, handling, table.battle.size)]
        found = {(*end.square, end.facing): way.short for end, way in routes(table.battle, unit.pose, handling).items()}
        assert set(found) == {end for end, _ in ends}
        assert {end for end in found if not found[end]} == {end for end, short in ends if not short}
