"""Files, scenarios and the hangar, through Discord's interface."""

import io
import json
from unittest.mock import patch

import discord
from click.testing import CliRunner
from PIL import Image
from sqlalchemy import insert

from tests.support.ship_files import BLOCK, actor
from voidpost.cli import main
from voidpost.storage import saved, tables
from voidpost_rules.core.basics.dice import seal


def upload(reply):
    return next(iter(reply.files.items()))


async def test_two_interactions_lead_from_an_empty_channel_to_round_one(server):
    await server.gm.slash("battle new", scenario="first contact")
    await server.ann.slash("join", ship="Kestrel")
    await server.gm.press(server.post("First Contact"), "Start")
    assert "Round 1" in server.board and (await server.battle()).phase == "running"


async def test_a_set_up_is_saved_offered_and_opened_again(server):
    await server.skirmish("swn")
    await server.gm.slash("gm hp", ship="Magpie", value=3)
    assert "Only the GM" in await server.ann.slash("battle save")
    reply = await server.gm.slash("battle save", name="Ann’s *Ambush*")
    thread, by_file = (server.guild.create_text_channel(name) for name in ("second", "third"))
    offered = await server.bob.at(thread).complete("battle new", "scenario", "ambush")
    await server.bob.at(thread).slash("battle new", scenario=next(iter(offered.values())))
    await server.cat.at(by_file).slash("battle load", file=upload(reply))
    for channel in (thread, by_file):
        units = (await server.battle(channel)).units
        assert [(unit.name, unit.hp, unit.players) for unit in units] == [("Kestrel", 25, []), ("Magpie", 20, [])]
    assert "only they can replace it" in await server.bob.at(thread).slash("battle save", name="ann's ambush")
    assert "Only whoever saved" in await server.bob.slash("battle scenarios", delete="ann's ambush")
    assert r"Ann’s \*Ambush\*" in await server.bob.slash("battle scenarios")
    await server.gm.slash("battle scenarios", delete="ann's ambush")
    assert "Nothing is saved" in await server.bob.slash("battle scenarios")


async def test_what_is_saved_with_a_secret_is_offered_only_to_its_owner(server):
    await server.gm.slash("battle new", rules="swn", name="Trap")
    await server.gm.slash("ship add", hull="Corvette", side="Red", name="Nemesis", hidden=True)
    await server.gm.slash("ship save", ship="Nemesis")
    await server.gm.slash("battle save")
    for command, option, name in (("ship add", "hull", "Nemesis"), ("battle new", "scenario", "Trap")):
        assert await server.gm.complete(command, option, name)
        assert not await server.ann.complete(command, option, name)
    assert "Nemesis" not in await server.ann.slash("ship hangar")
    assert "no ship called" in await server.ann.slash("ship save", ship="Nemesis")


async def test_the_hangar_keeps_damage_if_the_gm_wishes_and_has_a_limit(server):
    await server.skirmish("swn", start=False)
    await server.gm.slash("gm hp", ship="Magpie", value=3)
    await server.gm.slash("ship save", ship="Magpie", name="Patched")
    await server.gm.slash("ship save", ship="Magpie", name="Holed", damage=True)
    assert "Only the GM" in await server.ann.slash("ship save", ship="Magpie")
    assert "Only the GM" in await server.ann.slash("ship save", ship="Kestrel", damage=False)
    await server.gm.slash("ship add", hull="patched", side="Red")
    await server.gm.slash("ship add", hull="holed", side="Red", count=2)
    assert [(await server.unit(name)).hp for name in ("Patched", "Holed 1", "Holed 2")] == [20, 3, 3]
    with patch.object(saved, "MAX_SAVED", 2):
        assert "at most 2 ships and scenarios" in await server.gm.slash("battle save")
        assert "in place of" in await server.gm.slash("ship save", ship="Magpie", name="Holed")


