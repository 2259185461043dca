"""`voidpost doctor`, against sound and broken installations."""

import shutil
import sqlite3
from contextlib import closing

from tests.process.rig import eventually
from tests.support.loopback import TOKEN

KINDS = ("Set-up card", "Board", "Narration", "Reminder", "GM's card", "Report")


async def doctor(rig, *arguments, **options):
    """Returns the lines that passed and those that failed, which the exit status must follow."""
    process = await rig.process("doctor", *arguments, **options).launch()
    status = await process.exited()
    lines = process.log.splitlines()
    passed, failed = ([line[6:] for line in lines if line.startswith(word)] for word in ("ok ", "FAIL "))
    assert status == int(bool(failed)) and "Traceback" not in process.log, process
    return "\n".join(passed), "\n".join(failed)


async def test_a_sound_installation_passes_beside_the_running_bot_and_is_left_as_it_was(rig):
    await rig.start()
    table = await rig.table()
    steps, pings = len(table.steps), len(table.channel.notifications[table.ann.id])
    start = len(rig.loopback.requests)

    passed, failed = await doctor(rig, "--channel", table.channel.id)

    assert not failed
    for words in ("is sound", "SQLite 3.", "MB free", "can be written", "Discord accepts", "are registered"):
        assert words in passed
    assert "Server 'Test server': The bot has every permission" in passed
    assert all(f"{kind}: Posted" in passed for kind in KINDS)
    assert "Board: Posted with a ping and a picture; found in history, edited and deleted." in passed
    assert "Reminder: Posted with a ping;" in passed
    methods = [request.method for request in rig.loopback.requests[start:]]
    assert methods.count("POST") == methods.count("DELETE") == len(KINDS) <= methods.count("PATCH")
    assert (len(table.steps), len(table.channel.notifications[table.ann.id])) == (steps, pings)
    assert rig.loopback.gateway.logins == 1
    await table.audit()


async def test_a_new_installation_is_told_each_thing_that_it_lacks(rig):
    rig.loopback.interactions_endpoint = "https://example.org/interactions"
    rig.guild.permissions.update(view_channel=False, send_messages_in_threads=False)
    passed, failed = await doctor(rig, "--channel", 12345)
    assert "no database" in passed and not rig.database.exists()
    assert "Empty Interactions Endpoint URL" in failed
    assert "voidpost run, which registers them" in failed
    assert "lacks View Channel and Send Messages in Threads" in failed
    assert "Channel 12345: There is no such channel" in failed

    rig.guild.remove_bot()
    assert "The bot is in none. Invite it: https://" in (await doctor(rig))[1]


async def test_commands_that_were_changed_at_discord_are_found_and_registered_again_by_the_next_start(rig):
    bot = await rig.start()
    await bot.terminate()
    next(command for command in rig.loopback.commands[None] if command["name"] == "battle")["options"].pop()
    assert "out of date for /battle." in (await doctor(rig))[1]
    await bot.start()
    assert not (await doctor(rig))[1]


async def test_a_bad_token_or_database_is_named_and_the_other_checks_still_run(rig):
    await (await rig.start()).terminate()
    damaged = shutil.copy(rig.database, rig.folder / "damaged.db")
    with damaged.open("r+b") as file:
        file.seek(4096)
        file.write(bytes(6 * 4096))
    passed, failed = await doctor(rig, database=damaged)
    assert "is damaged" in failed and "Discord accepts" in passed

    for token, words in (("not-the-token", "Discord rejected"), ("", "is not set")):
        passed, failed = await doctor(rig, token=token)
        assert words in failed and "is sound" in passed
        assert "not-the-token" not in rig.processes[-1].log

    rig.faults.drop("GET", "/users/@me", times=None)
    assert "Could not reach Discord" in (await doctor(rig))[1]
    assert TOKEN not in rig.processes[-1].log


async def test_a_battle_that_cannot_be_read_is_named_though_the_file_is_sound(rig):
    await rig.start()
    spoiled, sound = await rig.table(start=False), await rig.table(start=False)
    assert "2 unfinished battles can be read" in (await doctor(rig))[0]
    with closing(sqlite3.connect(rig.database)) as connection, connection:
        connection.execute("UPDATE steps SET snapshot = x'00' WHERE battle = ?", [spoiled.steps[0].battle_id])
    _, failed = await doctor(rig)
    assert f"channel {spoiled.channel.id} cannot be read" in failed and str(sound.channel.id) not in failed


async def test_a_database_that_is_gone_from_beside_its_backups_is_not_taken_for_a_new_one(rig):
    await rig.start()
    await eventually(lambda: list(rig.folder.glob("backups/*daily-????-??-??")))
    await rig.bot.terminate()
    rig.database.unlink()
    assert "is gone, but" in (await doctor(rig))[1]


async def test_a_channel_is_told_what_to_change_and_keeps_no_test_message(rig):
    limited, unread = rig.loopback.add_guild("Limited").add_channel(), rig.guild.add_channel()
    private = unread.add_private_thread()
    limited.guild.uploads_limited = True
    unread.permissions.read_message_history = False
    cures = {limited: "Board: Discord has limited", unread: "Read Message History", private: "mention the bot"}
    for channel, cure in cures.items():
        assert cure in (await doctor(rig, "--channel", channel.id))[1]
        assert not channel.messages
