"""A player who would sit the round out gets a lookout as the green button."""

import pytest

from tests.bot.presentation.text.test_wording import look_at
from tests.rules.core.commands.test_lookouts import gunner_with_no_target, haywire, wing
from voidpost.presentation.button_ids import LookingOut, MyTurn
from voidpost.presentation.screens.panel import turn_panel
from voidpost.presentation.screens.parts import ButtonStyle


def green_buttons(table, who):
    rows = (block for block in turn_panel(look_at(table, who), [], MyTurn()).blocks if isinstance(block, list))
    return [button.button_id for row in rows for button in row if button and button.style is ButtonStyle.SUCCESS]


@pytest.mark.parametrize(
    ("make", "who", "ship"),
    [
        (haywire, "Cy", "KES"),
        (gunner_with_no_target, "Bob", "KES"),
        (lambda: wing().set_hp("Kestrel", 0), "Ann", "OSP"),
    ],
    ids=["lost action", "no target", "lost ship"],
)
def test_the_lookout_is_the_only_green_button(make, who, ship):
    [green] = green_buttons(make(), who)
    assert isinstance(green, LookingOut) and green.ship == ship


def test_a_player_who_can_act_is_offered_none():
    assert not any(isinstance(green, LookingOut) for green in green_buttons(haywire(), "Ann"))


async def test_a_lookout_is_one_tap_is_told_in_the_channel_and_pings_nobody(server):
    await server.skirmish("swn")
    await server.gm.slash("ship add", hull="Shuttle", side="Blue", name="Osprey", crew="players")
    await server.gm.slash("gm hp", ship="Kestrel", value=0)
    panel = await server.ann.slash("turn")
    posts = len(server.pings)
    reply = await server.ann.press(panel, "Warn Osprey")
    assert "Keep a lookout" not in reply and server.post("keeps a lookout for Osprey")
    assert not any(server.pings[posts:])
