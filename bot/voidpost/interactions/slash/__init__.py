"""The slash commands."""

from discord import app_commands

from voidpost.interactions.slash import anyone, battle, campaign, gm, orders, play, ship
from voidpost.interactions.slash.builder import SlashCommand


def build_commands() -> list[SlashCommand | app_commands.Group]:
    """For the rule sets that are registered now."""
    return [
        play.play,
        battle.command_group(),
        campaign.group,
        ship.group,
        gm.command_group(),
        *anyone.COMMANDS,
        *orders.commands(),
    ]


COMMANDS = build_commands()
