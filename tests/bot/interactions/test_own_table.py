"""A running table brings its ship, its house rules and its characters, and fights with the book's command points."""

import json

import discord

from voidpost_rules.core.state.battle import Phase

PACK = """
name = "Rim Rules"

[[weapons]]
name = "Rift Gun"
damage = "2d10"
qualities = "AP 15"
cost = 300_000
power = 3
mass = 2
hardpoints = 1
"""
NOTES = """\
# The Wren
Hull: Patrol Boat
**HP** 25, **AC** 14, Armor 5, Speed 4
Crew: 12
Weapons: Plasma Beam
Fittings: Spike Drive-2, Fuel Scoops
"""
FOUNDRY = {
    "type": "character",
    "name": "Juno Park",
    "system": {"class": "Warrior", "level": {"value": 4}, "ab": 4, "stats": {"dex": {"base": 14}}},
    "items": [{"type": "skill", "name": "Shoot", "system": {"rank": 2}}],
}
SHEETS = {
    "gunnery": {"file": ("juno.json", json.dumps(FOUNDRY).encode())},
    "bridge": {"text": "Ike Sol, level 3 Expert. Dex 14 Skills: Pilot-2"},
    "comms": {"text": "Tam Reyes, level 3 Expert. Int 14 Skills: Program-1"},
    "engineering": {"text": "Odo Finch, level 3 Expert. Int 14 Skills: Fix-2"},
    "captain": {"text": "Mara Voss, level 3 Expert. Cha 14 Skills: Lead-1 Foci: Star Captain 1"},
}


async def refitted(server, gm):
    await gm.slash("pack", file=("rim.toml", PACK.encode()))
    await gm.slash("battle new", rules="swn", actions="command-points")
    read = await gm.slash("ship import", text=NOTES, side="Blue")
    assert "Nothing was left out" in read
    yard = await gm.press(read, "Correct it in the shipyard")
    yard = await gm.pick(await gm.pick(yard, "Rift Gun"), "Volley Capacitors")
    assert "Power 12/15" in yard and "3,900,000 credits" in yard
    await gm.press(yard, "Refit it")


async def crewed(server):
    crew = dict(zip(SHEETS, (server.ann, server.bob, server.cat, *map(server.member, ("Dan", "Eve"))), strict=True))
    for seat, member in crew.items():
        await member.slash("character", **SHEETS[seat])
        await member.slash("join", ship="The Wren", seat=seat)
    return crew


async def visit(server, member):
    """Opens the panel, and presses its green button until this round asks no more."""
    this_turn = f"Round {(await server.battle()).round}: your turn"
    panel = await member.press(server.board, "My turn")
    while this_turn in panel:
        green = next(label for label in panel.buttons if label.startswith(("Do", "Spot", "Warn")))
        panel = await member.press(panel, green)
        assert not panel.refused


async def capacitor_charges(server):
    return next(mod.charges for mod in (await server.unit("The Wren")).fittings if mod.name == "Volley Capacitors")


async def test_a_table_brings_its_own_and_fights_to_the_end_at_one_visit_a_round(server):
    role = server.guild.create_role("Moderators", permissions=discord.Permissions(manage_channels=True))
    gm = server.member("Mod", roles=[role])
    await refitted(server, gm)
    await gm.slash("ship add", hull="Corvette", side="Red", name="Warden")
    crew = await crewed(server)
    await gm.slash("battle settings", npc_turns="auto", rulings="standard")
    await gm.slash("battle start", first="Blue")

    # Star Captain gives the 2 CP. An undo frees what was promised; a rewind keeps waiting orders, and their promises.
    gunner, pilot = crew["gunnery"], crew["bridge"]
    assert "2 CP in hand · 4 promised · 2 still wanted" in await pilot.slash("bridge escape")
    assert "2 CP in hand · 0 promised" in await pilot.slash("undo")
    await pilot.slash("bridge escape")
    before = (await server.step()).number
    await visit(server, gunner)
    assert await capacitor_charges(server) == 0
    await gm.slash("gm rewind", to=str(before))
    assert await capacitor_charges(server) == 1
    assert "2 CP in hand · 7 promised · 5 still wanted" in await gunner.slash("turn")
    await gunner.press(await gunner.slash("turn"), "Take back")
    await pilot.press(await pilot.slash("turn"), "Take back")
    assert "2 CP in hand · 0 promised" in await gunner.slash("turn")
    await gm.slash("pack", remove="Rim Rules")

    while (battle := await server.battle()).phase is not Phase.ENDED:
        for member in crew.values():
            if (await server.battle()).phase is not Phase.ENDED:
                await visit(server, member)
        after = await server.battle()
        assert after.phase is Phase.ENDED or after.round == battle.round + 1
    assert "Rift Gun" in await server.dice(server.post("Victory for Blue"))

    # The ship goes on to the next battle with the gun of a pack that is gone, and its capacitors charged.
    await gunner.slash("ship save", ship="The Wren")
    await gm.slash("battle new", rules="swn")
    assert not (await gunner.slash("ship bring", ship="The Wren")).refused
    assert await capacitor_charges(server) == 1
    yard = await gm.pick(await gm.press(server.post("GM: Mod"), "Shipyard"), "The Wren")
    assert "Rift Gun" in yard and "3,900,000 credits" in yard
