"""The character sheet, help, status, dice, and messages at their largest."""

import re

from voidpost.interactions.slash import COMMANDS
from voidpost.presentation.text.markup import MESSAGE_LIMIT, bold, length
from voidpost_rules.registry import GAMES


async def test_a_sheet_is_filled_in_once_and_remembered_on_the_server(server):
    sheet = await server.ann.pick(await server.ann.slash("character"), "Pilot: level 3")
    await server.ann.pick(await server.ann.press(sheet, "Attributes"), "Dex: +2")
    await server.skirmish()
    await server.ann.slash("bridge evade")
    assert "+3 Pilot +2 Dex" in await server.dice()


async def test_after_a_roll_only_the_gm_changes_a_sheet_in_that_battle(server):
    await server.skirmish()
    await server.cat.slash("character", trait="fix", value="1")
    await server.cat.slash("engineering boost")
    assert "Changes count from your next" in await server.cat.slash("character", trait="Fix", value="4")
    assert (await server.battle()).person(server.cat.id).sheet == {"fix": 1}
    assert "Only the GM" in await server.bob.slash("character", trait="fix", value="0", player=server.cat)
    await server.gm.slash("character", trait="fix", value="+2", player=server.cat)
    assert (await server.battle()).person(server.cat.id).sheet == {"fix": 2}


async def test_a_new_side_that_looks_like_a_slip_is_pointed_out_to_the_gm(server):
    await server.skirmish(start=False)
    assert "Reds is a new side, hostile to Red" in await server.gm.slash("ship add", hull="Shuttle", side="Reds")
    assert "new side" not in await server.gm.slash("ship add", hull="Shuttle", side="Customs")


async def test_status_gives_each_ships_square_facing_hp_range_and_bearing(server):
    await server.skirmish()
    assert "Free Merchant, 20/20 HP, L8 facing W, range 4 E" in await server.ann.slash("status")


async def test_status_tells_the_paths_and_shots_that_the_map_draws(server):
    await server.skirmish()
    await server.ann.slash("move", to="J8")
    await server.bob.slash("gunnery fire-all", target="Magpie", now=True)
    assert re.search(r"Lately: flew from H8 and (hit MAG for \d+|missed MAG)", (await server.cat.slash("status")).text)


async def test_help_reaches_every_action_of_the_channels_game(server):
    page = await server.ann.pick(await server.ann.slash("help"), "How to play")
    text = ""
    for topic in page.items:
        text += (await server.ann.slash("help", topic=topic)).text
    actions = GAMES["combined"].actions.values()
    entries = [f"`/{a.id}`" if a.has_command else f"**{a.label}** (on **My turn**)" for a in actions]
    assert [entry for entry in entries if entry not in text] == []


async def test_a_free_roll_is_public_and_adds_up(server):
    roll = await server.ann.slash("roll", dice=" 2D6 + d4 − 1")
    assert not roll.private
    faces, total = re.findall(r"\(([\d, ]+)\)", roll.text), int(re.search(r"\*\*(\d+)\*\*$", roll.text)[1])
    assert sum(int(face) for group in faces for face in group.split(",")) - 1 == total
    assert "1 to 100 dice" in await server.ann.slash("roll", dice="9999999d999999999")


async def test_sixty_long_named_ships_fit_discords_limits_and_none_is_dropped(server):
    await server.gm.slash("battle new", size="30x30")
    for side, letter in (("Blue", "*"), ("Red", "_")):
        await server.gm.slash("ship add", hull="Patrol Boat", side=side, name=side + letter * 30, count=30)
    await server.gm.slash("battle settings", detail="full")
    await server.gm.slash("battle start", first="Red")
    units = (await server.battle()).units
    for unit in units[::10]:
        for effect in "ABC":
            await server.gm.slash("gm effect", ship=unit.callsign, name=effect * 40, stat="attack", amount=1)

    status = await server.ann.slash("status")
    text = status.text
    while any(label.startswith("More") for label in status.buttons):
        text += (await server.ann.press(status, "More")).text
    assert all(f"`{unit.callsign}`" in text for unit in units)

    desk = await server.gm.slash("turn")
    text = desk.text
    while "More ships ▶" in desk.buttons:
        text += (await server.gm.press(desk, "More ships")).text
    assert all(bold(unit.name) in text for unit in units if unit.side == "Red")
    await server.gm.press(desk, "…with narration", narration="They all come at once. " * 40)
    board = server.post("Blue to act")
    assert board.text.splitlines()[1].startswith("> They all come at once.")
    assert all(unit.name in board.files["every-roll.txt"].decode() for unit in units if unit.side == "Red")
    assert all(length(post.text) <= MESSAGE_LIMIT for post in (*server.posts(), await server.ann.slash("log")))


def _texts(command):
    yield command["name"], command.get("description", "")
    for part in (*command.get("options", []), *command.get("choices", [])):
        yield from _texts(part)


async def test_the_command_tree_is_within_discords_limits(server):
    assert len(COMMANDS) <= 100
    for command in (command.to_dict(server.bot.tree) for command in COMMANDS):
        texts = list(_texts(command))
        assert sum(len(name) + len(description) for name, description in texts) <= 8000
        assert len(command.get("options", [])) <= 25
        assert not [description for _, description in texts if description.endswith("…") or len(description) > 100]


async def test_the_bot_asks_for_no_privileged_intent(server):
    assert [name for name, wanted in server.bot.intents if wanted] == ["guilds"]
