"""Knowing when Discord has closed a channel to the bot, and what its GM must do about that."""

from typing import Any

import discord

from voidpost.delivery.errors import ARCHIVED, LOCKED
from voidpost_rules.core.names import listed


def missing_permissions(interaction: discord.Interaction[Any]) -> list[str]:
    has, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    needed = {
        "View Channel": has.view_channel,
        "Send Messages": in_thread or has.send_messages,
        "Send Messages in Threads": not in_thread or has.send_messages_in_threads,
        "Attach Files": has.attach_files,
        "Read Message History": has.read_message_history,
    }
    return [name for name, granted in needed.items() if not granted]


def advice(error: discord.HTTPException, interaction: discord.Interaction[Any]) -> str:
    if missing := missing_permissions(interaction):
        cure = f"give me {listed(missing, 'and')} here"
    elif error.code in (ARCHIVED, LOCKED):
        cure = "unlock this thread"
    else:
        cure = "check that I am in this server, am not timed out, and may post here"
    return (
        f"⚠️ **I cannot post in this channel.** Ask a moderator to {cure}. No clock runs and no post is lost "
        "meanwhile. Then use /battle resume, or /turn if the battle is not paused."
    )
