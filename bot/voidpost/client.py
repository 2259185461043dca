"""The Discord client, and how its parts are joined. Building one does not log in."""

import asyncio
import hashlib
import json
import logging
from contextlib import suppress
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from voidpost.buttons.router import route
from voidpost.delivery.courier import Courier
from voidpost.hosting.guild_cache import drop_departed_guilds_at_login
from voidpost.hosting.housekeeping import keep_house
from voidpost.hosting.recovery import recover
from voidpost.referee import Referee
from voidpost.scheduler import Scheduler
from voidpost.slash import COMMANDS
from voidpost.storage import facts, outbox
from voidpost.storage.database import Database
from voidpost.storage.upgrades import migrate
from voidpost.turnstile import Turnstile
from voidpost.visit import Interaction, attend
from voidpost_rules.core.battle import Phase
from voidpost_rules.core.commands.base import CLOCK
from voidpost_rules.core.commands.clockwork import Halt
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.snapshots import Unreadable

log = logging.getLogger(__name__)

LAST_WORDS = 5
"""Seconds for which a stopping bot goes on with its replies and posts."""
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
)


class _Tree(app_commands.CommandTree["Voidpost"]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        return await self.client.turnstile.admit(interaction)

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
            intents=intents, allowed_mentions=quiet, max_messages=None, max_ratelimit_timeout=30, **options
        )
        drop_departed_guilds_at_login(self)
        migrate(path)
        self.database = Database(path)
        self.courier = Courier(self, self.database, self._shut_out)
        self.referee = Referee(self.database, self.now, self.courier.hand_over)
        self.scheduler = Scheduler(self.database, self.referee)
        self.turnstile = Turnstile(self.now if keeps_time else None)
        self.tree = _Tree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))
        for command in COMMANDS:
            self.tree.add_command(command)
        self._keeps_time = keeps_time
        self._clockwork: list[asyncio.Task[None]] = []

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await self._sync_commands()
        await recover(self.database, self.now)
        await self.courier.resume()

    async def on_ready(self) -> None:
        if self._keeps_time and not self._clockwork:
            self._clockwork = [
                asyncio.create_task(self.scheduler.keep_time(self.now, self._is_up, self.courier.shut_out.keys)),
                asyncio.create_task(keep_house(self.database, self.now, self._servers)),
            ]

    def _servers(self) -> set[int] | None:
        """Those that the bot is in, even if they are having an outage. None while that is not known."""
        return {guild.id for guild in self.guilds} if self._is_up() else None

    def _is_up(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord limits how often commands are made."""
        declared = [self.application_id, *(command.to_dict(self.tree) for command in self.tree.get_commands())]
        digest = hashlib.sha256(json.dumps(declared, sort_keys=True).encode()).hexdigest()
        while digest != await facts.recall(self.database, "commands"):
            try:
                await self.tree.sync()
            except discord.RateLimited as limit:
                log.warning("Discord will take the slash commands in %.0f s", limit.retry_after)
                await asyncio.sleep(limit.retry_after)
                continue
            await facts.remember(self.database, "commands", digest)
            log.info("Synced the slash commands")

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await route(interaction)

    async def _shut_out(self, channel: int) -> None:
        """Nobody loses a turn that they could not be told about."""
        with suppress(Refusal, Unreadable):
            if (await self.referee.latest(channel)).battle.phase is Phase.RUNNING:
                await outbox.report_again(self.database, channel)
                reason = "I could not post here, so I paused the battle. The GM goes on with /battle resume."
                await self.referee.submit(channel, Halt(reason), CLOCK)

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
