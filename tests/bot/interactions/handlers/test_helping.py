"""`/help` starts from what its asker can do now, and its buttons do it."""

import pytest

from tests.bot.interactions.handlers.campaign.test_tour import first_report
from tests.bot.interactions.handlers.test_quick_play import play_out
from voidpost_rules.core.state.battle import Phase


async def _heading(member):
    return (await member.slash("help")).text.splitlines()[0].removeprefix("## ")


async def test_help_leads_a_newcomer_and_a_gm_from_an_empty_channel_to_the_end(server):
    gm, ann, bob = server.gm, server.ann, server.bob
    empty = await gm.slash("help")
    assert "no battle here" in empty and empty.text.count("`/") == 2
    await gm.press(empty, "Run a battle")
    assert (await gm.slash("help")).buttons == ["Add ships"]
    assert await _heading(ann) == "You are watching"
    await gm.slash("ship add", hull="Strike Fighter", side="Blue", name="Wasp")
    await gm.slash("ship add", hull="Free Merchant", side="Red", name="Magpie")
    assert "Which ship?" in await ann.press(await ann.slash("help"), "Join")
    await ann.slash("join", ship="Wasp")
    assert await _heading(ann) == "You have joined"

    await gm.slash("battle start", first="Red")
    assert await _heading(ann) == "Nothing is asked of you now"
    await gm.press(await gm.slash("help"), "Run the turn")
    assert "your turn" in await ann.press(await ann.slash("help"), "My turn")
    assert [await _heading(member) for member in (ann, gm)] == ["It is your turn", "You are the GM"]
    await gm.slash("battle end")
    assert "/gm rewind" in await gm.slash("help") and "/gm rewind" not in await bob.slash("help")
    assert await _heading(bob) == "The battle here is over"


async def test_help_opens_a_mission_with_no_gm_and_seats_a_friend(server):
    await server.ann.press(await server.ann.slash("help"), "Play now")
    await server.bob.press(await server.bob.slash("help"), "Join")
    battle = await server.battle()
    assert battle.phase is Phase.SETUP and not battle.has_gm and len(battle.players) == 2
    assert "Launch" in (await server.bob.slash("help")).buttons


async def test_play_now_opens_a_mission_in_the_rules_of_the_channels_campaign(server):
    await server.gm.slash("campaign new", name="Rim Run", rules="swn")
    await server.gm.press(await server.gm.slash("help"), "Play now")
    assert (await server.battle()).game == "swn"


@pytest.mark.parametrize("command", ["accept", "repair", "bridge evade", "map", "turn", "gm npc"])
async def test_whatever_a_newcomer_tries_in_an_empty_channel_is_one_tap_from_a_mission(server, command):
    await server.ann.press(await server.ann.slash(command), "Play now")
    assert not (await server.battle()).has_gm


async def test_someone_who_has_never_played_is_offered_few_topics_and_each_leads_to_all(server):
    front = await server.ann.slash("help")
    assert front.items == ["How to play", "Running a battle", "Playing with no GM"]
    assert "Gunnery" in (await server.ann.pick(front, "How to play")).items


async def test_help_promises_no_ping_to_someone_who_is_away(server):
    await server.skirmish("swn")
    await server.ann.slash("away")
    shown = await server.ann.slash("help")
    assert "You are away" in shown and "will be pinged" not in shown


async def test_help_leads_on_from_a_pause_with_no_gm_and_from_a_mission_of_a_tour(server):
    await server.ann.press(await server.ann.press(await first_report(server), "Go on tour"), "Refit and fly A")
    await server.ann.slash("battle pause")
    await server.ann.press(await server.ann.slash("help"), "Resume")
    await play_out(server)
    assert "tour" in await server.ann.press(await server.ann.slash("help"), "The tour")
