"""`/play`, from its card to its report."""

import discord
import pytest
from discord import AppCommandOptionType, app_commands

from tests.bot.interactions.handlers.test_privacy import erase
from voidpost.interactions.slash import COMMANDS
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.quick_play import Difficulty, Mode
from voidpost_rules.scenarios import read_scenario

MISSION = """
name = "Dark Water"
rules = "swn"
round-limit = 6
ships = [
    {{ hull = "Patrol Boat", name = "Kestrel", side = "Blue", crew = "players" }},
    {{ hull = "Patrol Boat", name = "Magpie", side = "Red", crew = "{enemy}" }},
    {{ hull = "Shuttle", name = "Wraith", side = "Red", hidden = true }},
]
cues = [{{ round = 5, text = "swordfish" }}]
triggers = [{{ round = 5, text = "swordfish" }}]
"""


@pytest.fixture
def asked(monkeypatch):
    """Puts a ready mission in the generator's place, and records what is asked of it."""
    calls = []

    def ready_mission(rules, difficulty, mission, seed, players, mode, **_):
        calls.append((rules, difficulty, players, mode))
        return read_scenario(MISSION.format(enemy="players" if mode is Mode.DUEL else "civilian"))

    monkeypatch.setattr("voidpost.interactions.handlers.quick_play.generate", ready_mission)
    return calls


@pytest.fixture
def moderator(server):
    role = server.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    return server.member("Mo", roles=[role])


async def launch(server, *others, starter=None, **options):
    starter = starter or server.ann
    await starter.slash("play", rules="swn", **options)
    card = server.posts()[-1]
    for member in others:
        await member.press(card, "Join")
    reply = await starter.press(card, "Launch")
    assert not reply.refused, reply


async def play_out(server):
    while (await server.battle()).phase is Phase.RUNNING:
        member = (await server.owing())[0]
        panel = await member.slash("turn")
        reply = await member.press(panel, next((label for label in panel.buttons if label.startswith("Do")), "Pass"))
        assert not reply.refused, reply
    return server.posts()[-1]


async def test_two_interactions_reach_round_one_of_a_generated_mission(server):
    panel = await server.ann.press(await server.ann.slash("play", rules="swn", difficulty="easy"), "Launch")
    assert "Round 1: your turn" in panel and "Table…" in panel.buttons


async def test_the_report_offers_another_which_the_rest_of_the_table_joins(server, asked):
    await launch(server, server.bob)
    report = await play_out(server)
    assert not [post for post in server.posts()[1:] if "GM" in post]
    await server.ann.press(report, "Harder")
    await server.bob.press(await server.bob.press(report, "Another"), "Launch")
    assert asked == [("swn", Difficulty.FAIR, 2, Mode.CREW), ("swn", Difficulty.HARD, 2, Mode.CREW)]


async def test_whoever_asks_for_one_difficulty_and_joins_another_is_told_which(server, asked):
    await launch(server, server.bob)
    report = await play_out(server)
    await server.ann.press(report, "Easier")
    assert "An easy mission" in await server.bob.press(report, "Harder")


async def test_a_gms_command_is_refused_with_advice_that_fits_the_moment(server, asked):
    reply = await server.ann.slash("play", rules="swn")
    assert "Launch" in await server.ann.slash("battle start")
    await server.ann.press(reply, "Launch")
    assert "Table…" in await server.ann.slash("battle odds")
    await server.ann.slash("battle end")
    assert "/play" in await server.ann.slash("battle odds")


async def test_asking_again_leaves_one_card_to_join(server, asked):
    await launch(server, server.bob, mode="duel")
    report = await play_out(server)
    await server.ann.press(report, "Another")
    await server.ann.press(report, "Another")
    await server.ann.slash("play", rules="swn", difficulty="hard")
    [card] = [post for post in server.posts() if "Launch" in post.buttons]
    assert "A hard mission" in await server.bob.press(card, "Join")


async def test_whoever_asks_for_another_after_its_launch_is_told_how_to_join(server, asked):
    await launch(server, server.bob)
    report = await play_out(server)
    await server.ann.press(await server.ann.press(report, "Another"), "Launch")
    assert "Join" in await server.bob.press(report, "Another")


async def test_a_report_speaks_of_the_tour_though_the_ship_was_not_kept(server, asked):
    await launch(server)
    await server.ann.press(await server.ann.press(await server.ann.slash("turn"), "Table…"), "Surrender")
    report = server.posts()[-1]
    assert "go on tour" in report and "Go on tour" not in report.buttons


async def test_a_second_launch_shows_the_turn_and_makes_no_second_mission(server, asked):
    late = await server.bob.slash("play", rules="swn")
    await server.ann.press(await server.ann.press(server.posts()[-1], "Join"), "Launch")
    panel = await server.bob.press(late, "Launch")
    assert "You fly for **Blue**" in panel and "your turn" in panel and len(asked) == 1


