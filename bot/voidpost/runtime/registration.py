"""Keeps Discord's list of slash commands the same as the bot's."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

from voidpost.storage import metadata
from voidpost.storage.database import Database

log = logging.getLogger(__name__)

Tree = app_commands.CommandTree[Any]


async def sync_commands(tree: Tree, database: Database) -> None:
    """Syncs only if the commands have changed, here or at Discord, since Discord limits how often they are made."""
    declared = [tree.client.application_id, *_declared(tree)]
    digest = hashlib.sha256(json.dumps(declared, sort_keys=True).encode()).hexdigest()
    while True:
        try:
            if digest != await metadata.get(database, "commands") or await outdated_commands(tree):
                await tree.sync()
                await metadata.put(database, "commands", digest)
                log.info("Synced the slash commands")
            return
        except discord.RateLimited as limit:
            log.warning("Discord will take the slash commands in %.0f s", limit.retry_after)
            await asyncio.sleep(limit.retry_after)


async def outdated_commands(tree: Tree) -> list[str]:
    """The commands that Discord lacks, has with other subcommands or options, or has though the bot does not."""
    ours = _outline(_declared(tree))
    theirs = _outline(command.to_dict() for command in await tree.fetch_commands())
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))


def _declared(tree: Tree) -> list[dict[str, Any]]:
    return [command.to_dict(tree) for command in tree.get_commands()]


def _outline(nodes: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    return {node["name"]: (node["type"], _outline(node.get("options", ()))) for node in nodes}
