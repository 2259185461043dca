"""Giving up on a request without leaving discord.py unable to make the next."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from http import HTTPStatus

import aiohttp
import discord

_waits_out_limits = ContextVar("waits_out_limits", default=True)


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


@contextmanager
def without_waiting() -> Iterator[None]:
    """A request that meets its route's rate limit raises `RateLimited` at once.

    The library would sleep, and hold the request's place in its route's queue meanwhile, ahead of more urgent ones.
    """
    token = _waits_out_limits.set(False)
    try:
        yield
    finally:
        _waits_out_limits.reset(token)


def rate_limit_trace() -> aiohttp.TraceConfig:
    """The client's `http_trace`, on which `without_waiting` relies."""
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(_raise_if_limited)
    return trace


async def _raise_if_limited(session: object, context: object, request: aiohttp.TraceRequestEndParams) -> None:
    response = request.response
    if _waits_out_limits.get() or response.status != HTTPStatus.TOO_MANY_REQUESTS:
        return
    # Cloudflare's refusals are not JSON, and the library raises for those by itself.
    if response.content_type == "application/json":
        limit = await response.json()
        if not limit.get("global"):
            raise discord.RateLimited(limit.get("retry_after", 0))
