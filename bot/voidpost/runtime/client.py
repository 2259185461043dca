"""The Discord client, and how its parts are joined. Building one does not log in."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from voidpost.common.jobs import JobQueue
from voidpost.delivery.access import check_access
from voidpost.delivery.queue import DeliveryQueue
from voidpost.delivery.timeouts import rate_limit_trace
from voidpost.interactions.bot import Bot, Interaction
from voidpost.interactions.buttons.router import route
from voidpost.interactions.corrections import HeldCorrections
from voidpost.interactions.mentions import name_mentions
from voidpost.interactions.rate_limit import RateLimiter
from voidpost.interactions.request import handle_request
from voidpost.interactions.slash import COMMANDS
from voidpost.interactions.slash.messages import MESSAGE_COMMANDS
from voidpost.refereeing.referee import Referee
from voidpost.runtime.availability import Availability
from voidpost.runtime.guild_cache import drop_departed_guilds_at_login
from voidpost.runtime.housekeeping import run_housekeeping
from voidpost.runtime.recovery import recover
from voidpost.runtime.registration import sync_commands
from voidpost.runtime.scheduler import Scheduler
from voidpost.storage.database import Database
from voidpost.storage.upgrades import migrate
from voidpost_rules.api.basics import Refusal

log = logging.getLogger(__name__)

DRAIN_SECONDS = 5
"""Seconds for which a stopping bot goes on with its replies and posts."""


class _Tree(app_commands.CommandTree[Bot]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        if not await self.client.rate_limiter.admit(interaction):
            return False
        await name_mentions(interaction)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Handles what fails before a command's own code runs."""
        async with handle_request(interaction):
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Type it again from the start.")
            raise error


class Voidpost(Bot):
    def __init__(self, path: Path, *, real_time: bool = True, **options: Any) -> None:
        """Without `real_time`, timers fire only when `scheduler.run_due` is called, and nobody is rate-limited."""
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            http_trace=rate_limit_trace(),
            **options,
        )
        drop_departed_guilds_at_login(self)
        migrate(path)
        self.database = Database(path)
        self.delivery = DeliveryQueue(self, self.database, self.now, self._blocked, self._posted_late)
        self.referee = Referee(self.database, self.now, self.delivery.wake)
        self.scheduler = Scheduler(
            self.database, self.referee, partial(check_access, self), self.delivery.wake_reminders
        )
        self._availability = Availability(self.database, self.scheduler, self.delivery, self.now)
        self.rate_limiter = RateLimiter(self.now if real_time else None)
        self.jobs = JobQueue(low_priority=real_time)
        self.corrections = HeldCorrections(self.now)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in (*COMMANDS, *MESSAGE_COMMANDS):
            self.tree.add_command(command)
        self._real_time = real_time
        self._background_tasks: list[asyncio.Task[None]] = []

    async def setup_hook(self) -> None:
        await sync_commands(self.tree, self.database)
        await recover(self.database, self.now)
        await self.delivery.resume()

    async def on_ready(self) -> None:
        if self._real_time and not self._background_tasks:
            self._background_tasks = [
                asyncio.create_task(self.scheduler.run(self.now, self._is_up, self.delivery.blocked.keys)),
                asyncio.create_task(run_housekeeping(self.database, self.now, self._servers, self.application_id)),
            ]

    def _servers(self) -> set[int] | None:
        """The servers that the bot is in, even if they are having an outage. None while that is not known."""
        return {guild.id for guild in self.guilds} if self._is_up() else None

    def _is_up(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await route(interaction)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._availability.closed(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._availability.closed(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._availability.reopened(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._availability.reopened(guild.id)

    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        if update.data["thread_metadata"].get("locked"):
            self._availability.closed(update.thread_id)
        else:
            await self._availability.reopened(update.thread_id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self._availability.retry_posts(thread.id)

    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        if before.permissions_for(after.guild.me) != after.permissions_for(after.guild.me):
            await self._availability.retry_posts(after.guild.id)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self._availability.retry_posts(after.guild.id)

    async def _blocked(self, channel: int) -> None:
        await self.scheduler.halt(channel)

    async def _posted_late(self, channel: int, owed_since: float) -> None:
        await self.scheduler.add_back(channel, owed_since, self.now())

    async def drain(self) -> None:
        """Takes no more commands, and gives the running ones and their posts a moment to finish."""
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                await self.rate_limiter.close()
                await self.delivery.idle()

    async def release_resources(self) -> None:
        """Stops the background work and closes the database. What is undelivered stays in the outbox."""
        unfinished = [*self._background_tasks, *self.rate_limiter.admitted]
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
        await self.delivery.stop()
        await self.database.close()
