"""An order that was given earlier meets a world that has changed."""


async def two_enemies(server, first="Red"):
    await server.skirmish("swn", first)
    await server.gm.slash("ship add", hull="Strike Fighter", side="Red", name="Viper")


async def kept(server, ship="Kestrel"):
    return [order.action for order in (await server.unit(ship)).kept]


async def surrender(server, ship):
    await server.ann.slash("hail", target=ship)
    await server.gm.press(server.post("hails"), f"{ship} surrenders")


async def test_a_kept_shot_spares_a_ship_that_has_since_surrendered_and_its_giver_keeps_the_turn(server):
    await two_enemies(server)
    await server.bob.slash("gunnery fire-all", target="Viper")
    await surrender(server, "Viper")
    await server.gm.slash("gm npc")
    assert server.bob.id in server.pings[-1]
    assert "could not run. Viper has surrendered." in await server.bob.slash("turn")
    for member in (server.ann, server.cat):
        await member.slash("pass")
    assert await server.owing() == [server.bob]
    assert "Viper" not in [unit.name for unit in (await server.battle()).units if unit.hp < unit.max_hp]


async def test_a_waiting_shot_does_not_fire_out_of_a_ceasefire_that_ended_in_surrender(server):
    await two_enemies(server, "Blue")
    await server.bob.slash("gunnery fire-all", target="Viper")
    await server.ann.slash("hail", target="Viper")
    await server.gm.press(server.post("hails"), "Ceasefire")
    for member in (server.ann, server.cat):
        await member.slash("pass")
    await server.gm.press(server.post("hails"), "Viper surrenders")
    assert (await kept(server), await server.owing()) == ([], [server.bob])
    assert "misses Viper" not in server.posts()[-1] and (await server.unit("Viper")).hp == 8


async def test_whoever_names_a_ship_that_has_surrendered_may_still_fire_on_it(server):
    await two_enemies(server, "Blue")
    await surrender(server, "Viper")
    await server.bob.slash("gunnery fire-all", target="Viper", now=True)
    assert "Kestrel's Plasma Beam" in server.post("Viper")


async def test_an_order_does_not_outlive_its_givers_seat(server):
    await two_enemies(server)
    dan = server.member("Dan")
    await server.ann.slash("comms sensor-ghost")
    await dan.slash("join", ship="Kestrel", seat="comms")
    await server.gm.slash("gm npc")
    assert dan.id in server.pings[-1]
    assert "no longer yours to order" in await server.ann.slash("turn")


async def test_a_kept_order_waits_for_its_giver_to_accept_new_stakes(server):
    await two_enemies(server)
    await server.cat.slash("engineering boost")
    await server.gm.slash("battle stakes", text="Your lives")
    await server.gm.slash("gm npc")
    assert await kept(server) == ["engineering boost"]
    await server.cat.slash("accept")
    assert await kept(server) == [] and server.post("Kestrel's engines")


async def test_undo_takes_back_only_the_last_order_and_names_it(server):
    await two_enemies(server)
    await server.ann.slash("bridge evade")
    await server.ann.slash("comms sensor-ghost")
    assert "You took back “Sensor Ghost”" in await server.ann.slash("undo")
    assert await kept(server) == ["bridge evade"]


async def test_a_second_tap_on_take_back_takes_no_other_order(server):
    await two_enemies(server)
    await server.ann.slash("bridge evade")
    await server.ann.slash("comms sensor-ghost")
    panels = [await server.ann.slash("turn") for _ in range(2)]
    await server.ann.press(panels[0], "Take back: Sensor Ghost")
    assert (await server.ann.press(panels[1], "Take back: Sensor Ghost")).refused
    assert await kept(server) == ["bridge evade"]


async def test_an_order_that_replaces_a_kept_one_says_so(server):
    await two_enemies(server)
    await server.bob.slash("gunnery fire-all", target="Viper")
    reply = await server.bob.slash("gunnery fire-all", target="Magpie")
    assert "“Fire All Guns: Magpie” takes the place of “Fire All Guns: Viper”" in reply
    assert "Your order is kept" in reply


async def in_the_round_when_it_strikes(server):
    await server.skirmish("swn", "Blue")
    await server.gm.slash("ship edit", ship="Magpie", field="max-hp", value="500")
    await server.gm.slash("gm crisis", ship="Kestrel", kind="Cargo Loss")
    for member in (server.ann, server.bob, server.cat):
        await member.slash("pass")
    await server.gm.slash("gm npc")


async def test_deal_with_it_offers_a_seat_that_can_still_act(server, no_luck):
    await in_the_round_when_it_strikes(server)
    await server.cat.slash("engineering boost")
    composer = await server.cat.press(server.post("Cargo Loss aboard"), "Deal with it")
    assert "From the empty" in composer and "next turn" not in composer


async def test_a_crisis_attempt_is_not_kept_for_a_turn_that_comes_too_late(server, no_luck):
    await in_the_round_when_it_strikes(server)
    await server.cat.slash("engineering boost")
    refusal = await server.cat.slash("crisis deal", how="Straps")
    assert "too late" in await server.cat.press(refusal, "Keep for next turn")
    assert await kept(server) == []


async def test_take_back_names_a_stunt_as_the_panel_does(server):
    await two_enemies(server)
    assert "Take back: Stunt (Pilot)" in (await server.ann.slash("special", what="A barrel roll")).buttons


async def test_an_order_for_the_next_turn_is_not_promised_for_the_end_of_a_pause(server):
    await two_enemies(server)
    await server.gm.slash("battle pause")
    assert "when your next turn opens" in await server.bob.slash("gunnery fire-all", target="Viper")


async def test_an_order_for_the_next_turn_says_so_though_one_waits_in_this_turn(server):
    await two_enemies(server, "Blue")
    await server.bob.slash("gunnery fire-all", target="Viper")
    assert "when your next turn opens" in await server.bob.slash("gunnery fire-all", target="Magpie", keep=True)
