"""Pings for people who have chosen DMs or quiet hours. Each is taken off its post, stored, and sent once by itself."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import discord

from voidpost.common.quiet_hours import QuietHours
from voidpost.common.workers import run_in_worker
from voidpost.delivery.errors import REQUEST_ERRORS, is_blocked, is_closed_dm, is_rejected
from voidpost.delivery.sender import NEWS, SEND_TIMEOUT, Sender
from voidpost.delivery.timeouts import time_limit
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.inbox import own_duties, what_is_owed
from voidpost.presentation.screens.parts import Ping
from voidpost.presentation.text.markup import joined
from voidpost.storage import battles, inbox, reminders
from voidpost.storage.database import Database, DiskFull
from voidpost.storage.outbox import PendingPost
from voidpost.storage.reminders import Deadline, Reminder
from voidpost_rules.api.basics import Refusal
from voidpost_rules.api.engine import Unreadable
from voidpost_rules.api.games import GAMES
from voidpost_rules.api.queries import duties

log = logging.getLogger(__name__)

AT_ONCE = 4
DM_PATIENCE = 300
"""A DM that has been failing for this many seconds goes to the battle's channel."""
WELCOME = "I will write to you here when a battle waits for you. To stop that, use /inbox."
WAITING = "The battle waits for you"


async def open_dms(client: discord.Client, user: discord.User | discord.Member) -> int:
    """Returns the id of the user's DM channel. Only sending a message shows whether it is open."""
    try:
        async with time_limit(client, SEND_TIMEOUT):
            return (await user.send(WELCOME)).channel.id
    except REQUEST_ERRORS as error:
        if isinstance(error, discord.HTTPException) and is_closed_dm(error):
            raise Refusal(
                "Discord will not let me DM you. Allow direct messages in this server's privacy settings, and press "
                "the button again. Until then you are pinged in the channel."
            ) from error
        raise Refusal("Discord did not take my DM just now. Nothing was changed; try again in a minute.") from error


def _must_warn_from(quiet: QuietHours, deadline: Deadline | None) -> float | None:
    """The time of the last call for a deadline that cannot wait out the quiet hours, unless it has been made."""
    if deadline is None or deadline.due is None or (last_call := quiet.last_call(deadline.due)) is None:
        return None
    is_warned = (deadline.reminded_at or 0) >= max(last_call, deadline.since or 0)
    return None if is_warned else last_call


def is_held(quiet: QuietHours | None, deadline: Deadline | None, now: float) -> bool:
    """Quiet hours hold every ping, except the only warning of a deadline that would pass during them."""
    if quiet is None or not quiet.covers(now):
        return False
    last_call = _must_warn_from(quiet, deadline)
    return last_call is None or now < last_call


def needs_last_call(quiet: QuietHours, deadline: Deadline, now: float) -> bool:
    """A wait that began after the time for its last call needs none: its own ping was not held."""
    last_call = _must_warn_from(quiet, deadline)
    return last_call is not None and (deadline.since or 0) < last_call <= now


