"""Nobody loses a turn to a deadline that passed while they could not play."""

from datetime import UTC, datetime

from tests.process.rig import Table, eventually
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.settings import HOUR

WATCHFUL = {"runtime.scheduler:PERIOD": 0.05, "runtime.scheduler:OUTAGE": 10**9}


async def reminded_tables(rig, count):
    """Each is in a thread on a server of its own, with 11 of its 36 hours left."""
    tables = [await rig.table(rig.loopback.add_guild().add_channel().add_thread()) for _ in range(count)]
    rig.move_clock(25)
    for table in tables:
        await table.channel.wait_for(lambda post: "still your turn" in post.text)
        await table.delivered()
    return tables


async def heard(rig):
    """Events arrive in order, so the bot has had all that came before a command which it has answered."""
    await rig.loopback.member("Zed", rig.guild.add_channel()).slash("help")


def hours_allowed(table):
    wait = table.battle.turn.wait
    return round((wait.due - wait.since) / HOUR)


async def test_a_deadline_that_falls_while_the_channel_is_closed_costs_nobody_their_turn(rig):
    bot = await rig.start(WATCHFUL)
    kicked, locked, hidden, muted, down, failing, ordinary = await reminded_tables(rig, 7)
    kicked.channel.guild.remove_bot()
    locked.channel.archive(locked=True)
    hidden.channel.permissions.view_channel = False
    muted.channel.permissions.send_messages_in_threads = False
    muted.channel.parent.permissions.send_messages_in_threads = False
    ordinary.channel.parent.permissions.update(attach_files=False, read_message_history=False)
    down.channel.guild.begin_outage()
    rig.faults.fail("GET", f"/channels/{failing.channel.id}", 503, times=None)
    await bot.kill()
    await bot.start()

    rig.move_clock(37)
    await ordinary.channel.wait_for(lambda post: "ran out of time" in post.text)
    for table in (kicked, locked, hidden, muted):
        await eventually(lambda table=table: table.battle.phase is Phase.PAUSED)
    for table in (kicked, locked, hidden, muted, down, failing):
        await eventually(lambda table=table: hours_allowed(table) == 48)
        assert table.owing == [table.ann, table.bob]
        assert not any(person.away for person in table.battle.people)
    assert down.battle.phase is failing.battle.phase is Phase.RUNNING

    kicked.channel.guild.add_bot()
    locked.channel.reopen()
    for table in (kicked, locked):
        await table.audit()
        assert "/battle resume" in table.channel.notifications[table.gm.id][-1]


async def test_time_for_which_the_channel_was_closed_is_added_back_when_it_reopens(rig):
    await rig.start(WATCHFUL)
    tables = kicked, locked, down = await reminded_tables(rig, 3)
    kicked.channel.guild.remove_bot()
    locked.channel.archive(locked=True)
    down.channel.guild.begin_outage()
    await heard(rig)

    rig.move_clock(35)
    kicked.channel.guild.add_bot()
    locked.channel.reopen()
    down.channel.guild.end_outage()
    for table in tables:
        await eventually(lambda table=table: hours_allowed(table) == 46)
        assert table.battle.phase is Phase.RUNNING


async def test_a_turn_whose_board_is_late_has_its_whole_time_and_its_ping_says_so(rig):
    await rig.start(WATCHFUL)
    table = await rig.table()
    failing = rig.faults.fail(*table.posts, 503, times=None)
    await table.gm.slash("gm skip")
    await failing.reached()
    rig.move_clock(20)
    await failing.reached(len(failing.requests) + 2)
    failing.clear()
    await table.delivered()
    assert hours_allowed(table) == 56
    due = datetime.fromtimestamp(table.battle.turn.wait.due, UTC)
    assert f"Due in 36 hours ({due:%a} {due.day} " in table.channel.notifications[table.gm.id][-1]


async def test_a_campaigns_last_summary_waits_for_its_thread_to_reopen_though_it_had_no_battle(rig):
    await rig.start()
    table = Table(rig, rig.guild.add_channel().add_thread())
    await table.gm.slash("campaign new", name="Rim Run")
    question = await table.gm.slash("campaign end")
    refusing = rig.faults.fail(*table.posts, 403, code=160005, times=None)
    await table.gm.click(question.message, "End the campaign")
    await refusing.reached()
    assert "unlock this thread" in (await table.gm.slash("campaign show")).text

    refusing.clear()
    table.channel.reopen()
    await table.delivered()
    assert len(table.saying("Its record is kept")) == 1
