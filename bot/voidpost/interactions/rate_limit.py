"""Flood control: how much of the bot one person can use at a time."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord

WINDOW = 10
COMMANDS = 20
KEYSTROKES = 50
"""How many commands and buttons, and how many requests for autocomplete, one person has in each window of seconds."""
QUEUE = 5
"""Whoever has this many pieces of work waiting is given no more."""
SHARE, BURST = 0.2, 10
"""After a burst of that many seconds of work, one person gets that share of the bot's time."""


class RateLimiter:
    def __init__(self, clock: Callable[[], float] | None) -> None:
        """With no clock, nobody is limited. No library limiter charges for seconds of work, as `work_slot` does."""
        self._clock = clock
        self._window = 0.0
        self._closed = False
        self._used: Counter[tuple[int, bool]] = Counter()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._queued: Counter[int] = Counter()
        self._paid_up_at: dict[int, float] = {}
        self.admitted: set[asyncio.Task[Any]] = set()

    @asynccontextmanager
    async def work_slot(self, user: int) -> AsyncIterator[None]:
        """Held for planning and drawing, so that one person has one worker thread, and not all of the time."""
        self._queued[user] += 1
        try:
            async with self._locks.setdefault(user, asyncio.Lock()):
                if self._clock and (rest := self._paid_up_at.get(user, 0) - BURST / SHARE - time.monotonic()) > 0:
                    await asyncio.sleep(rest)
                start = time.monotonic()
                try:
                    yield
                finally:
                    cost = (time.monotonic() - start) / SHARE
                    self._paid_up_at[user] = max(self._paid_up_at.get(user, 0), start) + cost
        finally:
            self._queued -= Counter([user])

    async def admit(self, interaction: discord.Interaction[Any]) -> bool:
        """Whoever is turned away is told so, at the cost of one request and no look at the database."""
        typing = interaction.type is discord.InteractionType.autocomplete
        if self._closed:
            reason = "I am shutting down, and nothing was changed. Try again when I am back."
        elif not self._spend_allowance(interaction.user.id, typing):
            reason = f"Too fast: the limit is {COMMANDS} commands in {WINDOW} seconds. Nothing was changed."
        elif self._queued[interaction.user.id] >= QUEUE:
            reason = "Too fast: I am still working on your earlier commands. Nothing was changed by this one."
        else:
            task = asyncio.current_task()
            assert task
            self.admitted.add(task)
            task.add_done_callback(self.admitted.discard)
            return True
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            if typing:
                await interaction.response.autocomplete([])
            else:
                await interaction.response.send_message(reason, ephemeral=True)
        return False

    def _spend_allowance(self, user: int, typing: bool) -> bool:
        """Counts one more interaction, and returns whether it is within the person's limit."""
        if self._clock is None:
            return True
        if (window := self._clock() // WINDOW) != self._window:
            self._window = window
            self._used.clear()
            self._paid_up_at = {who: at for who, at in self._paid_up_at.items() if at > time.monotonic()}
        self._used[user, typing] += 1
        return self._used[user, typing] <= (KEYSTROKES if typing else COMMANDS)

    async def close(self) -> None:
        """Returns when every admitted interaction has been handled."""
        self._closed = True
        if self.admitted:
            await asyncio.wait(self.admitted)
