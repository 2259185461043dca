"""Taking in a file that someone attaches."""

import aiohttp
import discord

from voidpost.visit import Visit
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.documents import MAX_UPLOAD, text_of


async def uploaded_text(visit: Visit, file: discord.Attachment) -> str:
    if file.size > MAX_UPLOAD:
        raise Refusal(f"That file is too large: the limit for an upload is {MAX_UPLOAD >> 20} MB.")
    try:
        data = await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("Discord would not hand that file over. Attach it again.") from None
    return await visit.work(lambda: text_of(data))
