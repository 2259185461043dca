"""What the green button does when there is more at stake than a shot."""


async def test_the_green_button_asks_how_a_crisis_is_dealt_with_and_the_gm_reads_it(server):
    await server.skirmish("swn")
    await server.gm.slash("gm crisis", ship="Kestrel", kind="Hull Breach")
    panel = await server.cat.slash("turn")
    assert panel.buttons[0].endswith("say how…")
    await server.cat.press(panel, panel.buttons[0], **{"0": "I weld the galley table over it."})
    assert "I weld the galley table over it." in server.post("Ruling")


async def test_a_suggestion_followed_by_command_still_tells_the_gm_how(server):
    await server.skirmish("swn")
    await server.gm.slash("gm crisis", ship="Kestrel", kind="Hull Breach")
    await server.cat.slash("turn", follow=True)
    assert "patch the hull" in server.post("Ruling")


async def test_the_green_button_trades_a_heavy_hit_before_any_order_can_give_that_up(server):
    await server.skirmish("swn", start=False)
    await server.gm.slash("ship edit", ship="Magpie", field="weapons", value="Lance (1d4+9, AP 20, +30)")
    await server.gm.slash("battle start", first="Red")
    await server.gm.slash("gunnery fire-one", ship="Magpie", target="Kestrel", now=True)
    await server.gm.slash("pass", ship="Magpie")
    await server.gm.slash("gm npc")
    kestrel = await server.unit("Kestrel")
    assert kestrel.hp < kestrel.max_hp
    panel = await server.bob.slash("turn")
    await server.bob.press(panel, panel.buttons[0])
    assert (await server.unit("Kestrel")).hp == kestrel.max_hp
    assert server.bob in await server.owing()


async def test_an_action_that_would_add_nothing_is_not_offered(server):
    await server.skirmish("swn")
    assert any(label.startswith("Evasive") for label in (await server.ann.slash("turn")).buttons)
    await server.ann.slash("character", trait="Pilot", value="0")
    panel = await server.ann.slash("turn")
    assert not any("Evasive" in label for label in panel.buttons + panel.items)
