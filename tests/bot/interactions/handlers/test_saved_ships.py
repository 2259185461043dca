"""The hangar from one battle to the next."""

from unittest.mock import patch

from voidpost.storage import saved

SAVE = "Save the players"


async def fight(server, hp):
    """A battle that leaves Kestrel with that many HP. Returns its report."""
    await server.skirmish("swn")
    await server.gm.slash("gm hp", ship="Kestrel", value=hp)
    await server.gm.slash("battle end")
    return [post for post in server.posts() if any(label.startswith(SAVE) for label in post.buttons)][-1]


async def test_an_old_report_never_overwrites_a_newer_save(server):
    first, second = await fight(server, 20), await fight(server, 7)
    await server.gm.press(first, SAVE)
    assert "in place of your earlier one" in await server.gm.press(second, SAVE)
    assert "newer save of Kestrel" in await server.gm.press(first, SAVE)
    assert "7/25 HP" in await server.gm.slash("ship hangar")


async def test_a_report_does_not_undo_repairs_made_after_it(server):
    report = await fight(server, 7)
    await server.gm.slash("ship save", damage=False)
    assert "newer save of Kestrel" in await server.gm.press(report, SAVE)
    assert "7/25 HP" not in await server.gm.slash("ship hangar")


async def test_a_saved_ship_with_a_stock_name_is_never_mistaken_for_the_stock_one(server):
    await server.gm.slash("battle new", rules="swn")
    await server.gm.slash("ship import", text="Corvette HP 77 AC 15", side="Red")
    await server.gm.slash("ship save", ship="Corvette")
    reply = await server.gm.slash("ship add", hull="Corvette", side="Red", name="Which")
    assert reply.refused and "stock" in reply and "saved" in reply
    offered = await server.gm.complete("ship add", "hull", "corvette")
    for name, label in zip(("Stock", "Saved"), offered, strict=True):
        await server.gm.slash("ship add", hull=label, side="Red", name=name)
    assert [(await server.unit(name)).max_hp for name in ("Stock", "Saved")] == [40, 77]


async def test_a_saved_scenario_with_a_shipped_name_is_never_mistaken_for_the_shipped_one(server):
    await server.skirmish("swn", start=False)
    await server.gm.slash("battle save", name="First Contact")
    elsewhere = server.gm.at(server.guild.create_text_channel("second"))
    assert "Say which" in await elsewhere.slash("battle new", scenario="First Contact")
    assert not (await elsewhere.slash("battle new", scenario="first-contact")).refused


async def next_episode(server):
    """Kestrel is in the hangar with 7 HP, and unharmed in a fresh set-up."""
    await server.gm.slash("battle new", scenario="first-contact")
    await server.gm.slash("gm hp", ship="Kestrel", value=7)
    await server.gm.slash("ship save", ship="Kestrel", damage=True)
    await server.gm.slash("battle end")
    await server.gm.slash("battle new", scenario="first-contact")
    return await server.battle()


def layout(battle):
    return [(unit.name, unit.callsign, unit.side, unit.pose) for unit in battle.units], battle.sides


async def test_the_gm_swaps_a_set_ups_ship_for_the_saved_one_in_place(server):
    before = await next_episode(server)
    await server.ann.slash("join", ship="Kestrel", seat="gunnery")
    reply = await server.gm.slash("ship add", hull="Kestrel", side=before.units[0].side)
    kestrel = await server.unit("Kestrel")
    assert "replaced" in reply and kestrel.hp == 7 and kestrel.seat("gunnery").player is not None
    assert layout(await server.battle()) == layout(before)


async def test_a_player_brings_the_saved_ship_in_place_of_the_set_ups_or_beside_it(server):
    before = await next_episode(server)
    await server.ann.slash("ship bring", ship="Kestrel")
    assert (await server.unit("Kestrel")).hp == 7 and layout(await server.battle()) == layout(before)
    await server.bob.slash("ship bring", ship="Kestrel", name="Merlin")
    merlin = await server.unit("Merlin")
    assert (merlin.hp, merlin.side, len(merlin.players)) == (7, before.units[0].side, 1)


async def test_a_ship_brought_after_a_removal_takes_the_side_that_was_left_empty(server):
    before = await next_episode(server)
    await server.gm.slash("ship remove", ship="Kestrel")
    await server.ann.slash("ship bring", ship="Kestrel")
    assert (await server.unit("Kestrel")).side == before.units[0].side
    assert (await server.battle()).sides == before.sides


async def test_one_member_cannot_fill_the_hangar(server):
    await server.skirmish("swn", start=False)
    with patch.object(saved, "MAX_SAVED_EACH", 2):
        for name in ("A", "B"):
            await server.ann.slash("ship save", ship="Kestrel", name=name)
        assert "at most 2" in await server.ann.slash("ship save", ship="Kestrel", name="C")
        assert "in place of" in await server.ann.slash("ship save", ship="Kestrel", name="B")
        assert not (await server.bob.slash("ship save", ship="Kestrel", name="C")).refused
    assert next(iter(await server.bob.complete("ship bring", "ship"))).startswith("C")
