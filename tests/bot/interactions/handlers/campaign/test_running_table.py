"""A table brings its ships and characters, and its GM builds battles by hand."""

import pytest

from tests.support.campaigns import campaign_of, first_battle


async def names(server):
    return [unit.name for unit in (await server.battle()).units]


async def page_of(person, ship):
    return await person.pick(await person.slash("campaign show"), ship)


async def test_a_ship_is_imported_between_battles_by_the_gm_alone(server):
    await server.gm.slash("campaign new", name="Rim Run")
    block = "Heron (Corvette)\nHP: 31/44 AC: 15\nFittings: Tea Urn"
    assert (await server.ann.slash("ship import", text=block)).refused
    reply = await server.gm.slash("ship import", text=block)
    assert "Heron joins the campaign" in reply and "Tea Urn" in reply
    assert "31/44 HP" in await server.gm.slash("campaign show")
    await server.gm.press(reply, "Undo")
    assert not (await campaign_of(server)).ships


async def test_an_open_set_up_follows_sail_and_lay_up(server):
    await first_battle(server)
    await server.gm.slash("campaign next", scenario="bailiff")
    await server.gm.slash("campaign adjust", what="add-ship", value="Corvette", ship="Heron")
    assert (await server.unit("Heron")).side == (await server.unit("Kestrel")).side
    assert "Others are aboard" in await server.ann.press(await page_of(server.ann, "Kestrel"), "Lay up")
    page = await server.ann.press(await page_of(server.ann, "Heron"), "Lay up")
    assert "Heron" not in await names(server)
    await server.ann.press(page, "Sail")
    assert (await names(server)).count("Heron") == 1
    await server.gm.slash("ship remove", ship="Heron")
    await server.gm.slash("campaign adjust", what="hp", value="20", ship="Kestrel")
    assert "Heron" not in await names(server)
    assert "not in the set-up" in await page_of(server.gm, "Heron")


async def test_a_battle_of_the_gms_own_has_the_ships_and_seats_and_the_card_leads_to_it(server):
    await first_battle(server)
    assert "Build my own" in str(await server.gm.slash("campaign next"))
    reply = await server.gm.slash("battle new", name="The Toll", size="20x12")
    assert "Kestrel, with 3 players seated" in await server.gm.press(reply, "Bring the campaign's ships")
    assert (await server.battle()).size == (20, 12)
    await server.gm.slash("ship add", hull="Corvette", side="Pirates")
    await server.gm.slash("battle start", first="Players")
    card = await server.ann.slash("campaign show")
    assert "The Toll" in card and "is in round 1. The ships below are as they set out" in card
    assert "your turn" in await server.ann.press(card, "My turn")


async def test_whoever_misses_a_battle_keeps_their_seat_unless_another_takes_it(server):
    await first_battle(server)
    await server.gm.slash("battle new")
    await server.gm.slash("ship add", hull="Patrol Boat", side="Blue", name="Kestrel", crew="players")
    await server.gm.slash("ship add", hull="Corvette", side="Red")
    await server.ann.slash("join", ship="Kestrel", seat="gunnery")
    await server.gm.slash("battle start")
    await server.gm.slash("battle end")
    campaign = await campaign_of(server)
    [kestrel] = campaign.ships.values()
    seats = {seat: campaign.members[member].name for seat, member in kestrel.seats.items()}
    assert seats == {"gunnery": "Ann", "engineering": "Cat"}


async def test_a_record_begins_at_the_sheets_level_and_the_ledger_says_whose_it_is(server):
    await server.ann.slash("character", text="Level 3 Expert. Skills: Pilot-2")
    await first_battle(server)
    assert "level 3 · 9 XP" in await server.ann.slash("campaign show")
    assert "XP from 9 to 12 (Ann)" in await server.gm.slash("campaign adjust", what="xp", value="+3", player=server.ann)


async def test_a_record_begins_from_the_sheet_for_the_campaigns_game_whatever_was_last_played(server):
    await server.ann.slash("character", text="Level 3 Expert. Skills: Pilot-2")
    await server.gm.slash("battle new", rules="intrepid")
    await server.gm.slash("battle end")
    await server.gm.slash("campaign new", name="Rim Run", rules="swn")
    assert "XP from 6 to 9 (Ann)" in await server.gm.slash("campaign adjust", what="xp", value="+3", player=server.ann)


@pytest.mark.parametrize("name", ["Act 1: Toll", "Toll ~ Gate", "🚀" * 40])
async def test_the_menu_opens_the_saved_scenario_that_was_picked_whatever_its_name(server, name):
    await first_battle(server)
    for saved in (name, "Act 1"):
        await server.gm.slash("battle save", name=saved)
    await server.gm.pick(await server.gm.slash("campaign next"), name)
    assert (await server.battle()).name == name


async def test_the_menus_item_for_a_deleted_scenario_opens_no_other(server):
    await first_battle(server)
    await server.gm.slash("battle save", name="Toll")
    menu = await server.gm.slash("campaign next")
    await server.gm.slash("battle scenarios", delete="Toll")
    await server.gm.slash("battle save", name="Toll Two")
    assert (await server.gm.pick(menu, "Toll")).refused


async def test_a_ships_page_does_not_say_that_it_is_in_a_battle_where_it_is_hidden(server):
    await first_battle(server)
    await server.gm.slash("campaign adjust", what="add-ship", value="Corvette", ship="Heron")
    await server.gm.slash("campaign adjust", what="fleet", value="Red", ship="Heron")
    await server.gm.slash("campaign next", scenario="bailiff")
    await server.gm.slash("ship add", hull="Corvette", side="Red", name="Heron", hidden=True)
    await server.gm.slash("battle start")
    assert "in a battle" in await page_of(server.gm, "Heron")
    assert "in a battle" not in await page_of(server.ann, "Heron")


async def test_a_full_menu_of_scenarios_says_how_to_reach_the_rest(server):
    await first_battle(server)
    assert "no room" not in await server.gm.slash("campaign next")
    for number in range(25):
        await server.gm.slash("battle save", name=f"Act {number:02}")
    menu = await server.gm.slash("campaign next")
    assert "Act 24" not in menu.items and "name it in /campaign next" in menu
    assert "Act 24" in await server.gm.slash("campaign next", scenario="Act 24")


async def test_a_campaign_begun_in_mid_battle_says_when_its_ships_will_join(server):
    await server.skirmish()
    card = await server.gm.slash("campaign new", name="Rim Run")
    assert "Ships join the campaign when it ends" in card and "ships below" not in card


async def test_the_kinds_of_port_are_offered_and_say_which_work_they_change(server):
    await first_battle(server)
    assert len(await server.gm.complete("campaign adjust", "value", what="port")) == 4
    words = "at a yard that mends systems and refits twice as fast"
    assert f"Port: urgent, {words}" in await server.gm.slash("campaign adjust", what="port", value="urgent")
    assert words in await server.gm.press(await server.gm.slash("campaign show"), "Kestrel")


async def test_a_refit_says_that_the_ammunition_left_out_of_the_price_is_the_ships(server):
    await server.gm.slash("campaign new", name="Rim Run")
    await server.gm.slash("ship import", text="Heron (Corvette)\nHP: 44 AC: 15\nWeapons: Torpedo Launcher, Pike (2d6)")
    page = await server.gm.press(await server.gm.slash("campaign show"), "Heron")
    yard = await server.gm.press(page, "Refit")
    assert "No price is known for Pike" in yard and "The ship's ammunition costs 10,000 more" in yard
