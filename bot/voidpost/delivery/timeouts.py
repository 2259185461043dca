"""Giving up on a request without leaving discord.py unable to make the next."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord


@asynccontextmanager
async def time_limit(client: discord.Client, seconds: float) -> AsyncIterator[None]:
    """Use it in place of `asyncio.timeout` around any request.

    A request that meets the global rate limit blocks all others, sleeps, and unblocks them. Cancelled in its sleep, it
    would leave them blocked for good. If the limit still holds, the next request meets it and blocks them again.
    """
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        client.http._global_over.set()
        raise
