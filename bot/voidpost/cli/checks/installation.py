"""The checks of the database, the token, the slash commands and each server."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import discord

from voidpost.cli.checks.channel import check_channel
from voidpost.cli.checks.findings import Finding, describe
from voidpost.delivery.errors import REQUEST_ERRORS
from voidpost.delivery.permissions import PERMISSIONS, invite_link
from voidpost.interactions.slash import COMMANDS
from voidpost.interactions.slash.messages import MESSAGE_COMMANDS
from voidpost.runtime.registration import outdated_commands
from voidpost.storage import checks, upgrades
from voidpost.storage.battle_checks import check_battles
from voidpost.storage.campaign_checks import check_campaigns
from voidpost_rules.api.basics import listed

SERVERS_A_PAGE = 200


def check_database(path: Path) -> Iterator[Finding]:
    for check in (checks.check_sqlite, checks.check_write_access, checks.check_free_space, _check_contents):
        try:
            yield Finding(True, "Database", check(path))
        except checks.Unusable as error:
            yield Finding(False, "Database", str(error))
        except (OSError, sqlite3.Error) as error:
            yield Finding(False, "Database", f"Could not read {path} ({error}). Check its permissions and its disk.")


def _check_contents(path: Path) -> str:
    soundness = checks.check_integrity(path)
    # This refuses a database that is lost, or from a newer Voidpost.
    if upgrades.version(path) is None:
        return soundness
    return " ".join(filter(None, [soundness, check_battles(path), check_campaigns(path)]))


async def check_discord(token: str, channel: int | None) -> AsyncIterator[Finding]:
    quiet = discord.AllowedMentions.none()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(
        intents=discord.Intents(guilds=True), allowed_mentions=quiet, max_ratelimit_timeout=30
    ) as client:
        try:
            await client.login(token)
            yield Finding(True, "Token", f"Discord accepts it, for {client.user}.")
            yield _check_endpoint(client)
            yield await _check_commands(client)
            async for finding in _check_servers(client):
                yield finding
            if channel is not None:
                async for finding in check_channel(client, channel):
                    yield finding
        except discord.LoginFailure:
            cure = "In the developer portal, choose Bot, then Reset Token."
            yield Finding(False, "Token", f"Discord rejected DISCORD_TOKEN. {cure}")
        except REQUEST_ERRORS as error:
            yield Finding(False, "Discord", describe(error))


def _check_endpoint(client: discord.Client) -> Finding:
    if client.application and client.application.interactions_endpoint_url:
        cure = "Empty Interactions Endpoint URL in the developer portal."
        return Finding(False, "Application", f"Its commands go to a web address, and never reach the bot. {cure}")
    return Finding(True, "Application", "Its commands come to the bot.")


async def _check_commands(client: discord.Client) -> Finding:
    tree = discord.app_commands.CommandTree(client)
    for command in (*COMMANDS, *MESSAGE_COMMANDS):
        tree.add_command(command)
    if outdated := await outdated_commands(tree):
        names = listed((f"/{name}" for name in outdated), "and", most=4)
        cure = "Start the bot with voidpost run, which registers them."
        return Finding(False, "Commands", f"Discord's list is out of date for {names}. {cure}")
    return Finding(True, "Commands", f"All {len(COMMANDS)} are registered.")


async def _check_servers(client: discord.Client) -> AsyncIterator[Finding]:
    """Not `fetch_guilds`, which drops the permissions that Discord sends."""
    page = await client.http.get_guilds(SERVERS_A_PAGE)
    if not page:
        yield Finding(False, "Servers", f"The bot is in none. Invite it: {invite_link(client)}")
    while page:
        for server in page:
            yield _check_server(client, server["name"], discord.Permissions(int(server.get("permissions", 0))))
        page = await client.http.get_guilds(SERVERS_A_PAGE, after=page[-1]["id"])


def _check_server(client: discord.Client, name: str, has: discord.Permissions) -> Finding:
    subject = f"Server {name!r}"
    if has.administrator or has >= PERMISSIONS:
        return Finding(True, subject, "The bot has every permission that it asks for.")
    missing = listed((_label(flag) for flag, lacking in PERMISSIONS & ~has if lacking), "and")
    return Finding(False, subject, f"The bot lacks {missing}. Mend its role, or invite it again: {invite_link(client)}")


def _label(flag: str) -> str:
    """The permission's name in Discord's settings."""
    return flag.replace("read_messages", "view_channel").replace("_", " ").title().replace(" In ", " in ")
