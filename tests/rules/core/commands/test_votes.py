"""Pausing, ending and freeing seats by agreement, at a table with no GM."""

import pytest

from tests.support.quick_table import QuickTable, crew, duel
from tests.support.table import Table, actor
from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.base import CLOCK
from voidpost_rules.core.commands.quick_play import (
    CallVote,
    EndAsModerator,
    JoinTable,
    ResumeTogether,
)
from voidpost_rules.core.commands.seating import Away, Leave
from voidpost_rules.core.commands.timers import Halt, Recover
from voidpost_rules.core.flow.duties import DutyKind, duties
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.conclusion import Conclusion, Finish
from voidpost_rules.core.state.quick_play import Motion

MODERATOR = actor("Mo", moderator=True)
PAUSE, END, SURRENDER = CallVote(Motion.PAUSE), CallVote(Motion.END), CallVote(Motion.SURRENDER)


def free(table, who):
    return CallVote(Motion.FREE_SEATS, table.person(who).id)


def test_a_missed_deadline_gives_a_duellist_no_way_out_of_a_loss():
    table = duel("Ann", "Bob")
    table.passes("Ann")
    table.wait(37)
    table.do("Ann", END)
    table.do("Ann", free(table, "Bob"))
    table.passes("Ann")
    table.wait(37)
    assert not (table.card("vote") or table.seats("Bob"))
    table.do("Ann", END)
    assert table.battle.phase is Phase.RUNNING
    table.vote("Bob", True)
    assert table.battle.conclusion == Conclusion(Finish.UNDECIDED)


def test_a_duellist_whose_opponent_has_walked_out_ends_it_at_once():
    table = duel("Ann", "Bob")
    table.do("Bob", Leave())
    table.do("Ann", END)
    assert table.battle.phase is Phase.ENDED


def test_a_battle_with_a_gm_takes_no_votes():
    with pytest.raises(Refusal, match="has a GM"):
        Table().do(MODERATOR, EndAsModerator())


def test_a_lone_player_pauses_and_ends_at_once():
    table = crew("Ann")
    table.do("Ann", PAUSE)
    assert table.battle.phase is Phase.PAUSED
    table.do("Ann", END)
    assert table.battle.conclusion == Conclusion(Finish.UNDECIDED)


def test_a_pause_takes_everyone_and_any_player_ends_it():
    table = crew("Ann", "Bob", "Cy")
    table.do("Ann", PAUSE)
    table.do("Ann", PAUSE)
    table.vote("Bob", True)
    owed = [duty.person.name for duty in duties(table.game, table.battle) if duty.kind is DutyKind.CARD]
    assert (table.battle.phase, owed) == (Phase.RUNNING, ["Cy"])
    table.do("Cy", PAUSE)
    assert table.battle.phase is Phase.PAUSED
    with pytest.raises(Forbidden):
        table.do("Di", ResumeTogether())
    table.do("Bob", ResumeTogether())
    assert table.battle.phase is Phase.RUNNING


def test_one_no_loses_a_vote_which_cannot_be_called_again_that_round():
    table = crew("Ann", "Bob")
    table.do("Ann", END)
    with pytest.raises(Forbidden):
        table.vote("Stranger", True)
    table.vote("Bob", False)
    with pytest.raises(Refusal, match="said no"):
        table.do("Ann", END)
    table.passes("Ann")
    table.passes("Bob")
    table.do("Ann", END)
    assert table.card("vote")


def test_silence_until_the_deadline_is_consent_even_across_a_restore():
    table = crew("Ann", "Bob")
    table.do("Ann", PAUSE)
    table.do(CLOCK, Recover("new"))
    table.wait(30)
    assert (table.battle.phase, table.called) == (Phase.RUNNING, ["Ann", "Bob"])
    table.wait(7)
    assert (table.battle.phase, table.turn) == (Phase.PAUSED, (1, "Blue"))


def test_someone_who_missed_a_deadline_is_not_asked():
    table = crew("Ann", "Bob")
    table.passes("Ann")
    table.wait(37)
    table.do("Ann", END)
    assert table.battle.phase is Phase.ENDED


