"""Taking in uploads, and keeping slow work off the event loop."""

from collections.abc import Callable
from typing import TypeVar

import aiohttp
import discord

from voidpost.visit import Visit
from voidpost.workers import in_turn
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.documents import MAX_UPLOAD, text_of

T = TypeVar("T")


async def work(visit: Visit, job: Callable[[], T]) -> T:
    async with visit.bot.turnstile.lane(visit.user):
        return await in_turn(job)


async def uploaded_text(visit: Visit, file: discord.Attachment) -> str:
    if file.size > MAX_UPLOAD:
        raise Refusal(f"That file is too large: the limit for an upload is {MAX_UPLOAD >> 20} MB.")
    try:
        data = await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("Discord would not hand that file over. Attach it again.") from None
    return await work(visit, lambda: text_of(data))
