"""A table with no GM: its launch, its seats, its votes, and the powers that nobody has."""

import pytest

from tests.support.quick_table import QuickTable
from tests.support.table import Table, actor
from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.base import CLOCK, GmCommand
from voidpost_rules.core.commands.lifecycle import NameGm
from voidpost_rules.core.commands.ordering import PassTurn
from voidpost_rules.core.commands.quick_play import (
    LIVE_DEADLINE,
    CallVote,
    EndAsModerator,
    JoinTable,
    Launch,
    ResumeTogether,
    SetPace,
)
from voidpost_rules.core.commands.seating import Away, Join, Leave, SetSheet
from voidpost_rules.core.commands.suggestions import FollowSuggestion, suggest
from voidpost_rules.core.commands.timers import Halt, Recover
from voidpost_rules.core.flow.duties import DutyKind, duties
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.conclusion import Conclusion, Finish
from voidpost_rules.core.state.events import Who
from voidpost_rules.core.state.messages import Alert, AlertReason
from voidpost_rules.core.state.quick_play import Mode, Motion
from voidpost_rules.core.views import Audience, visible_battle
from voidpost_rules.generator import generate

MODERATOR = actor("Mo", moderator=True)
PAUSE, END, SURRENDER = CallVote(Motion.PAUSE), CallVote(Motion.END), CallVote(Motion.SURRENDER)


def crew(*names):
    return QuickTable("swn", *names).launch()


def duel(*names, rules="swn"):
    return QuickTable(rules, *names, mode=Mode.DUEL).launch()


def admit(table, who, by):
    table.do(who, JoinTable())
    table.vote(by, True)


def kept_orders_seen(table, who):
    seen = visible_battle(table.game, table.battle, Audience.of(table.battle, actor(who).user))
    return [unit.name for unit in seen.units if unit.kept]


def free(table, who):
    return CallVote(Motion.FREE_SEATS, table.person(who).id)


@pytest.mark.parametrize("rules", ["combined", "swn", "intrepid"])
def test_a_lone_player_gets_every_seat_and_the_enemy_needs_no_gm(rules):
    table = QuickTable(rules, "Ann").launch()
    assert all(seat.player == 0 for seat in table["Kestrel"].seats)
    assert (table.turn, table.owing, table.battle.gms) == ((1, "Blue"), ["Ann"], [])
    table.passes("Ann")
    assert (table.turn, table.owing) == ((2, "Blue"), ["Ann"])


