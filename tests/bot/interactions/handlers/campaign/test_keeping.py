"""Erasure, damage, tidying and restores, as they meet a campaign."""

import zlib

import pytest
from discord import Permissions
from sqlalchemy import delete, select, update

from tests.support.campaigns import campaign_of, first_battle, ledger_of
from tests.support.images import attached
from voidpost.refereeing.erasure import erase_user
from voidpost.runtime.housekeeping import run_chores
from voidpost.runtime.recovery import recover
from voidpost.storage import battles, campaigns, departures, erasure, tables
from voidpost.storage.campaign_checks import check_campaigns
from voidpost.storage.checks import Unusable

MONTH = 31 * 86400


async def stored_text(server):
    """All that the campaigns' tables hold."""
    database = server.bot.database
    rows = [tuple(row) for t in (tables.campaigns, tables.campaign_members) for row in await database.rows(select(t))]
    entries = await database.rows(select(tables.ledger))
    return repr([rows, [(row.data, row.changes and zlib.decompress(row.changes)) for row in entries]])


def moderator(server):
    role = server.guild.create_role("Moderators", permissions=Permissions(manage_channels=True))
    return server.member("Max", roles=[role])


async def test_erasure_takes_a_player_out_and_no_undo_or_rewind_brings_them_back(server):
    await server.ann.slash("character", name="Captain Vex")
    await first_battle(server)
    deed = await server.gm.slash("campaign adjust", what="deed", value="Tamed a star", player=server.ann)
    seat = await server.gm.slash("campaign adjust", what="seat", value="bridge", player=server.bob)
    traces = ("Ann", "Captain Vex", "Tamed a star", str(server.ann.id))
    before = await stored_text(server)
    assert not [trace for trace in traces if trace not in before]
    assert "1 battle and 1 campaign" in await server.ann.slash("privacy")
    await erase_user(server.bot.referee, server.ann.id)
    for receipt in (seat, deed):
        assert not (await server.gm.press(receipt, "Undo")).refused
    after, campaign = await stored_text(server), await campaign_of(server)
    assert not any(trace in after for trace in traces)
    assert [campaign.name_of(career) for career in campaign.careers.values()] == ["Bob", "Cat"]
    assert [set(vessel.seats) for vessel in campaign.ships.values()] == [{"gunnery", "engineering"}]
    assert not (await server.gm.slash("gm rewind")).refused
    assert not (await campaign_of(server)).chapters
    await server.gm.slash("battle end")
    assert len((await campaign_of(server)).careers) == 2
    assert "adds up" in check_campaigns(server.path)


async def test_an_erasure_that_a_crash_cut_short_finds_a_gm_with_no_battle_and_a_moderator_takes_over(server):
    await server.gm.slash("campaign new", name="Rim Run")
    await server.gm.slash("campaign adjust", what="days", value="5", reason="My birthday")
    assert "My birthday" in await stored_text(server)
    await erasure.record_request(server.bot.database, server.gm.id)
    await recover(server.bot.database, server.bot.now)
    text = await stored_text(server)
    assert not any(trace in text for trace in ("Gwen", "My birthday", str(server.gm.id)))
    assert (await server.ann.slash("campaign adjust", what="gm", player=server.ann)).refused
    assert not (await moderator(server).slash("campaign adjust", what="gm", player=server.bob)).refused
    campaign = await campaign_of(server)
    assert ([gm.name for gm in campaign.gms], campaign.day) == (["Bob"], 5)
    await ledger_of(server)


async def test_a_damaged_campaign_stops_no_battle_and_doctor_names_it(server):
    await first_battle(server)
    await server.bot.database.write(update(tables.campaigns).values(data=b'{"format":2,"na'))
    with pytest.raises(Unusable, match=f"channel {server.channel.id} cannot be read"):
        check_campaigns(server.path)
    assert "damaged" in await server.gm.slash("campaign show")
    for command in ("gm rewind", "battle end", "battle new"):
        assert not (await server.gm.slash(command)).refused
    assert not (await server.gm.slash("campaign new", name="Second Try")).refused
    await erase_user(server.bot.referee, server.ann.id)
    assert "adds up in 1 campaign" in check_campaigns(server.path)


async def test_a_result_whose_entry_is_lost_is_neither_rewound_nor_applied_again(server):
    await first_battle(server)
    await server.bot.database.write(delete(tables.ledger).filter_by(number=2))
    with pytest.raises(Unusable, match="does not agree with its ledger"):
        check_campaigns(server.path)
    assert "too old to be taken out" in await server.gm.slash("gm rewind")


async def test_tidying_leaves_a_campaign_its_art_its_maps_and_its_record(server):
    database = server.bot.database
    await first_battle(server, end=False)
    await server.gm.slash("ship art", ship="Kestrel", image=attached())
    for _ in range(12):
        await server.gm.slash("gm narrate", text="The stars wheel.")
    await server.gm.slash("battle end")
    campaign = await campaign_of(server)
    story = await server.ann.pick(await server.ann.slash("campaign show"), "1.")
    files = story.files
    await run_chores(database, server.bot.now() + MONTH, {server.guild.id})
    assert await database.rows(select(tables.steps.c.number).filter_by(snapshot=None))
    assert (await server.ann.pick(await server.ann.slash("campaign show"), "1.")).files == files
    await erasure.erase_battle(database, campaign.story[0].battle)
    await run_chores(database, server.bot.now() + MONTH, {server.guild.id})
    assert await database.rows(select(tables.images.c.key))
    assert await campaign_of(server) == campaign
    assert "not kept" in await server.ann.pick(await server.ann.slash("campaign show"), "1.")
    await ledger_of(server)


async def test_a_departed_servers_campaigns_are_purged_though_it_had_no_battle(server):
    await server.gm.slash("campaign new", name="Rim Run")
    for now in (0, MONTH):
        assert "Rim Run" in await stored_text(server)
        await departures.purge_departed(server.bot.database, set(), now)
    assert await stored_text(server) == "[[], []]"


async def test_after_a_restore_the_first_campaign_has_an_id_that_no_old_button_names(server):
    database = server.bot.database
    await battles.skip_ids(database)
    await server.gm.slash("campaign new", name="Rim Run")
    assert (await campaigns.latest(database, server.channel.id)).id > 100_000


async def test_a_restore_leaves_an_ended_campaign_the_id_that_its_public_summary_names(server):
    database = server.bot.database
    await server.gm.slash("campaign new", name="Rim Run")
    first = await campaigns.latest(database, server.channel.id)
    await campaigns.renumber(database)
    await server.gm.press(await server.gm.slash("campaign end"), "End the campaign")
    ended = await campaigns.latest(database, server.channel.id)
    await campaigns.renumber(database)
    assert first.id != ended.id
    assert await campaigns.latest(database, server.channel.id) == ended
