"""Keeps someone told that the bot is still at work, when the work is its own and usually quick."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from voidpost.common.jobs import Progress

EVERY = 3.0
"""Seconds before the first report, and between reports."""


class Ticker:
    def __init__(self, show: Callable[[Progress], Awaitable[object]], at_once: bool = False) -> None:
        self.share: float | None = None
        """How much is done, from 0 to 1, where the work can tell."""
        self._stopped = asyncio.Event()
        self._task = asyncio.create_task(self._tick(show, at_once))

    async def _tick(self, show: Callable[[Progress], Awaitable[object]], at_once: bool) -> None:
        began = time.monotonic()
        if at_once:
            await show(Progress())
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopped.wait(), EVERY)
            if self._stopped.is_set():
                return
            await show(Progress(share=self.share, seconds=time.monotonic() - began))

    async def stop(self) -> None:
        """Waits for a report that is on its way, which would otherwise replace the answer."""
        self._stopped.set()
        await self._task
