"""Intrepid's fleet rules and boarding, played through Discord's interface."""

from voidpost_rules.core.state.units import Status


async def _add(server, hull, side, name, at, facing="E", **edits):
    await server.gm.slash("ship add", hull=hull, side=side, name=name, at=at, facing=facing)
    for field, value in edits.items():
        await server.gm.slash("ship edit", ship=name, field=field.replace("_", "-"), value=str(value))


async def _fight_to_the_verdict(server):
    """Everyone follows the bot's suggestions until the GM is asked about a capture."""
    for _ in range(80):
        if verdicts := [post for post in server.posts() if {"Capture", "Disable", "Fight on"} <= set(post.buttons)]:
            return verdicts[-1]
        member = (await server.owing())[0]
        panel = await member.slash("turn")
        await member.press(panel, panel.buttons[0])
    raise AssertionError(f"No verdict was asked for: {server.posts()[-1]}")


async def test_an_intrepid_battle_with_a_flight_a_repair_a_rescue_and_a_capture(server):
    gm, ann, bob, cat = server.gm, server.ann, server.bob, server.cat
    await gm.slash("battle new", rules="intrepid")
    await _add(server, "fighter", "Fleet", "Lancer", "F6")
    for name in ("Wing A", "Wing B"):
        await _add(server, "fighter", "Fleet", name, "F6")
    await _add(server, "fighter", "Fleet", "Dart", "F12")
    await _add(server, "corvette", "Fleet", "Bastion", "H9", hp=3, troops=3, weapons="none")
    await _add(server, "freighter", "Raiders", "Prize", "M9", "W", hp=5, move=0)
    await _add(server, "fighter", "Raiders", "Fang", "W2", "W", move=0, dc=30)
    for member, ship in ((ann, "Lancer"), (bob, "Dart"), (cat, "Bastion")):
        await member.slash("join", ship=ship)
    await cat.slash("character", trait="engineering", value="4")
    await gm.slash("gm stance", stance="attack", side="Fleet", target="Fang")
    await gm.slash("battle start", first="Fleet")

    await ann.slash("flight")
    assert "2/2 HP +2" in await ann.slash("status", ship="Lancer")
    assert "Fang is at range" in await bob.slash("attack", target="Fang")
    await cat.slash("board launch", target="Prize", shuttles="3")
    await cat.slash("repair")
    assert "+4 Engineering" in await server.dice()
    assert (await server.unit("Bastion")).hp > 3
    for member in (ann, bob, cat):
        await member.slash("pass")

    await gm.slash("gm hp", ship="Dart", value=0)
    assert (await server.unit("Dart")).status is Status.DESTROYED
    assert "picked up when your turn opens" in await bob.slash("turn")
    await gm.slash("gm npc")
    await bob.slash("rescue")
    ships = [unit for unit in (await server.battle()).units if unit.active and unit.players]
    assert sorted(unit.hull for unit in ships) == ["corvette", "fighter", "fighter"]

    verdict = await _fight_to_the_verdict(server)
    assert "Aboard PRI" in (await ann.slash("map")).alt
    await gm.press(verdict, "Capture")
    assert (await server.unit("Prize")).side == "Fleet"
    await gm.slash("battle end")
    assert "Prize was captured from Raiders" in server.post("The dice's secret")


async def test_a_player_leads_a_boarding_to_a_capture_under_the_combined_rules(server):
    await server.skirmish(start=False)
    await server.gm.slash("ship edit", ship="Kestrel", field="troops", value="3")
    await server.gm.slash("ship edit", ship="Kestrel", field="weapons", value="none")
    await server.gm.slash("gm hp", ship="Magpie", value=10)
    await server.gm.slash("ship edit", ship="Magpie", field="weapons", value="none")
    await server.gm.slash("battle start", first="Blue")

    await server.ann.slash("board attempt", target="Magpie", go=True)
    panel = await server.ann.slash("turn")
    assert "hold its bridge (F2) for a round" in panel
    assert str((await server.unit("Kestrel")).square) == "L8"
    assert "Aboard MAG" in panel.alt
    assert "deck square A2" in await server.bob.slash("status")
    await server.gm.press(await _fight_to_the_verdict(server), "Capture")
    assert (await server.unit("Magpie")).side == "Blue"
    assert "Victory for Blue" in server.post("Is the battle over?")


async def _lancer_meets_anvil(server, first):
    await server.gm.slash("battle new", rules="intrepid")
    await _add(server, "fighter", "Fleet", "Lancer", "F6")
    await _add(server, "frigate", "Raiders", "Anvil", "J8", "W")
    await server.ann.slash("join", ship="Lancer")
    await server.gm.slash("battle start", first=first)


async def test_a_pilots_whole_turn_is_one_command_shown_with_its_path_and_odds(server):
    await _lancer_meets_anvil(server, first="Fleet")
    panel = await server.ann.slash("turn")
    assert "Attack Anvil: fly to" in panel
    assert "65%" in panel
    assert "use /attack" in await server.ann.slash("gunnery fire-all", target="Anvil")
    await server.ann.slash("attack", target="anvil")
    assert "Raiders to act" in server.board
    assert "Lancer's Fighter Gun" in server.board


async def test_the_panel_offers_a_move_in_place_of_a_kept_attack_as_the_command_allows(server):
    await _lancer_meets_anvil(server, first="Raiders")
    await server.ann.slash("attack", target="Anvil")
    picker = await server.ann.press(await server.ann.slash("turn"), "Move")
    await server.ann.press(await server.ann.press(picker, picker.buttons[0]), "Keep for next turn")
    assert [order.action for order in (await server.unit("Lancer")).kept] == ["move"]
