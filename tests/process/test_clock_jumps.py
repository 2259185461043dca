"""The machine's clock jumps, and nobody gains or loses time by it."""

import time

import pytest

from tests.process.rig import eventually

QUICK = {"runtime.scheduler:PERIOD": 0.05}
MONTH = 30 * 24


async def set_clock(rig, hours):
    """Returns once the bot has beaten twice by the new clock, and so has dealt with the jump."""
    rig.move_clock(hours)
    beats = set()

    def has_beaten_twice():
        for (beat,) in rig.query("SELECT value FROM facts WHERE name = 'heartbeat'"):
            if abs(float(beat) - time.time() - hours * 3600) < 60:
                beats.add(beat)
        return len(beats) > 1

    await eventually(has_beaten_twice)


def hours_left(table, clock):
    return round((table.battle.turn.wait.due - time.time()) / 3600 - clock)


@pytest.mark.parametrize("jump", [MONTH, -MONTH, -3])
async def test_a_deadline_keeps_the_time_that_it_had_left_through_a_jump_and_back(rig, jump):
    bot = await rig.start({**QUICK, "runtime.scheduler:OUTAGE": 10**9})
    table, paused = await rig.table(), await rig.table()
    await set_clock(rig, 10)
    await paused.gm.slash("battle pause")
    await bot.terminate()
    await rig.start(QUICK)

    await set_clock(rig, 10 + jump)
    assert hours_left(table, 10 + jump) == 26
    meanwhile = await rig.table()
    await set_clock(rig, 10)
    later = await rig.table()
    await paused.gm.slash("battle resume")
    await set_clock(rig, 11)

    assert [hours_left(each, 11) for each in (table, paused, meanwhile, later)] == [26, 26, 36, 36]
    assert table.owing == [table.ann, table.bob]
    assert not table.saying("still your turn")


async def test_a_clock_that_is_put_right_while_the_bot_is_down_moves_no_deadline(rig):
    bot = await rig.start(QUICK)
    await set_clock(rig, MONTH)
    table = await rig.table()
    await bot.kill()
    rig.move_clock(0)
    await bot.start()
    await set_clock(rig, 0)
    assert hours_left(table, 0) == 36
    assert not rig.query("SELECT * FROM outages")
