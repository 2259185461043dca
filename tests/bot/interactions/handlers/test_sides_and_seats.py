"""Secrets and seats hold through the set-up, a pause and a change of sides."""

import json


async def exported(member):
    (data,) = (await member.slash("battle export")).files.values()
    return data.decode()


async def everything_told(member):
    (log,) = (await member.slash("battle log")).files.values()
    screens = [(await member.slash(command)).text for command in ("log", "status", "turn")]
    return " ".join([await exported(member), log.decode(), *screens])


async def stop_in_a_hidden_sides_turn(server):
    await server.skirmish("swn")
    await server.gm.slash("ship add", hull="Corvette", side="Lurkers", name="Ghost", hidden=True)
    await server.gm.slash("special", ship="Ghost", what="Creep closer")
    while (await server.battle()).turn.name != "Lurkers":
        await server.gm.slash("gm skip")


async def test_a_battle_that_is_loaded_in_a_hidden_sides_turn_does_not_name_it(server):
    await stop_in_a_hidden_sides_turn(server)
    export = await exported(server.gm)
    await server.gm.slash("battle end")
    assert not (await server.gm.slash("battle load", file=("battle.json", export.encode()))).refused
    assert (await server.battle()).turn.name == "Lurkers"
    assert "Lurkers" not in await everything_told(server.ann)


async def test_a_pause_in_a_hidden_sides_turn_does_not_name_it(server):
    await stop_in_a_hidden_sides_turn(server)
    await server.gm.slash("battle pause")
    await server.gm.slash("battle resume")
    told = await everything_told(server.ann) + " ".join(post.text for post in server.posts())
    assert "Lurkers" not in told and "Ghost" not in told.replace("Sensor Ghost", "")


async def test_a_ship_hidden_during_the_set_up_leaves_nothing_behind(server):
    await server.skirmish(start=False)
    await server.gm.slash("ship add", hull="Corvette", side="Lurkers", name="Wraith")
    await server.gm.slash("gm hide", ship="Wraith")
    assert "Lurkers" not in await server.ann.complete("battle start", "first")
    await server.gm.slash("battle start")
    told = await everything_told(server.ann)
    assert "Lurkers" not in told and "Wraith" not in told


async def duel(server):
    """Dan flies for Red, and has a kept order."""
    await server.skirmish("swn", start=False)
    dan = server.member("Dan")
    await dan.slash("join", ship="Magpie", seat="gunnery")
    await server.gm.slash("battle start", first="Blue")
    await dan.slash("gunnery fire-all", target="Kestrel", say="Secret plan")
    return dan


async def test_changing_sides_needs_the_gm(server):
    await duel(server)
    await server.ann.slash("leave")
    assert "ask the GM" in await server.ann.slash("join", ship="Magpie")
    assert not (await server.ann.slash("join", ship="Kestrel")).refused


async def test_a_player_who_goes_over_sees_no_more_of_the_old_sides_orders(server):
    dan = await duel(server)
    await server.gm.slash("ship add", hull="Shuttle", side="Red", name="Mule", crew="players")
    eve = server.member("Eve")
    await eve.slash("join", ship="Mule")
    await server.gm.slash("gm hp", ship="Mule", value=0)
    assert "Secret plan" in await exported(eve)
    await server.gm.slash("gm assign", ship="Kestrel", seat="comms", player=eve)
    assert "Secret plan" not in await exported(eve) and "Secret plan" in await exported(dan)


async def test_an_export_is_the_same_whether_or_not_the_enemy_has_kept_an_order(server):
    dan = await duel(server)
    with_order = json.loads(await exported(server.ann))
    await dan.slash("undo")
    await dan.slash("bridge evade")
    await dan.slash("comms sensor-ghost")
    assert json.loads(await exported(server.ann)) == with_order


async def test_a_seat_that_the_gm_has_freed_cannot_be_retaken_until_the_gm_gives_it_back(server):
    await server.skirmish()
    await server.gm.slash("gm assign", ship="Kestrel", seat="gunnery")
    assert "The GM took" in await server.bob.slash("join", ship="Kestrel", seat="gunnery")
    await server.bob.slash("join", ship="Kestrel", seat="all")
    assert (await server.unit("Kestrel")).seat("gunnery").player is None
    await server.gm.slash("gm assign", ship="Kestrel", seat="gunnery", player=server.bob)
    await server.bob.slash("leave")
    assert not (await server.bob.slash("join", ship="Kestrel", seat="gunnery")).refused
