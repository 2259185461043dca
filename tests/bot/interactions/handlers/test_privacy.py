"""Erasing a person, and a server that has removed the bot."""

import zlib
from contextlib import suppress

from discord import Permissions
from msgspec import Raw
from sqlalchemy import select, text

from voidpost.runtime.housekeeping import run_chores
from voidpost.storage import saved, tables
from voidpost.storage.backups import read_only
from voidpost.storage.saved import Contents, Saved, SavedKind
from voidpost_rules.core.state.battle import Phase

DAY = 86400


def stored(server):
    """Every value in the database, unpacked, as one text."""
    values = []
    with read_only(server.path) as connection:
        for table in tables.metadata.tables:
            for value in (value for row in connection.execute(f"SELECT * FROM {table}") for value in row):
                with suppress(TypeError, zlib.error):
                    value = zlib.decompress(value)
                values.append(str(value))
    return "\n".join(values)


def on_disk(server):
    return b"".join(path.read_bytes() for path in server.path.parent.glob("voidpost.db*"))


async def erase(member):
    warning = await member.press(await member.slash("privacy"), "Erase my data")
    assert "cannot be undone" in warning
    assert "is erased" in await member.press(warning, "Erase it for good")


async def save(server, guild, owner, name="Kite", private=False):
    await saved.put(
        server.bot.database, guild, SavedKind.SHIP, Saved(name, owner, Contents("swn", "", Raw(b"{}"), private))
    )


async def test_privacy_says_what_is_stored_and_whom_to_ask_and_erases_nothing_by_itself(server, monkeypatch):
    monkeypatch.setenv("VOIDPOST_CONTACT", "ask in #bots")
    await server.skirmish()
    reply = await server.ann.slash("privacy")
    assert reply.private
    assert all(fact in reply for fact in ("Discord id", "1 battle", "30 days", "ask in #bots"))
    assert "cannot be undone" in await server.ann.slash("privacy", erase=True)
    assert (await server.battle()).person(server.ann.id)


async def test_an_erased_player_leaves_no_trace_in_any_step_on_any_server_or_in_the_file(server):
    zed = server.member("Zedekiah")
    elsewhere = server.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("battle")
    abroad = type(zed)(server, elsewhere.add_member(zed.actor.user), channel)
    await abroad.slash("battle new", scenario="first-contact")
    await abroad.slash("gm narrate", text="xyzzy, said the GM")
    await abroad.slash("battle end")
    await zed.slash("character", trait="Pilot", value="2")
    await save(server, server.guild.id, zed.id)
    await save(server, server.guild.id, zed.id, "xyzzy", private=True)
    await server.skirmish()
    await server.gm.slash("gm assign", ship="Kestrel", seat="all", player=zed)
    await server.gm.slash("gm assign", ship="Kestrel", seat="bridge", player=server.ann)
    await zed.slash("comms sensor-ghost", say="xyzzy one")
    await zed.slash("comms sensor-ghost", say="xyzzy refused, and drafted")
    await zed.slash("hail", target="Magpie", message=" xyzzy   two ")
    await zed.slash("special", what="xyzzy three", say="xyzzy four", seat="captain")
    await server.gm.slash("gm rule", answer="works")
    await zed.slash("special", what=" xyzzy   five", say="xyzzy six", seat="engineering")
    await zed.slash("gunnery fire-all", target="Magpie", say="xyzzy kept", keep=True)
    await server.ann.slash("bridge evade", say="plugh")
    traces = ("xyzzy", "Zedekiah", str(zed.id))
    assert all(trace in stored(server) for trace in traces)
    with read_only(server.path) as connection:
        packed = [row[0] for row in connection.execute("SELECT snapshot FROM steps")]
    packed = [blob[20:60] for blob in packed if b"Zedekiah" in zlib.decompress(blob)]
    assert any(piece in on_disk(server) for piece in packed)

    await erase(zed)

    left = stored(server)
    assert [trace for trace in traces if trace in left] == []
    assert "plugh" in left and "Kite" in left
    assert not [piece for piece in (*packed, b"xyzzy", zed.id.to_bytes(8)) if piece in on_disk(server)]
    await server.gm.slash("gm rewind", to=str((await server.step()).number - 3))
    battle = await server.battle()
    (gone,) = [person for person in battle.people if not person.user]
    assert (gone.name, gone.sheet) == ("Someone", None)
    assert gone.id not in battle.units[0].players
    assert not any(0 in users for users in server.pings)
    assert "Someone" in await server.ann.slash("log")


async def test_a_turn_that_waited_only_for_the_erased_goes_on_and_they_can_come_back(server):
    await server.skirmish()
    for member in (server.bob, server.cat):
        await member.slash("pass")
    await erase(server.ann)
    assert await server.owing() == [server.gm]
    await server.ann.slash("join", ship="Kestrel", seat="bridge")
    assert [person.name for person in (await server.battle()).people] == ["Gwen", "Someone", "Bob", "Cat", "Ann"]


async def test_a_battle_whose_only_gm_is_erased_plays_on_until_a_moderator_takes_over(server):
    await server.skirmish(first="Red")
    await erase(server.gm)
    assert server.post("no GM now")
    assert server.ann in await server.owing()
    assert "Only the GM" in await server.gm.slash("battle end")
    role = server.guild.create_role("Moderators", permissions=Permissions(manage_channels=True))
    moderator = server.member("Max", roles=[role])
    await moderator.slash("gm co-gm")
    await moderator.slash("battle end")
    assert (await server.battle()).phase is Phase.ENDED


async def test_a_set_up_whose_gm_is_erased_loses_their_name_and_frees_the_channel(server):
    await server.skirmish(start=False)
    assert "Gwen" in server.posts()[0]
    await erase(server.gm)
    assert "Gwen" not in server.posts()[0]
    assert "You are the GM" in await server.ann.slash("battle new")


async def test_what_cannot_be_read_cannot_be_cleaned_and_is_deleted(server):
    database = server.bot.database
    await server.skirmish()
    await database.write(text("UPDATE steps SET snapshot = x'00' WHERE number = 4"))
    await erase(server.ann)
    assert await database.rows(text("SELECT number FROM steps WHERE snapshot IS NULL")) == [(4,)]
    await database.write(text("UPDATE steps SET snapshot = x'00'"))
    await erase(server.bob)
    assert await server.step() is None


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed_unless_it_returns(server):
    database, guild = server.bot.database, server.guild.id
    await server.ann.slash("character", trait="Pilot", value="2")
    await server.skirmish()
    await save(server, guild, server.ann.id)
    await save(server, 7, None)
    for day, servers in ((0, {7}), (20, {7, guild}), (21, {7}), (50, {7}), (60, None)):
        await run_chores(database, day * DAY, servers)
        assert await server.step(), day
    await run_chores(database, 51 * DAY, {7})
    left = {name for name, table in tables.metadata.tables.items() if await database.rows(select(table))}
    assert left == {"facts", "saved"}
    assert await database.rows(select(tables.saved.c.guild)) == [(7,)]
    assert server.ann.id.to_bytes(8) not in on_disk(server)
