"""Writes docs/commands.md from the command tree. Run it from the checkout: python -m scripts.command_reference"""

from pathlib import Path

from discord import app_commands

from voidpost.interactions.slash import COMMANDS

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
SHARED = ("say", "ship", "seat", "now", "keep")
HEAD = """\
# Commands

Written from the bot's own declarations by `python -m scripts.command_reference`. Options in **bold** are required.
One more command, **Add to my turn**, is on a post's own menu, under Apps.

Many orders take these options. The tables name them for each order that does, without their meanings.

| Option | Meaning |
|---|---|
"""


def _is_order(command):
    return command.extras.get("is_order", False)


def _is_shared(command, option):
    return _is_order(command) and option.display_name in SHARED


def _row(command):
    shown = [option for option in command.parameters if not _is_shared(command, option)]
    options = (f"{'**' * o.required}`{o.display_name}`{'**' * o.required} {o.description}" for o in shown)
    shared = ", ".join(f"`{option.display_name}`" for option in command.parameters if _is_shared(command, option))
    cell = "<br>".join(filter(None, (*options, shared)))
    return f"| `/{command.qualified_name}` | {command.description} | {cell} |"


def page():
    singles = [command for command in COMMANDS if isinstance(command, app_commands.Command)]
    sections = {"For everyone": [c for c in singles if not _is_order(c)], "Orders": list(filter(_is_order, singles))}
    groups = sorted((c for c in COMMANDS if c not in singles), key=lambda group: not _is_order(group.commands[0]))
    sections |= {f"`/{group.name}`": group.commands for group in groups}
    orders = (command for commands in sections.values() for command in commands if _is_order(command))
    shared = {option.display_name: option.description for command in orders for option in command.parameters}
    text = HEAD + "".join(f"| `{name}` | {shared[name]} |\n" for name in SHARED)
    for title, commands in sections.items():
        text += f"\n## {title}\n\n| Command | What it does | Options |\n|---|---|---|\n"
        text += "".join(f"{_row(command)}\n" for command in commands)
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
