"""Taking in a file that someone attaches."""

import aiohttp
import discord

from voidpost.common import shrinking
from voidpost.common.decoding import Frame
from voidpost.interactions.request import Request
from voidpost.storage import images
from voidpost_rules.api.basics import MAX_UPLOAD, Refusal, text_of

MAX_EXPORT = 10 * 2**20
"""Discord's own limit, so that any export that the bot could send can come back."""


async def uploaded_bytes(file: discord.Attachment, limit: int = MAX_UPLOAD) -> bytes:
    if file.size > limit:
        raise Refusal(f"That file is too large: the limit for an upload is {limit >> 20} MB.")
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("Discord would not hand that file over. Attach it again.") from None


async def uploaded_text(request: Request, file: discord.Attachment) -> str:
    data = await uploaded_bytes(file)
    return await request.run_in_worker(lambda: text_of(data))


async def uploaded_image(request: Request, file: discord.Attachment, frame: Frame) -> str:
    """Stores the image and returns its key. The caller first checks that this person may use one."""
    request.start_ticker("Preparing your image", at_once=True)
    async with request.bot.rate_limiter.work_slot(request.user):
        data = await shrinking.shrink_in_subprocess(await uploaded_bytes(file, shrinking.MAX_BYTES), frame)
    return await images.put(request.bot.database, request.guild, request.user, data, request.bot.now())