async def test_a_ship_is_imported_from_text_or_a_file_with_an_account(server):
    await server.gm.slash("battle new", rules="swn")
    reply = await server.gm.slash("ship import", text=BLOCK.replace("\n", " "), side="Red")
    assert all(words in reply for words in ("44/44 HP", "AC 15", "Needle Gun", "Left out", "Captain's Garden"))
    file = ("fvtt-Actor.json", json.dumps(actor()).encode("utf-8-sig"))
    assert "31/44 HP" in await server.gm.slash("ship import", file=file, name="Egret")
    assert "Only the GM" in await server.ann.slash("ship import", file=file)
    assert "Line 1: AC" in await server.gm.slash("ship import", text="HP 20 AC: tough")
    assert [(unit.name, unit.side) for unit in (await server.battle()).units] == [
        ("Grey Heron", "Red"),
        ("Egret", "Red"),
    ]


async def test_an_import_for_players_joins_their_side_however_its_crew_is_shortened(server):
    await server.skirmish("swn")
    await server.gm.slash("ship import", text=BLOCK, crew="player")
    assert (await server.unit("Grey Heron")).side == "Blue"


async def test_a_faulty_or_oversized_file_opens_nothing(server):
    half = b'name = "Half"\n[[ships]]\nhull = "Shuttle"\nside = "A"\n[[ships]]\nhull = "Teapot"\nside = "B"\n'
    assert "(Teapot)" in await server.gm.slash("battle load", file=("half.toml", half))
    assert "/ship import" in await server.gm.slash("battle load", file=("ship.json", json.dumps(actor()).encode()))
    with patch.object(discord.Attachment, "read", side_effect=AssertionError("read")):
        assert "2 MB" in await server.gm.slash("battle load", file=("big.toml", b"#" * (2**21 + 1)))
    assert await server.step() is None


async def test_an_export_goes_on_elsewhere_and_pings_only_those_who_played(server):
    await server.skirmish("swn")
    await server.gm.slash("gm hp", ship="Magpie", value=9)
    reply = await server.gm.slash("battle export")
    assert reply.private
    moved, stolen = (server.guild.create_text_channel(name) for name in ("moved", "stolen"))
    await server.gm.at(moved).slash("battle load", file=upload(reply))
    old, new = await server.battle(), await server.battle(moved)
    assert (new.units, new.people, new.phase) == (old.units, old.people, "running") and new.secret != old.secret
    assert seal(new.secret) in server.posts(moved)[0]
    assert set(server.pings[-1]) == {server.ann.id, server.bob.id, server.cat.id}
    await server.gm.at(moved).slash("gm skip")
    await server.gm.at(moved).slash("battle end")
    record = server.path.with_name("moved.json")
    record.write_bytes(upload(await server.ann.at(moved).slash("battle export"))[1])
    assert CliRunner().invoke(main, ["verify", str(record), "--seal", seal(new.secret)]).exit_code == 0

    sent = len(server.pings)
    await server.member("Mallory").at(stolen).slash("battle load", file=upload(reply))
    assert (await server.battle(stolen)).phase == "paused" and not any(server.pings[sent:])


async def test_the_report_leads_to_the_log_the_replay_and_the_next_battle(server):
    await server.skirmish()
    await server.gm.slash("ship add", hull="Shuttle", side="Red", name="Nemesis", hidden=True, at="A1")
    await server.ann.slash("pass", say="# <b>[Run](http://x)</b> &amp; hide")
    await server.gm.slash("gm skip")
    await server.gm.slash("gm hp", ship="Kestrel", value=11)
    await server.gm.slash("battle end", epilogue="They *limp* home.")
    report = server.post("Salvage")
    assert "Kestrel: 11/25 HP" in report and "Nemesis" not in report
    await server.gm.slash("battle new")

    log = upload(await server.bob.press(report, "Full log"))[1].decode()
    assert "## Round 1: Blue" in log and r"They \*limp\* home." in log and "Nemesis" not in log
    assert r"\# \<b\>\[Run\](http\://x)\</b\> \&amp; hide" in log
    assert "Nemesis" in upload(await server.gm.press(report, "Full log"))[1].decode()
    assert b"Nemesis" not in upload(await server.bob.press(report, "Export"))[1]
    assert Image.open(io.BytesIO(upload(await server.gm.press(report, "Replay"))[1])).n_frames == 3

    assert "as it now is" in await server.ann.press(report, "Save the players")
    assert "only they can replace it" in await server.gm.press(report, "Save the players")
    await server.bob.slash("ship bring", ship="kestrel")
    kestrel = await server.unit("Kestrel")
    assert (kestrel.hp, kestrel.crew, len(kestrel.players)) == (11, "players", 1)


