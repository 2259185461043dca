"""Being shot down, and forming a flight, through the bot's own buttons."""


async def test_a_pilot_who_is_shot_down_is_pinged_once_and_chooses_their_rescue_by_buttons(server):
    gm, ann, bob = server.gm, server.ann, server.bob
    await gm.slash("battle new", rules="intrepid")
    await gm.slash("ship add", hull="fighter", side="Blue", name="Kestrel", at="E5", facing="E")
    await gm.slash("ship add", hull="corvette", side="Blue", name="Haven", at="B16", facing="E")
    await gm.slash("ship add", hull="heavy cruiser", side="Red", name="Warden", at="I5", facing="W")
    await gm.slash("ship edit", ship="Warden", field="weapons", value="12 Small Battery")
    await ann.slash("join", ship="Kestrel")
    await bob.slash("join", ship="Haven")
    await gm.slash("battle start", first="Red")
    before = len(server.pings)
    await gm.slash("gm npc")
    assert sum(ann.id in pings for pings in server.pings[before:]) == 1
    assert "/rescue" in server.board
    panel = await ann.press(server.board, "My turn")
    assert "Your ship is lost" in panel and "Rescue by Haven: a new ship" in f"{panel}"
    composer = await ann.pick(await ann.press(panel, "Search and Rescue"), "Place: gunner")
    await ann.press(composer, "Give the order")
    assert (await server.unit("Haven")).seat("gunner").player is not None
    assert (await ann.slash("join", ship="Haven", seat="engineer")).refused
    assert await server.owing() == [bob]


async def test_a_fighter_in_the_tithe_barge_can_form_a_flight(server):
    await server.gm.slash("battle new", scenario="tithe-barge")
    await server.ann.slash("join", ship="Latchkey 1")
    await server.gm.slash("battle start", first="Wardens")
    assert not (await server.ann.slash("flight")).refused
    assert (await server.unit("Latchkey 1")).temporary_hp == 3
