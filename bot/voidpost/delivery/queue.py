"""Delivers the outbox: in order within a channel, each post once, and no channel waiting on another."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

import discord

from voidpost.common.workers import run_in_worker
from voidpost.delivery.errors import REQUEST_ERRORS, is_blocked, is_filtered, is_rejected, may_be_about_files
from voidpost.delivery.layout import Layout
from voidpost.delivery.reminders import ReminderQueue
from voidpost.delivery.sender import Sender
from voidpost.delivery.strikeouts import StrikeoutQueue
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.custom_id import NO_BATTLE
from voidpost.presentation.screens.campaign.card import last_summary, plain_summary
from voidpost.presentation.screens.parts import Screen
from voidpost.presentation.screens.plain import plain_post
from voidpost.presentation.screens.public import post_screen
from voidpost.presentation.screens.rewinds import notice
from voidpost.storage import campaigns, outbox, rewinds
from voidpost.storage.database import Database, DiskFull
from voidpost.storage.outbox import Pending, PendingPost, PendingSummary
from voidpost.storage.posts import Post, PostKind, rewind_in
from voidpost.storage.steps import Step

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 1, 60
RESUMED_EACH_SECOND = 15
"""Resuming a channel takes up to three requests, and Discord allows 50 a second."""
LATE = 120
"""A post that has waited longer has its wait added back to the battle's clocks."""
LONGEST_WAIT = 3
ScreenMaker = Callable[[Step, Post], Screen]

_TRANSIENT_ERRORS = (*REQUEST_ERRORS, DiskFull)


