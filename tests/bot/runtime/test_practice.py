"""The practice table."""

import pytest

from voidpost.runtime.practice import set_up_server
from voidpost_rules.scenarios import shipped


@pytest.mark.parametrize("scenario", [choice.key for choice in shipped()])
async def test_the_table_opens_on_a_scenario_with_three_players_seated(server, scenario):
    channel, members = await set_up_server(server.env, server.bot, scenario)
    battle = await server.battle(channel)
    assert len({player for unit in battle.units for player in unit.players}) == 3
    async with server.env.preview(channel, viewers=members, layout="channel") as preview:
        assert battle.name in str(await preview.snapshot())


async def test_play_takes_the_place_of_the_sample_battle_only_while_that_is_untouched(server):
    channel, (gm, *_) = await set_up_server(server.env, server.bot, "first-contact")
    await gm.slash(channel, "play")
    assert not (await server.battle(channel)).has_gm
    channel, (gm, *_) = await set_up_server(server.env, server.bot, "first-contact")
    await gm.slash(channel, "battle stakes", text="My own")
    await gm.slash(channel, "play")
    assert (await server.battle(channel)).has_gm
