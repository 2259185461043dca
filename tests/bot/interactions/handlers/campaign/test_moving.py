"""`/campaign export` and `/campaign load` on the simulated server."""

from discord import Permissions

from tests.support.campaign_files import PACK_TEXT, example_saga, write_campaign
from tests.support.campaigns import campaign_of, first_battle, ledger_of
from voidpost.storage import campaigns, packs
from voidpost.storage.campaign_checks import check_campaigns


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
    await server.bot.referee.erase_user(server.ann.id)
    assert "Vex" not in repr(await campaign_of(server, channel))
    assert "adds up in 2 campaigns" in check_campaigns(server.path)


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
    assert "Nobody has 2 records yet" in card and not card.items
    assert len(await ann.complete("campaign adjust", "value", what="record")) == 2
    await ann.slash("campaign adjust", what="record", value="Player 4", player=server.bob)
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
