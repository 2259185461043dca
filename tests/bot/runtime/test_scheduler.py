"""Pings, deadlines and the GM's NPC turn."""


async def test_a_board_pings_only_those_who_owe_an_order(server):
    await server.skirmish(first="Red")
    assert server.pings[-1] == [server.gm.id]
    await server.cat.slash("engineering boost")
    await server.gm.slash("gm npc")
    assert sorted(server.pings[-1]) == [server.ann.id, server.bob.id]


async def test_one_reminder_and_then_the_autopilot_even_across_restarts(server):
    await server.skirmish()
    await server.cat.slash("pass")
    await server.bob.slash("pass")
    await server.wait(23)
    assert not any("still your turn" in post for post in server.posts())
    await server.restart()
    await server.wait(2)
    await server.wait(2)
    assert sum("still your turn" in post for post in server.posts()) == 1
    assert server.pings[-1] == [server.ann.id]
    await server.restart()
    await server.wait(10)
    assert "**Ann** ran out of time" in server.board
    assert "Red to act" in server.board


async def test_a_deputy_is_pinged_and_orders_in_the_absentees_place(server):
    await server.skirmish(first="Red")
    dan = server.member("Dan")
    await server.ann.slash("away", deputy=dan)
    await server.gm.slash("gm npc")
    assert set(server.pings[-1]) == {dan.id, server.bob.id, server.cat.id}
    await dan.slash("bridge evade")
    assert "Dan: Evasive Maneuvers" in await server.dice()


async def test_the_gm_sees_the_npc_orders_changes_one_and_runs_the_rest_with_narration(server):
    await server.skirmish(first="Red")
    desk = await server.gm.press(server.board, "My turn")
    assert desk.buttons[0] == "Run the turn"
    assert "Fire All Guns: Kestrel" in desk
    await server.gm.slash("move", to="J7")
    desk = await server.gm.slash("turn")
    await server.gm.press(desk, "…with narration", narration="The pirate rolls to port.")
    assert server.board.text.splitlines()[0] == "> The pirate rolls to port."
    assert str((await server.unit("Magpie")).square) == "J7"
    assert "Multifocal Laser" in await server.dice()


async def test_npc_turns_can_run_by_themselves_inside_the_next_board(server):
    await server.skirmish()
    await server.gm.slash("battle settings", npc_turns="auto")
    for member in (server.ann, server.bob, server.cat):
        await member.slash("pass")
    assert "\n## Round 2 · Blue" in server.board
    assert "__Round 1: Red__" in server.board


async def test_changed_stakes_must_be_accepted_again(server):
    await server.skirmish(start=False)
    card = server.post("Kestrel")
    await server.gm.press(card, "Settings", stakes="The loser is spaced", deadline="2 days")
    assert "The loser is spaced" in card
    assert "Deadline 2 days" in card
    assert "stakes changed" in await server.gm.press(card, "Start")
    for member in (server.ann, server.bob, server.cat):
        await member.press(card, "Accept")
    await server.gm.press(card, "Start")
    assert "Round 1" in server.board
