import pytest

from tests.support.openings import duel
from tests.support.refusals import refused
from tests.support.table import GM
from voidpost_rules.core.commands.conduct import AnswerCard, End, Pause, Resume
from voidpost_rules.core.commands.ordering import WithdrawOrders
from voidpost_rules.core.events import Checked, Narrated, Shot
from voidpost_rules.core.refusals import Stale
from voidpost_rules.swn.crises import ImposeCrisis


def dealing(**settings):
    table = duel(settings=settings, Ann="engineering", Bob="comms")
    table.gm(ImposeCrisis("Kestrel", "Armor Loss"))
    table.order("Ann", "crisis deal", how="I weld a plate over it")
    return table


def test_the_roll_follows_the_gms_press():
    table = dealing()
    assert "I weld a plate over it" in table.card("ruling").text
    assert not table.every(Checked)
    table.dice(6, 6).answer("ruling", "hard")
    assert (table.last(Checked).difficulty, table["Kestrel"].crises) == (12, [])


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


def test_the_autopilot_plays_an_action_that_the_gm_refuses():
    table = dealing()
    table.passes("Bob")
    table.answer("ruling", "no")
    assert "engineering" in table.orders_run
    assert table.turn == (1, "Red")


def test_withdrawing_an_order_closes_its_ruling_even_in_a_pause():
    table = dealing()
    table.gm(Pause())
    table.do("Ann", WithdrawOrders())
    assert not table.card("ruling")


def test_of_two_presses_on_one_card_only_the_first_counts():
    table = dealing()
    card = table.card("ruling").id
    table.gm(AnswerCard(card, "easy"))
    with pytest.raises(Stale):
        table.gm(AnswerCard(card, "hard"))


def test_a_crisis_card_works_after_three_days_and_not_after_the_end():
    table = duel(settings={"deadline": "off"}, Ann="all")
    table.gm(ImposeCrisis("Kestrel", "Hull Breach"))
    card = table.card("crisis").id
    table.wait(72)
    table.gm(AnswerCard(card, "delay"))
    table.gm(End())
    with pytest.raises(Stale, match="out of date"):
        table.gm(AnswerCard(card, "resolve"))


def test_the_guns_wait_for_a_stunts_effect():
    table = duel(Ann="comms", Bob="gunnery")
    table.order("Bob", "gunnery fire-all")
    table.order("Ann", "special", what="I blind them with the floodlights")
    table.answer("stunt", "works")
    assert not table.every(Shot)
    table.answer("stunt effect", "aim")
    assert ("Stunt", 2) in table.last(Shot).roll.modifiers


def test_the_gm_may_narrate_a_stunt():
    table = duel(Ann="comms")
    table.order("Ann", "special", what="I sing to them")
    table.answer("stunt", "works")
    table.answer("stunt effect", "narrate", "They weep. " * 60)
    assert table.last(Narrated).text.count("They weep.") == 60


def talking():
    table = duel(Ann="gunnery", Bob="comms")
    table.order("Ann", "gunnery fire-all")
    table.order("Bob", "hail", target="Warden", message="Stand down")
    return table


def test_hailing_is_free_and_holds_nothing_up():
    table = talking()
    assert table.owing == ["Bob"]
    table.passes("Bob")
    assert table.turn == (1, "Red")


def test_a_ship_cannot_hail_itself():
    with refused("your own ship"):
        talking().order("Bob", "hail", target="Kestrel")


def test_a_ceasefire_stops_the_clock_and_holds_kept_shots():
    table = talking()
    table.answer("hail", "ceasefire")
    assert table.passes("Bob") == table.wait(100) == []
    table.answer("hail", "fight")
    assert "gunnery Ann" in table.orders_run


def test_the_end_of_a_ceasefire_calls_those_who_owe():
    table = talking()
    table.answer("hail", "ceasefire")
    table.answer("hail", "fight")
    assert table.called == ["Bob"]


def test_resuming_ends_a_ceasefire():
    table = talking()
    table.answer("hail", "ceasefire")
    table.gm(Resume())
    assert not table.card("hail")


def test_the_autopilot_never_targets_a_ship_that_has_surrendered():
    table = duel(Ann="comms")
    table.add("Corvette", "Red", "Mastiff")
    table.order("Ann", "hail", target="Warden")
    table.answer("hail", "Warden surrenders")
    table.passes("Ann")
    assert {shot.other.name for shot in table.every(Shot)} == {"Mastiff"}


@pytest.mark.parametrize(("args", "title"), [({}, "Stunt (Fix)"), ({"target": "Warden"}, "Stunt (Fix) at Warden")])
def test_a_stunts_title_names_its_skill_and_its_target(args, title):
    table = duel(Ann="engineering")
    table.order("Ann", "special", what="I vent the coolant", skill="Fix", **args)
    assert table.card("stunt").title == f"Ruling: {title}"
