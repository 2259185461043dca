"""The shipyard, by its buttons and menus."""


async def new_design(member, hull, *parts):
    screen = await member.pick(await member.press(await member.slash("ship hangar"), "Shipyard"), hull)
    return await fit(member, screen, *parts)


async def fit(member, screen, *parts):
    for part in parts:
        screen = await member.pick(screen, part)
    return screen


async def test_a_player_builds_the_books_merchant_saves_it_and_brings_it(server):
    ann = server.ann
    parts = ("Multifocal Laser", "Sandthrower", "Atmospheric Configuration", "Fuel Bunkers")
    screen = await new_design(ann, "Free Merchant", *parts)
    await server.restart()
    screen = await fit(ann, screen, "More…", "Fuel Scoops", "Cargo Space in all")
    assert "775,000 credits" in screen and "38,750" in screen and "Mass 15/15" in screen
    screen = await ann.press(await ann.press(screen, "Rename", name="Magpie: II"), "Save to the hangar")
    assert "is in the hangar" in screen
    await server.gm.slash("battle new", rules="swn")
    screen = await ann.press(await ann.press(server.post("The battle"), "Shipyard"), "Go on with Magpie")
    await ann.press(screen, "Bring it")
    ship = await server.unit("Magpie: II")
    assert (ship.cargo, len(ship.weapons), len(ship.players)) == (160, 2, 1)


async def test_an_illegal_build_goes_into_a_battle_only_by_the_gm(server):
    await server.gm.slash("battle new", rules="swn")
    screen = await new_design(server.ann, "Shuttle", "Multifocal Laser")
    assert "Power: 2 over (5 of 3)" in screen
    assert (await server.ann.press(screen, "Bring it")).refused
    await server.ann.press(await server.ann.press(screen, "Rename", name="Hotrod"), "Save to the hangar")
    assert "ask the GM" in await server.ann.slash("ship bring", ship="Hotrod")
    screen = await server.gm.pick(await server.gm.press(server.post("The battle"), "Shipyard"), "Hotrod")
    await server.gm.press(screen, "Allow it", side="Blue")
    assert (await server.unit("Hotrod")).weapons[0].name == "Multifocal Laser"


async def test_undo_goes_back_and_a_new_design_never_replaces_a_saved_ship(server):
    screen = await server.ann.press(await new_design(server.ann, "Corvette", "Plasma Beam", "Sandthrower"), "Undo")
    assert "Plasma Beam" in screen and "Sandthrower" not in screen
    await server.ann.press(screen, "Save to the hangar")
    other = await server.ann.press(await new_design(server.ann, "Corvette"), "Stock fit")
    assert "2 × Plasma Beam" in other
    assert "Press Rename" in await server.ann.press(other, "Save to the hangar")


async def test_the_gm_corrects_an_import_in_the_yard(server):
    gm = server.gm
    await gm.slash("battle new", rules="swn")
    reply = await gm.slash("ship import", text="Dog HP 30 AC 15 Weapons Plasma Beam")
    screen = await gm.press(await gm.press(reply, "Correct it in the shipyard"), "Hull and figures")
    screen = await gm.press(await gm.pick(screen, "Corvette"), "Hull and figures")
    screen = await gm.press(await gm.pick(screen, "armor", value="7"), "◀ Back")
    screen = await gm.press(screen, "Refit it")
    await gm.press(await gm.pick(screen, "Lifeboats"), "Refit it")
    (dog,) = (await server.battle()).units
    assert (dog.name, dog.hull, dog.armor, len(dog.weapons), len(dog.fittings)) == ("Dog", "Corvette", 7, 1, 1)


async def test_a_player_refits_only_their_own_ship_and_fires_its_thrusters_from_the_panel(server):
    ann = server.ann
    await server.skirmish("swn", start=False)
    lobby = await ann.press(server.post("Kestrel"), "Shipyard")
    assert "Kestrel" in lobby.items and "Magpie" not in lobby.items
    await ann.press(await fit(ann, lobby, "Kestrel", "Emergency Thruster Boost"), "Refit it")
    await server.gm.slash("battle start", first="Blue")
    await ann.press(await ann.pick(await ann.slash("turn"), "Emergency Thruster Boost"), "Give the order")
    assert (await server.unit("Kestrel")).speed_now == 6