@pytest.mark.parametrize("motion", [Motion.END, Motion.SURRENDER, Motion.FREE_SEATS])
def test_a_latecomer_waits_a_deadline_for_the_answer_of_someone_who_missed_one(motion):
    table = crew("Ann")
    table.wait(37)
    table.do("Bob", JoinTable())
    table.do("Bob", CallVote(motion, table.person("Ann").id))
    assert table.battle.phase is Phase.RUNNING and table.seats("Ann")
    table.wait(37)
    assert table.battle.phase is Phase.ENDED or not table.seats("Ann")


def test_someone_who_gave_notice_is_asked_about_the_end_but_not_about_a_pause():
    table = crew("Ann", "Bob")
    table.do("Bob", Away())
    table.do("Ann", PAUSE)
    table.do("Ann", END)
    assert table.battle.phase is Phase.PAUSED and table.card("vote")


def test_a_vote_is_counted_again_when_a_voter_leaves_and_lapses_when_its_caller_does():
    table = crew("Ann", "Bob", "Cy")
    table.do("Cy", END)
    table.do("Cy", Leave())
    assert not table.card("vote")
    table.do("Ann", PAUSE)
    table.do("Bob", Leave())
    assert table.battle.phase is Phase.PAUSED


def test_only_an_absent_players_seats_can_be_freed_and_they_can_come_back():
    table = duel("Ann", "Bob")
    with pytest.raises(Refusal, match="only once their player is away"):
        table.do("Ann", free(table, "Bob"))
    table.passes("Ann")
    table.wait(37)
    table.do("Ann", free(table, "Bob"))
    table.passes("Ann")
    assert table.seats("Bob") and table.card("vote")
    table.wait(37)
    assert (table.seats("Bob"), table.turn) == ([], (3, "Blue"))
    table.do("Bob", JoinTable())
    assert len(table.seats("Bob")) == 5


def test_coming_back_ends_the_vote_on_ones_seats():
    table = crew("Ann", "Bob")
    table.do("Bob", Away())
    table.do("Ann", free(table, "Bob"))
    assert table.card("vote")
    table.do("Bob", Away(back=True))
    assert table.seats("Bob") and not table.card("vote")


def test_a_surrender_is_for_its_own_side_to_decide():
    table = duel("Ann", "Bob", "Cy")
    table.do("Ann", SURRENDER)
    with pytest.raises(Forbidden, match="other side"):
        table.vote("Bob", True)
    table.vote("Cy", True)
    assert table.battle.conclusion == Conclusion(Finish.VICTORY, ["Red"])


def test_a_moderator_can_always_end_it():
    table = crew("Ann", "Bob")
    with pytest.raises(Forbidden):
        table.do("Ann", EndAsModerator())
    table.do(MODERATOR, EndAsModerator())
    assert (table.battle.conclusion, table.battle.person(MODERATOR.user)) == (Conclusion(Finish.UNDECIDED), None)


def test_a_battle_that_everyone_has_left_ends():
    table = crew("Ann")
    table.do("Ann", PAUSE)
    table.do("Ann", Leave())
    assert table.battle.conclusion == Conclusion(Finish.UNDECIDED)


def test_the_players_are_told_when_the_bot_pauses_their_battle():
    table = crew("Ann", "Bob")
    table.wait(37)
    table.wait(37)
    assert (table.battle.phase, table.called) == (Phase.PAUSED, ["Ann", "Bob"])
    table.do("Bob", ResumeTogether())
    table.do(CLOCK, Halt())
    assert table.called == ["Ann", "Bob"]


def test_a_deputy_who_was_named_before_the_launch_can_surrender():
    table = QuickTable("swn", "Ann")
    table.do("Ann", Away(actor("Cy")))
    table.launch().do("Cy", SURRENDER)
    assert table.battle.conclusion.winners == ["Red"]


def test_the_deputy_of_a_player_with_no_ship_can_call_for_a_surrender():
    table = crew("Ann", "Bob")
    table.do("Bob", Leave())
    table.arrange(lambda battle: setattr(battle.people[1], "stranded", True))
    table.do("Bob", Away(actor("Cy")))
    table.do("Cy", SURRENDER)
    table.vote("Ann", True)
    assert table.battle.conclusion.winners == ["Red"]
