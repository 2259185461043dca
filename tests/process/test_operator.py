"""What whoever hosts the bot does, and what befalls their machine."""

import asyncio
import os
import resource
import signal
import sqlite3
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from tests.process.rig import eventually, is_refusal, reference
from tests.support.loopback import BotProcess
from voidpost.cli import main

MODULE = "tests.process.test_operator"


async def voidpost(rig, *arguments):
    """For the commands that never call Discord."""
    result = await asyncio.to_thread(CliRunner().invoke, main, [*map(str, arguments), "--database", str(rig.database)])
    return result.exit_code, result.output


async def test_a_first_run_makes_its_database_and_a_second_bot_on_it_is_refused(rig):
    assert (await voidpost(rig, "health"))[0] == 1
    bot = await rig.start()
    assert "permissions=274878024704" in bot.log
    assert rig.database.stat().st_mode & 0o077 == 0

    (rig.folder / "link.db").symlink_to(rig.database)
    second = await rig.process("run", database=rig.folder / "link.db").launch()
    assert await second.exited() == 1
    assert "Another Voidpost is running" in second.log
    assert rig.loopback.gateway.logins == 1

    await eventually(lambda: list(rig.folder.glob("backups/voidpost.db.daily-????-??-??")))
    await eventually(lambda: rig.query("SELECT 1 FROM facts WHERE name = 'heartbeat'"))
    assert await voidpost(rig, "health") == (0, "Healthy.\n")
    await bot.kill()
    with closing(sqlite3.connect(rig.database)) as connection, connection:
        connection.execute("UPDATE facts SET value = value - 121 WHERE name = 'heartbeat'")
    assert (await voidpost(rig, "health"))[0] == 1


async def test_a_token_that_discord_rejects_is_named_and_never_shown(rig):
    bot = await rig.process("run", token="not-the-token").launch()
    assert await bot.exited() == 1
    assert "Discord rejected DISCORD_TOKEN" in bot.log
    assert "not-the-token" not in bot.log
    assert "Traceback" not in bot.log


async def test_sigterm_finishes_what_is_in_hand_and_the_next_start_syncs_nothing(rig):
    bot, table = await rig.start({"runtime.client:DRAIN_SECONDS": 60}), await rig.table()
    post = rig.faults.hold(*table.posts)
    await table.gm.slash("gm narrate", text="Last words")
    await post.reached()
    stopping = asyncio.create_task(bot.terminate())
    while "shutting down" not in (await table.ann.slash("status")).text:
        pass
    post.release()
    assert await stopping == 0
    assert bot.log.endswith("Stopped.\n")
    assert "ERROR" not in bot.log
    assert not (rig.folder / "voidpost.db-wal").exists()
    assert not rig.query("SELECT 1 FROM outbox")

    bot = await rig.start({"runtime.client:DRAIN_SECONDS": 0.1})
    assert sum(request.method == "PUT" for request in rig.loopback.requests) == 1
    stuck = rig.faults.hold(*table.posts)
    await table.gm.slash("gm narrate", text="Never answered")
    await stuck.reached()
    assert await bot.terminate() == 0
    assert rig.query("SELECT count(*) FROM outbox") == [(1,)]


async def test_a_backup_of_a_busy_bot_restores_to_a_battle_that_plays_on(rig):
    bot, table = await rig.start(), await rig.table()
    backup = rig.folder / "elsewhere" / "copy.db"
    talk = [table.gm.slash("gm narrate", text=f"Line {number}") for number in range(20)]
    await talk[4]
    assert (await voidpost(rig, "backup", backup))[0] == 0
    await asyncio.gather(*talk)
    await table.ann.slash("bridge evade")
    await table.delivered()
    posted = len(table.channel.messages)
    assert "Another Voidpost is running" in (await voidpost(rig, "restore", backup))[1]

    await bot.kill()
    rig.database.write_bytes(b"the disk has failed")
    rig.loopback.forget_nonces()
    assert (await voidpost(rig, "restore", backup))[0] == 0
    await bot.start()
    await table.delivered()
    assert 5 + 5 <= len(table.steps) <= 5 + 20
    assert len(table.saying("Line ")) == 20, "what the backup still owed had been posted already"
    assert "restored from a backup" in table.channel.messages[posted].text
    assert not is_refusal(await table.ann.slash("bridge evade"))


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size")
async def test_a_full_disk_refuses_orders_and_loses_nothing(rig):
    bot, table = await rig.start(), await rig.table()
    owed = rig.faults.hold(*table.posts)
    await table.gm.slash("gm narrate", text="Just in time")
    await owed.reached()
    before = len(table.steps)

    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    owed.release()
    for _ in range(2):
        assert "my disk is full" in (await table.ann.slash("bridge evade")).text
    assert not is_refusal(await table.ann.slash("turn"))
    assert len(table.steps) == before

    rig.loopback.forget_nonces()
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert not is_refusal(await table.ann.slash("bridge evade"))
    await table.audit()
    assert len(table.steps) == before + 1
    assert rig.query("PRAGMA integrity_check") == [("ok",)]


