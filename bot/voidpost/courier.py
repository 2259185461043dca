"""Delivers the outbox: in order within a channel, each post once, and no channel waiting on another."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

import aiohttp
import discord

from voidpost.layout import Layout
from voidpost.screens.public import compose
from voidpost.storage import outbox
from voidpost.storage.database import Database
from voidpost.storage.outbox import Letter

log = logging.getLogger(__name__)

LONGEST_PAUSE = 300
NONCE_MEMORY = 60
"""Seconds for which we trust Discord to know a nonce again. It promises "a few minutes"."""


class Courier:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        clock: Callable[[], float],
        on_shut_out: Callable[[int], Awaitable[None]],
    ) -> None:
        self._client, self._database, self._clock, self._on_shut_out = client, database, clock, on_shut_out
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()

    def wake(self, channel: int) -> None:
        self._woken.add(channel)
        if channel not in self._rounds:
            self._rounds[channel] = asyncio.create_task(self._serve(channel), name=f"courier {channel}")

    async def resume(self) -> None:
        """Picks up whatever was owed when the bot last stopped."""
        for channel in await outbox.waiting_channels(self._database):
            self.wake(channel)

    async def idle(self) -> None:
        while self._rounds:
            await asyncio.wait(self._rounds.values())

    async def stop(self) -> None:
        for task in self._rounds.values():
            task.cancel()
        await asyncio.gather(*self._rounds.values(), return_exceptions=True)

    async def _serve(self, channel: int) -> None:
        try:
            while channel in self._woken:
                self._woken.discard(channel)
                while letter := await outbox.first(self._database, channel):
                    await outbox.delivered(self._database, letter, await self._deliver(channel, letter))
        except (discord.Forbidden, discord.NotFound) as error:
            # Its posts stay in the outbox, and the channel's next command tries again.
            log.warning("Shut out of channel %s: %s", channel, error)
            await self._on_shut_out(channel)
        except Exception:
            log.exception("Could not post in channel %s", channel)
        finally:
            del self._rounds[channel]

    async def _deliver(self, channel_id: int, letter: Letter) -> int | None:
        channel = self._client.get_partial_messageable(channel_id)
        screen = await asyncio.to_thread(compose, letter.step, letter.post)
        pause = 1
        while True:
            try:
                layout = Layout(screen, letter.step.battle_id, mark=_mark(letter))
                return await self._edit(channel, letter, layout) or await self._send(channel, letter, layout)
            except (discord.DiscordServerError, aiohttp.ClientError, OSError) as error:
                log.warning("Discord failed for channel %s (%r); trying again in %s s", channel_id, error, pause)
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE)

    async def _edit(self, channel: discord.PartialMessageable, letter: Letter, layout: Layout) -> int | None:
        if letter.message is None:
            return None
        try:
            await channel.get_partial_message(letter.message).edit(
                view=layout, attachments=layout.files(), allowed_mentions=discord.AllowedMentions.none()
            )
        except discord.NotFound:
            return None
        return letter.message

    async def _send(self, channel: discord.PartialMessageable, letter: Letter, layout: Layout) -> int | None:
        if layout.screen.edit_only:
            return None
        if self._clock() - letter.at > NONCE_MEMORY and (sent := await self._already_sent(channel, letter)):
            return sent
        pings = discord.AllowedMentions(
            everyone=False, roles=False, users=list(map(discord.Object, layout.screen.pings))
        )
        message = await channel.send(
            view=layout,
            files=layout.files(),
            nonce=letter.nonce,
            allowed_mentions=pings,
            silent=not layout.screen.pings,
        )
        return message.id

    async def _already_sent(self, channel: discord.PartialMessageable, letter: Letter) -> int | None:
        """History shows no nonces, so each post also carries a mark as the id of its outer component."""
        since = datetime.fromtimestamp(letter.at - NONCE_MEMORY, UTC)
        async for message in channel.history(after=since, limit=500):
            if message.author == self._client.user and any(
                getattr(part, "id", None) == _mark(letter) for part in message.components
            ):
                return message.id
        return None


def _mark(letter: Letter) -> int:
    """Above the ids that Discord hands out by itself."""
    return 1000 + int(letter.nonce[:7], 16)
