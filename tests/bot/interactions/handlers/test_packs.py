"""`/pack`, and a pack's entries in a server's battles."""

import discord
import pytest

from tests.rules.test_packs import DUEL, RIM


def file(text):
    return ("rim.toml", text.encode())


@pytest.fixture
def moderator(server):
    role = server.guild.create_role("Moderators", permissions=discord.Permissions(manage_channels=True))
    return server.member("Mod", roles=[role])


async def test_only_a_moderator_changes_packs_and_a_faulty_file_changes_nothing(server, moderator):
    assert "Manage Channels" in await server.gm.slash("pack", file=file(RIM))
    assert "This server has none" in await server.gm.slash("pack")
    assert "Ion Lance" in await moderator.slash("pack", file=file(RIM))
    assert (await moderator.slash("pack", file=file(RIM.replace("Skiff", "Punt").replace("acute", "odd")))).refused
    assert "Rim Rules has that name" in await moderator.slash("pack", file=file(RIM.replace("Rim Rules", "Other")))
    assert (await server.gm.slash("pack", remove="Rim Rules")).refused
    await server.restart()
    assert "Skiff" in await server.ann.pick(await server.ann.slash("pack"), "Rim Rules")
    assert "replaces the earlier" in await moderator.slash("pack", file=file(RIM.replace("Skiff", "Punt")))
    assert list(await server.gm.complete("ship add", "hull", "punt")) == ["Punt"]
    assert not await server.gm.complete("ship add", "hull", "skiff")


async def test_a_battle_uses_a_pack_and_outlasts_it(server, moderator):
    await moderator.slash("pack", file=file(RIM))
    await server.gm.slash("battle new", rules="swn")
    await server.gm.slash("ship add", hull="Skiff", side="Blue", name="Kestrel")
    await server.gm.slash("ship import", text="Dog HP 30 AC 15 Weapons Rift Gun", side="Red")
    (plating,) = (await server.gm.complete("ship edit", "value", "rim", ship="Dog", field="defenses")).values()
    await server.gm.slash("ship edit", ship="Dog", field="defenses", value=plating)
    await server.ann.slash("join", ship="Kestrel")
    await server.gm.slash("battle start", first="Blue")
    await moderator.slash("pack", remove="Rim Rules")
    await server.gm.slash("gm crisis", ship="Kestrel", kind="reactor")
    kestrel, dog = (await server.battle()).units
    assert (kestrel.max_hp, kestrel.crises[0].kind) == (19, "Reactor Surge")
    assert (dog.weapons[0].ap, dog.max_hp) == (15, 35)


async def test_a_gm_names_a_crisis_from_a_pack_that_came_after_the_start(server, moderator):
    await server.skirmish("swn")
    await moderator.slash("pack", file=file(RIM))
    assert list(await server.gm.complete("gm crisis", "kind", "reactor")) == ["Reactor Surge"]
    await server.gm.slash("gm crisis", ship="Kestrel", kind="Reactor Surge")
    assert (await server.unit("Kestrel")).crises[0].rule.kind == "acute"


async def test_a_scenario_file_names_a_packs_hull_and_a_hangar_ship(server, moderator):
    await moderator.slash("pack", file=file(RIM))
    await server.skirmish("swn", start=False)
    await server.gm.slash("ship save", ship="Kestrel")
    thread = await server.thread("Another")
    await server.gm.at(thread).slash("battle load", file=file(DUEL.format("swn", "Kestrel", "Skiff")))
    assert [unit.hull for unit in (await server.battle(thread)).units] == ["Patrol Boat", "Skiff"]
