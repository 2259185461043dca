"""Fires the battles' timers: reminders, deadlines and default rulings."""

import asyncio
import logging
from collections.abc import Callable

from voidpost.referee import Referee
from voidpost.storage import battles, facts, outbox
from voidpost.storage.database import Database
from voidpost_rules.core.clocks import next_alarm
from voidpost_rules.core.commands.base import CLOCK
from voidpost_rules.core.commands.clockwork import Tick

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

    async def keep_time(self, clock: Callable[[], float], is_up: Callable[[], bool]) -> None:
        """Runs until cancelled. While Discord cannot be heard, no timer fires and the time counts as downtime."""
        while True:
            if is_up():
                try:
                    await facts.beat(self._database, clock(), OUTAGE)
                    await self.run_due(clock())
                except Exception:
                    log.exception("The clock failed")
            await asyncio.sleep(PERIOD)
