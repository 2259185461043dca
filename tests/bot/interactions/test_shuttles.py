"""Launching and riding shuttles in the Tithe Barge, by buttons."""


async def raid(server, ship):
    await server.gm.slash("battle new", scenario="tithe-barge")
    await server.ann.slash("join", ship=ship)
    await server.gm.slash("battle start", first="Wardens")


async def test_shuttles_are_launched_at_the_prize_and_not_its_escort(server):
    await raid(server, "Open Door")
    assert "at Arrears" in await server.ann.pick(await server.ann.slash("turn"), "Launch Shuttles")
    await server.ann.slash("board launch")
    assert server.post("bound for Arrears")


async def test_board_opens_on_the_prize_though_only_its_escort_is_in_reach(server):
    await raid(server, "Crowbar")
    await server.gm.slash("gm place", ship="Writ", at="H6")
    composer = await server.ann.press(await server.ann.slash("turn"), "Board")
    assert "Arrears is at N8" in composer
    assert "Board Writ" in await server.ann.pick(composer, "Target: Writ")


async def test_a_rider_has_move_and_turn_back_on_their_own_panel(server):
    await raid(server, "Open Door")
    await server.ann.slash("board launch", go=True)
    while server.ann not in await server.owing():
        await server.gm.slash("gm skip")
    panel = await server.ann.slash("turn")
    assert {"Move…", "Turn Back"} <= set(panel.buttons)
    await server.ann.press(panel, "Turn Back")
    assert "Open Door shuttle docks" in server.post("**Ann** calls off the boarding")
