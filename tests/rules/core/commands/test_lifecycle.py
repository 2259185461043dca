import pytest

from tests.support.openings import duel, set_up
from tests.support.refusals import refused
from tests.support.table import GM, actor
from voidpost_rules.core.basics.refusals import Forbidden, Stale
from voidpost_rules.core.commands.base import CLOCK
from voidpost_rules.core.commands.lifecycle import AnswerCard, End, NameGm, Pause, Resume, Skip
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.commands.staging import SetSide
from voidpost_rules.core.commands.timers import Halt
from voidpost_rules.swn.mechanics.crises import ImposeCrisis


@pytest.mark.parametrize("command", [Pause(), Skip(), End(), SetHp("Warden", "0"), AnswerCard(1, "end")])
def test_only_a_gm_gives_the_gms_commands(command):
    with pytest.raises(Forbidden, match=f"Ask {GM}"):
        duel(Ann="all").do("Ann", command)


def test_a_battle_needs_two_hostile_sides():
    table = set_up()
    table.gm(SetSide("Red", ally="Blue"))
    with refused("two hostile sides"):
        table.start()


def test_no_order_is_taken_before_the_start():
    with refused("has not started"):
        set_up(Ann="all").passes("Ann")


def test_a_moderator_can_take_over_and_a_player_cannot():
    table = duel(Ann="all")
    with pytest.raises(Forbidden):
        table.do("Ann", NameGm(actor("Ann")))
    table.do(actor("Max", moderator=True), NameGm(actor("Max")))
    table.do("Max", NameGm(actor(GM), dismiss=True))
    assert [gm.name for gm in table.battle.gms] == ["Max"]


def test_the_last_gm_cannot_be_dismissed():
    with refused("needs a GM"):
        set_up().gm(NameGm(actor(GM), dismiss=True))


def test_a_skipped_player_is_not_taken_to_be_away():
    table = duel(Ann="all")
    table.skip()
    assert (table.turn, table.person("Ann").away) == ((1, "Red"), False)


def test_when_the_bot_cannot_reach_the_table_nobody_loses_a_turn():
    table = duel(Ann="all")
    table.do(CLOCK, Halt())
    table.wait(500)
    table.gm(Resume())
    assert (table.turn, table.owing, table.wait(1)) == ((1, "Blue"), ["Ann"], [])


def test_a_crisis_card_works_after_three_days_and_not_after_the_end():
    table = duel(settings={"deadline": "off"}, Ann="all")
    table.gm(ImposeCrisis("Kestrel", "Hull Breach"))
    card = table.card("crisis").id
    table.wait(72)
    table.gm(AnswerCard(card, "delay"))
    table.gm(End())
    with pytest.raises(Stale, match="out of date"):
        table.gm(AnswerCard(card, "resolve"))
