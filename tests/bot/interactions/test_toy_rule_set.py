"""A rule set that lives only in the tests is played through the real bot, with nothing but its registration."""

import json
from io import BytesIO

import pytest
from PIL import Image

from voidpost.interactions.slash import build_commands
from voidpost_rules.core.state.battle import Phase


@pytest.fixture(autouse=True)
def _commands(whalers, monkeypatch):
    """The bot builds its commands on import, which is before a test can register anything."""
    monkeypatch.setattr("voidpost.runtime.client.COMMANDS", build_commands())


@pytest.mark.pictures
async def test_a_new_rule_set_is_played_from_set_up_to_report(server):
    gm, ann = server.gm, server.ann
    assert "whalers" in (await gm.complete("battle new", "rules", "wh")).values()
    await gm.slash("battle new", rules="whalers")
    assert "Sea state: rough" in server.post("No ships yet")
    assert list(await gm.complete("battle settings", "sea-state")) == ["calm", "rough"]
    assert "Sea state: calm" in await gm.slash("battle settings", sea_state="calm")
    await gm.slash("ship add", hull="Whaler", side="Blue", name="Rachel", at="H8", facing="E", crew="players")
    assert "1 barbs" in await gm.slash("ship import", text="Pequod: 1", side="Red")
    await gm.slash("gm place", ship="Pequod", at="N8", facing="W")
    await ann.slash("join", ship="Rachel")
    await gm.slash("battle start", first="Blue")

    assert "Close to four squares" in await ann.slash("help", topic="whaling")
    assert "/harpoon throw" in await ann.slash("attack", target="Pequod")
    assert "another game" in await gm.slash("gm crisis", ship="Pequod")
    assert (await ann.slash("gm leak", ship="Pequod")).refused
    assert list(await gm.complete("gm leak", "size")) == ["small", "large"]
    await gm.slash("gm leak", ship="Pequod", size="large")
    await ann.slash("move", to="K8")
    await ann.slash("harpoon throw", target="Pequod", say="There she blows!")
    assert "2 leaks" in server.board.alt
    (picture,) = server.board.files.values()
    assert Image.open(BytesIO(picture)).width > 500

    await server.restart()
    for _ in range(40):
        if (await server.battle()).cards:
            break
        member = (await server.owing())[0]
        panel = await member.press(server.board, "My turn")
        await member.press(panel, panel.buttons[0])
    await gm.press(server.post("Is the battle over?"), "End")

    assert (await server.battle()).phase is Phase.ENDED
    assert "Pequod: destroyed" in server.post("Victory for Blue")
    assert (await server.unit("Rachel")).hp < 8, "The autopilot has thrown for the NPCs."
    (log,) = (await ann.slash("battle log")).files.values()
    assert b"springs a leak (2 in all)" in log
    assert b"There she blows" in log
    export = next(iter((await gm.slash("battle export")).files.values()))
    assert json.loads(export)["battle"]["settings"]["options"] == {"sea-state": "calm"}


async def test_another_games_battle_refuses_its_setting_and_its_commands(server):
    await server.skirmish(start=False)
    assert "has no sea-state setting" in await server.gm.slash("battle settings", sea_state="calm")
    assert "another game" in await server.gm.slash("gm leak", ship="Magpie")
    assert not await server.gm.complete("battle settings", "sea-state")