class DeliveryQueue:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        clock: Callable[[], float],
        on_blocked: Callable[[int], Awaitable[None]],
        on_late: Callable[[int, float], Awaitable[None]],
    ) -> None:
        """`on_late` is given a channel that has just had a late post, and the time at which that post was queued."""
        self._client, self._database, self._clock = client, database, clock
        self._on_blocked, self._on_late = on_blocked, on_late
        self._senders: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._stopped = False
        self._strikeouts = StrikeoutQueue(client, database)
        self._reminders = ReminderQueue(client, database, clock)
        self._unconfirmed: dict[str, int] = {}
        """The nonces and channels of posts that may have gone out with no record of it."""
        self.blocked: dict[int, discord.HTTPException] = {}
        """These channels' posts stay in the outbox, until a command there, or a change in the server."""

    def wake(self, channel: int) -> None:
        """Has the channel's outbox looked at again."""
        self._woken.add(channel)
        if channel not in self._senders and not self._stopped:
            self._senders[channel] = asyncio.create_task(self._serve(channel), name=f"delivery {channel}")

    def wake_reminders(self) -> None:
        if not self._stopped:
            self._reminders.wake()

    async def resume(self) -> None:
        """Delivers whatever was left in the outbox when the bot last stopped."""
        pending = await outbox.pending_nonces(self._database)
        self._unconfirmed.update(pending)
        await self._strikeouts.resume()
        for place, channel in enumerate(set(pending.values())):
            if delay := place // RESUMED_EACH_SECOND:
                asyncio.get_running_loop().call_later(delay, self.wake, channel)
            else:
                self.wake(channel)

    async def retry_now(self, channel: int) -> discord.HTTPException | None:
        """Tries the channel again, and returns Discord's refusal if it is still closed."""
        self.wake(channel)
        return await self.wait(channel)

    async def wait(self, channel: int) -> discord.HTTPException | None:
        """Gives the channel's posts a moment to go out, and returns Discord's refusal if the channel is closed."""
        if attempt := self._senders.get(channel):
            await asyncio.wait([attempt], timeout=LONGEST_WAIT)
        return self.blocked.get(channel)

    async def idle(self) -> None:
        while tasks := self._tasks():
            await asyncio.wait(tasks)

    def _tasks(self) -> list[asyncio.Task[None]]:
        return [*self._senders.values(), *self._strikeouts.tasks.values(), *filter(None, [self._reminders.task])]

    async def stop(self) -> None:
        self._stopped = True
        tasks = self._tasks()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._senders.clear()

    async def _serve(self, channel: int) -> None:
        """No retry library fits here: each try reads the outbox again, and Discord may name the delay."""
        backoff = FIRST_RETRY
        while channel in self._woken:
            self._woken.remove(channel)
            try:
                if await self._deliver_first(channel):
                    backoff = FIRST_RETRY
                    self._woken.add(channel)
            except Exception as error:
                delay = max(backoff, getattr(error, "retry_after", 0))
                ours = not isinstance(error, _TRANSIENT_ERRORS)
                level = logging.ERROR if ours else logging.WARNING
                log.log(level, "Could not post in %s (%r); trying again in %s s", channel, error, delay, exc_info=ours)
                await asyncio.sleep(delay)
                backoff = min(2 * backoff, LONGEST_RETRY)
                self._woken.add(channel)
        del self._senders[channel]

    async def _deliver_first(self, channel: int) -> bool:
        """Delivers the channel's oldest pending post. Returns whether there may be more to do."""
        pending = await outbox.first(self._database, channel)
        if pending is None:
            return False
        try:
            message = await self._deliver(pending)
        except discord.HTTPException as error:
            if not (is_blocked(error) or is_rejected(error)):
                raise
            log.warning("Shut out of channel %s: %s", channel, error)
            self.blocked[channel] = error
            await self._on_blocked(channel)
            return False
        if self._delay(pending):
            await self._on_late(channel, pending.at)
        await outbox.delivered(self._database, pending, message)
        self._unconfirmed.pop(pending.nonce, None)
        self._reminders.posted(pending.nonce)
        if isinstance(pending, PendingPost) and rewind_in(pending.step.events):
            self._strikeouts.wake(channel)
        else:
            self._strikeouts.retry(channel)
        self.blocked.pop(channel, None)
        return True

    def _delay(self, pending: Pending) -> float:
        """The seconds by which the post is late, or zero if it is not."""
        waited = self._clock() - pending.at
        return waited if waited > LATE else 0

    async def _deliver(self, pending: Pending) -> int | None:
        """Returns the message's id, or None if the post has come to nothing."""
        if isinstance(pending, PendingSummary):
            return await self._deliver_summary(pending)
        return None if pending.superseded else await self._deliver_post(pending)

    async def _deliver_summary(self, pending: PendingSummary) -> int | None:
        """One that Discord will not take gives way to a plain one, and is dropped if that is refused too."""
        sender = Sender(self._client, pending.channel, pending.nonce, NO_BATTLE, pending.at)
        if pending.nonce in self._unconfirmed and (sent := await sender.find()):
            return sent
        self._unconfirmed[pending.nonce] = pending.channel
        for screen in await self._summary_screens(pending):
            try:
                return await sender.send(Layout(screen, NO_BATTLE, sender.mark, uploads=False))
            except discord.HTTPException as error:
                if not is_rejected(error):
                    raise
                _log_refusal(pending.channel, error)
        return None

    async def _summary_screens(self, pending: PendingSummary) -> list[Screen]:
        plain = plain_summary(pending.campaign_id)
        try:
            stored = await campaigns.get(self._database, pending.channel, pending.campaign_id)
            return [await run_in_worker(lambda: last_summary(CampaignView.of(stored))), plain] if stored else []
        except Exception:
            log.exception("Could not draw a summary for channel %s", pending.channel)
            return [plain]

    async def _deliver_post(self, pending: PendingPost) -> int | None:
        """A post that Discord will not take goes without its files, or failing that gives way to a plain one.

        If that is refused too, the post is dropped, unless someone would miss a ping: then the refusal is raised.
        """
        channel = pending.channel
        sender = Sender(self._client, channel, pending.nonce, pending.step.battle_id, pending.at, self._delay(pending))
        if pending.nonce in self._unconfirmed and (sent := await sender.find()):
            return sent
        unsent_ping = None
        async for layout in _layouts(pending, sender.mark, await self._screen_maker(pending), self._reminders):
            self._unconfirmed[pending.nonce] = channel
            try:
                if pending.message is not None and sender.ping is None and await sender.edit(pending.message, layout):
                    return pending.message
                return None if layout.screen.edit_only else await sender.send(layout, pending.step.battle.name)
            except discord.HTTPException as error:
                if not (is_rejected(error) or (layout.has_files and may_be_about_files(error))):
                    raise
                _log_refusal(channel, error)
                unsent_ping = error if layout.screen.pings and not (sender.ping or pending.message) else None
        if unsent_ping:
            raise unsent_ping
        return sender.ping

    async def _screen_maker(self, pending: PendingPost) -> ScreenMaker:
        """Only a rewind's notice and a card that changes need more than their own step."""
        step, rewind = pending.step, rewind_in(pending.step.events)
        if rewind and pending.post.kind is PostKind.REWIND:
            return partial(notice, await rewinds.summary(self._database, step.battle_id, step.number, rewind.to_step))
        if pending.post.kind is PostKind.CARD and pending.message is not None:
            opening = await outbox.card_opening(self._database, step.battle_id, pending.post.subject)
            return partial(post_screen, opening=opening)
        return post_screen


def _log_refusal(channel: int, error: discord.HTTPException) -> None:
    our_fault = is_rejected(error) and not is_filtered(error)
    log.log(logging.ERROR if our_fault else logging.WARNING, "Discord refused a post in channel %s: %s", channel, error)


async def _layouts(
    pending: PendingPost, mark: int, make_screen: ScreenMaker, reminders: ReminderQueue
) -> AsyncIterator[Layout]:
    """The ways to show a post, from the fullest to the plainest."""
    for draw in (make_screen, plain_post):
        try:
            screen = await run_in_worker(draw, pending.step, pending.post)
            layout = Layout(screen, pending.step.battle_id, mark)
        except Exception:
            log.exception("Could not draw a post for channel %s", pending.channel)
            continue
        layout.screen = layout.screen._replace(pings=await reminders.divert(pending, screen.pings))
        yield layout
        if layout.has_files:
            yield Layout(screen._replace(pings=layout.screen.pings), pending.step.battle_id, mark, uploads=False)
