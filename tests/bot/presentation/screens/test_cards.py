"""Crises, rulings and hails, answered by the GM's buttons."""

from voidpost_rules.core.state.units import Status


async def _breach(server):
    await server.skirmish()
    await server.gm.slash("gm crisis", ship="Kestrel", kind="hull breach")
    return server.post("Hull Breach aboard Kestrel")


async def _controls(server, card):
    return await server.gm.press(card, "Deal with it")


async def test_a_crisis_card_shows_the_gms_buttons_only_to_the_gm(server):
    card = await _breach(server)
    assert card.buttons == ["Deal with it", "My turn"]
    assert "end of round 2" in card
    controls = await _controls(server, card)
    assert controls.private and controls.buttons == ["Resolve", "Swap", "Strike now", "One more round"]
    assert "Only the GM" in await server.ann.slash("gm rule", answer="Resolve")
    await server.gm.press(controls, "One more round")
    assert "end of round 3" in card


async def test_dealing_with_a_crisis_asks_the_gm_and_the_roll_follows_the_press(server):
    card = await _breach(server)
    order = await server.cat.press(card, "Deal with it")
    await server.cat.press(await server.cat.pick(order, "Skill: Exert"), "Put it in words", how="I sit on the hole")
    ruling = server.post("I sit on the hole")
    assert ruling.buttons[:4] == ["Easy (8)", "Standard (10)", "Hard (12)", "It works"]
    assert ruling.buttons[4:] == ["At a cost (-2 defense)", "Not possible", "…with narration"]
    assert server.pings[-1] == [server.gm.id]
    await server.gm.press(ruling, "Hard")
    dice = await server.dice()
    assert "Exert 2d6" in dice and "vs 12" in dice
    assert ruling.buttons == ["Dice"]


async def test_a_crisis_is_swapped_for_one_in_the_gms_own_words(server):
    await server.gm.press(await _controls(server, await _breach(server)), "Swap", words="Space weasels in the vents")
    assert "Deal with it" in server.post("Space weasels in the vents").buttons
    assert [crisis.name for crisis in (await server.unit("Kestrel")).crises] == ["Space weasels in the vents"]


async def test_a_crisis_button_works_after_a_restart_and_three_days(server):
    card = await _breach(server)
    await server.gm.slash("battle pause")
    await server.restart()
    await server.wait(72)
    await server.gm.press(await _controls(server, card), "Strike now")
    assert (await server.unit("Kestrel")).hp < 25


async def test_a_rewind_closes_the_cards_that_it_undoes(server):
    card = await _breach(server)
    copy = await server.gm.pick(await server.gm.slash("turn"), "Hull Breach")
    await server.gm.slash("gm rewind")
    assert "Undone" in card
    assert "out of date" in await server.gm.press(copy, "Resolve")
    assert "rewinds the battle" in server.posts()[-1]


async def test_a_rewind_into_the_set_up_is_announced_and_reopens_its_card(server):
    await server.skirmish()
    await server.gm.slash("gm rewind", to="3")
    assert "rewinds the battle" in server.posts()[-1]
    assert "Start" in server.posts()[0].buttons


async def test_a_player_who_leaves_the_server_loses_their_seat_to_the_gms_choice(server):
    await server.skirmish()
    server.guild.remove_member(server.bob.actor)
    dan = server.member("Dan")
    await server.gm.slash("gm assign", ship="Kestrel", seat="gunnery", player=dan)
    assert "**Dan** joins Kestrel: gunnery" in server.post("Dan")
    await dan.slash("gunnery fire-all", target="Magpie", now=True)
    assert "Dan: Plasma Beam" in await server.dice()


async def test_the_second_answer_to_a_card_is_told_what_came_first(server):
    card = await _breach(server)
    copy = await server.gm.pick(await server.gm.slash("turn"), "Hull Breach")
    await server.gm.press(await _controls(server, card), "Resolve")
    assert "What came first: Resolved by the GM" in await server.gm.press(copy, "Strike now")
    assert (await server.unit("Kestrel")).hp == 25


async def test_a_stunt_is_ruled_on_and_then_given_an_effect(server):
    await server.skirmish()
    await server.ann.slash("special", what="Vent plasma in their faces", target="Magpie")
    await server.gm.press(server.post("Vent plasma"), "It works")
    await server.gm.press(server.post("The stunt succeeds"), "Target -2 attack")
    assert "Stunt (-2 attack)" in await server.bob.slash("status", ship="Magpie")


async def test_a_hail_can_end_in_a_ceasefire_and_a_surrender(server):
    await server.skirmish()
    await server.bob.slash("hail", message="Strike your colours")
    card = server.post("Kestrel hails Magpie")
    await server.gm.press(card, "Ceasefire")
    assert "kept" in await server.bob.slash("gunnery fire-all", target="Magpie", now=True)
    await server.gm.press(card, "Magpie surrenders")
    magpie = await server.unit("Magpie")
    assert (magpie.status, magpie.hp) == (Status.SURRENDERED, 20)
    assert "Victory for Blue" in server.post("Is the battle over?")
