"""Delivers the outbox: in order within a channel, each post once, and no channel waiting on another."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

import aiohttp
import discord

from voidpost.delivery.shut_out import AUTOMOD, is_shut_out
from voidpost.layout import Layout
from voidpost.screens.plain import plain_post
from voidpost.screens.public import compose
from voidpost.storage import outbox
from voidpost.storage.database import Database, DiskFull
from voidpost.storage.outbox import Letter
from voidpost.workers import in_turn

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 1, 60
LONGEST_SEND = 60
"""The library's own retries rely on the nonce, which Discord remembers for "a few minutes"."""
CLOCK_SKEW = 600
RESUMED_EACH_SECOND = 15
"""Each takes two requests, and Discord allows 50 a second."""
KNOCK = 3
HEAD_START = 0.05
_PASSING = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, DiskFull)


class Courier:
    def __init__(
        self, client: discord.Client, database: Database, on_shut_out: Callable[[int], Awaitable[None]]
    ) -> None:
        self._client, self._database, self._on_shut_out = client, database, on_shut_out
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._woken: dict[int, Letter | None] = {}
        self._stopped = False
        self._doubtful: dict[str, int] = {}
        """The nonces and channels of posts that may have gone out with no record of it."""
        self.shut_out: dict[int, discord.HTTPException] = {}
        """These channels' posts stay in the outbox, and only a command there makes the courier try again."""

    def hand_over(self, channel: int, letters: list[Letter]) -> None:
        """They have just been committed. A new post with nothing ahead of it need not be read back."""
        if channel in self._rounds or channel in self._doubtful.values():
            self.wake(channel)
        elif letters:
            self.wake(channel, None if letters[0].post.kind.is_edited else letters[0])

    def wake(self, channel: int, first: Letter | None = None) -> None:
        self._woken[channel] = first
        if channel not in self._rounds and not self._stopped:
            self._rounds[channel] = asyncio.create_task(self._serve(channel), name=f"courier {channel}")

    async def resume(self) -> None:
        """Picks up whatever was owed when the bot last stopped."""
        owed = await outbox.owed(self._database)
        self._doubtful.update(owed)
        for place, channel in enumerate(set(owed.values())):
            if delay := place // RESUMED_EACH_SECOND:
                asyncio.get_running_loop().call_later(delay, self.wake, channel)
            else:
                self.wake(channel)

    async def knock(self, channel: int) -> discord.HTTPException | None:
        """Tries the channel again, and returns Discord's refusal if it is still closed."""
        self.wake(channel)
        if attempt := self._rounds.get(channel):
            await asyncio.wait([attempt], timeout=KNOCK)
        return self.shut_out.get(channel)

    async def head_start(self, channel: int) -> None:
        """Lets the post that the whole table waits for be drawn and sent before one person's reply competes with it."""
        if delivery := self._rounds.get(channel):
            await asyncio.wait([delivery], timeout=HEAD_START)

    async def idle(self) -> None:
        while self._rounds:
            await asyncio.wait(self._rounds.values())

    async def stop(self) -> None:
        self._stopped = True
        for task in self._rounds.values():
            task.cancel()
        await asyncio.gather(*self._rounds.values(), return_exceptions=True)
        self._rounds.clear()

    async def _serve(self, channel: int) -> None:
        pause = FIRST_PAUSE
        while channel in self._woken:
            try:
                if await self._deliver_first(channel, self._woken.pop(channel)):
                    pause = FIRST_PAUSE
                    self._woken.setdefault(channel, None)
            except Exception as error:
                rest = max(pause, getattr(error, "retry_after", 0))
                ours = not isinstance(error, _PASSING)
                level = logging.ERROR if ours else logging.WARNING
                log.log(level, "Could not post in %s (%r); trying again in %s s", channel, error, rest, exc_info=ours)
                await asyncio.sleep(rest)
                pause = min(2 * pause, LONGEST_PAUSE)
                self._woken.setdefault(channel, None)
        del self._rounds[channel]

    async def _deliver_first(self, channel: int, letter: Letter | None) -> bool:
        """Whether there may be more to do."""
        letter = letter or await outbox.first(self._database, channel)
        if letter is None:
            return False
        try:
            message = None if letter.overtaken else await self._deliver(channel, letter)
        except discord.HTTPException as error:
            if not is_shut_out(error):
                raise
            log.warning("Shut out of channel %s: %s", channel, error)
            self.shut_out[channel] = error
            await self._on_shut_out(channel)
            return False
        await outbox.delivered(self._database, letter, message)
        self._doubtful.pop(letter.nonce, None)
        self.shut_out.pop(channel, None)
        return True

    async def _deliver(self, channel_id: int, letter: Letter) -> int | None:
        """A post that cannot be drawn, or that Discord will never take, gives way to a plain one."""
        channel = self._client.get_partial_messageable(channel_id)
        if letter.nonce in self._doubtful and (sent := await self._find(channel, letter)):
            return sent
        for draw in (compose, plain_post):
            try:
                screen = await in_turn(draw, letter.step, letter.post)
                layout = Layout(screen, letter.step.battle_id, mark=_mark(letter))
            except Exception:
                log.exception("Could not draw a post for channel %s", channel_id)
                continue
            self._doubtful[letter.nonce] = channel_id
            try:
                return await self._edit(channel, letter, layout) or await self._send(channel, letter, layout)
            except discord.HTTPException as error:
                if is_shut_out(error) or not _is_final(error):
                    raise
                level = logging.WARNING if error.code == AUTOMOD else logging.ERROR
                log.log(level, "Discord refused a post in channel %s: %s", channel_id, error)
        return None

    async def _edit(self, channel: discord.PartialMessageable, letter: Letter, layout: Layout) -> int | None:
        """None if the message is gone or takes no edit, as in an archived thread."""
        if letter.message is None:
            return None
        try:
            await channel.get_partial_message(letter.message).edit(
                view=layout, attachments=layout.files(), allowed_mentions=discord.AllowedMentions.none()
            )
        except (discord.HTTPException, discord.RateLimited) as error:
            # Edits of old messages have a cap of their own, which must not hold up the next board.
            if isinstance(error, discord.RateLimited) or error.status == 404 or _is_final(error):
                return None
            raise
        return letter.message

    async def _send(self, channel: discord.PartialMessageable, letter: Letter, layout: Layout) -> int | None:
        if layout.screen.edit_only:
            return None
        pings = discord.AllowedMentions(
            everyone=False, roles=False, users=list(map(discord.Object, layout.screen.pings))
        )
        async with asyncio.timeout(LONGEST_SEND):
            message = await channel.send(
                view=layout,
                files=layout.files(),
                nonce=letter.nonce,
                allowed_mentions=pings,
                silent=not layout.screen.pings,
            )
        return message.id

    async def _find(self, channel: discord.PartialMessageable, letter: Letter) -> int | None:
        """History shows no nonces, so each post also carries a mark as the id of its outer component."""
        async for message in channel.history(after=datetime.fromtimestamp(letter.at - CLOCK_SKEW, UTC), limit=None):
            if message.author == self._client.user and any(
                getattr(part, "id", None) == _mark(letter) for part in message.components
            ):
                return message.id
        return None


def _is_final(error: discord.HTTPException) -> bool:
    """The same request would be refused again."""
    return error.status in (400, 413) or error.code == AUTOMOD


def _mark(letter: Letter) -> int:
    """Above the ids that Discord hands out by itself."""
    return 1000 + int(letter.nonce[:7], 16)
