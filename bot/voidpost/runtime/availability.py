"""Servers and threads that close to the bot and open again: an outage, a removal, or a lock."""

from collections.abc import Callable

from voidpost.delivery.queue import DeliveryQueue
from voidpost.runtime.scheduler import Scheduler
from voidpost.storage import places
from voidpost.storage.database import Database


class Availability:
    """A place is the id of a server or of a thread.

    A restart forgets what is closed. The scheduler's own check at each deadline covers that.
    """

    def __init__(
        self, database: Database, scheduler: Scheduler, delivery: DeliveryQueue, clock: Callable[[], float]
    ) -> None:
        self._database, self._scheduler, self._delivery, self._clock = database, scheduler, delivery, clock
        self._closed_at: dict[int, float] = {}

    def closed(self, place: int) -> None:
        self._closed_at.setdefault(place, self._clock())

    async def reopened(self, place: int) -> None:
        """The time for which it was closed is added back to its battles' clocks."""
        if (since := self._closed_at.pop(place, None)) is not None:
            for channel in await places.channels_in(self._database, place):
                await self._scheduler.add_back(channel, since, self._clock())
        await self.retry_posts(place)

    async def retry_posts(self, place: int) -> None:
        """Something has changed there that may let the bot post again."""
        if self._delivery.blocked:
            for channel in await places.channels_in(self._database, place):
                if channel in self._delivery.blocked:
                    self._delivery.wake(channel)
