"""The slash commands."""

from typing import Any

from discord import app_commands

from voidpost.interactions.slash import anyone, battle, gm, orders, ship

COMMANDS: list[app_commands.Command[Any, ..., None] | app_commands.Group] = [
    battle.group,
    ship.group,
    gm.group,
    *anyone.COMMANDS,
    *orders.COMMANDS,
]
