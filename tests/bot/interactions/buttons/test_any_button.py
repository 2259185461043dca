"""People who press whatever they see meet no error, and no order that a fresh screen offers is refused."""

import os
import random
from unittest.mock import patch

import pytest

from tests.support.loopback.components import BUTTON, STRING_SELECT
from voidpost.presentation.button_ids import Follow, Give, Passing
from voidpost.presentation.custom_id import CustomId
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.registry import GAMES

PRESSES = int(os.environ.get("PRESSES", "60"))
SEEDS = int(os.environ.get("SEEDS", "1"))


async def _set_up(server, game, chance):
    await server.gm.slash("battle new", rules=game.id, **({"size": "12x10"} if game.grid else {}))
    for side in ("Blue", "Red"):
        for number in range(3):
            name = f"{side} {'ABC'[number] * 30}"
            await server.gm.slash("ship add", hull=chance.choice(game.space.hulls), side=side, name=name)
            await server.gm.slash("ship edit", ship=name, field="troops", value="1")
    ships = (await server.battle()).units
    for member in (server.ann, server.bob, server.cat):
        await member.slash("join", ship=chance.choice(ships[:2]).callsign)
    await server.gm.slash("battle start")


async def _press_anything(member, shown, chance):
    """The button that was pressed, and the reply to it."""
    buttons = [(button["custom_id"], None) for button in shown._all(BUTTON)]
    items = [(option["value"], menu["custom_id"]) for menu in shown._all(STRING_SELECT) for option in menu["options"]]
    custom_id, menu = chance.choice(chance.choice([pool for pool in (buttons[:1], buttons, items) if pool]))
    if menu:
        result = await member.actor.select(shown.message, [custom_id], custom_id=menu)
    else:
        result = await member.actor.click(shown.message, custom_id=custom_id)
    fields = [label["component"] for label in result.modal["components"]] if result.modal else []
    form = {field["custom_id"]: "by luck" for field in fields if field.get("required")}
    return CustomId.parse(custom_id).button_id, await member._finish(result, shown, form)


@pytest.mark.pictures
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_any_button_of_a_fresh_screen_works(server, game, seed):
    chance = random.Random(seed)
    await _set_up(server, game, chance)
    # A fight between random fleets can take a second.
    with patch("voidpost.interactions.handlers.odds.MOST_FIGHTS", 1):
        await _press_on(server, chance)


async def _press_on(server, chance):
    presses = 0
    while presses < PRESSES and (await server.battle()).phase is not Phase.ENDED:
        member = chance.choice([server.gm, server.ann, server.bob, server.cat, *await server.owing() * 2])
        cards = [post for post in server.posts()[-12:] if post.text.startswith("### ") and post.buttons]
        shown = chance.choice(cards) if cards and chance.random() < 0.3 else await member.slash("turn")
        while (shown.buttons or shown.items) and chance.random() < 0.85:
            before = repr(shown)
            button_id, shown = await _press_anything(member, shown, chance)
            presses += 1
            if isinstance(button_id, Follow | Give | Passing):
                assert not shown.refused and "was changed" not in shown, f"{button_id} on {before} gave {shown}"
