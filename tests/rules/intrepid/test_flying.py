"""Movement, and what masteries add to a ship."""

import pytest

from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from tests.support.table import Table, actor
from voidpost_rules.core.autopilot.planner import options
from voidpost_rules.core.commands.seating import SetSheet
from voidpost_rules.core.events import Shot
from voidpost_rules.core.movement.grid import Square
from voidpost_rules.core.movement.routes import routes
from voidpost_rules.core.units import Status
from voidpost_rules.games import GAMES
from voidpost_rules.intrepid.gunnery import dc_of

COMPASS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def figures(table):
    """Kestrel's most move, its bonus to attack, and the DC to hit it."""
    most, dc = table.go().handling().most, dc_of(table.battle, table["Kestrel"])
    table.ann("attack", target="Warden")
    return most, table.shot.roll.total - 1, dc


def test_r08_diagonals_count_one_and_a_half_rounded_down():
    assert [Square(0, 0).distance(Square(n, n)) for n in (1, 2, 3, 4)] == [1, 3, 4, 6]
    table = Sortie().go()
    with refused("fails at I8"):
        table.ann("move", to="F5 G6 H7 I8")
    table.ann("move", to="F5 G6 H7")


def test_r09_moving_less_than_the_minimum_costs_4_defense():
    table = Sortie(theirs="corvette").go()
    table.ann("move", to="F5", stop=True)
    table.next_turn().dice(4, 3).npc("attack", target="Kestrel")
    assert [(shot.defense, shot.hit) for shot in table.every(Shot)] == [(4, True), (4, False)]


def test_r10_the_penalty_ends_when_the_ships_next_turn_opens():
    table = Sortie().go()
    table.ann("move", to="F5", stop=True)
    assert dc_of(table.next_turn().battle, table["Kestrel"]) == 4
    assert dc_of(table.next_turn().battle, table["Kestrel"]) == 8


@pytest.mark.parametrize(("rank", "bonus"), [(0, 0), (1, 1), (2, 1), (3, 2), (4, 2)])
def test_r25_piloting_adds_half_ranks_to_move_attack_and_defense(rank, bonus):
    assert figures(Sortie(piloting=rank)) == (4 + bonus, bonus, 8 + bonus)


def test_r26_the_move_bonus_stops_at_2_and_piloting_works_on_any_ship():
    assert figures(Sortie(piloting=5)) == (6, 3, 11)
    assert figures(Sortie("heavy cruiser", piloting=5)) == (4, 3, 11)
    assert Sortie(piloting=5).edit("Kestrel", move="2-6").handling().most == 7


def test_r27_piloting_lets_a_subcapital_turn_about_once_a_turn():
    with refused("fails at G5"):
        Sortie().go().ann("move", to="F5 G5 F5")
    table = Sortie(piloting=1).go()
    with refused("fails at F5"):
        table.ann("move", to="F5 G5 F5 G5")
    table.ann("move", to="F5 G5 F5")
    assert str(table["Kestrel"].pose) == "F5 facing W"


def test_r28_leadership_stands_in_for_piloting_on_capital_ships_only():
    assert figures(Sortie("corvette", leadership=5)) == (5, 3, 11)
    assert figures(Sortie(leadership=5)) == (4, 0, 8)


def test_r29_leadership_gives_a_corvette_one_right_angle_and_never_a_flip():
    with refused("fails at F5"):
        Sortie("corvette").edit("Kestrel", turn=45).go().ann("move", to="F5 F6")
    table = Sortie("corvette", leadership=1, piloting=1).edit("Kestrel", turn=45).go()
    for path in ("F5 F6 E6", "F5 E5"):
        with refused("fails at"):
            table.ann("move", to=path)
    table.ann("move", to="F5 F6")


def test_r30_engineering_adds_half_ranks_to_defense_from_the_pilot_or_the_engineer():
    assert figures(Sortie(engineering=3)) == (4, 0, 10)
    table = Sortie("corvette")
    table.join("Bob", "Kestrel", "passenger", engineering=5)
    assert dc_of(table.battle, table["Kestrel"]) == 8
    table.join("Cy", "Kestrel", "engineer", engineering=3)
    assert dc_of(table.battle, table["Kestrel"]) == 10


def test_r31_masteries_never_add_together():
    assert figures(Sortie("corvette", piloting=2, leadership=3, engineering=4)) == (5, 2, 10)


def test_the_worked_example_of_a_fighter_with_piloting_2_and_engineering_4():
    table = Sortie(theirs="corvette", piloting=2, engineering=4).go()
    assert table.handling()[:2] == (2, 5)
    table.dice(7).ann("attack", target="Warden", to="H5")
    assert (table.shot.hit, table.shot.roll.total) == (True, 8)
    table.dice(9, 10).npc("attack", target="Kestrel")
    assert [shot.hit for shot in table.every(Shot)] == [False, True]


@pytest.mark.parametrize(("crew", "dc"), [("civilian", 8), ("military", 8), ("veteran", 9), ("elite", 10)])
def test_an_npc_crews_piloting_follows_its_grade(crew, dc):
    table = Sortie().edit("Warden", crew=crew)
    assert dc_of(table.battle, table["Warden"]) == dc


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [({"piloting": 5, "devices": 5}, "Only one"), (dict.fromkeys(["piloting", "devices", "combat"], 4), "at most 17")],
)
def test_a_sheet_has_one_rank_5_and_17_ranks_at_most(sheet, reason):
    table, ann = Sortie(), actor("Ann").user
    table.do("Ann", SetSheet(ann, {"piloting": 5, "devices": 4, "combat": 4, "vacuum": 4}))
    with refused(reason):
        table.do("Ann", SetSheet(ann, sheet | {"vacuum": 4, "jetpack": 2}))


def test_an_interdictor_stops_withdrawal_until_it_is_below_half_hp():
    table = Sortie(theirs="interdictor", at="T15", piloting=3).set_hp("Warden", 13).go()
    with refused("interdictor"):
        table.ann("withdraw", confirm=True)
    table.set_hp("Warden", 12).ann("withdraw", confirm=True)
    assert table["Kestrel"].status is Status.LEFT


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
