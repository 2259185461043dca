from dataclasses import replace
from itertools import combinations, product

import pytest
from PIL import ImageChops

from tests.bot.presentation.map.scenes import BOARD, battle, overlap, picture, random_battle, token
from voidpost.presentation.map.board import LEFT_RULER, TOP_RULER
from voidpost.presentation.map.margins import heading
from voidpost.presentation.map.picture import lay_out
from voidpost.presentation.map.scene import Feature, Picker, Tracer
from voidpost.presentation.map.tactical import Display
from voidpost_rules.core.basics.grid import Facing, Size, Square, Terrain


def assert_nothing_is_covered(room):
    for a, b in (*combinations(room.labels, 2), *product(room.labels, room.ships)):
        assert not overlap(a.box, b.box), (a.about, b.about)
    for label in room.labels:
        left, top, right, bottom = label.box
        assert 0 <= left <= right - label.figure.width and right <= room.width, label.about
        assert 0 <= top <= bottom - label.figure.height and bottom <= room.height, label.about


@pytest.mark.parametrize("seed", range(30))
def test_on_the_grid_every_ship_in_view_has_one_label_that_covers_nothing(seed):
    scene = random_battle(seed)
    chart = lay_out(scene, scene.size)
    assert_nothing_is_covered(chart.room)
    named = [word for label in chart.room.labels if label.about.startswith("WAM") for word in label.about.split()]
    named += [unit.callsign for unit in chart.strays] + [wreck.about for wreck in chart.debris]
    in_view = [unit.callsign for unit in scene.tokens if chart.window.holds(unit.square)]
    assert sorted(named) == sorted(set(named) if chart.is_overview else in_view)


@pytest.mark.parametrize("seed", range(15))
def test_on_the_tactical_display_every_ship_has_a_label_that_covers_nothing(seed):
    scene = replace(random_battle(seed), size=None)
    room = Display(scene).room
    assert_nothing_is_covered(room)
    assert {label.about for label in room.labels} >= {unit.callsign for unit in scene.tokens}