async def test_a_battle_that_cannot_be_read_gives_a_reference_and_affects_no_other(rig):
    bot = await rig.start({"runtime.scheduler:PERIOD": 0.02, "runtime.scheduler:OUTAGE": 10**9})
    broken, sound = await rig.table(), await rig.table()
    with closing(sqlite3.connect(rig.database, timeout=60)) as connection, connection:
        connection.execute("UPDATE steps SET snapshot = x'00' WHERE battle = ?", [broken.steps[0].battle_id])

    reply = await broken.ann.slash("turn")
    assert "cannot be read" in reply.text
    await bot.logged(f"Error {reference(reply)} in channel {broken.channel.id}")
    rig.move_clock(25)
    await sound.channel.wait_for(lambda post: "still your turn" in post.text)
    assert not is_refusal(await sound.ann.slash("bridge evade"))
    await sound.audit()

    assert not is_refusal(await broken.ann.slash("help"))
    await broken.open()
    assert not is_refusal(await broken.ann.slash("bridge evade"))
    assert bot.log.count(f"The timer of channel {broken.channel.id} failed") == 1


async def test_a_crash_loop_is_slowed_and_can_still_be_stopped(rig):
    bot = await rig.start({"runtime.restarts:FREE_STARTS": 1})
    await bot.kill()
    with closing(sqlite3.connect(rig.database)) as connection, connection:
        (start,) = connection.execute("SELECT value FROM facts WHERE name = 'starts'").fetchone()
        connection.execute("UPDATE facts SET value = ? WHERE name = 'starts'", [f"{start} " * 20])
    await bot.launch()
    await bot.logged("waits 300 s before it logs in")
    assert await bot.terminate() == 0
    assert rig.loopback.gateway.logins == 1


async def test_a_server_that_removes_the_bot_is_noted_and_one_with_an_outage_is_not(rig):
    await rig.start({"runtime.housekeeping:PERIOD": 0.05})
    leaving, stricken = [await rig.table(rig.loopback.add_guild().add_channel()) for _ in range(2)]
    stricken.channel.guild.begin_outage()
    leaving.channel.guild.remove_bot()
    assert await eventually(lambda: rig.query("SELECT guild FROM departures")) == [(leaving.channel.guild.id,)]
    rig.move_clock(31 * 24)
    await eventually(lambda: not leaving.battle)
    assert stricken.battle


async def test_a_removal_during_a_gateway_outage_is_noted_without_a_restart(rig):
    await rig.start({"runtime.housekeeping:PERIOD": 0.05})
    leaving, stricken, _ = [await rig.table(rig.loopback.add_guild().add_channel()) for _ in range(3)]
    gateway = rig.loopback.gateway
    async with gateway.interrupted():
        gateway.end_session()
        leaving.channel.guild.remove_bot()
        stricken.channel.guild.begin_outage()
    assert await eventually(lambda: rig.query("SELECT guild FROM departures")) == [(leaving.channel.guild.id,)]
    assert gateway.logins == 2


async def test_ctrl_c_is_a_clean_stop_where_the_loop_takes_no_signal_handlers_as_on_windows(rig):
    bot = await BotProcess(rig.loopback, "run", database=rig.database, target=f"{MODULE}:as_on_windows").start()
    rig.processes.append(bot)
    os.kill(bot.pid, signal.SIGINT)
    assert await bot.exited() == 0
    assert bot.log.endswith("Stopped.\n")
    assert rig.query("SELECT value FROM facts WHERE name = 'starts'") == [("",)]


def as_on_windows():
    asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
    main()


async def test_another_applications_token_purges_no_server_until_one_of_them_invites_it(rig):
    tuning = {"runtime.housekeeping:PERIOD": 0.05}
    bot = await rig.start(tuning)
    tables = [await rig.table(rig.loopback.add_guild().add_channel()) for _ in range(2)]
    await bot.kill()
    with closing(sqlite3.connect(rig.database)) as connection, connection:
        assert connection.execute("UPDATE facts SET value = '7' WHERE name = 'application'").rowcount
    for table in tables:
        table.channel.guild.remove_bot()
    await bot.start()
    await bot.logged("belongs to the Discord application 7")
    assert not rig.query("SELECT 1 FROM departures")

    await bot.kill()
    tables[0].channel.guild.joined = True
    await bot.start()
    assert await eventually(lambda: rig.query("SELECT guild FROM departures")) == [(tables[1].channel.guild.id,)]
