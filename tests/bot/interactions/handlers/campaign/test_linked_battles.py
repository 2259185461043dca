"""One battle of a campaign leads to the next."""

import pytest

from tests.support.campaigns import campaign_of, first_battle, ledger_of


async def kestrel(server):
    campaign = await campaign_of(server)
    return next(vessel.unit(campaign.rules) for vessel in campaign.ships.values() if vessel.name == "Kestrel")


async def seats(server):
    battle, unit = await server.battle(), await server.unit("Kestrel")
    return {seat.name: battle.people[seat.player].name for seat in unit.seats if seat.player is not None}


async def test_a_result_is_applied_with_nothing_to_press(server):
    await first_battle(server)
    report = server.post("Rim Run: battle 1")
    card = await server.cat.press(report, "Campaign")
    assert "12/25 HP" in card and "Ann: bridge" in card and "Victory" in card


@pytest.mark.parametrize("rules", ["combined", "swn"])
async def test_the_next_battle_has_the_ship_as_it_is_and_the_same_seats(server, rules):
    await first_battle(server, rules)
    await server.restart()
    assert "Kestrel, with 3 players seated" in await server.gm.slash("campaign next", scenario="bailiff")
    assert (await server.unit("Kestrel")).hp == 12
    assert "Patrol Boat · 12/25 HP" in server.post("The Bailiff")
    assert await seats(server) == {"bridge": "Ann", "gunnery": "Bob", "engineering": "Cat"}
    await server.gm.slash("battle start")
    await server.gm.slash("gm hp", ship="Kestrel", value=5)
    await server.gm.slash("battle end")
    campaign = await campaign_of(server)
    assert (len(campaign.ships), len(campaign.chapters), (await kestrel(server)).hp) == (1, 2, 5)


async def test_rewinding_the_ending_takes_the_result_out_and_a_second_ending_applies_it_once(server):
    await first_battle(server)
    assert "Campaign" in (await server.ann.slash("turn")).buttons
    await server.gm.slash("gm rewind")
    assert "The result is taken out of Rim Run" in server.post("⏪ Gwen")
    campaign = await campaign_of(server)
    assert not (campaign.ships or campaign.chapters or campaign.careers)
    assert campaign.purse == campaign.upkeep.opening_purse
    await server.gm.slash("battle end")
    campaign = await campaign_of(server)
    assert (len(campaign.ships), list(campaign.chapters)) == (1, [1])
    assert {career.battles for career in campaign.careers.values()} == {1}
    await ledger_of(server)


async def test_an_ending_cannot_be_rewound_past_work_on_its_ship_until_that_is_undone(server):
    await first_battle(server)
    receipt = await server.gm.slash("campaign adjust", what="hp", value="20", reason="A friendly yard")
    refusal = await server.gm.slash("gm rewind")
    assert refusal.refused and "Kestrel has changed since" in refusal
    assert (await server.battle()).phase == "ended"
    await server.gm.press(receipt, "Undo")
    assert not (await server.gm.slash("gm rewind")).refused
    assert not (await campaign_of(server)).ships


async def test_a_change_to_a_ship_reaches_the_set_up_and_outlasts_a_rewind_of_it(server):
    await first_battle(server)
    await server.gm.slash("campaign next", scenario="bailiff")
    await server.gm.slash("ship add", hull="Shuttle", side="Others")
    await server.gm.slash("campaign adjust", what="hp", value="20")
    assert (await server.unit("Kestrel")).hp == 20 and len(await seats(server)) == 3
    assert not (await server.gm.slash("gm rewind", to="1")).refused
    assert (await server.unit("Kestrel")).hp == 20


async def test_a_ship_that_is_fighting_cannot_be_changed(server):
    await first_battle(server)
    await server.gm.slash("campaign next", scenario="bailiff")
    await server.gm.slash("battle start")
    assert "is in a battle" in await server.gm.slash("campaign adjust", what="hp", value="20")
    assert not (await server.gm.slash("campaign adjust", what="stores", value="+3 ore")).refused


async def test_a_battle_that_is_opened_any_other_way_gets_the_campaigns_own_ship(server):
    await first_battle(server)
    await server.gm.slash("battle new", scenario="first-contact")
    unit = await server.unit("Kestrel")
    assert (unit.hp, unit.max_hp) == (12, 25)


async def test_a_strangers_battle_is_only_an_aside(server):
    await first_battle(server)
    await server.wait(48)
    await server.bob.slash("battle new", scenario="first-contact")
    assert (await server.unit("Kestrel")).hp == 44
    await server.bob.slash("battle start")
    await server.bob.slash("battle end")
    assert "It is an aside" in server.post("Rim Run: battle 2")
    campaign = await campaign_of(server)
    assert (await kestrel(server)).hp == 12 and [gm.name for gm in campaign.gms] == ["Gwen"]


async def test_a_battle_that_ended_before_the_campaign_began_is_counted_once(server):
    await server.skirmish()
    await server.gm.slash("battle end")
    card = await server.gm.slash("campaign new", name="Rim Run")
    again = await server.gm.slash("campaign show")
    assert "Kestrel" in await server.gm.press(card, "Count")
    assert (await server.gm.press(again, "Count")).refused
    assert len((await campaign_of(server)).chapters) == 1


async def test_a_battle_that_is_called_off_is_no_chapter(server):
    await first_battle(server)
    await server.gm.slash("campaign next", scenario="bailiff")
    await server.gm.slash("battle end")
    assert len((await campaign_of(server)).chapters) == 1


async def test_the_end_posts_a_summary_and_keeps_the_record(server):
    await first_battle(server)
    assert (await server.ann.slash("campaign end")).refused
    await server.gm.press(await server.gm.slash("campaign end"), "End the campaign")
    summary = server.post("has ended. Its record is kept")
    assert "Kestrel" in summary
    assert "has ended" in await server.gm.slash("campaign adjust", what="credits", value="+5")
    assert "the campaign has ended" in await server.gm.slash("gm rewind")
    card = await server.gm.slash("campaign new", name="Core Run")
    assert "Kestrel" in await server.gm.press(card, "Earlier campaign")
    record = await server.bob.press(summary, "The whole record")
    assert "chronicle.md" in " ".join((await server.bob.pick(record, "1.")).files)


async def test_a_summary_that_a_filter_refuses_goes_out_without_anyones_words(server):
    await server.gm.slash("campaign new", name="Rude Run")
    question = await server.gm.slash("campaign end")
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=400, code=200000)
    await server.gm.press(question, "End the campaign")
    [summary] = server.posts()
    assert "Rude Run" not in summary and "Rude Run" in await server.bob.press(summary, "The whole record")
