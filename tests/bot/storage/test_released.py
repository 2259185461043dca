"""A table that was playing on 0.2.0 carries on. That release wrote everything in `released/`; never make it again.

The channel had one battle, which Gwen ended after saving its set-up as Ambush, and Kestrel at 11 HP as Veteran. The
second is in round 2, at step 21, with a hail still open: step 19 set Magpie's HP to 3, step 20 undid that, and step 21
set it to 17. Whatever Gwen typed holds "xyzzy".
"""

import io
import json
import shutil
from pathlib import Path

import pytest
from discord import ui

from tests.bot.interactions.handlers.test_privacy import erase, stored
from tests.support.server import Shown, open_server
from voidpost.presentation.custom_id import CustomId
from voidpost_rules.exports.verifying import verify

RELEASED = Path(__file__).parent / "released"
CHANNEL = json.loads((RELEASED / "channel.json").read_text("utf-8"))
"""The Discord ids of the table, and the ids of the buttons that it was showing."""


@pytest.fixture
async def server(tmp_path, no_errors):
    path = shutil.copyfile(RELEASED / "voidpost.sqlite", tmp_path / "voidpost.db")
    async with open_server(tmp_path, path=path, guild_id=CHANNEL["guild"]) as server:
        users = [member.id for member in (server.gm, server.ann, server.bob, server.cat)]
        assert (server.guild.id, server.channel.id, users) == (CHANNEL["guild"], CHANNEL["channel"], CHANNEL["users"])
        # The simulator would otherwise issue the stored interactions' ids again, and those count as repeats.
        await server.env.advance_time(60)
        yield server


async def press(member, custom_id, **form):
    """The simulated channel starts empty, so the old button is posted again first."""
    server, view = member.server, ui.LayoutView()
    view.add_item(ui.ActionRow(ui.Button(label="Old", custom_id=custom_id)))
    view.stop()
    with server.env.time_context():
        message = await server.bot.get_channel(server.channel.id).send(view=view)
    return await member.press(Shown(server, server.channel.id, message.id), "Old", **form)


def only_file(reply):
    (data,) = reply.files.values()
    return data


def assert_verifies(export):
    verdict = verify([("export.json", io.BytesIO(export))])
    assert not verdict.faults and sum(verdict.sound.values()) > 2


def test_every_old_button_id_means_what_it_did():
    screens = [CHANNEL[screen].values() for screen in ("board", "Bob's panel", "GM's desk", "report")]
    for old in (old for ids in (*screens, CHANNEL["others"]) for old in ids):
        assert str(CustomId.parse(old)).startswith(old)


def test_an_old_export_verifies():
    assert_verifies((RELEASED / "ended.json").read_bytes())


async def test_the_running_battle_goes_on_by_its_old_buttons_to_an_export_that_verifies(server):
    assert "your turn" in await press(server.ann, CHANNEL["board"]["My turn"])
    await press(server.gm, "?2:card:2:reply", words="Never")
    assert server.post("Never")
    assert not (await press(server.bob, CHANNEL["Bob's panel"]["Fire One Weapon · 55%"])).refused
    await press(server.gm, CHANNEL["GM's desk"]["Stop waiting"])
    assert "Bob" in server.post("## Round 2 · Red to act")
    await server.gm.slash("battle end", winner="Blue")
    assert server.post("Victory for Blue.")
    assert_verifies(only_file(await server.gm.slash("battle export")))


async def test_its_log_keeps_every_line_and_a_rewind_reaches_any_old_step(server):
    old = (RELEASED / "log.md").read_text("utf-8").splitlines()
    new = only_file(await server.gm.slash("battle log")).decode()
    assert [line for line in old if line not in new] == []
    for step, hp in ((19, 3), (12, 20), (21, 17)):
        await server.gm.slash("gm rewind", to=str(step))
        assert (await server.unit("Magpie")).hp == hp


async def test_the_old_report_still_gives_its_battle(server):
    assert_verifies(only_file(await press(server.gm, CHANNEL["report"]["Export"])))
    assert b"The battle ends undecided." in only_file(await press(server.ann, CHANNEL["report"]["Full log"]))


async def test_the_saved_scenario_and_ship_open(server):
    thread = await server.thread("Next")
    await server.gm.at(thread).slash("battle new", scenario="Ambush")
    await server.gm.at(thread).slash("ship add", hull="Veteran", side="Blue")
    ships = {unit.name: unit.hp for unit in (await server.battle(thread)).units}
    assert ships == {"Kestrel": 25, "Magpie": 20, "Veteran": 11}


async def test_an_old_export_loads_with_its_players_in_their_seats(server):
    thread = await server.thread("Elsewhere")
    await server.gm.at(thread).slash("battle load", file=("battle.json", (RELEASED / "running.json").read_bytes()))
    loaded, original = await server.battle(thread), await server.battle()
    assert (loaded.round, loaded.units) == (2, original.units)


async def test_erasing_the_gm_finds_their_words_though_no_author_was_recorded(server):
    typed = ("first stakes", "stakes", "curse", "narration", "reply")
    assert all(f"xyzzy {words}" in stored(server) for words in typed)
    await erase(server.gm)
    assert "xyzzy" not in stored(server) and "plugh" in stored(server)


async def test_the_running_battle_is_in_the_inbox_of_those_it_waits_for(server):
    assert "Your turn on Kestrel, round 2" in await server.ann.slash("inbox")