async def test_a_launch_that_cannot_be_costs_no_mission(server, asked):
    await server.ann.slash("play", mode="duel")
    assert "second player" in await server.ann.press(server.posts()[-1], "Launch")
    assert "Press Join first" in await server.bob.press(server.posts()[-1], "Launch")
    assert asked == []


@pytest.mark.parametrize("option", ["mode", "difficulty", "rules", "mission"])
async def test_an_unknown_option_is_refused_and_opens_nothing(server, option):
    assert (await server.ann.slash("play", **{option: "zzz"})).refused and not server.posts()


async def test_a_mission_that_others_wait_for_holds_its_channel_for_a_while(server):
    await server.ann.slash("play")
    assert not (await server.ann.slash("play", difficulty="hard")).refused
    for command in ("play", "battle new"):
        assert "waits for its launch" in await server.bob.slash(command)
    await server.wait(37)
    assert not (await server.bob.slash("battle new")).refused


async def test_a_latecomer_to_a_duel_waits_for_that_sides_yes_and_is_pinged(server, asked):
    await launch(server, server.bob, mode="duel")
    reply = await server.cat.press(server.board, "Join")
    assert "I have asked **Blue**" in reply and server.pings[-1] == [server.ann.id]
    card = server.post("May Cat join Blue?")
    assert "it lapses" in card
    reply = await server.ann.press(card, "Yes")
    assert "Agreed." in reply and "Surrender" not in reply
    assert f"<@{server.cat.id}>: You are in" in server.post("You are in, with a seat")


async def test_a_latecomer_is_seated_by_one_press(server, asked):
    await launch(server)
    assert "your turn" in await server.bob.press(server.board, "Join")


async def test_a_vote_pings_the_others_and_outlasts_a_restart(server, asked):
    await launch(server, server.bob)
    await server.ann.slash("battle pause")
    card = server.post("Pause the battle?")
    assert server.pings[-1] == [server.bob.id]
    assert "Pause the battle?" in await server.bob.slash("inbox")
    await server.restart()
    assert (await server.cat.press(card, "Yes")).refused
    table = await server.bob.press(card, "Yes")
    assert (await server.battle()).phase is Phase.PAUSED and "Agreed" in card
    assert "your turn" in await server.bob.press(table, "Resume")


async def test_only_a_moderator_ends_it_without_asking(server, asked, moderator):
    await launch(server, server.bob)
    assert (await server.cat.slash("battle end")).refused
    assert (await server.ann.slash("battle end", winner="Blue")).refused
    await server.ann.slash("battle end")
    assert (await server.battle()).phase is Phase.RUNNING
    await moderator.slash("battle end")
    assert "A moderator ends the battle" in server.post("undecided")


async def test_no_command_gives_the_starter_a_secret_or_a_gms_chair(server, asked, moderator):
    await launch(server, server.bob, starter=moderator, mode="duel")
    await server.bob.slash("special", what="swordfish", seat="comms", keep=True)
    groups = (top.walk_commands() if isinstance(top, app_commands.Group) else [top] for top in COMMANDS)
    commands = {command.qualified_name: command for group in groups for command in group}
    gms_own = [name for name in commands if name.startswith("gm ")] + ["battle save", "battle start", "ship add"]
    for name in gms_own:
        required = (option for option in commands[name].parameters if option.required)
        options = {o.display_name: 1 if o.type is AppCommandOptionType.integer else "Magpie" for o in required}
        assert "has no GM" in await moderator.slash(name, **options), name
    for name in ("turn", "map", "status", "log", "battle log", "battle export", "battle chronicle", "inbox"):
        reply = await moderator.slash(name)
        files = [data.decode() for file, data in reply.files.items() if file.endswith((".json", ".md", ".html"))]
        assert not [text for text in (reply.text, reply.alt, *files) if "Wraith" in text or "swordfish" in text], name
    assert not (await server.battle()).gms


async def test_an_export_loads_only_as_a_copy_with_no_secret_and_no_player(server, asked):
    await launch(server, server.bob)
    await server.ann.slash("battle end")
    export = next(iter((await server.ann.slash("battle export")).files.items()))
    assert (await server.ann.slash("battle load", file=export)).refused
    thread = await server.thread("copy")
    assert not (await server.ann.at(thread).slash("battle load", file=export)).refused
    copy = await server.battle(thread)
    assert ([unit.name for unit in copy.units], copy.seated, copy.cards) == (["Kestrel", "Magpie"], [], [])
    assert not (await server.battle()).gms


async def test_erasing_the_starter_leaves_the_battle_to_the_others(server, asked):
    await launch(server, server.bob)
    await server.bob.slash("battle pause")
    await erase(server.ann)
    battle = await server.battle()
    assert ([person.name for person in battle.players], battle.phase, battle.gms) == (["Bob"], Phase.PAUSED, [])
    await erase(server.bob)
    assert (await server.battle()).phase is Phase.ENDED
