"""The Discord client, and how its parts are joined. Building one does not log in."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from voidpost.buttons.router import route
from voidpost.closures import Closures
from voidpost.delivery.access import check_access
from voidpost.delivery.courier import Courier
from voidpost.delivery.shut_out import invite_link
from voidpost.delivery.timeouts import rate_limit_trace
from voidpost.hosting.guild_cache import drop_departed_guilds_at_login
from voidpost.hosting.housekeeping import keep_house
from voidpost.hosting.recovery import recover
from voidpost.mentions import name_mentions
from voidpost.referee import Referee
from voidpost.registration import sync_commands
from voidpost.scheduler import Scheduler
from voidpost.slash import COMMANDS
from voidpost.storage.database import Database
from voidpost.storage.upgrades import migrate
from voidpost.turnstile import Turnstile
from voidpost.visit import Interaction, attend
from voidpost_rules.core.refusals import Refusal

log = logging.getLogger(__name__)

LAST_WORDS = 5
"""Seconds for which a stopping bot goes on with its replies and posts."""


class _Tree(app_commands.CommandTree["Voidpost"]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        if not await self.client.turnstile.admit(interaction):
            return False
        await name_mentions(interaction)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """For what fails before a command's own code runs."""
        async with attend(interaction):
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Type it again from the start.")
            raise error


class Voidpost(discord.AutoShardedClient):
    def __init__(self, path: Path, *, keeps_time: bool = True, **options: Any) -> None:
        """Without `keeps_time`, timers fire only when `scheduler.run_due` is called, and nobody is rationed."""
        intents, quiet = discord.Intents(guilds=True), discord.AllowedMentions.none()
        super().__init__(
            intents=intents,
            allowed_mentions=quiet,
            max_messages=None,
            max_ratelimit_timeout=30,
            http_trace=rate_limit_trace(),
            **options,
        )
        drop_departed_guilds_at_login(self)
        migrate(path)
        self.database = Database(path)
        self.courier = Courier(self, self.database, self.now, self._shut_out, self._posted_late)
        self.referee = Referee(self.database, self.now, self.courier.hand_over)
        self.scheduler = Scheduler(self.database, self.referee, partial(check_access, self))
        self._closures = Closures(self.database, self.scheduler, self.courier, self.now)
        self.turnstile = Turnstile(self.now if keeps_time else None)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)
        self._keeps_time = keeps_time
        self._clockwork: list[asyncio.Task[None]] = []

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    @property
    def invite_link(self) -> str:
        return invite_link(self)

    async def setup_hook(self) -> None:
        await sync_commands(self.tree, self.database)
        await recover(self.database, self.now)
        await self.courier.resume()

    async def on_ready(self) -> None:
        if self._keeps_time and not self._clockwork:
            self._clockwork = [
                asyncio.create_task(self.scheduler.keep_time(self.now, self._is_up, self.courier.shut_out.keys)),
                asyncio.create_task(keep_house(self.database, self.now, self._servers, self.application_id)),
            ]

    def _servers(self) -> set[int] | None:
        """Those that the bot is in, even if they are having an outage. None while that is not known."""
        return {guild.id for guild in self.guilds} if self._is_up() else None

    def _is_up(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await route(interaction)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._closures.begin(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._closures.begin(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._closures.end(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._closures.end(guild.id)

    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        if update.data["thread_metadata"].get("locked"):
            self._closures.begin(update.thread_id)
        else:
            await self._closures.end(update.thread_id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self._closures.retry_posts(thread.id)

    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        if before.permissions_for(after.guild.me) != after.permissions_for(after.guild.me):
            await self._closures.retry_posts(after.guild.id)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self._closures.retry_posts(after.guild.id)

    async def _shut_out(self, channel: int) -> None:
        await self.scheduler.halt(channel)

    async def _posted_late(self, channel: int, owed_since: float) -> None:
        await self.scheduler.add_back(channel, owed_since, self.now())

    async def wind_down(self) -> None:
        """Takes no more commands, and gives those in hand and their posts a moment to finish."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_WORDS):
                await self.turnstile.close()
                await self.courier.idle()

    async def put_away(self) -> None:
        """Stops the background work and closes the database. What is undelivered stays in the outbox."""
        unfinished = [*self._clockwork, *self.turnstile.inside]
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
        await self.courier.stop()
        await self.database.close()
