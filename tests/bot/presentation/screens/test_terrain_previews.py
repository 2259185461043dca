"""A pilot is told of mines and nebulae before the move is flown."""

from tests.bot.presentation.screens.test_prospects import duel, move, view_of
from tests.rules.core.test_terrain import mark
from voidpost.presentation.button_ids import Compose, MyTurn
from voidpost.presentation.screens.orders import drafted
from voidpost.presentation.screens.panel import turn_panel
from voidpost.presentation.screens.picker import move_picker
from voidpost.presentation.screens.prospects import Prospects


def picker_text(table, **args):
    act = move(table, **args)
    return repr(move_picker(view_of(table), act, drafted(Compose, act, False, args)).blocks)


def test_the_picker_and_the_pass_button_warn_of_mines():
    table = duel("P8")
    mark(table, "mines", "I8")
    assert "Through mines" in picker_text(table)
    assert "The course enters 1 mined square: an even chance of losing 5 HP." in picker_text(table, to="J8")
    assert "Pass (to J8, through 1 mined square)" in repr(turn_panel(view_of(table), [], MyTurn()).blocks)


def test_the_preview_tells_of_mines_ahead_and_of_a_nebulas_shelter():
    table = duel("P8")
    mark(table, "mines", "K8")
    mark(table, "nebula", "J8")
    text = picker_text(table, to="J8", facing="E")
    assert "It ends facing mines" in text and "It ends in a nebula: -4 to shots from outside" in text


def test_the_named_moves_lead_into_a_nebula_and_never_through_mines_that_can_be_avoided():
    table = duel("P8")
    mark(table, "mines", "J7", "J8", "K8")
    mark(table, "nebula", "I11")
    prospects = Prospects(move(table))
    moves = {each.name: prospects.ways[each.end] for each in prospects.manoeuvres()}
    assert "Into Nebula" in moves and not any(route.mines for route in moves.values())
