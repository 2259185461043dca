"""The manual says what the bot does."""

import dataclasses
import re
from pathlib import Path

import pytest

from scripts import command_reference
from tests.support.table import Table
from voidpost.screens.parts import RED
from voidpost_rules.core.units import Until
from voidpost_rules.games import GAMES
from voidpost_rules.swn.actions import bridge
from voidpost_rules.swn.ruleset import SWN

ROOT = Path(__file__).parents[2]


def _examples(page):
    for block in re.findall(r"```discord\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL):
        for line in block.splitlines():
            who, typed = line.split(":", 1)
            command, *pairs = re.split(r" ([a-z-]+): ", typed.strip().removeprefix("/"))
            yield who, command, dict(zip(pairs[::2], pairs[1::2], strict=True))


def _typed(command, name, text):
    kind = next(option.type.name for option in command.parameters if option.display_name == name)
    return {"integer": int, "boolean": lambda word: word == "True"}.get(kind, str)(text)


@pytest.mark.parametrize("page", ["players.md", "gms.md"])
async def test_every_example_in_a_guide_is_accepted(server, page):
    commands = {command.qualified_name: command for command in server.bot.tree.walk_commands()}
    if page == "players.md":
        await server.gm.slash("battle new", scenario="first-contact")
    examples = list(_examples(page))
    assert len(examples) > 5
    for who, name, options in examples:
        member = server.gm if who == "GM" else server.ann
        reply = await member.slash(name, **{key: _typed(commands[name], key, text) for key, text in options.items()})
        assert reply.stored.components[0].get("accent_color") != RED, f"/{name}: {reply}"


def test_the_architecture_pages_new_action_plays(monkeypatch):
    names = {**vars(bridge), "Until": Until}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.DOTALL)[1], names)
    monkeypatch.setattr(SWN, "actions", (*SWN.actions, names["AttackRun"]()))
    monkeypatch.setitem(GAMES, "swn", dataclasses.replace(GAMES["swn"]))
    table = Table("swn")
    table.add("Patrol Boat", "Blue", "Kestrel")
    table.add("Patrol Boat", "Red")
    table.join("Ann", "Kestrel", "all")
    table.start(first="Blue")
    table.dice(4, 4).order("Ann", "bridge attack-run")
    assert [effect.amount for effect in table["Kestrel"].effects] == [2, -2]


def test_the_command_reference_is_up_to_date():
    assert command_reference.PAGE.read_text("utf-8") == command_reference.page()


def test_every_link_in_the_manual_leads_somewhere():
    for page in (*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
