"""Intrepid's events on the simulated server."""

from tests.support.campaigns import campaign_of
from voidpost_rules.core.state.battle import Phase


async def first_card(server, **form):
    """Three interactions of the GM's: the command, the button and its form."""
    card = await server.gm.slash("campaign new", name="The Long War", rules="intrepid")
    await server.gm.press(card, "Next battle", first="Republic", second="Empire", **form)
    return server.post("sign up")


async def sign_up(member, card, side, choice, **form):
    return await member.press(await member.press(card, f"Join {side}"), choice, **form)


async def test_fifteen_players_reach_round_one_in_five_interactions_and_play_on_to_a_second_event(server, no_luck):
    """The GM's five are the three of `first_card`, Even the sides, and Start."""
    gm, ann, bob = server.gm, server.ann, server.bob
    card = await first_card(server)
    reply = await sign_up(ann, card, "Republic", "Corvette", name="Kestrel")
    assert "You fly your corvette **Kestrel** for Republic" in reply
    await ann.pick(await ann.press(reply, "My character"), "Piloting: rank 3")
    seats = await bob.pick(await bob.press(card, "Join Republic"), "Kestrel")
    assert "You are gunner aboard **Kestrel**" in await bob.press(seats, "Gunner")
    for number in range(13):
        await sign_up(server.member(f"Pilot {number}"), card, "Empire" if number < 4 else "Republic", "Fighter")
    assert "Empire is outmatched" in card
    assert "Empire gets" in await gm.press(card, "Even the sides")
    assert "about even" in card
    await gm.press(card, "Start")
    battle = await server.battle()
    assert (battle.round, len(battle.seated)) == (1, 15)

    for name in ("Haven", "Bastion"):
        await gm.slash("ship add", hull="frigate", side="Republic", name=name, crew="players")
    await gm.slash("gm hp", ship="Haven", value=3)
    for name in ("Bastion", "Kestrel"):
        await gm.slash("gm hp", ship=name, value=0)
    await gm.slash("battle end", winner="Empire")
    assert "Ann may bring no corvette to the next event" in server.post("Lost Bastion")
    await server.restart()
    shown = await ann.slash("campaign show")
    for fact in ("Haven (frigate, 8/12 HP)", "**Yours** Kestrel", "**Barred from corvettes** Ann (1 event)"):
        assert fact in shown
    assert "Purse" not in shown and "XP" not in shown

    await gm.slash("campaign next")
    card = server.post("Event 2")
    assert "**Haven** frigate · 8/12 HP" in card and "Bastion" not in card
    choice = await ann.press(card, "Join Republic")
    assert "barred" in choice and choice.buttons == ["Fighter", "Gunship", "Light freighter"]
    assert "Piloting 3" in await ann.press(choice, "Fighter", name="Wren")
    await gm.press(card, "Even the sides")
    await gm.press(card, "Start")
    await gm.slash("battle end")
    await gm.slash("campaign next")
    choice = await ann.press(server.post("Event 3"), "Join Empire")
    assert "Kestrel" in await ann.press(choice, "Fly Kestrel")
    assert (await server.unit("Kestrel")).hp == 8


async def test_a_ban_holds_by_every_road_and_one_laid_on_late_holds_up_only_the_start(server):
    gm, ann = server.gm, server.ann
    card = await first_card(server)
    stale = await ann.press(card, "Join Republic")
    await sign_up(ann, card, "Republic", "Corvette", name="Kestrel")
    await gm.slash("ship save", ship="Kestrel")
    await gm.slash("campaign adjust", what="ban", value="2", player=ann)
    assert not (await sign_up(server.bob, card, "Empire", "Fighter")).refused
    assert "Ann is barred" in await gm.press(card, "Start")
    await ann.press(card, "Leave")
    assert "Ann is barred" in await ann.press(stale, "Corvette")
    assert "Ann is barred" in await ann.slash("ship bring", ship="Kestrel")
    await gm.slash("ship add", hull="corvette", side="Republic", name="Osprey", crew="players")
    await gm.slash("ship edit", ship="Osprey", field="owner", value="player")
    assert "Ann is barred" in await ann.slash("join", ship="Osprey")
    await server.bob.press(card, "Accept")
    await gm.press(card, "Start")
    assert (await server.battle()).phase is Phase.RUNNING
    assert "Ann is barred" in await gm.slash("gm assign", ship="Osprey", seat="pilot", player=ann)
    assert "sign-up is closed" in await ann.press(stale, "Fighter")
    await gm.slash("campaign adjust", what="ban", value="0", player=ann)
    assert not (await ann.slash("join", ship="Osprey")).refused


