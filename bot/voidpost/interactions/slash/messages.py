"""Commands on a message's own menu."""

import discord
from discord import app_commands

from voidpost.interactions.bot import Interaction
from voidpost.interactions.handlers import attaching
from voidpost.interactions.request import handle_request
from voidpost_rules.api.commands import ATTACH


@app_commands.context_menu(name=ATTACH)
async def attach(interaction: Interaction, message: discord.Message) -> None:
    async with handle_request(interaction) as request:
        await attaching.attach(request, message)


MESSAGE_COMMANDS = [attach]
