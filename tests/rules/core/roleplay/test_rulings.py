import pytest

from tests.support.openings import duel
from tests.support.table import GM
from voidpost_rules.core.basics.refusals import Stale
from voidpost_rules.core.commands.lifecycle import AnswerCard, Pause
from voidpost_rules.core.commands.ordering import WithdrawOrder
from voidpost_rules.core.state.events import Checked
from voidpost_rules.swn.mechanics.crises import ImposeCrisis


def dealing(**settings):
    table = duel(settings=settings, Ann="engineering", Bob="comms")
    table.gm(ImposeCrisis("Kestrel", "Armor Loss"))
    table.order("Ann", "crisis deal", how="I weld a plate over it")
    return table


def test_others_carry_on_during_a_ruling_and_the_turn_ends_when_it_is_settled():
    table = dealing()
    table.order("Bob", "comms sensor-ghost")
    assert (table.orders_run, table.turn, table.owing) == (["comms Bob"], (1, "Blue"), [])
    table.answer("ruling", "works")
    assert table.turn == (1, "Red")


def test_an_unanswered_ruling_gets_one_reminder_and_then_its_default():
    table = dealing()
    table.passes("Bob")
    table.wait(24)
    assert table.called == [GM]
    table.wait(12)
    assert table.every(Checked)[0].difficulty == 10


def test_standard_rulings_take_the_default_at_once():
    assert dealing(rulings="standard").last(Checked).difficulty == 10


def test_a_player_whose_attempt_is_not_possible_is_called_to_choose_again():
    table = dealing()
    table.passes("Bob")
    table.answer("ruling", "no")
    assert (table.turn, table.owing, table.called) == ((1, "Blue"), ["Ann"], ["Ann"])


def test_withdrawing_an_order_closes_its_ruling_even_in_a_pause():
    table = dealing()
    table.gm(Pause())
    table.do("Ann", WithdrawOrder())
    assert not table.card("ruling")


def test_of_two_presses_on_one_card_only_the_first_counts():
    table = dealing()
    card = table.card("ruling").id
    table.gm(AnswerCard(card, "easy"))
    with pytest.raises(Stale):
        table.gm(AnswerCard(card, "hard"))
