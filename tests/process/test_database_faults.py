"""An empty, damaged or read-only database, posts that are stuck, and what `voidpost health` makes of them."""

import os
import sqlite3
from contextlib import closing

import pytest

from tests.process.rig import eventually
from tests.process.test_operator import voidpost

PAGE = 4096


def zero_pages(rig, table):
    ((root,),) = rig.query("SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    with rig.database.open("r+b") as file:
        file.seek((root - 1) * PAGE)
        file.write(bytes(PAGE))


def run_sql(rig, sql):
    with closing(sqlite3.connect(rig.database, timeout=60)) as connection, connection:
        connection.execute(sql)


async def refused_start(rig):
    bot = await rig.process("run").launch()
    assert await bot.exited(60) == 1
    assert bot.log.count("\n") == 1, bot.log
    return bot.log


async def test_damage_is_told_plainly_to_players_by_health_by_backup_and_at_the_next_start(rig):
    bot, table = await rig.start(), await rig.table()
    await eventually(lambda: list(rig.folder.glob("backups/*daily-????-??-??")))
    await eventually(lambda: rig.query("SELECT 1 FROM facts WHERE name = 'heartbeat'"))
    run_sql(rig, "PRAGMA wal_checkpoint(TRUNCATE)")
    zero_pages(rig, "steps")
    run_sql(rig, "INSERT INTO facts VALUES ('so that the bot reads the file again', '')")

    assert "My database is damaged" in (await table.ann.slash("turn")).text
    for command in (["health"], ["backup", rig.folder / "copy.db"]):
        status, output = await voidpost(rig, *command)
        assert (status, "is damaged" in output, "voidpost restore" in output) == (1, True, True)
    await bot.kill()
    assert "is damaged" in await refused_start(rig)


async def test_a_database_that_is_empty_or_gone_is_not_taken_for_a_new_one(rig):
    bot = await rig.start()
    await eventually(lambda: list(rig.folder.glob("backups/*daily-????-??-??")))
    await bot.terminate()
    rig.database.write_bytes(b"")
    assert "is empty" in await refused_start(rig)
    assert "is empty" in (await voidpost(rig, "health"))[1]
    assert "is empty" in (await voidpost(rig, "backup", rig.folder / "copy.db"))[1]
    assert rig.database.read_bytes() == b""
    rig.database.unlink()
    assert "has its backups" in await refused_start(rig)
    assert not rig.database.exists()


@pytest.mark.parametrize("part", ["voidpost.db", ""])
async def test_a_read_only_database_or_folder_is_named(rig, monkeypatch, part):
    await (await rig.start()).terminate()
    locked = rig.folder / part
    # File modes do not bind root, who runs the tests in a container.
    monkeypatch.setattr(os, "access", lambda path, mode: path != locked or not mode & os.W_OK)
    monkeypatch.setenv("DISCORD_TOKEN", "token")
    monkeypatch.setattr("voidpost.runtime.serving.serve", lambda *_: pytest.fail("It tried to log in"))
    for command in ("run", "health"):
        status, output = await voidpost(rig, command)
        assert (status, f"{locked} is read-only" in output) == (1, True)


async def test_health_fails_while_posts_are_stuck_but_not_for_a_channel_that_has_shut_the_bot_out(rig):
    await rig.start({"runtime.scheduler:PERIOD": 0.05})
    table, deleted = await rig.table(), await rig.table()
    held = rig.faults.hold(*deleted.posts)
    await deleted.gm.slash("gm narrate", text="Never seen")
    await held.reached()
    deleted.channel.delete()
    held.release()
    await eventually(lambda: rig.query("SELECT 1 FROM facts WHERE value = ?", f"[{deleted.channel.id}]"))
    held = rig.faults.hold(*table.posts)
    await table.gm.slash("gm narrate", text="Slow to come")
    await held.reached()
    assert await voidpost(rig, "health") == (0, "Healthy.\n")

    run_sql(rig, "UPDATE outbox SET at = at - 600")
    status, output = await voidpost(rig, "health")
    assert (status, f"stuck for over 5 minutes in channel {table.channel.id}." in output) == (1, True)
    held.release()
    await table.delivered()
    assert await voidpost(rig, "health") == (0, "Healthy.\n")
