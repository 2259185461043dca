"""Battles played from start to finish through Discord's interface."""

import pytest

from voidpost_rules.core.basics.dice import seal
from voidpost_rules.core.state.battle import Phase


async def _order_by_slash(server, member):
    if member is server.gm:
        await member.slash("gm npc", narration="The pirates press on.")
        return
    if member is server.ann:
        await member.slash("bridge evade")
        await member.slash("move", to=next(iter((await member.complete("move", "to")).values())))
    elif member is server.bob:
        await member.slash("gunnery fire-all", target="magpie", say="Firing!")
    else:
        await member.slash("engineering boost")
    if member in await server.owing():
        await member.slash("pass")


@pytest.mark.pictures
async def test_a_gm_and_three_players_fight_a_battle_by_slash_commands(server):
    await server.skirmish()
    while not any(card.blocks for card in (await server.battle()).cards):
        await _order_by_slash(server, (await server.owing())[0])
    await server.gm.slash("gm rule", answer="epilogue", words="The lanes are safe again.")

    battle, report = await server.battle(), server.post("Victory for")
    assert battle.phase is Phase.ENDED
    assert "The lanes are safe again." in report
    assert battle.secret in report
    assert seal(battle.secret) in server.post("The dice are sealed")
    assert "Bob: Plasma Beam" in await server.dice(server.post("Firing!"))
    boards = [post for post in server.posts() if " to act" in post]
    assert len(boards) >= 2 * battle.round - 1
    assert all(board.files["map.jpg"].startswith(b"\xff\xd8") for board in boards)


async def test_a_battle_is_fought_by_buttons_alone_across_a_restart_with_a_crisis_open(checked_server):
    server = checked_server
    gm, crew = server.gm, {server.ann: "Bridge", server.bob: "Gunnery", server.cat: "Engineering"}
    await gm.slash("battle new")
    card = server.post("No ships yet")
    await gm.press(card, "Add ships", hull="Free Merchant", side="Blue", name="Kestrel", crew="players")
    await gm.press(card, "Add ships", hull="Free Merchant", side="Red", name="Magpie", crew="civilian")
    for member, seat in crew.items():
        await member.press(await member.press(card, "Join Kestrel"), seat)
    await gm.press(card, "Start")

    restarted = False
    while not any("Is the battle over?" in post for post in server.posts()[-2:]):
        rulings = [post for post in server.posts() if "Standard (10)" in post.buttons]
        if rulings:
            await gm.press(rulings[0], "Standard")
            continue
        member = (await server.owing())[0]
        panel = await member.press(server.board, "My turn")
        if not restarted and any(label.startswith("Trade a hit") for label in panel.buttons):
            await member.press(panel, "Trade a hit")
            if "Give the order" in panel.buttons:
                await member.press(panel, "Give the order")
            if crises := [post for post in server.posts() if "Deal with it" in post.buttons]:
                await server.restart()
                await gm.press(await gm.press(crises[0], "Deal with it"), "Resolve")
                assert "Resolved by the GM" in crises[0]
                assert not crises[0].buttons
                restarted = True
        await member.press(panel, panel.buttons[0])
    await gm.press(server.post("Is the battle over?"), "End")

    assert restarted
    assert (await server.battle()).phase is Phase.ENDED
    assert "Victory for" in server.posts()[-1]


@pytest.mark.pictures
async def test_a_battle_with_no_grid_has_a_tactical_display_and_no_moves(server):
    await server.skirmish("swn")
    assert "Tactical" in server.board.alt
    assert "no grid" in await server.ann.slash("move", to="C7")
    while owing := await server.owing():
        panel = await owing[0].slash("turn")
        assert "Move…" not in panel.buttons
        await owing[0].press(panel, panel.buttons[0])
        for ruling in [post for post in server.posts() if "Standard (10)" in post.buttons]:
            await server.gm.press(ruling, "Standard")
    assert "Is the battle over?" in server.posts()[-1]


async def test_a_channel_its_thread_and_a_forum_post_each_have_their_own_battle(server):
    thread, post = await server.thread("side table"), await server.forum_post("the raid")
    for place, name in ((server.channel, "One"), (thread, "Two"), (post, "Three")):
        await server.gm.at(place).slash("battle new", name=name)
    assert [(await server.battle(place)).name for place in (server.channel, thread, post)] == ["One", "Two", "Three"]
    assert "already has a battle" in await server.ann.slash("battle new")
