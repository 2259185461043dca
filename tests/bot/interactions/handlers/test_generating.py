"""`/battle generate`, and the buttons of its reply."""

from functools import partial

from voidpost_rules.core.state.battle import Phase
from voidpost_rules.generator import generate


async def test_one_command_opens_a_mission_whose_secrets_only_the_gm_sees(checked_server, monkeypatch):
    monkeypatch.setattr("voidpost.interactions.handlers.generating.generate", partial(generate, effort=0))
    server = checked_server
    reply = await server.gm.slash("battle generate", mission="ambush", difficulty="hard")
    battle = await server.battle()
    lurker = next(unit for unit in battle.units if unit.commander)
    assert reply.private and "45% to 65%" in reply and lurker.name in reply
    assert battle.name in server.posts()[-1] and lurker.name not in server.posts()[-1]

    easier = await server.gm.press(reply, "Easier")
    assert "70% to 85%" in easier and (await server.battle()).cues == battle.cues
    await server.gm.press(await server.gm.press(server.posts()[-1], "Start"), "Start with no players")
    assert (await server.battle()).phase is Phase.RUNNING
    assert "before the start" in await server.gm.press(easier, "Roll again")


async def test_it_asks_before_it_replaces_the_gms_work_and_keeps_the_crew(server):
    await server.skirmish(start=False)
    before = await server.battle()
    assert "Only the GM" in await server.ann.slash("battle generate")
    question = await server.gm.slash("battle generate")
    assert await server.battle() == before

    reply = await server.gm.press(question, "Replace them")
    first = await server.battle()
    await server.restart()
    await server.gm.press(reply, "Roll again")
    second = await server.battle()
    assert first.objectives != second.objectives
    assert any(second.name in post for post in server.posts())
    assert [(u.name, u.seats) for u in second.units if u.players] == [
        (u.name, u.seats) for u in before.units if u.players
    ]


async def test_a_mission_that_opens_a_battle_plays_the_rules_of_the_channels_campaign(server):
    await server.gm.slash("campaign new", name="Rim Run", rules="swn")
    await server.gm.slash("battle generate", players=1)
    assert (await server.battle()).game == "swn"
