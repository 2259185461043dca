"""The manual says what the bot does."""

import re
from pathlib import Path

import pytest

from scripts import command_reference

ROOT = Path(__file__).parents[2]
_READERS = {"integer": int, "boolean": lambda word: word == "True"}


def _examples(page):
    return re.findall(r"```discord\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


async def _play(server, example):
    commands = {command.qualified_name: command for command in server.bot.tree.walk_commands()}
    for line in example.splitlines():
        who, typed = line.split(":", 1)
        name, *pairs = re.split(r" ([a-z-]+): ", typed.strip().removeprefix("/"))
        kinds = {option.display_name: _READERS.get(option.type.name, str) for option in commands[name].parameters}
        options = {key: kinds[key](text) for key, text in zip(pairs[::2], pairs[1::2], strict=True)}
        reply = await (server.gm if who == "GM" else server.ann).slash(name, **options)
        assert not reply.refused, f"{line}: {reply}"


@pytest.mark.parametrize("page", ["players.md", "gms.md"])
async def test_the_examples_in_a_guide_play_as_one_battle(server, page):
    if page == "players.md":
        await server.gm.slash("battle new", scenario="first-contact")
    assert _examples(page)
    await _play(server, "".join(_examples(page)))


@pytest.mark.parametrize("example", _examples("scenarios.md") + _examples("workbench.md"), ids=lambda text: text[4:50])
async def test_each_example_of_the_workbench_plays_by_itself(server, example):
    await _play(server, example)


def test_the_command_reference_is_up_to_date():
    assert command_reference.PAGE.read_text("utf-8") == command_reference.page()


def _anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_in_the_manual_leads_somewhere():
    for page in (*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")):
        for link in re.findall(r'(?:\]\(|<img src=")(?!http)([^)"]+)', page.read_text("utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / (file or page.name)
            assert target.exists(), f"{page.name} links to {link}"
            assert not anchor or anchor in _anchors(target), f"{page.name} links to {link}"
