"""`/campaign export` and `/campaign load` on the simulated server."""

import re
from functools import partial

from discord import Permissions

from tests.bot.interactions.handlers.campaign.test_sign_up import first_card, sign_up
from tests.bot.interactions.handlers.campaign.test_tour import first_report
from tests.support.campaign_files import PACK_TEXT, example_saga, write_campaign
from tests.support.campaigns import campaign_of, first_battle, ledger_of
from voidpost.refereeing.erasure import erase_user
from voidpost.storage import campaigns, packs
from voidpost.storage.campaign_checks import check_campaigns
from voidpost_rules.generator import generate


async def test_a_gm_moves_a_campaign_to_another_channel_with_its_people_and_chronicles(server):
    await server.ann.slash("character", name="Captain Vex")
    await first_battle(server)
    reply = await server.gm.slash("campaign export")
    (file,) = reply.files.items()
    ids = [server.ann.id, server.gm.id, server.guild.id, server.channel.id]
    ids += (await campaign_of(server)).member(server.ann.id).characters
    assert "GM's copy" in reply and not any(str(number).encode() in file[1] for number in ids)
    assert "already has a campaign" in await server.gm.slash("campaign load", file=file)
    channel = server.guild.create_text_channel("elsewhere")
    gm = server.gm.at(channel)
    assert "keep their records and seats" in await gm.slash("campaign load", file=file)
    assert (await campaign_of(server, channel)).careers == (await campaign_of(server)).careers
    assert (await gm.pick(await gm.slash("campaign show"), "1.")).files
    assert "with 3 players seated" in await gm.slash("campaign next", scenario="bailiff")
    await erase_user(server.bot.referee, server.ann.id)
    assert "Vex" not in repr(await campaign_of(server, channel))
    assert "adds up in 2 campaigns" in check_campaigns(server.path)


async def test_a_gms_file_from_before_a_restore_keeps_its_people(server):
    await first_battle(server)
    (file,) = (await server.gm.slash("campaign export")).files.items()
    await campaigns.renumber(server.bot.database)
    await server.gm.press(await server.gm.slash("campaign end"), "End the campaign")
    await server.gm.slash("campaign new", name="Another")
    channel = server.guild.create_text_channel("elsewhere")
    assert "keep their records and seats" in await server.gm.at(channel).slash("campaign load", file=file)
    assert (await campaign_of(server, channel)).member(server.ann.id)


async def test_a_player_who_loads_it_is_told_who_was_who_and_gives_the_records_out(server):
    await first_battle(server)
    reply = await server.ann.slash("campaign export")
    assert "only what you can see" in reply
    channel = server.guild.create_text_channel("elsewhere")
    ann = server.ann.at(channel)
    loaded = await ann.slash("campaign load", file=next(iter(reply.files.items())))
    assert "stay behind" in loaded and "Player 4 was Bob" in loaded
    assert "Bob" not in repr(await campaign_of(server, channel))
    card = await ann.slash("campaign show")
    assert "2 records are unclaimed" in card and not card.items
    assert len(await ann.complete("campaign adjust", "value", what="record")) == 2
    await ann.slash("campaign adjust", what="record", value="Player 4", player=server.bob)
    assert "1 record is unclaimed" in await ann.slash("campaign show")
    assert "with 2 players seated" in await ann.slash("campaign next", scenario="bailiff")
    await ledger_of(server, channel)


async def test_packs_are_added_only_by_a_moderator_and_replaced_only_by_pack(server):
    role = server.guild.create_role("Moderators", permissions=Permissions(manage_channels=True))
    moderator, file = server.member("Max", roles=[role]), ("rim.campaign.json", write_campaign(example_saga()))

    async def load(member):
        return await member.at(server.guild.create_text_channel("another")).slash("campaign load", file=file)

    async def stored():
        return repr(await packs.entries(server.bot.database, server.guild.id))

    assert "lacks or has otherwise: Rim Rules" in await server.gm.slash("campaign load", file=file)
    assert await stored() == "[]"
    await server.gm.slash("campaign next", scenario="bailiff")
    assert (await server.unit("Mote")).max_hp == 19
    assert "Packs added to this server: Rim Rules" in await load(moderator)
    await moderator.slash("pack", file=("rim.toml", PACK_TEXT.replace("2d10", "7d4").encode()))
    assert "lacks or has otherwise: Rim Rules" in await load(moderator)
    assert (await server.gm.slash("pack", file=file)).refused and "7d4" in await stored()
    assert "replace the earlier" in await moderator.slash("pack", file=file)
    assert "2d10" in await stored()