async def test_the_report_tells_who_takes_what_is_adrift(server):
    await server.skirmish("swn")
    await server.ann.slash("hail", target="Magpie")
    await server.gm.press(server.post("hails Magpie"), "Magpie surrenders")
    await server.gm.slash("battle end")
    for report in (server.post("Salvage"), await server.ann.slash("battle report")):
        assert "Victory for Blue" in report and "160 tons of cargo" in report and "falls to Blue" in report


async def test_what_the_first_release_saved_still_opens(server):
    """These bytes are on people's disks: change the reader, and never them."""
    rows = {
        "ship": b'{"rules":"swn","note":"","document":{"hull":"Corvette","name":"Relic","edit":{"hp":9,'
        b'"weapons":"Torpedo Launcher (3d8, AP 20, ammo 1, disabled)"}},"for_players":true}',
        "scenario": b'{"rules":"swn","note":"","document":{"name":"Relic","rules":"swn","round-limit":7,'
        b'"sides":[{"name":"Red","stance":"flee"}],"ships":[{"hull":"Shuttle","side":"Red"}]}}',
    }
    for kind, data in rows.items():
        row = insert(tables.saved).values(guild=server.guild.id, kind=kind, key="relic", name="Relic", data=data)
        await server.bot.database.write(row)
    await server.gm.slash("battle new", scenario="Relic")
    await server.ann.slash("ship bring", ship="Relic")
    relic, settings = await server.unit("Relic"), (await server.battle()).settings
    assert (relic.hp, relic.side, relic.weapons[0].charges, settings.round_limit) == (9, "Players", 1, 7)
    assert "Only whoever saved" in await server.gm.slash("ship hangar", delete="Relic")


async def test_the_gms_changes_are_logged_and_announced_unless_the_ship_is_hidden(server):
    await server.skirmish()
    for name, hidden in (("Viper", False), ("Nemesis", True)):
        ship = f"{name} 6"
        changes = (
            ("ship add", {"hull": "Strike Fighter", "side": "Red", "name": name, "count": 6, "hidden": hidden}),
            ("ship edit", {"ship": ship, "field": "weapons", "value": "Sandthrower"}),
            ("gm hp", {"ship": ship, "value": 2}),
            ("gm place", {"ship": ship, "at": "B2"}),
            ("gm effect", {"ship": ship, "name": "Ion storm", "stat": "attack", "amount": -2, "turns": 2}),
            ("ship edit", {"ship": ship, "field": "side", "value": "Blue"}),
        )
        for command, options in changes:
            posts = len(server.posts())
            await server.gm.slash(command, **options)
            assert len(server.posts()) == posts + (not hidden), command
    log = upload(await server.gm.slash("battle log"))[1].decode()
    assert log.count("Viper 6") == log.count("Nemesis 6") == len(changes)


async def test_an_export_too_large_to_upload_comes_with_one_that_loads(server):
    await server.skirmish("swn")
    with patch("voidpost.interactions.handlers.battle_files.MAX_UPLOAD", 100):
        full, short = (await server.gm.slash("battle export")).files.items()
    assert len(short[1]) < len(full[1])
    await server.gm.slash("battle end")
    await server.gm.slash("battle load", file=short)
    assert (await server.battle()).phase == "running"


async def test_no_name_becomes_a_link_or_a_formula_in_the_log(server):
    await server.skirmish()
    await server.gm.slash("battle stakes", text="Pay $5 or $6 at www.example.com")
    await server.gm.slash("ship add", hull="Shuttle", side="Red", name="www.example.com")
    await server.gm.slash("battle end", epilogue="Write to ann@example.com &copy; R & D")
    log = upload(await server.gm.slash("battle log"))[1].decode()
    assert not [text for text in ("www.", " $", "ann@", " &copy;") if text in log]
    assert "R & D" in log
