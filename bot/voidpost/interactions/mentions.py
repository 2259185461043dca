"""Turns the codes that Discord puts in typed text into what the typist saw, so that no Discord id is stored."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import discord

from voidpost.common.codes import CODE, replace_codes
from voidpost.delivery.errors import REQUEST_ERRORS
from voidpost.delivery.timeouts import time_limit

MAX_LOOKUPS, LOOKUP_TIMEOUT = 5, 1
"""People whom Discord did not name are looked up before the acknowledgement, which is due within 3 seconds."""


async def name_mentions(interaction: discord.Interaction[Any]) -> None:
    """Rewrites a command's options or a form's fields in place, before any handler reads them."""
    data: dict[str, Any] = dict(interaction.data or {})
    fields = list(_typed_fields(data))
    codes = [code for field in fields for code in CODE.finditer(field["value"])]
    if not codes:
        return
    names = _cached_names(interaction, codes) | _resolved_names(data.get("resolved", {}))
    unknown = list({int(code["user"]) for code in codes if code["user"]} - names.keys())
    if interaction.guild and interaction.type is not discord.InteractionType.autocomplete:
        names |= await _look_up(interaction.client, interaction.guild, unknown[:MAX_LOOKUPS])
    for field in fields:
        field["value"] = replace_codes(field["value"], names)


def with_names(interaction: discord.Interaction[Any], text: str, people: dict[int, str]) -> str:
    """For the text of a message, which comes with the `people` whom it mentions."""
    return replace_codes(text, _cached_names(interaction, list(CODE.finditer(text))) | people)


def _typed_fields(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if isinstance(node.get("value"), str):
        yield node
    for child in [*node.get("options", ()), *node.get("components", ()), node.get("component")]:
        if child:
            yield from _typed_fields(child)


def _cached_names(interaction: discord.Interaction[Any], codes: list[re.Match[str]]) -> dict[int, str]:
    names = {interaction.user.id: interaction.user.display_name}
    if guild := interaction.guild:
        for code in codes:
            wanted = int(code["role"] or code["channel"] or code["link"] or 0)
            if role := guild.get_role(wanted):
                names[wanted] = role.name
            elif (channel := guild.get_channel_or_thread(wanted)) and _can_see(interaction.user, channel):
                names[wanted] = channel.name
    return names


def _can_see(user: discord.User | discord.Member, channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    """The bot must not give away the name of a channel that is hidden from the typist."""
    if isinstance(channel, discord.Thread) and (channel.is_private() or channel.parent is None):
        return False
    return isinstance(user, discord.Member) and channel.permissions_for(user).view_channel


def _resolved_names(resolved: dict[str, Any]) -> dict[int, str]:
    """Discord describes whatever a slash command mentions. It does not do so for a form."""
    names = {key: user.get("global_name") or user["username"] for key, user in resolved.get("users", {}).items()}
    for kind, field in (("members", "nick"), ("roles", "name"), ("channels", "name")):
        names |= {key: entry[field] for key, entry in resolved.get(kind, {}).items() if entry.get(field)}
    return {int(key): name for key, name in names.items()}


async def _look_up(client: discord.Client, guild: discord.Guild, users: list[int]) -> dict[int, str]:
    names = {}

    async def fetch(user: int) -> None:
        with suppress(*REQUEST_ERRORS):
            async with time_limit(client, LOOKUP_TIMEOUT):
                names[user] = (await guild.fetch_member(user)).display_name

    await asyncio.gather(*map(fetch, users))
    return names
