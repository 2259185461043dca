"""Objectives through Discord's interface: set, shown, played for and reported."""


async def test_an_objective_is_shown_from_the_set_up_to_the_report(server):
    await server.skirmish(start=False)
    await server.gm.slash("gm objective", kind="reach", name="The *Gate*", at="M3", last_round=6)
    await server.gm.slash("gm objective", kind="escape", name="Bolt hole", at="B2", hidden=True)
    assert "Reach M3" in server.post("Objectives")
    await server.gm.slash("battle start", first="Blue")
    assert r"🎯 The \*Gate\* (by round 6)" in server.board
    assert "M3" in server.board.alt and "B2" not in server.board.alt
    assert "Bolt hole (hidden)" in await server.gm.slash("status")
    assert "Bolt hole" not in await server.ann.slash("status")
    assert not await server.ann.complete("gm objective", "name", "Bolt")
    assert "Only the GM" in await server.ann.slash("gm objective", ruling="complete", name="Gate")
    assert "Give a kind" in await server.gm.slash("gm objective", name="Gate")
    await server.gm.slash("gm objective", ruling="complete", name="Gate")
    await server.gm.press(server.post("The objectives decide it"), "End")
    assert r"✅ The \*Gate\* (met)" in server.post("Victory for Blue")
    assert not any("Bolt hole" in post for post in server.posts())


async def test_scan_is_on_the_panel_only_while_there_is_something_to_scan(server):
    await server.skirmish("swn")
    dee = server.member("Dee")
    await dee.slash("join", ship="Kestrel", seat="comms")
    assert "Scan" not in str((panel := await dee.slash("turn")).buttons) + str(panel.items)
    await server.gm.slash("gm objective", kind="scan", ships="Magpie", optional=True)
    await dee.press(await dee.slash("turn"), "Scan")
    await server.gm.slash("gm skip")
    assert server.post("Optional objective met for Blue: Scan Magpie.")
