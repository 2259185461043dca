"""Fires the battles' timers: reminders, deadlines and default rulings."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress

from voidpost.referee import Referee
from voidpost.storage import battles, facts, outbox
from voidpost.storage.database import Database
from voidpost_rules.core.clocks import next_alarm
from voidpost_rules.core.commands.base import CLOCK
from voidpost_rules.core.commands.clockwork import SetClockBack, Tick
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.snapshots import Unreadable

log = logging.getLogger(__name__)

PERIOD = 15
OUTAGE = 8 * PERIOD
"""A longer silence is downtime, which is added back to every clock."""
RETRY = 3600
"""A timer that failed rests this long."""


class Scheduler:
    def __init__(self, database: Database, referee: Referee) -> None:
        self._database, self._referee = database, referee

    async def run_due(self, now: float) -> None:
        for channel in await battles.due(self._database, now):
            try:
                alarm = await self._fire(channel, now)
                if alarm is None or alarm > now:
                    continue
            except Exception:
                log.exception("The timer of channel %s failed", channel)
            await battles.postpone(self._database, channel, now, now + RETRY)

    async def _fire(self, channel: int, now: float) -> float | None:
        """Returns the battle's next alarm."""
        step = await self._referee.latest(channel)
        outages = await facts.downtime(self._database, step.battle.downtime_until)
        # Nor does time count while the table has not been told what happened.
        if (letter := await outbox.first(self._database, channel)) and now - letter.at > OUTAGE:
            outages += ((letter.at, now),)
        return next_alarm((await self._referee.submit(channel, Tick(outages), CLOCK)).battle)

    async def _set_back(self, was: float) -> None:
        """A battle that this misses is put right by its next tick, with a whole deadline."""
        log.warning("The clock has jumped back. Every deadline is moved with it")
        for channel in await battles.unfinished(self._database):
            with suppress(Refusal, Unreadable):
                await self._referee.submit(channel, SetClockBack(was), CLOCK)

    async def keep_time(
        self, clock: Callable[[], float], is_up: Callable[[], bool], blocked: Callable[[], Iterable[int]] = tuple
    ) -> None:
        """Runs until cancelled. While Discord cannot be heard, no timer fires and the time counts as downtime."""
        while True:
            if is_up():
                try:
                    # One reading, since a jump after the beat would pass for time that the players had.
                    now = clock()
                    if jump := await facts.beat(self._database, now, OUTAGE, blocked()):
                        await self._set_back(now + jump)
                    await self.run_due(now)
                except Exception:
                    log.exception("The clock failed")
            await asyncio.sleep(PERIOD)
