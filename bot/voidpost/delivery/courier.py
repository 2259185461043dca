"""Delivers the outbox: in order within a channel, each post once, and no channel waiting on another."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

import discord

from voidpost.delivery.errors import REQUEST_ERRORS, is_filtered, is_rejected, is_shut_out, may_be_about_files
from voidpost.delivery.posts import Post, PostKind, rewind_in
from voidpost.delivery.sender import Sender
from voidpost.delivery.strikes import Strikes
from voidpost.layout import Layout
from voidpost.screens.parts import Screen
from voidpost.screens.plain import plain_post
from voidpost.screens.public import compose
from voidpost.screens.rewinds import notice
from voidpost.storage import outbox, rewinds
from voidpost.storage.database import Database, DiskFull
from voidpost.storage.outbox import Letter
from voidpost.storage.steps import Step
from voidpost.workers import in_turn

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 1, 60
RESUMED_EACH_SECOND = 15
"""Each takes up to three requests, and Discord allows 50 a second."""
LATE = 120
"""A post that has waited longer has its wait added back to the battle's clocks."""
KNOCK = 3
HEAD_START = 0.05
Composer = Callable[[Step, Post], Screen]

_PASSING = (*REQUEST_ERRORS, DiskFull)


class Courier:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        clock: Callable[[], float],
        on_shut_out: Callable[[int], Awaitable[None]],
        on_late: Callable[[int, float], Awaitable[None]],
    ) -> None:
        """`on_late` is given a channel that has just had a late post, and the time since when that was owed."""
        self._client, self._database, self._clock = client, database, clock
        self._on_shut_out, self._on_late = on_shut_out, on_late
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._woken: dict[int, Letter | None] = {}
        self._stopped = False
        self._strikes = Strikes(client, database)
        self._doubtful: dict[str, int] = {}
        """The nonces and channels of posts that may have gone out with no record of it."""
        self.shut_out: dict[int, discord.HTTPException] = {}
        """These channels' posts stay in the outbox, until a command there, or a change in the server."""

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
        await self._strikes.resume()
        for place, channel in enumerate(set(owed.values())):
            if delay := place // RESUMED_EACH_SECOND:
                asyncio.get_running_loop().call_later(delay, self.wake, channel)
            else:
                self.wake(channel)

    async def knock(self, channel: int) -> discord.HTTPException | None:
        """Tries the channel again, and returns Discord's refusal if it is still closed."""
        self.wake(channel)
        return await self.wait(channel)

    async def wait(self, channel: int) -> discord.HTTPException | None:
        """Gives the posts in hand a moment to go out, and returns Discord's refusal if the channel is closed."""
        if attempt := self._rounds.get(channel):
            await asyncio.wait([attempt], timeout=KNOCK)
        return self.shut_out.get(channel)

    async def head_start(self, channel: int) -> None:
        """Lets the post that the whole table waits for be drawn and sent before one person's reply competes with it."""
        if delivery := self._rounds.get(channel):
            await asyncio.wait([delivery], timeout=HEAD_START)

    async def idle(self) -> None:
        while tasks := self._tasks():
            await asyncio.wait(tasks)

    def _tasks(self) -> list[asyncio.Task[None]]:
        return [*self._rounds.values(), *self._strikes.tasks.values()]

    async def stop(self) -> None:
        self._stopped = True
        tasks = self._tasks()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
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
            if not (is_shut_out(error) or is_rejected(error)):
                raise
            log.warning("Shut out of channel %s: %s", channel, error)
            self.shut_out[channel] = error
            await self._on_shut_out(channel)
            return False
        if self._delay(letter):
            await self._on_late(channel, letter.at)
        await outbox.delivered(self._database, letter, message)
        self._doubtful.pop(letter.nonce, None)
        if rewind_in(letter.step.events):
            self._strikes.wake(channel)
        else:
            self._strikes.retry(channel)
        self.shut_out.pop(channel, None)
        return True

    def _delay(self, letter: Letter) -> float:
        """Zero unless the post is late."""
        waited = self._clock() - letter.at
        return waited if waited > LATE else 0

    async def _deliver(self, channel: int, letter: Letter) -> int | None:
        """A post that Discord will not take goes without its files, or failing that gives way to a plain one.

        If that is refused too, the post is dropped, unless someone would miss a ping: then the refusal is raised.
        """
        sender = Sender(self._client, channel, letter.nonce, letter.step.battle_id, letter.at, self._delay(letter))
        if letter.nonce in self._doubtful and (sent := await sender.find()):
            return sent
        unsent_ping = None
        async for layout in _layouts(letter, sender.mark, await self._composer(letter)):
            self._doubtful[letter.nonce] = channel
            try:
                if letter.message is not None and sender.ping is None and await sender.edit(letter.message, layout):
                    return letter.message
                return None if layout.screen.edit_only else await sender.send(layout, letter.step.battle.name)
            except discord.HTTPException as error:
                if not (is_rejected(error) or (layout.has_files and may_be_about_files(error))):
                    raise
                our_fault = is_rejected(error) and not is_filtered(error)
                level = logging.ERROR if our_fault else logging.WARNING
                log.log(level, "Discord refused a post in channel %s: %s", channel, error)
                unsent_ping = error if layout.screen.pings and not (sender.ping or letter.message) else None
        if unsent_ping:
            raise unsent_ping
        return sender.ping

    async def _composer(self, letter: Letter) -> Composer:
        """Only a rewind's notice needs more than its own step."""
        step, rewind = letter.step, rewind_in(letter.step.events)
        if rewind and letter.post.kind is PostKind.REWIND:
            return partial(notice, await rewinds.summary(self._database, step.battle_id, step.number, rewind.to_step))
        return compose


async def _layouts(letter: Letter, mark: int, composer: Composer) -> AsyncIterator[Layout]:
    """The ways to show a post, from the fullest to the plainest."""
    for draw in (composer, plain_post):
        try:
            screen = await in_turn(draw, letter.step, letter.post)
            layout = Layout(screen, letter.step.battle_id, mark)
        except Exception:
            log.exception("Could not draw a post for channel %s", letter.channel)
            continue
        yield layout
        if layout.has_files:
            yield Layout(screen, letter.step.battle_id, mark, uploads=False)
