"""Flood control: how much of the bot one person can use at a time."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord

WINDOW = 10
COMMANDS = 20
KEYSTROKES = 50
"""How many commands and presses, and how many requests for autocomplete, one person has in each window of seconds."""


class Turnstile:
    def __init__(self, clock: Callable[[], float] | None) -> None:
        """With no clock, nobody is rationed."""
        self._clock, self._window, self._closed = clock, 0.0, False
        self._used: Counter[tuple[int, bool]] = Counter()
        self._lanes: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.inside: set[asyncio.Task[Any]] = set()

    def lane(self, user: int) -> asyncio.Lock:
        """Held for planning and drawing, so that one person never has more than one worker thread."""
        return self._lanes.setdefault(user, asyncio.Lock())

    async def admit(self, interaction: discord.Interaction[Any]) -> bool:
        """Whoever is turned away is told so, at the cost of one request and no look at the database."""
        typing = interaction.type is discord.InteractionType.autocomplete
        if self._closed:
            reason = "I am shutting down, and nothing was changed. Try again when I am back."
        elif self._is_over(interaction.user.id, typing):
            reason = f"Too fast: the limit is {COMMANDS} commands in {WINDOW} seconds. Nothing was changed."
        else:
            task = asyncio.current_task()
            assert task
            self.inside.add(task)
            task.add_done_callback(self.inside.discard)
            return True
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            response = interaction.response
            await (response.autocomplete([]) if typing else response.send_message(reason, ephemeral=True))
        return False

    def _is_over(self, user: int, typing: bool) -> bool:
        if self._clock is None:
            return False
        if (window := self._clock() // WINDOW) != self._window:
            self._window, self._used = window, Counter()
        self._used[user, typing] += 1
        return self._used[user, typing] > (KEYSTROKES if typing else COMMANDS)

    async def close(self) -> None:
        """Returns when everyone who is inside has been served."""
        self._closed = True
        if self.inside:
            await asyncio.wait(self.inside)
