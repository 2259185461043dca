"""Who may open the next battle in a channel, and what becomes of one that its table has left."""

from discord import Permissions
from sqlalchemy import text

from tests.bot.interactions.handlers.test_privacy import erase
from voidpost.runtime.housekeeping import run_chores
from voidpost_rules.core.state.battle import Phase


async def test_a_member_cannot_take_the_gms_rewind_by_opening_a_battle_straight_after_an_ending(server):
    await server.skirmish()
    await server.gm.slash("battle end")
    for options in ({}, {"scenario": "first-contact"}):
        assert "For 36 more hours" in await server.ann.slash("battle new", **options)
    await server.gm.slash("gm rewind")
    assert (await server.battle()).phase is Phase.RUNNING

    await server.gm.slash("battle end")
    await server.wait(36)
    assert "You are the GM" in await server.ann.slash("battle new")


async def test_the_gm_a_moderator_or_anyone_when_there_is_nothing_to_rewind_opens_the_next_battle_at_once(server):
    role = server.guild.create_role("Moderators", permissions=Permissions(manage_channels=True))
    moderator = server.member("Max", roles=[role])
    for opener in (server.gm, moderator):
        await server.skirmish()
        await server.gm.slash("battle end")
        assert "You are the GM" in await opener.slash("battle new")
        await opener.slash("battle end")
    await server.skirmish()
    await server.gm.slash("battle end")
    await erase(server.gm)
    assert "You are the GM" in await server.ann.slash("battle new")


async def run_housekeeping(server):
    with server.env.time_context():
        await run_chores(server.bot.database, server.bot.now(), None)


async def downloads(server):
    await server.gm.slash("ship save", ship="Late", name="Late")
    scenario = await server.gm.slash("battle save", name="Again", replace=True)
    files = [(await server.gm.slash(f"battle {what}")).files for what in ("log", "replay")]
    documents = "SELECT json_extract(CAST(data AS TEXT), '$.document') FROM saved ORDER BY key"
    return files, scenario.files, await server.bot.database.rows(text(documents))


async def test_an_abandoned_battle_stops_growing_and_sheds_only_what_a_returning_table_does_not_need(server):
    database = server.bot.database
    await server.skirmish()
    for number in range(30):
        await server.gm.slash("gm narrate", text=f"Line {number}")
        if number == 10:
            await server.gm.slash("ship add", hull="Corvette", side="Red", name="Late", at="X18")
    for _ in range(20):
        await server.wait(24)
    assert (await server.battle()).phase is Phase.PAUSED
    left, before = await server.step(), await downloads(server)

    await run_housekeeping(server)
    assert await database.rows(text("SELECT count(snapshot) FROM steps")) == [(left.number,)]
    await server.wait(31 * 24)
    await run_housekeeping(server)
    ((kept,),) = await database.rows(text("SELECT count(snapshot) FROM steps"))
    assert kept <= left.number - 18
    assert await server.step() == left
    assert await downloads(server) == before

    assert not (await server.gm.slash("gm rewind")).refused
    assert not (await server.gm.slash("gm rewind", to="7")).refused
    assert not (await server.ann.slash("bridge evade")).refused