@pytest.mark.parametrize("seed", range(30))
def test_each_unit_is_placed_in_its_square(seed):
    scene = replace(random_battle(seed), focus=None, picker=None)
    chart = lay_out(scene, scene.size)
    squares, (left, top, _, _, cell) = {unit.callsign: unit.square for unit in scene.tokens}, chart.window
    assert chart.hulls
    for callsign, hull in chart.hulls.items():
        x, y = hull.centre
        assert (left + x // cell, top + y // cell) == squares[callsign]


@pytest.mark.parametrize("at", ["A1", "X1", "H9", "A18", "X18"])
def test_turning_a_ship_changes_the_pixels_of_its_square(at):
    north, south = (battle(token(at=at, facing=facing), whole_board=True) for facing in (Facing.N, Facing.S))
    changed = ImageChops.difference(picture(north), picture(south))
    window = lay_out(north, BOARD).window
    x, y = window.centre(Square.parse(at))
    x, y = x + LEFT_RULER, y + TOP_RULER + heading(north, window).height
    assert changed.crop((x - 12, y - 12, x + 12, y + 12)).getbbox()


def test_four_ships_in_a_square_are_drawn_and_the_rest_are_listed_under_the_map():
    chart = lay_out(battle(*(token(f"VIP{number}") for number in range(5))), BOARD)
    assert sorted(label.about for label in chart.room.labels) == ["VIP0", "VIP1", "VIP2", "VIP3"]
    assert [unit.callsign for unit in chart.strays] == ["VIP4"]


def test_in_a_crowd_a_wing_in_one_square_is_one_piece_but_a_players_ship_stays_apart():
    wing = [token(f"VIP{number}", has_player=number == 0) for number in range(4)]
    crowd = [token(f"ASP{number}", f"K{number}") for number in range(3, 13)]
    labels = {label.about for label in lay_out(battle(*wing, *crowd), BOARD).room.labels}
    assert labels >= {"VIP0", "VIP1 VIP2 VIP3"}


def test_a_close_formation_keeps_each_label_in_its_own_square():
    block = [token(f"VIP{x}{y}", str(Square(x, y))) for x in range(3, 10) for y in range(3, 9)]
    chart = lay_out(battle(*block, focus="VIP66"), BOARD)
    boxes = {label.about: label.box for label in chart.room.labels}
    for unit in (unit for unit in block if unit.callsign != "VIP66"):
        square = chart.window.box(unit.square)
        assert square.nearest(boxes[unit.callsign].centre) == boxes[unit.callsign].centre


def test_the_map_is_cropped_to_the_action_unless_the_whole_board_is_asked_for():
    duel = battle(token("KES", "H9"), token("VIP", "K10"))
    assert lay_out(duel, BOARD).window.columns < 12
    assert lay_out(replace(duel, whole_board=True), BOARD).window[:4] == (0, 0, 24, 18)


def test_a_focused_map_centres_on_my_ship_and_points_to_those_outside():
    size = Size(52, 52)
    chart = lay_out(battle(token("KES", "U21"), token("VIP", "AZ21"), size=size, focus="KES"), size)
    assert chart.window[:4] == (15, 16, 11, 9)
    [pointer] = [label for label in chart.room.labels if label.about == "to VIP"]
    assert pointer.box.right > chart.room.width - 20


def test_the_picker_names_every_free_square_in_reach():
    reach = frozenset(Square(x, y) for x in range(8, 21) for y in range(4, 13))
    scene = battle(token(), focus="KES", picker=Picker(reach, frozenset(), frozenset(), frozenset()))
    assert {label.about for label in lay_out(scene, BOARD).room.labels} == {"KES", *map(str, reach)}


def test_a_fleeing_ship_draws_away_with_each_escape_point():
    chases = (battle(token(), token("VIP", side=1, escape=points), size=None) for points in range(4))
    gaps = [display.hulls["VIP"].left - display.hulls["KES"].right for display in map(Display, chases)]
    assert 0 < gaps[0] < gaps[1] < gaps[2] < gaps[3]


def test_the_map_takes_in_far_terrain_only_to_set_the_scene():
    rock = Feature(Terrain.ASTEROIDS, "Rock", Square.parse("T9"), 1, True)
    duel = battle(token("KES", "H9"), token("VIP", "K10"), features=(rock,))
    assert not lay_out(duel, BOARD).window.holds(rock.square)
    assert lay_out(replace(duel, sets_the_scene=True), BOARD).window.holds(rock.square)


@pytest.mark.parametrize("picking", [False, True])
def test_my_map_widens_to_take_in_an_enemy_that_would_be_just_outside(picking):
    reach = frozenset(map(Square.parse, ("I9", "J9", "K9")))
    picker = Picker(reach, reach, reach, reach) if picking else None
    scene = battle(token("KES", "H9"), token("VIP", "Q9" if picking else "O9", side=1), focus="KES", picker=picker)
    window = lay_out(scene, BOARD).window
    assert all(map(window.holds, [*reach, *(unit.square for unit in scene.tokens)]))


def test_damage_is_not_shown_on_a_ship_that_has_taken_the_targets_square():
    shot = Tracer("MAG", "KES", 1, Square.parse("K9"), Square.parse("H9"), True, 7)
    scene = battle(token(at="D5"), token("MAG", "H9", side=1), tracers=(shot,), whole_board=True)
    room = lay_out(scene, scene.size).room
    [x], hulls = [label.box.centre[0] for label in room.labels if label.about == "shots"], room.ships
    assert min(hulls, key=lambda hull: abs(hull.box.centre[0] - x)).about == "KES"


def melee(*others, **details):
    """Thirty ships in a block around a player's, at H9."""
    block = [token(f"VIP{x}{y}", str(Square(x, y)), side=1) for x in range(5, 11) for y in range(3, 8)]
    return battle(token(has_player=True), *block, *others, **details)


def test_a_straggler_does_not_shrink_the_squares_of_a_crowd():
    chart = lay_out(melee(token("ASP", "S5", side=1), token("BOA", "X18", side=1)), BOARD)
    assert chart.window.columns <= 11


def test_the_picker_does_not_widen_for_a_far_enemy_when_others_are_near():
    reach = frozenset(map(Square.parse, ("G9", "I9")))
    scene = melee(token("ASP", "R9", side=1), focus="KES", picker=Picker(reach, reach, reach, reach))
    assert lay_out(scene, BOARD).window.columns == 11


def test_the_public_map_lists_the_ships_that_it_neither_shows_nor_points_to():
    def with_stragglers(last):
        return melee(*(token(f"ASP{number}", "W17", side=1) for number in range(7)), token(last, "X18", side=1))

    chart = lay_out(with_stragglers("BOA"), BOARD)
    pointed = [label.about.removeprefix("to ") for label in chart.room.labels if label.about.startswith("to ")]
    assert sorted(pointed + [unit.callsign for unit in chart.unseen]) == [*(f"ASP{n}" for n in range(7)), "BOA"]
    assert picture(with_stragglers("BOA")) != picture(with_stragglers("COB"))


@pytest.mark.parametrize("burning", range(2))
def test_a_wing_wears_the_badges_of_all_its_ships(burning):
    def width(crises):
        wing = (token(f"ASP{number}", "M9", crises=crises * (number == burning)) for number in range(2))
        return next(label.figure.width for label in lay_out(melee(*wing), BOARD).room.labels if "ASP" in label.about)

    assert width(crises=1) > width(crises=0)
