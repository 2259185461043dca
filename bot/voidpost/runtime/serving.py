"""The bot as a process: its log, its login, and its stop."""

import asyncio
import logging
import re
import signal
from contextlib import suppress
from pathlib import Path

import aiohttp
import click
import discord

from voidpost.common.workers import tune_process
from voidpost.delivery.permissions import invite_link
from voidpost.runtime import restarts
from voidpost.runtime.client import Voidpost
from voidpost.storage.database import DiskFull

log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004


class TokenRejected(Exception):
    pass


class Redacting(logging.Formatter):
    """Keeps out the bot's token, and the interactions' tokens, which errors quote in their addresses."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname:<7} {name}: {message}", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, "[token]")
        return re.sub(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+", r"\1[token]", text)


async def serve(token: str, database: Path) -> None:
    """Returns after SIGTERM or Ctrl-C."""
    discord.utils.setup_logging(formatter=Redacting(token))
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    asked_to_stop = asyncio.Event()
    stop_on_signals(asked_to_stop)
    async with Voidpost(database) as bot:
        tune_process()
        running, stopping = asyncio.create_task(_run(bot, token)), asyncio.create_task(asked_to_stop.wait())
        try:
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            await bot.drain()
            with suppress(DiskFull):
                await restarts.record_clean_stop(bot.database)
        finally:
            running.cancel()
            await asyncio.wait([running])
            await bot.release_resources()
    click.echo("Stopped.")


def stop_on_signals(asked_to_stop: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, asked_to_stop.set)
        except NotImplementedError:
            # The event loop of Windows takes no signal handlers.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(asked_to_stop.set))


async def _run(bot: Voidpost, token: str) -> None:
    if wait := await restarts.record_start(bot.database, bot.now()):
        log.warning("The bot keeps restarting, so it waits %s s before it logs in", wait)
        await asyncio.sleep(wait)
    try:
        await bot.login(token)
        click.echo(f"Logged in as {bot.user}. Battles are kept in {bot.database.path}.")
        click.echo(f"Invite the bot to a server: {invite_link(bot)}")
        await bot.connect()
    except Exception as error:
        if isinstance(error, discord.LoginFailure) or getattr(error, "code", None) == _AUTHENTICATION_FAILED:
            raise TokenRejected from None
        if isinstance(error, aiohttp.ClientConnectionError | discord.DiscordServerError | TimeoutError):
            raise click.ClickException(f"Could not reach Discord: {error}") from None
        log.exception("The bot has failed")
        raise click.ClickException("The bot has stopped; the log above says why.") from None
    raise click.ClickException("Discord closed the connection.")