class ReminderQueue:
    def __init__(self, client: discord.Client, database: Database, clock: Callable[[], float]) -> None:
        self._client, self._database, self._clock = client, database, clock
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._woken = False
        self._causes: set[str] = set()
        """The nonces of undelivered posts that have had pings taken off them."""
        self.task: asyncio.Task[None] | None = None

    async def divert(self, pending: PendingPost, pings: Sequence[Ping]) -> Sequence[Ping]:
        """The pings that stay on the post. Those that are to go by DM or after quiet hours are stored as reminders."""
        users = {user for ping in pings for user in ping.users}
        chosen = await reminders.preferences_among(self._database, users) if users else {}
        if not chosen:
            return pings
        battle, battle_id = pending.step.battle, pending.step.battle_id
        awaited = {duty.person.user for duty in duties(GAMES[battle.game], battle)}
        # News goes by DM only along with a turn, since a DM says what is owed and nothing else.
        summoned = awaited & {user for ping in pings if not ping.is_news for user in ping.users}
        deadlines = await reminders.deadlines(self._database, battle_id)
        diverted = {
            user
            for user, wishes in chosen.items()
            if (wishes.dm_channel and user in summoned) or is_held(wishes.quiet, deadlines.get(user), self._clock())
        }
        # An edit pings nobody, so it leaves no reminder.
        for user in diverted if pending.message is None else ():
            await reminders.add(self._database, battle_id, user, pending.nonce, is_news=user not in summoned)
            self._causes.add(pending.nonce)
        left = (ping._replace(users=[user for user in ping.users if user not in diverted]) for ping in pings)
        return [ping for ping in left if ping.users]

    def posted(self, nonce: str) -> None:
        """The reminders that were waiting for this post can go."""
        if nonce in self._causes:
            self._causes.remove(nonce)
            self.wake()

    def wake(self) -> None:
        """Sends whatever is due. One that fails is tried again at the next call."""
        self._woken = True
        self.task = self.task or asyncio.create_task(self._serve(), name="reminders")

    async def _serve(self) -> None:
        while self._woken:
            self._woken = False
            try:
                await self._send_due(self._clock())
            except Exception:
                log.exception("The reminders failed")
        self.task = None

    async def _send_due(self, now: float) -> None:
        for battle_id, user, quiet, deadline in await reminders.near_deadlines(self._database, now):
            if needs_last_call(quiet, deadline, now):
                await reminders.add(self._database, battle_id, user, f"last call {deadline.due}")
        waiting = await reminders.pending(self._database)
        due = [each for each in waiting if not is_held(each.preferences.quiet, each.deadline, now)]
        await asyncio.gather(*map(self._attempt, due))

    async def _attempt(self, reminder: Reminder) -> None:
        async with self._slots:
            try:
                with suppress(Unreadable):
                    await self._deliver(reminder)
                await reminders.finish(self._database, reminder, self._clock())
            except (*REQUEST_ERRORS, DiskFull) as error:
                log.warning("Could not send a reminder for channel %s: %r", reminder.place.channel, error)

    async def _deliver(self, reminder: Reminder) -> None:
        """What it says is read from the battle as it now stands, so a turn that has been played needs no reminder."""
        place = reminder.place
        if self._client.is_ready() and self._client.get_guild(place.guild) is None:
            # The server has removed the bot, so nobody can play there.
            return
        step = await battles.last_step(self._database, place.guild, place.channel, place.battle_id)
        if step is None:
            return
        view = await run_in_worker(BattleView.at, step, reminder.user)
        owed = own_duties(view) if reminder.deadline else []
        if view.person is None or not (owed or reminder.is_news):
            return
        due = reminder.deadline.due if reminder.deadline else None
        news = NEWS if reminder.is_news else ""
        dm_channel = reminder.preferences.dm_channel
        if dm_channel and reminder.tried_in != place.channel:
            private = Ping([reminder.user], joined(". ", news, what_is_owed(view) if owed else ""), due)
            link = await inbox.link(self._database, place, owed)
            if await self._send_direct(reminder, dm_channel, private, view.battle.name, link):
                return
        # The channel is not told what is owed, which may be a ruling on a hidden ship.
        public = Ping([reminder.user], joined(". ", news, WAITING if owed else ""), due)
        try:
            await self._send(reminder, place.channel, public, view.battle.name)
        except discord.HTTPException as error:
            # A battle whose channel is closed is paused before its deadline passes.
            if not (is_blocked(error) or is_rejected(error)):
                raise

    async def _send_direct(self, reminder: Reminder, channel: int, ping: Ping, battle_name: str, link: str) -> bool:
        """False if the reminder has to go to the battle's channel after all."""
        try:
            await self._send(reminder, channel, ping, battle_name, link)
        except REQUEST_ERRORS as error:
            if isinstance(error, discord.HTTPException) and is_closed_dm(error):
                await reminders.close_dms(self._database, reminder.user)
            elif reminder.tried_at is None or self._clock() - reminder.tried_at < DM_PATIENCE:
                raise
            return False
        return True

    async def _send(self, reminder: Reminder, channel: int, ping: Ping, battle_name: str, link: str = "") -> None:
        sender = partial(Sender, self._client, channel, reminder.nonce, reminder.place.battle_id, link=link)
        if reminder.tried_at and reminder.tried_in == channel:
            earlier_try = sender(at=reminder.tried_at)
            await earlier_try.find()
            if earlier_try.ping:
                return
        else:
            await reminders.record_try(self._database, reminder, channel, self._clock())
        await sender(at=self._clock()).send_ping([ping], battle_name)
