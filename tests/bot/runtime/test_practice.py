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
