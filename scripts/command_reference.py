"""Writes docs/commands.md from the command tree. `make docs` runs it."""

from collections import defaultdict

from discord import app_commands

from scripts.page_tables import DOCS
from voidpost.interactions.slash import COMMANDS

PAGE = DOCS / "commands.md"
SHARED = ("say", "ship", "seat", "keep", "now", "stop", "reroll", "sure-hit")
"""The options that many orders take, which are explained once."""

HEAD = """\
# Commands

Options in brackets may be left out, and Discord explains each one as you type. This page is written by `make docs`.
"""
ORDERS = """
## Orders

The rules of [crews](rules-swn.md), [Intrepid](rules-intrepid.md) and [boarding](rules-common.md#boarding) say what
these do, and so does `/help`.

{orders}
Orders also take these options, where they apply:

{options}"""


def _is_order(command):
    return command.extras.get("is_order", False)


def _usage(command, left_out=()):
    options = (option for option in command.parameters if option.display_name not in left_out)
    names = (option.display_name if option.required else f"[{option.display_name}]" for option in options)
    return f"`/{' '.join((command.qualified_name, *names))}`"


def _by_group(commands):
    """Those that are in no group come first, under an empty name."""
    groups = defaultdict(list, {"": []})
    for command in commands:
        groups[command.parent.name if command.parent else ""].append(command)
    return groups


def _section(group, commands):
    title = f"`/{group}`" if group else "For everyone"
    return f"\n## {title}\n\n" + "".join(f"- {_usage(command)}: {command.description}\n" for command in commands)


def _orders_section(orders):
    lines = (", ".join(_usage(order, SHARED) for order in group) for group in _by_group(orders).values())
    meanings = {option.display_name: option.description for order in orders for option in order.parameters}
    options = "".join(f"- `{name}`: {meanings[name]}.\n" for name in SHARED)
    return ORDERS.format(orders="".join(f"- {line}\n" for line in lines), options=options)


def page():
    commands = [c for top in COMMANDS for c in (top.commands if isinstance(top, app_commands.Group) else [top])]
    orders = [command for command in commands if _is_order(command)]
    others = _by_group(command for command in commands if not _is_order(command))
    return HEAD + "".join(_section(*group) for group in others.items()) + _orders_section(orders)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
