"""What the bot needs in a channel, and what to ask of a moderator when Discord has closed one to it."""

from typing import Any

import discord

from voidpost.delivery.errors import ARCHIVED, LOCKED, NO_ACCESS, is_rejected
from voidpost_rules.api.basics import listed

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
)
"""The permissions that the invite link asks for."""


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def missing_permissions(has: discord.Permissions, channel: object) -> list[str]:
    """What the bot lacks to post in the channel. Attach Files is not needed, since play can go on in words."""
    in_thread = isinstance(channel, discord.Thread)
    in_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    needed = {
        "View Channel": has.view_channel,
        "Connect": not in_voice or has.connect,
        "Send Messages": in_thread or has.send_messages,
        "Send Messages in Threads": not in_thread or has.send_messages_in_threads,
    }
    return [name for name, granted in needed.items() if not granted]


def advice(error: discord.HTTPException, interaction: discord.Interaction[Any]) -> str:
    return (
        f"⚠️ **I cannot post in this channel.** {_remedy(error, interaction)} No clock runs and no post is lost "
        "meanwhile. Then use /turn, or /battle resume if the battle is paused."
    )


def _remedy(error: discord.HTTPException, interaction: discord.Interaction[Any]) -> str:
    bot, channel = interaction.client, interaction.channel
    if bot.is_ready() and bot.get_guild(interaction.guild_id or 0) is None:
        return f"Ask a moderator to [add me to this server]({invite_link(bot)})."
    if error.code == NO_ACCESS and isinstance(channel, discord.Thread) and channel.is_private():
        return f"Mention me ({bot.user.mention}) in a message here, which adds me to this private thread."
    if is_rejected(error):
        return "Ask a moderator to exempt me from the AutoMod rule or filter that blocks my pings."
    if missing := missing_permissions(interaction.app_permissions, channel):
        return f"Ask a moderator to give me {listed(missing, 'and')} here."
    if error.code in (ARCHIVED, LOCKED):
        return "Ask a moderator to unlock this thread."
    return "Ask a moderator to check that I am not timed out, and may post here."
