"""The map of real autopilot battles. `make fuzz` goes through hundreds of scenes, and `make test` a few dozen."""

from collections import Counter
from itertools import combinations, product

import pytest

from benchmarks.map_scenes import own_ship, scenes, turns
from tests.bot.presentation.map.scenes import overlap
from tests.fuzz.fuzzing import seeds
from voidpost.presentation.map import describe, views
from voidpost.presentation.map.picture import lay_out
from voidpost.presentation.screens.pictures import scene
from voidpost.presentation.screens.prospects import Prospects


@pytest.fixture(scope="module", params=list(product((20, 40), seeds(2))), ids=str)
def charts(request):
    """For each turn: the public map, the pilot's panel and the move picker."""
    found = []
    for view in turns(*request.param):
        ship = own_ship(view)
        shown = [scene(view)]
        if ship.active:
            prospects = Prospects(view.draft("move", ship.callsign, ship.helm, {}, later=True))
            ghosts = tuple(move.ghost for move in prospects.manoeuvres())
            shown += [scene(view, ship, ghosts=ghosts), scene(view, ship, picker=prospects.picker([]))]
        found += [lay_out(each, each.size) for each in shown]
    assert found
    return found


def overlaps(chart):
    """A square in reach may hold its own name, and the label and badges of a ship that is in it."""
    labels, picker = chart.room.labels, chart.scene.picker
    pairs = [*combinations(labels, 2), *product(labels, chart.room.ships)]
    found = [(a.about, b.about) for a, b in pairs if overlap(a.box, b.box)]
    for square in picker.reachable if picker else ():
        own = {
            str(square),
            *(word for t in chart.scene.tokens if t.square == square for word in (t.callsign, "badges")),
        }
        box = chart.window.box(square)
        found += [(label.about, str(square)) for label in labels if label.about not in own and overlap(label.box, box)]
    return found


def test_no_label_covers_a_ship_another_label_or_a_square_that_can_be_chosen(charts):
    assert [pair for chart in charts for pair in overlaps(chart)] == []


def test_every_players_ship_is_labelled_on_the_public_map(charts):
    for chart in charts:
        if not chart.mine:
            players = {token.callsign for token in chart.scene.tokens if token.has_player and not token.wreck}
            assert players <= {label.about for label in chart.room.labels}


def test_most_ships_have_a_label_on_the_map_itself(charts):
    """A square has room to draw only four, so the rest of a deeper stack is always listed under the map."""
    unlabelled = 0
    for chart in charts:
        depths = Counter(token.square for token in chart.scene.tokens if not token.wreck)
        unlabelled += sum(depths[token.square] <= 4 for token in chart.strays)
    assert unlabelled <= 0.15 * sum(len(chart.hulls) for chart in charts)


def test_at_most_six_lines_of_fire_are_drawn_and_a_hit_on_my_ship_is_among_them(charts):
    for chart in charts:
        assert len(chart.story.tracers) <= 6
        if any(tracer.hit and tracer.target == chart.scene.focus for tracer in chart.scene.tracers):
            assert any(t.hit and chart.scene.focus in (t.shooter, t.target) for t in chart.story.tracers)


def test_the_panel_is_centred_on_my_ship_as_far_as_the_boards_edges_allow_and_shows_every_move(charts):
    for chart in charts:
        if chart.mine and not chart.scene.picker:
            left, top, columns, rows, _ = chart.window
            (x, y), (width, height) = chart.mine.square, chart.scene.size
            assert left in (0, width - columns, x - columns // 2, x - (columns - 1) // 2)
            assert top in (0, height - rows, y - rows // 2, y - (rows - 1) // 2)
            assert {f"move {ghost.letter}" for ghost in chart.scene.ghosts} <= {s.about for s in chart.room.ships}


def test_past_forty_ships_an_overview_frames_close_ups_that_begin_with_the_players():
    [battle] = scenes(60, 0, count=1)
    overview, *close_ups = views(battle)
    assert [each.area for each in close_ups] == list(overview.close_ups) != []
    assert "close-up 1" in {label.about for label in lay_out(overview, battle.size).room.labels}
    assert "Kestrel" in describe(close_ups[0]) or "KES" in describe(close_ups[0])
    assert not any(overlaps(lay_out(each, battle.size)) for each in (overview, *close_ups))


def test_forty_ships_make_one_picture():
    [battle] = scenes(40, 0, count=1)
    assert views(battle) == [battle]
