"""`/skip-time`. The simulated clock stands still, and only the host, not the bot, may move it."""

import asyncio
from contextlib import suppress

import simcord
from discord import app_commands

from voidpost.interactions.bot import Interaction
from voidpost.interactions.request import handle_request
from voidpost.presentation.screens.parts import Screen
from voidpost.runtime.client import Voidpost
from voidpost_rules.api.basics import Refusal
from voidpost_rules.api.state import HOUR, next_alarm


class TimeTravel:
    def __init__(self, bot: Voidpost) -> None:
        self._bot = bot
        self._wanted: asyncio.Queue[float] = asyncio.Queue()

        @app_commands.command(
            name="skip-time", description="Practice table only: jump to the next reminder or deadline."
        )
        async def skip_time(interaction: Interaction) -> None:
            async with handle_request(interaction) as request:
                alarm = next_alarm((await request.step()).battle)
                if alarm is None:
                    raise Refusal("No clock is running.")
                seconds = max(alarm - bot.now(), 0)
                span = f"{seconds / HOUR:.0f} h" if seconds >= HOUR else f"{seconds / 60:.0f} min"
                await request.show(Screen([f"Skipping {span}…"]))
                self._wanted.put_nowait(seconds + 1)

        bot.tree.add_command(skip_time)

    async def run(self, env: simcord.Env, preview: simcord.Preview) -> None:
        """Makes each jump that is asked for, until it is cancelled."""
        while True:
            seconds = await self._wanted.get()
            while True:
                # The simulator refuses to do two things at once, and the command that asked is still finishing.
                await asyncio.sleep(0.1)
                with suppress(simcord.SetupError):
                    await env.advance_time(seconds)
                    break
            await self._bot.scheduler.run_due(self._bot.now())
            await self._bot.delivery.idle()
            with suppress(simcord.SetupError):
                await preview.refresh()
