"""Whether a table can play in its channel, found out without posting there."""

from enum import Enum, auto

import discord

from voidpost.delivery.errors import REQUEST_ERRORS, is_blocked
from voidpost.delivery.permissions import missing_permissions
from voidpost.delivery.timeouts import time_limit

CHECK_TIMEOUT = 10


class Access(Enum):
    OPEN = auto()
    DOWN = auto()
    """Discord or the server is having an outage, which will pass by itself."""
    CLOSED = auto()
    """The bot has been removed or has lost a permission, or the channel is locked or deleted."""


async def check_access(client: discord.Client, guild_id: int, channel_id: int) -> Access:
    guild = client.get_guild(guild_id)
    if not client.is_ready() or (guild and guild.unavailable):
        return Access.DOWN
    if guild is None:
        return Access.CLOSED
    try:
        # Not from the cache, which lacks archived threads and has false overwrites for hidden channels.
        async with time_limit(client, CHECK_TIMEOUT):
            channel = await client.fetch_channel(channel_id)
    except REQUEST_ERRORS as error:
        return Access.CLOSED if isinstance(error, discord.HTTPException) and is_blocked(error) else Access.DOWN
    if isinstance(channel, discord.Thread) and (channel.locked or channel.parent is None):
        return Access.CLOSED
    assert not isinstance(channel, discord.abc.PrivateChannel)
    return Access.CLOSED if missing_permissions(channel.permissions_for(guild.me), channel) else Access.OPEN
