"""Repairs, refits and sales, by their buttons."""

from tests.support.campaigns import campaign_of, first_battle, ledger_of


async def ship_page(member, name="Kestrel"):
    card = await member.slash("campaign show")
    return await (member.press if name in card.buttons else member.pick)(card, name)


async def test_everything_is_one_press_on_the_card_and_reaches_an_open_set_up(server):
    await first_battle(server)
    await server.gm.slash("campaign next", scenario="bailiff")
    label = "Repair and rearm everything · 13,000 · 7 days"
    assert label not in (await server.member("Stranger").slash("campaign show")).buttons
    card, late = await server.ann.slash("campaign show"), await server.bob.slash("campaign show")
    assert "would add 10,500 in wages" in card
    card = await server.ann.press(card, label)
    assert "25/25 HP" in card and "Wages owed: 10,500 credits" in card
    assert (await server.unit("Kestrel")).hp == 25
    late = await server.bob.press(late, label)
    assert "nothing was done" in late and "25/25 HP" in late and not late.refused
    assert (await ledger_of(server))[-1].lines == [("Kestrel: Repair 13 HP", -13_000)]


async def test_a_job_is_bought_on_the_ships_page_and_a_sale_asks_first(server):
    await first_battle(server)
    await server.gm.slash("campaign adjust", what="credits", value="=5500")
    page = await ship_page(server.ann)
    assert "Repair 13 HP · 13,000 · 7 days" in page and page.items == ["Repair 5 HP"]
    assert not {"Sell", "Lay up"} & set(page.buttons)
    assert "17/25 HP" in await server.ann.pick(page, "Repair 5 HP")
    question = await server.gm.press(await ship_page(server.gm), "Sell")
    assert "1,667,000 credits" in question and (await campaign_of(server)).ships
    assert "Kestrel is sold" in await server.gm.press(question, "Sell it")
    assert (await ledger_of(server))[-1].credits == 1_667_000 - 3 * 1_500


async def test_the_set_ups_shipyard_sells_the_crew_a_refit_and_the_hangar_gives_nothing(server):
    await first_battle(server)
    await server.gm.slash("campaign next", scenario="bailiff")
    lobby = await server.ann.press(server.post("Bailiff"), "Shipyard")
    design = await server.ann.pick(await server.ann.pick(lobby, "Kestrel"), "Sandthrower")
    assert not [label for label in design.buttons if label.startswith(("Hull", "Figures"))]
    await server.restart()
    design = await server.ann.press(design, "Save to the hangar")
    assert "is refitted" in await server.ann.press(design, "Refit it · 50,000 · 2 days")
    ship = await server.unit("Kestrel")
    assert (ship.hp, ship.weapons[-1].name) == (12, "Sandthrower")
    await server.ann.slash("leave")
    assert "pays for its ships" in await server.ann.slash("ship bring", ship="Kestrel", name="Twin")


async def test_with_money_off_no_price_shows(server):
    await first_battle(server)
    await server.gm.slash("campaign adjust", what="money", value="no")
    page = await ship_page(server.ann)
    assert "Repair and rearm everything · 7 days" in page.buttons
    assert ",000" not in str(page.stored.components) and "Wages" not in page
    design = await server.ann.pick(await server.ann.press(page, "Refit"), "Sandthrower")
    assert ",000" not in str(design.stored.components)
    assert "Sandthrower" in await server.ann.press(design, "Refit it · 2 days")


async def test_a_ships_page_names_characters_and_says_why_everything_takes_fewer_days(server):
    await first_battle(server, end=False)
    await server.ann.slash("character", name="Vex")
    await server.gm.slash("ship add", hull="Free Merchant", side="Blue", name="Mule", crew="players")
    await server.gm.slash("gm hp", ship="Mule", value=18)
    await server.gm.slash("battle end")
    assert "in port so far" not in await ship_page(server.gm)
    await server.gm.pick(await ship_page(server.gm, "Mule"), "Repair 2 HP")
    page = await ship_page(server.gm)
    assert "in port so far will count towards this work" in page and "Vex: bridge" in page


async def test_an_old_button_does_not_tell_a_ship_that_has_become_a_secret_from_one_that_has_gone(server):
    await first_battle(server)
    replies = []
    for name, change in (("Heron", {"what": "secret", "value": "yes"}), ("Egret", {"what": "remove-ship"})):
        await server.gm.slash("campaign adjust", what="add-ship", value="Corvette", ship=name)
        page = await ship_page(server.ann, name)
        await server.gm.slash("campaign adjust", ship=name, **change)
        replies.append((await server.ann.press(page, "Lay up")).text)
    assert replies[0] == replies[1]