async def test_a_refused_file_changes_nothing(server):
    data = write_campaign(example_saga())
    assert "/campaign load" in await server.gm.slash("battle load", file=("rim.json", data))
    faulty = data.replace(b'"number":7', b'"number":8')
    assert "an entry is missing" in await server.gm.slash("campaign load", file=("rim.json", faulty))
    assert not (await campaigns.latest(server.bot.database, server.channel.id) or await server.step())


async def test_an_events_own_ships_and_bans_go_with_the_record_and_an_erasure_finds_them(server):
    card = await first_card(server)
    await sign_up(server.ann, card, "Republic", "Corvette", name="Kestrel")
    await sign_up(server.bob, card, "Empire", "Fighter")
    await server.gm.press(card, "Start")
    await server.gm.slash("battle end")
    await server.gm.slash("campaign adjust", what="ban", value="2", player=server.ann)
    (file,) = (await server.gm.slash("campaign export")).files.items()
    channel = server.guild.create_text_channel("elsewhere")
    cat, ann = server.cat.at(channel), server.ann.at(channel)
    was_ann = re.search(r"(Player \d) was Ann", (await cat.slash("campaign load", file=file)).text)[1]
    assert not re.search("Ann|Bob", repr([await campaign_of(server, channel), await ledger_of(server, channel)]))
    await cat.slash("campaign next")
    await cat.slash("campaign adjust", what="record", value=was_ann, player=ann)
    shown = await ann.slash("campaign show")
    assert "**Yours** Kestrel" in shown and "Ann (2 events)" in shown
    await erase_user(server.bot.referee, ann.id)
    for place in (server.channel, channel):
        campaign = await campaign_of(server, place)
        assert not campaign.bans and "Ann" not in repr([campaign, await ledger_of(server, place)])
        assert [vessel.name for vessel in campaign.ships.values() if vessel.owner is None] == ["Kestrel"]


async def test_a_tour_arrives_as_its_loaders_campaign_and_goes_on_without_one_who_is_erased(server, monkeypatch):
    monkeypatch.setattr("voidpost.interactions.handlers.quick_play.generate", partial(generate, effort=0))
    await server.ann.press(await first_report(server, server.bob), "Go on tour")
    reply = await server.bob.slash("campaign export")
    (file,) = reply.files.items()
    tour = (await campaign_of(server)).tour
    assert "a tour does not move" in reply and tour.offers[0].name.encode() not in file[1]
    channel = server.guild.create_text_channel("elsewhere")
    await server.bob.at(channel).slash("campaign load", file=file)
    copy = await campaign_of(server, channel)
    assert (copy.tour, [(member.name, member.gm) for member in copy.members if member.user]) == (None, [("Bob", True)])
    assert not (await server.bob.at(channel).slash("campaign next", scenario="bailiff")).refused
    await erase_user(server.bot.referee, server.ann.id)
    assert "Ann" not in repr([await campaign_of(server), await ledger_of(server)])
    await server.bob.press(await server.bob.slash("campaign show"), "Refit and fly A")
    assert [person.name for person in (await server.battle()).seated] == ["Bob"]


async def test_the_tables_copy_of_a_chronicle_is_had_in_the_campaigns_new_channel(server):
    await first_battle(server, end=False)
    await server.gm.slash("ship add", hull="Corvette", side="Red", name="Wraith", hidden=True)
    await server.gm.slash("battle end")
    (file,) = (await server.gm.slash("campaign export")).files.items()
    gm = server.gm.at(server.guild.create_text_channel("elsewhere"))
    await gm.slash("campaign load", file=file)
    own = await gm.pick(await gm.slash("campaign show"), "1.")
    seen = (await server.ann.slash("battle chronicle")).files
    assert own.files != seen and (await gm.press(own, "The table's copy")).files == seen
