"""Fires the battles' timers: reminders, deadlines and default rulings."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from voidpost.delivery.access import Access
from voidpost.refereeing.referee import Referee
from voidpost.storage import battles, outages, outbox, places
from voidpost.storage.database import Database
from voidpost_rules.api.basics import Refusal
from voidpost_rules.api.commands import CLOCK, Halt, SetClockBack, Tick
from voidpost_rules.api.engine import Unreadable
from voidpost_rules.api.state import Phase, next_alarm, waits

log = logging.getLogger(__name__)

PERIOD = 15
OUTAGE = 8 * PERIOD
"""A longer silence is downtime, which is added back to every clock."""
RETRY = 3600
"""A timer that failed is tried again after this many seconds."""
GRACE = 900
"""The least time that is left to a table whose deadline falls while its channel is not open."""

AccessCheck = Callable[[int, int], Awaitable[Access]]
"""Takes a server and a channel."""


async def _always_open(guild: int, channel: int) -> Access:
    return Access.OPEN


class Scheduler:
    def __init__(
        self,
        database: Database,
        referee: Referee,
        check_access: AccessCheck = _always_open,
        on_tick: Callable[[], None] = lambda: None,
    ) -> None:
        """`on_tick` is called after each look at the timers."""
        self._on_tick = on_tick
        self._database, self._referee, self._check_access = database, referee, check_access

    async def run_due(self, now: float) -> None:
        for channel in await battles.due(self._database, now):
            try:
                alarm = await self._fire(channel, now)
                if alarm is None or alarm > now:
                    continue
            except Exception:
                log.exception("The timer of channel %s failed", channel)
            await battles.postpone(self._database, channel, now, now + RETRY)
        self._on_tick()

    async def _fire(self, channel: int, now: float, closed_at: float | None = None) -> float | None:
        """Returns the battle's next alarm."""
        step = await self._referee.latest(channel)
        downtime = await outages.ending_after(self._database, step.battle.downtime_until)
        if closed_at is not None:
            downtime += ((closed_at, now),)
        # No deadline runs while the table has not been told what happened.
        if (pending := await outbox.first(self._database, channel)) and now - pending.at > OUTAGE:
            downtime += ((pending.at, now),)
        access = Access.OPEN
        if overdue := [wait.due for wait in waits(step.battle) if wait.due <= now]:
            # Nobody loses a turn in a channel that is not open. The last step is the last sign that it was.
            guild, last_open = await places.last_activity(self._database, step.battle_id)
            access = await self._check_access(guild, channel)
            if access is not Access.OPEN:
                downtime += ((min(last_open, min(overdue) - GRACE), now),)
        step = await self._referee.submit(channel, Tick(downtime), CLOCK)
        if access is Access.CLOSED:
            await self.halt(channel)
        return next_alarm(step.battle)

    async def add_back(self, channel: int, closed_at: float, now: float) -> None:
        """Extends the channel's deadlines by the time for which it was closed, or kept waiting for a post."""
        with suppress(Refusal, Unreadable):
            if next_alarm((await self._referee.latest(channel)).battle) is not None:
                await self._fire(channel, now, closed_at)

    async def halt(self, channel: int) -> None:
        """Pauses a battle whose channel is closed, so that nobody loses a turn that they could not be told about."""
        with suppress(Refusal, Unreadable):
            if (await self._referee.latest(channel)).battle.phase is Phase.RUNNING:
                await self._referee.submit(channel, Halt(), CLOCK)

    async def _set_back(self, was: float) -> None:
        """Moves deadlines back with the clock. A battle that this misses gets a whole deadline at its next tick."""
        log.warning("The clock has jumped back. Every deadline is moved with it")
        for channel in await battles.unfinished(self._database):
            with suppress(Refusal, Unreadable):
                await self._referee.submit(channel, SetClockBack(was), CLOCK)

    async def run(
        self, clock: Callable[[], float], is_up: Callable[[], bool], blocked: Callable[[], Iterable[int]] = tuple
    ) -> None:
        """Runs until cancelled. While Discord cannot be heard, no timer fires and the time counts as downtime."""
        while True:
            if is_up():
                try:
                    # The clock is read once: a jump after the heartbeat would pass for time that the players had.
                    now = clock()
                    if jump := await outages.record_heartbeat(self._database, now, OUTAGE, blocked()):
                        await self._set_back(now + jump)
                    await self.run_due(now)
                except Exception:
                    log.exception("The clock failed")
            await asyncio.sleep(PERIOD)
