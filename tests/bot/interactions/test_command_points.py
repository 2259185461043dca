"""Command points, played by buttons."""

from itertools import permutations

import pytest

from tests.fuzz.fuzzing import EXAMPLES
from voidpost_rules.core.state.battle import Phase

SEATS = ("gunnery", "bridge", "comms", "engineering", "captain")
ORDERS_OF_VISITS = list(permutations(SEATS))[:: 1 if EXAMPLES else 29]
"""With FUZZ_EXAMPLES set, all 120. The engine's own test always plays them all."""


async def crewed(server):
    await server.gm.slash("battle new", rules="swn", actions="command-points")
    await server.gm.slash("ship add", hull="Patrol Boat", side="Blue", name="Kestrel")
    await server.gm.slash("ship add", hull="Free Merchant", side="Red", name="Magpie")
    members = (server.ann, server.bob, server.cat, server.member("Eve"), server.member("Dan"))
    crew = dict(zip(SEATS, members, strict=True))
    for seat, member in crew.items():
        await member.slash("join", ship="Kestrel", seat=seat)
    await server.gm.slash("battle settings", npc_turns="auto", rulings="standard", round_limit=200)
    await server.gm.slash("battle start", first="Blue")
    return crew


async def visit(server, member, label):
    shown = await member.press(await member.press(server.board, "My turn"), label)
    return await member.press(shown, "Give the order") if "Give the order" in shown.buttons else shown


@pytest.mark.parametrize(
    "buttons",
    [
        ("Fire All Guns", "Do Your Duty", "Do Your Duty", "Do Your Duty", "Do Your Duty"),
        ("Fire One Weapon", "Evasive Maneuvers", "Do Your Duty", "Do Your Duty", "Support Department"),
    ],
    ids=["a volley", "two spenders"],
)
async def test_five_players_fight_a_round_at_one_visit_each_in_any_order(server, no_luck, buttons):
    crew, presses = await crewed(server), dict(zip(SEATS, buttons, strict=True))
    for round, visits in enumerate(ORDERS_OF_VISITS, 1):
        for seat in visits:
            assert (await server.battle()).round == round
            assert not (await visit(server, crew[seat], presses[seat])).refused
        assert (await server.battle()).round == round + 1, visits
        assert (await server.unit("Kestrel")).shots_fired == round, visits


async def test_panels_show_the_pool_and_what_becomes_of_an_order_that_it_never_pays_for(server, no_luck):
    crew = await crewed(server)
    panel = await server.ann.press(server.board, "My turn")
    assert "0 CP in hand · 0 promised · 0 still wanted" in panel
    assert "never paid for" not in panel
    composer = await server.ann.pick(panel, "Fire All Guns · 3 CP")
    assert "raised 3 CP more. If they never do, it becomes Fire One Weapon" in composer
    await server.ann.press(composer, "Give the order")
    await visit(server, server.bob, "Do Your Duty")
    assert "Bob" in server.post("for 1 CP (1 in hand)")
    panel = await server.cat.press(server.board, "My turn")
    assert "1 CP in hand · 3 promised · 2 still wanted" in panel
    assert "never paid for becomes Do Your Duty" in panel
    assert "Add 1 CP to the ship's pool" in panel
    await server.cat.press(panel, "Do: Do Your Duty")
    for seat in ("engineering", "captain"):
        await visit(server, crew[seat], "Pass")
    assert "never paid for, so it became “Fire One Weapon" in await server.ann.press(server.board, "My turn")


async def test_a_whole_battle_is_fought_by_the_green_button(server):
    crew = await crewed(server)
    for _ in range(10):
        for member in crew.values():
            panel = await member.slash("turn")
            while ": your turn" in panel:
                green = next(label for label in panel.buttons if label.startswith(("Do", "Spot", "Warn")))
                panel = await member.press(panel, green)
        if (await server.battle()).phase is Phase.ENDED:
            break
    assert server.post("Victory for Blue")


async def test_another_game_has_no_such_setting(server):
    reply = await server.gm.slash("battle new", rules="intrepid", actions="command-points")
    assert reply.refused and "has no actions setting" in reply


async def test_help_words_the_actions_as_the_channels_battle_plays_them(server):
    assert "gets an extra action" in await server.ann.slash("help", topic="captain")
    await server.gm.slash("battle new", rules="swn", actions="command-points")
    page = await server.ann.slash("help", topic="captain")
    assert "costs 2 CP less" in page and "extra action" not in page
