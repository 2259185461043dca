"""Erasing a GM takes every word that they wrote, and nobody else's."""

import tracemalloc

import pytest
from sqlalchemy import text

from tests.bot.interactions.handlers.test_privacy import DAY, erase, on_disk, stored
from voidpost.refereeing.erasure import erase_user
from voidpost.runtime.housekeeping import run_chores
from voidpost_rules.core.state.battle import Phase

LONG_CRISIS = "Xyzzy worms are eating their way through the aft bulkhead, and they are very hungry"


async def write_everywhere(server):
    gm = server.gm
    await server.skirmish(start=False)
    await gm.slash("battle stakes", text="xyzzy first stakes")
    await gm.slash("battle stakes", text="xyzzy second stakes")
    await gm.slash("battle save", name="Ambush")
    for player in (server.ann, server.bob, server.cat):
        await player.slash("accept")
    await gm.slash("battle start", first="Blue")
    await gm.slash("gm co-gm", member=server.cat)
    await server.cat.slash("gm narrate", text="plugh narration")
    await server.ann.slash("hail", target="Magpie", message="plugh hail")
    await gm.press(server.post("hails Magpie"), "Reply", words="xyzzy reply")
    await server.ann.slash("special", what="plugh stunt")
    await gm.slash("gm rule", answer="works")
    await gm.press(server.post("stunt succeeds"), "Narrate", words="xyzzy outcome")
    await gm.slash("gm crisis", ship="Kestrel", kind=LONG_CRISIS)
    await gm.slash("gm crisis", ship="Kestrel", kind="xyzzy fire")
    await server.cat.slash("gm rule", answer="Resolve", card=str((await server.battle()).cards[-1].id))
    await gm.slash("gm crisis", ship="Kestrel", kind="Engine Lock")
    await gm.slash("gm narrate", text="Kestrel")
    await gm.slash("gm narrate", text="xyzzy undone")
    await server.cat.slash("gm rewind")
    await gm.slash("gm skip")
    written = ("first stakes", "second stakes", "reply", "outcome", "fire", "undone")
    assert [words for words in written if f"xyzzy {words}" not in stored(server)] == []


def assert_only_the_gms_words_are_gone(server):
    left = stored(server)
    assert [line for line in left.splitlines() if "xyzzy" in line.lower()] == []
    assert b"xyzzy" not in on_disk(server)
    assert all(words in left for words in ("plugh narration", "plugh hail", "plugh stunt", "Engine Lock", "Ambush"))


async def test_a_gms_words_go_from_a_running_battle_and_it_plays_on(server):
    await write_everywhere(server)
    await server.gm.slash("gm effect", ship="Kestrel", name="xyzzy curse", stat="attack", amount=-1)
    await server.gm.slash("gm effect", ship="Magpie", name="xyzzy luck", stat="attack", amount=1)
    await server.cat.slash("gm skip")
    assert "xyzzy curse" in stored(server)
    await erase(server.gm)
    assert_only_the_gms_words_are_gone(server)
    assert "Kestrel" in await server.ann.slash("log")
    assert not (await server.cat.slash("gm skip")).refused
    await server.cat.slash("battle end")
    await server.cat.slash("battle new", scenario="Ambush")
    assert (await server.battle()).phase is Phase.SETUP


async def test_a_gms_words_go_from_a_battle_that_has_shed_its_snapshots(server):
    await write_everywhere(server)
    await server.gm.slash("battle end", epilogue="xyzzy epilogue")
    await run_chores(server.bot.database, server.bot.now() + 400 * DAY, None)
    assert await server.bot.database.rows(text("SELECT count(snapshot) FROM steps")) == [(1,)]
    await erase(server.gm)
    assert_only_the_gms_words_are_gone(server)


@pytest.mark.parametrize("by_gm", [True, False])
async def test_a_shipped_scenarios_stakes_and_cues_are_nobodys_words(server, by_gm):
    await server.gm.slash("battle new", scenario="first-contact")
    await server.ann.slash("join", ship="Kestrel")
    before = await server.battle()
    await erase(server.gm if by_gm else server.ann)
    after = await server.battle()
    assert (after.stakes, after.cues) == (before.stakes, before.cues) != ("", [])


async def test_erasing_a_long_history_takes_no_more_memory_than_a_short_one(server):
    await server.skirmish()
    database, peaks = server.bot.database, []
    copy = """
        WITH RECURSIVE more(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < :count)
        INSERT INTO steps (battle, number, at, events, snapshot)
        SELECT battle, (SELECT min(number) FROM steps) - n, at, events, snapshot FROM steps, more WHERE number = 7
    """
    for member, count in ((server.ann, 50), (server.bob, 1000)):
        await database.write(text(copy).bindparams(count=count))
        await server.bot.delivery.idle()
        tracemalloc.start()
        await erase_user(server.bot.referee, member.id)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert "Bob" not in stored(server)
    assert peaks[1] < peaks[0] + 500_000


async def test_a_battle_that_a_stranger_loads_holds_no_name_that_an_erasure_could_not_find(server):
    await server.skirmish()
    (export,) = (await server.bob.slash("battle export")).files.values()
    elsewhere = await server.thread("Elsewhere")
    await server.bob.at(elsewhere).slash("battle load", file=("battle.json", export))
    assert [person.name for person in (await server.battle(elsewhere)).people] == ["Someone"] * 4 + ["Bob"]


async def test_words_that_took_a_ships_new_name_are_still_erased_with_their_author(server):
    await server.skirmish(start=False)
    await server.gm.slash("battle stakes", text="The Kestrel carries xyzzy.")
    await server.gm.slash("gm co-gm", member=server.cat)
    await server.cat.slash("ship edit", ship="Kestrel", field="name", value="Heron")
    assert (await server.battle()).stakes == "The Heron carries xyzzy."
    await erase_user(server.bot.referee, server.gm.id)
    assert "xyzzy" not in stored(server)
