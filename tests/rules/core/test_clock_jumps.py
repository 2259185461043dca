from tests.support.table import GM, MONDAY, actor
from voidpost_rules.core.commands.base import CLOCK
from voidpost_rules.core.commands.lifecycle import Start
from voidpost_rules.core.commands.seating import Join
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.timers import SetClockBack, Tick
from voidpost_rules.core.state.deadlines import DAY
from voidpost_rules.core.state.settings import HOUR
from voidpost_rules.engine import apply
from voidpost_rules.scenarios import shipped
from voidpost_rules.snapshots import dump


def started(now, **settings):
    battle = shipped()[0].value.stage(actor(GM), "secret")
    for command, name in ((Configure(**settings), GM), (Join("Kestrel"), "Ann"), (Start("Wardens"), GM)):
        battle = apply(dump(battle), command, actor(name), now).battle
    return battle


def test_a_turn_that_opened_just_after_the_jump_loses_no_time_when_the_jump_is_noticed():
    battle = apply(dump(started(MONDAY)), SetClockBack(MONDAY + 30 * DAY), CLOCK, MONDAY + 10).battle
    assert battle.turn.wait.due == MONDAY + 36 * HOUR


def test_a_tick_mends_a_deadline_that_is_longer_than_the_battle_allows():
    battle = apply(dump(started(MONDAY + 30 * DAY)), Tick(), CLOCK, MONDAY).battle
    assert (battle.turn.wait.remind, battle.turn.wait.due) == (MONDAY + 24 * HOUR, MONDAY + 36 * HOUR)


def test_a_weekend_that_was_skipped_by_the_wrong_clock_is_not_given_again():
    friday = MONDAY + 11 * DAY
    battle = apply(dump(started(friday, skip_weekends=True)), SetClockBack(friday + HOUR), CLOCK, MONDAY).battle
    assert battle.turn.wait.due == MONDAY + 35 * HOUR
