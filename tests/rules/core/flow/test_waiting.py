import pytest

from tests.support.openings import duel, set_up
from tests.support.table import GM, MONDAY, actor
from voidpost_rules.core.basics.refusals import Forbidden
from voidpost_rules.core.commands.lifecycle import Pause, Resume
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.commands.seating import Away
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.deadlines import DAY, next_alarm
from voidpost_rules.core.state.events import Ordered
from voidpost_rules.core.state.settings import HOUR


def test_one_reminder_goes_out_at_two_thirds_to_those_who_owe():
    table = duel(Ann="comms", Bob="gunnery")
    table.passes("Ann")
    assert next_alarm(table.battle) == MONDAY + 24 * HOUR
    assert table.wait(23) == []
    table.wait(1)
    assert table.called == ["Bob"]
    assert table.wait(11) == []


def test_at_the_deadline_the_autopilot_plays_the_late_who_are_not_waited_for_twice():
    table = duel(Ann="comms", Bob="gunnery")
    table.passes("Ann")
    table.wait(36)
    assert "gunnery" in table.orders_run
    table.skip()
    assert table.owing == ["Ann"]


def test_an_order_brings_back_whoever_was_away():
    table = duel(Ann="bridge", Bob="comms")
    table.do("Bob", Away())
    table.order("Bob", "comms sensor-ghost")
    table.passes("Ann")
    table.skip()
    assert sorted(table.owing) == ["Ann", "Bob"]


def test_crewmates_may_order_the_seat_of_someone_who_is_away_and_only_then():
    table = duel(Ann="bridge", Bob="comms")
    with pytest.raises(Forbidden, match="Bob holds"):
        table.order("Ann", "comms sensor-ghost")
    table.do("Bob", Away())
    table.order("Ann", "comms sensor-ghost")
    assert table.orders_run == ["comms Ann"]


def test_a_side_whose_players_are_all_away_is_still_waited_for():
    table = duel(Ann="all")
    table.wait(36)
    table.skip()
    assert (table.turn, table.owing) == ((2, "Blue"), ["Ann"])


def test_a_deputy_is_called_and_waited_for_in_the_players_place():
    table = duel(Ann="comms")
    table.do("Ann", Away(actor("Cy")))
    assert table.called == table.owing == ["Cy"]
    table.order("Cy", "comms sensor-ghost")
    assert table.turn == (1, "Red")


def test_the_autopilot_takes_a_late_players_ship_out_of_the_fight_at_half_hp():
    table = duel(Ann="all")
    table.gm(SetHp("Kestrel", "10"))
    table.wait(36)
    assert "Escape Combat" in [event.title for event in table.every(Ordered)]


def test_the_gm_owes_an_approval_as_a_player_owes_an_order():
    table = duel(first="Red", Ann="all")
    table.wait(24)
    assert table.called == [GM]
    table.wait(12)
    table.passes("Ann")
    assert table.turn == (2, "Blue")


def test_two_rounds_with_no_order_pause_the_battle_and_tell_the_gm():
    table = duel(settings={"npc_turns": "auto"}, Ann="all")
    table.wait(36)
    table.wait(36)
    assert (table.battle.phase, table.battle.round, table.called) == (Phase.PAUSED, 2, [GM])
    table.gm(Resume())
    assert table.turn == (3, "Blue")


def test_with_the_deadline_off_nobody_is_ever_late():
    table = duel(settings={"deadline": "off"}, Ann="all")
    assert next_alarm(table.battle) is None
    assert table.wait(9999) == []


def test_a_pause_stops_the_clock_and_keeps_orders():
    table = duel(Ann="comms", Bob="gunnery")
    table.wait(10)
    table.gm(Pause())
    assert table.order("Ann", "comms sensor-ghost") == table.wait(100) == []
    table.gm(Resume())
    assert table.orders_run == ["comms Ann"]
    assert table.battle.turn.wait.due == table.now + 26 * HOUR


def test_downtime_is_added_back_once():
    table = duel(Ann="all")
    outages = ((MONDAY + HOUR, MONDAY + 41 * HOUR),)
    assert table.wait(41, outages) == table.wait(1, outages) == []
    assert table.battle.turn.wait.due == MONDAY + 76 * HOUR


def friday_noon():
    table = set_up(Ann="all")
    table.gm(Configure(skip_weekends=True))
    table.wait(4 * 24 + 12)
    table.start("Blue")
    return table


def test_weekends_can_be_skipped():
    assert friday_noon().battle.turn.wait.due == MONDAY + 8 * DAY


def test_a_pause_within_a_skipped_weekend_adds_nothing():
    table = friday_noon()
    table.wait(13)
    table.gm(Pause())
    table.wait(40)
    table.gm(Resume())
    assert table.battle.turn.wait.due == MONDAY + 8 * DAY