async def test_a_player_at_the_limit_retires_a_ship_to_make_room(server):
    card = await first_card(server, open="Only the first; NPCs fly the second")
    assert "Join Empire" not in card.buttons
    for name in ("One", "Two", "Three"):
        await server.gm.slash("campaign adjust", what="add-ship", value="fighter", ship=name, player=server.ann)
    choice = await server.ann.press(card, "Join Republic")
    assert "Fighter" not in choice.buttons
    choice = await server.ann.press(await server.ann.pick(choice, "Two"), "Retire it")
    assert "Fighter" in choice.buttons
    assert [vessel.name for vessel in (await campaign_of(server)).ships.values()] == ["One", "Three"]


async def test_a_ship_that_joins_a_fleet_comes_onto_the_posted_card(server):
    await first_card(server)
    await server.gm.slash("campaign adjust", what="add-ship", value="frigate", ship="Haven")
    await server.gm.slash("campaign adjust", what="fleet", value="Empire", ship="Haven")
    assert [(unit.name, unit.side) for unit in (await server.battle()).units] == [("Haven", "Empire")]
    assert "Haven" in server.post("sign up")


async def test_a_scenario_is_a_sign_up_too(server):
    await server.gm.slash("campaign new", name="The Long War", rules="intrepid")
    await server.gm.slash("campaign next", scenario="last-lantern")
    card = server.post("sign up")
    side = next(label for label in card.buttons if label.startswith("Join")).removeprefix("Join ")
    assert "Wren" in await sign_up(server.ann, card, side, "Gunship", name="Wren")
    assert "Wren" in card and "Rebalance" in card.buttons


async def test_campaign_next_asks_the_gm_alone_for_the_sides_and_only_once(server):
    await server.gm.slash("campaign new", name="The Long War", rules="intrepid")
    assert "Only the GM" in await server.ann.slash("campaign next")
    assert "different sides" in await server.gm.slash_with_form("campaign next", first="Blue", second="blue")
    await server.gm.slash_with_form("campaign next", first="Blue", second="Red")
    await server.gm.slash("battle end")
    assert "open for sign-ups" in await server.gm.slash("campaign next")
    assert server.post("sign up").buttons[:2] == ["Join Blue", "Join Red"]


async def test_a_crew_whose_captain_withdraws_is_pinged_and_can_pick_again(server):
    card = await first_card(server)
    reply = await sign_up(server.ann, card, "Republic", "Corvette", name="Kestrel")
    await server.bob.press(await server.bob.pick(await server.bob.press(card, "Join Republic"), "Kestrel"), "Gunner")
    await server.ann.press(reply, "Leave")
    assert server.pings[-1] == [server.bob.id]
    assert "for Empire" in await sign_up(server.bob, server.post("pick another ship"), "Empire", "Fighter")


async def test_the_sides_are_named_and_the_card_posted_over_a_set_up_from_before_the_campaign(server):
    await server.gm.slash("battle new", rules="intrepid")
    await server.gm.slash("campaign new", name="The Long War")
    assert "open for sign-ups" in await server.gm.slash_with_form("campaign next", first="Blue", second="Red")


async def test_a_report_does_not_say_that_a_players_wreck_stays_one(server):
    card = await first_card(server)
    await sign_up(server.ann, card, "Republic", "Fighter", name="Kestrel")
    await sign_up(server.bob, card, "Empire", "Fighter")
    await server.gm.press(card, "Start")
    await server.gm.slash("gm status", ship="Kestrel", status="destroyed")
    await server.gm.slash("battle end")
    assert "/campaign show has what carries over" in server.post("The Long War: battle 1")
