import pytest

from tests.support.openings import duel
from tests.support.refusals import refused
from voidpost_rules.core.basics.dice import seal
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.commands.staging import SetSide
from voidpost_rules.core.state.events import Ended, Sealed
from voidpost_rules.core.wording import headline


def won():
    table = duel(Ann="all")
    table.gm(SetHp("Warden", "0"))
    return table


def test_when_no_hostile_side_is_left_the_gm_may_end_with_an_epilogue():
    table = won()
    assert table.owing == []
    table.answer("ending", "epilogue", "They fly home.")
    ended = table.last(Ended)
    assert (headline(ended.conclusion), ended.epilogue) == ("Victory for Blue.", "They fly home.")
    assert seal(ended.secret) == table.last(Sealed).seal


def test_an_unanswered_ending_ends_the_battle_at_the_deadline():
    table = won()
    table.wait(36)
    with refused("is over"):
        table.passes("Ann")


def test_keep_going_calls_the_players_and_asks_again_after_the_next_round():
    table = won()
    table.answer("ending", "continue")
    assert table.called == ["Ann"]
    table.passes("Ann")
    assert table.turn == (2, "Blue")
    table.passes("Ann")
    assert table.card("ending")


def test_a_new_enemy_takes_the_question_away():
    table = won()
    table.add("Shuttle", "Red")
    assert (table.card("ending"), table.called) == (None, ["Ann"])


def test_the_round_limit_asks_the_gm_and_a_victory_just_after_it_asks_again():
    table = duel(settings={"round_limit": 1}, Ann="all")
    table.passes("Ann")
    table.skip()
    assert "Round 1 was the last" in table.card("ending").text
    table.answer("ending", "continue")
    assert table.turn == (2, "Blue")
    table.gm(SetHp("Warden", "0"))
    assert "Victory for Blue" in table.card("ending").text


@pytest.mark.parametrize(
    ("standing", "outcome"), [({"neutral": True}, "Victory for Blue."), ({"ally": "Blue"}, "for Blue and Green.")]
)
def test_neutrals_and_allies_do_not_keep_a_battle_going(standing, outcome):
    table = duel(Ann="all")
    table.add("Shuttle", "Green")
    table.gm(SetSide("Green", **standing))
    table.gm(SetHp("Warden", "0"))
    assert table.card("ending").text.endswith(outcome)


def test_reinforcements_to_come_keep_a_side_in():
    table = duel(Ann="all")
    table.add("Shuttle", "Red", "Mule", arrives=3)
    table.gm(SetHp("Warden", "0"))
    assert (table.card("ending"), table["Mule"].hidden) == (None, True)


def test_a_hidden_unit_that_alone_keeps_the_battle_going_is_revealed():
    table = duel(Ann="all")
    table.add("Shuttle", "Red", "Mule", hidden=True)
    table.gm(SetHp("Warden", "0"))
    assert (table.card("ending"), table["Mule"].hidden) == (None, False)