def test_the_helm_and_the_guns_go_to_different_people_and_nobody_is_left_standing():
    table = crew("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
    assert (table.seats("Ann"), table.seats("Bob")) == (["Kestrel bridge"], ["Kestrel gunnery"])
    assert len(table.battle.seated) == 6


def test_only_someone_who_joined_launches_and_only_once():
    table = QuickTable("swn", "Ann")
    with pytest.raises(Forbidden, match="Press Join first"):
        table.do(MODERATOR, Launch(table.stage.battle))
    table.launch()
    with pytest.raises(Refusal, match="launched already"):
        table.launch()


def test_a_second_press_of_join_changes_nothing():
    table = QuickTable("swn", "Ann", "Bob", "Bob").launch()
    seats = table.seats("Bob")
    table.do("Bob", JoinTable())
    assert (len(table.battle.players), table.seats("Bob")) == (2, seats)


def test_a_mission_is_called_off_when_the_last_player_leaves():
    table = QuickTable("swn", "Ann", "Bob")
    table.do("Ann", Leave())
    assert [person.name for person in table.battle.players] == ["Bob"]
    table.do("Bob", Leave())
    assert table.battle.conclusion == Conclusion(Finish.CALLED_OFF)


def test_the_pace_that_the_table_chose_outlasts_the_launch():
    table = QuickTable("swn", "Ann")
    table.do("Ann", SetPace(live=True))
    assert table.launch().battle.turn.wait.due == table.now + LIVE_DEADLINE


def test_a_latecomer_gets_one_of_a_crewmates_seats_but_neither_helm_nor_guns():
    table = crew("Ann")
    table.do("Bob", JoinTable())
    assert {"Kestrel bridge", "Kestrel gunnery"} <= set(table.seats("Ann"))
    assert (len(table.seats("Ann")), len(table.seats("Bob")), table.owing) == (4, 1, ["Ann", "Bob"])


def test_a_latecomer_costs_nobody_a_kept_order():
    table = duel("Ann", "Bob")
    admit(table, "Cy", by="Ann")
    table.do("Bob", PassTurn(keep=True))
    kept = table["Magpie"].kept
    admit(table, "Di", by="Bob")
    assert kept and table["Magpie"].kept == kept
    assert (len(table.seats("Bob")), table.seats("Di")) == (5, ["Magpie crew"])


def test_a_latecomer_takes_a_second_fighter_and_is_refused_when_there_is_none():
    table = QuickTable("intrepid", "Ann")
    table.stage.add("fighter", "Blue", "Wing", count=2, crew="players")
    table.stage.add("fighter", "Red")
    table.launch().do("Bob", JoinTable())
    assert (table.seats("Ann"), table.seats("Bob")) == (["Wing 1 pilot"], ["Wing 2 pilot"])
    with pytest.raises(Refusal, match="No seat is open"):
        table.do("Cy", JoinTable())


def test_nobody_collects_spare_seats_for_their_actions():
    table = duel("Ann", "Bob")
    with pytest.raises(Refusal, match="has no other"):
        table.do("Ann", Join("Kestrel", "crew"))
    table.do("Ann", Leave())
    with pytest.raises(Refusal, match="filled first"):
        table.do("Ann", Join("Kestrel", "crew"))
    table.do("Ann", Join("Kestrel", "all"))
    table.do("Cy", Join("Kestrel", "crew"))
    table.vote("Ann", True)
    assert len(table.seats("Cy")) == 1


def test_a_duel_needs_two():
    with pytest.raises(Refusal, match="second player"):
        duel("Ann")


def test_a_duel_keeps_its_sides_even_and_nobody_changes_sides():
    table = duel("Ann", "Bob", "Cy")
    with pytest.raises(Refusal, match="more players already"):
        table.do("Di", Join("Kestrel", "hand"))
    admit(table, "Di", by="Bob")
    table.do("Bob", Leave())
    with pytest.raises(Refusal, match="Nobody changes sides"):
        table.do("Bob", Join("Kestrel", "hand"))
    table.do("Bob", JoinTable())
    assert [table.person(name).side for name in ("Ann", "Bob", "Cy", "Di")] == ["Blue", "Red", "Blue", "Red"]


@pytest.mark.parametrize("join", [JoinTable(), Join("Kestrel", "crew")])
def test_a_latecomer_to_a_duel_sees_nothing_until_that_side_says_yes(join):
    table = duel("Ann", "Bob")
    table.passes("Ann")
    table.order("Ann", "bridge evade")
    for _ in range(2):
        table.do("Cy", join)
    assert (table.seats("Cy"), kept_orders_seen(table, "Cy"), len(table.battle.cards)) == ([], [], 1)
    for outsider in ("Bob", "Cy"):
        with pytest.raises(Forbidden):
            table.vote(outsider, True)
    table.vote("Ann", True)
    assert table.seats("Cy") and kept_orders_seen(table, "Cy") == ["Kestrel"]
    assert Alert(AlertReason.ADMITTED, who=Who.of(table["Kestrel"]), people=[2]) in table.events


def test_silence_lets_no_latecomer_in_even_when_the_whole_side_is_away():
    table = duel("Ann", "Bob")
    table.wait(37)
    table.do("Cy", Join("Kestrel", "crew"))
    assert table.card("vote")
    table.wait(37)
    assert not (table.card("vote") or table.seats("Cy") or table.person("Cy").side)


def test_a_side_hears_one_latecomer_at_a_time_and_each_once_a_round():
    table = duel("Ann", "Bob")
    table.do("Cy", JoinTable())
    with pytest.raises(Refusal, match="Someone else is asking"):
        table.do("Di", Join("Kestrel", "crew"))
    table.vote("Ann", False)
    table.do("Cy", JoinTable())
    table.vote("Bob", False)
    with pytest.raises(Refusal, match="said no"):
        table.do("Cy", JoinTable())
    with pytest.raises(Refusal, match="pressing Join"):
        table.do("Ann", CallVote(Motion.ADMIT))


def test_a_side_that_everyone_has_left_takes_a_latecomer_at_once_with_none_of_its_old_orders():
    table = duel("Ann", "Bob")
    table.order("Bob", "bridge evade")
    table.do("Bob", Leave())
    table.do("Cy", JoinTable())
    assert (len(table.seats("Cy")), kept_orders_seen(table, "Cy")) == (5, [])


def test_a_request_to_join_carries_no_secrets_across_by_way_of_a_deputy():
    table = duel("Ann", "Bob")
    table.do("Cy", JoinTable())
    table.do("Bob", Away(actor("Cy")))
    assert not table.card("vote") and table.person("Cy").side == "Red"
    table.do("Bob", Away(back=True))
    table.do("Di", Join("Kestrel", "crew"))
    table.do("Di", Away(actor("Bob")))
    table.vote("Ann", True)
    table.passes("Ann")
    table.passes("Di")
    table.order("Ann", "bridge evade")
    assert (kept_orders_seen(table, "Di"), kept_orders_seen(table, "Bob")) == (["Kestrel"], [])


def test_whoever_leaves_a_side_sees_no_more_orders_and_cannot_ask_the_other():
    table = duel("Ann", "Bob", "Cy", "Di")
    table.order("Bob", "bridge evade")
    table.do("Di", Leave())
    with pytest.raises(Refusal, match="Nobody changes sides"):
        table.do("Di", Join("Kestrel", "crew"))
    assert kept_orders_seen(table, "Di") == [] and not table.card("vote")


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


def test_no_deputy_crosses_the_sides_of_a_duel():
    table = QuickTable("swn", "Ann", "Bob", "Cy", mode=Mode.DUEL)
    with pytest.raises(Refusal, match="dealt at its launch"):
        table.do("Ann", Away(actor("Bob")))
    table.launch().do("Cy", Leave())
    for who, deputy in (("Bob", "Cy"), ("Cy", "Bob")):
        with pytest.raises(Refusal, match="another side"):
            table.do(who, Away(actor(deputy)))
    table.do("Ann", Away(actor("Cy")))
    assert table.owing == ["Cy"]


def test_nobody_brings_a_sheet_to_a_duel():
    table = QuickTable("swn", "Ann", mode=Mode.DUEL)
    table.do(actor("Bob", sheet={"pilot": 4}), JoinTable())
    table.launch().do(actor("Bob", sheet={"pilot": 4}), JoinTable())
    table.do("Bob", SetSheet(actor("Bob").user, {"pilot": 4}))
    assert table.person("Bob").sheet is None


def test_the_starter_sees_neither_hidden_ships_nor_the_other_sides_orders():
    table = QuickTable("swn", "Ann", "Bob", mode=Mode.DUEL)
    table.stage.add("Patrol Boat", "Blue", "Kestrel", crew="players")
    table.stage.add("Patrol Boat", "Red", "Magpie", crew="players")
    table.stage.add("Patrol Boat", "Pirates", "Lurker", hidden=True)
    table.launch().order("Bob", "bridge evade")
    seen = visible_battle(table.game, table.battle, Audience.of(table.battle, actor("Ann").user))
    assert table["Magpie"].kept
    assert [(unit.name, unit.kept) for unit in seen.units] == [("Kestrel", []), ("Magpie", [])]


def gm_commands(base=GmCommand):
    return [kind for child in base.__subclasses__() for kind in (child, *gm_commands(child))]


def test_nobody_has_a_gms_powers_or_can_take_them():
    table = crew("Ann")
    for who in (actor("Ann", moderator=True), MODERATOR):
        for kind in gm_commands():
            with pytest.raises(Forbidden, match="has no GM"):
                kind(*[None] * (len(kind.__struct_fields__) - len(kind.__struct_defaults__))).admit(table.battle, who)
        with pytest.raises(Forbidden, match="has no GM"):
            table.do(who, NameGm(who))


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


def test_one_press_plays_a_lone_players_turn_though_it_fires_before_it_moves():
    fired_first = 0
    for seed in (0, 4, 5):
        table = QuickTable("combined", "Ann", seed=seed)
        table.do("Ann", Launch(generate("combined", seed=seed, effort=0).stage(CLOCK, "secret")))
        while table.battle.phase is Phase.RUNNING:
            turn, ship = table.battle.turn_id, table.battle.units[0]
            suggestion = suggest(table.game, table.battle, table.person("Ann"), ship)
            table.do("Ann", FollowSuggestion(ship.callsign))
            if suggestion.steps[-1].order.now and not suggestion.is_urgent:
                fired_first += 1
                assert table.battle.turn_id != turn
    assert fired_first
