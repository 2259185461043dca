"""Keeps discord.py's list of servers true across a new login."""

from typing import Any

import discord


def drop_departed_guilds_at_login(client: discord.AutoShardedClient) -> None:
    """A removal during an outage sends no event, and a sharded client only adds to its servers when it logs in again.

    The library offers no public way to see which servers a login lists.
    """
    state = client._connection
    parse_ready = state.parsers["READY"]

    def parse(ready: Any) -> None:
        listed = {int(guild["id"]) for guild in ready["guilds"]}
        for guild in client.guilds:
            if guild.shard_id == ready["shard"][0] and guild.id not in listed:
                state._remove_guild(guild)
        parse_ready(ready)

    state.parsers["READY"] = parse
