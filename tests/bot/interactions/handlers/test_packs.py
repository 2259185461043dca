"""`/pack`, and a pack's entries in a server's battles."""

from functools import partial

import discord
import pytest

from tests.bot.interactions.handlers.campaign.test_sign_up import first_card, sign_up
from tests.bot.interactions.handlers.campaign.test_tour import first_report
from tests.rules.test_packs import DUEL, RIM
from voidpost_rules.generator import generate

REPLACING = """
name = "Rim Rules"
hulls = [{ name = "Patrol Boat", based-on = "Patrol Boat", edit.max-hp = 10 }]
units = [{ name = "fighter", based-on = "fighter", hp = 3 }]
"""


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


async def test_a_saved_scenario_is_not_altered_by_a_later_pack(server, moderator):
    await moderator.slash("pack", file=file(RIM))
    await server.skirmish("swn", start=False)
    await server.gm.slash("ship add", hull="Skiff", side="Red")
    await server.gm.slash("gm hp", ship="Kestrel", value=20)
    await server.gm.slash("battle save", name="Ambush")
    await moderator.slash("pack", file=file(REPLACING))
    thread = await server.thread("Another")
    assert not (await server.gm.at(thread).slash("battle new", scenario="Ambush")).refused
    assert [(unit.hp, unit.max_hp) for unit in (await server.battle(thread)).units] == [(20, 25), (20, 20), (19, 19)]
    thread = await server.thread("A shipped one")
    await server.gm.at(thread).slash("battle new", scenario="first-contact")
    assert (await server.battle(thread)).units[0].overlay["hulls"][0]["name"] == "Patrol Boat"


async def test_a_sign_up_has_a_packs_ship_in_place_of_ours_and_its_owner_keeps_it(server, moderator):
    await moderator.slash("pack", file=file(REPLACING))
    card = await first_card(server)
    assert "Fighter: 3 HP" in await server.ann.press(card, "Join Republic")
    await sign_up(server.ann, card, "Republic", "Fighter", name="Wren")
    await sign_up(server.bob, card, "Empire", "Corvette")
    await server.gm.press(card, "Even the sides")
    fighters = [unit for unit in (await server.battle()).units if unit.hull == "fighter"]
    assert len(fighters) > 1 and {unit.max_hp for unit in fighters} == {3}
    await server.gm.press(card, "Start")
    await moderator.slash("pack", remove="Rim Rules")
    await server.gm.slash("battle end")
    await server.gm.slash("campaign next")
    await sign_up(server.ann, server.post("Event 2"), "Republic", "Fly Wren")
    assert (await server.unit("Wren")).max_hp == 3


async def test_a_tours_mission_draws_a_packs_crises(server, moderator, monkeypatch):
    monkeypatch.setattr("voidpost.interactions.handlers.quick_play.generate", partial(generate, effort=0))
    card = await server.ann.press(await first_report(server), "Go on tour")
    await moderator.slash("pack", file=file(RIM))
    await server.ann.press(card, "Refit and fly A")
    assert [crisis["name"] for crisis in (await server.battle()).overlay["crises"]] == ["Reactor Surge"]
