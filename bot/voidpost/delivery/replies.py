"""Private replies. Whatever Discord refuses, the person is not left at "thinking…"."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from voidpost.delivery.errors import REQUEST_ERRORS, is_network_trouble
from voidpost.delivery.layout import Layout, without_thumbnails
from voidpost.presentation.screens.parts import RED, Attachment, Picture, Screen
from voidpost.presentation.text.markup import escape

log = logging.getLogger(__name__)

RETRY_DELAYS = (0, 1)
"""Seconds before each repeat of a request that met trouble in the network. The library does not repeat those."""
REFUSED = "Discord refused my reply, so I cannot show it. /turn and /log show how things stand."
_INVALID_BODY = 50035
_EXPIRED = (10015, 10062, 50027)


async def with_retries(
    interaction: discord.Interaction[Any], request: Callable[[], Awaitable[object]]
) -> Exception | None:
    """Makes the request, again after network trouble. Returns the error if it did not get through."""
    delays = list(RETRY_DELAYS)
    while True:
        try:
            await request()
        except REQUEST_ERRORS as error:
            if delays and is_network_trouble(error):
                await asyncio.sleep(delays.pop(0))
                continue
            level = logging.ERROR if _code(error) == _INVALID_BODY else logging.WARNING
            log.log(level, "Could not answer in %s: %r", interaction.channel_id, error)
            return error
        return None


async def reply(interaction: discord.Interaction[Any], screen: Screen, battle_id: int, as_followup: bool) -> bool:
    """Returns whether the screen's text was shown. A refused screen goes without its files, which follow alone."""

    async def show(layout: Layout) -> None:
        if as_followup:
            await interaction.followup.send(view=layout, files=layout.files(), ephemeral=True)
        else:
            await interaction.edit_original_response(
                view=layout, attachments=layout.files(), allowed_mentions=discord.AllowedMentions.none()
            )

    whole = Layout(screen, battle_id)
    error = await with_retries(interaction, partial(show, whole))
    if error is None or _code(error) in _EXPIRED:
        return error is None
    if whole.has_files and not await with_retries(interaction, partial(show, Layout(screen, battle_id, uploads=False))):
        await _send_files(interaction, whole.screen)
        return True
    if await with_retries(interaction, partial(show, Layout(Screen([REFUSED], RED), battle_id))):
        await send_text(interaction, REFUSED)
    return False


async def follow_up(interaction: discord.Interaction[Any], screen: Screen, battle_id: int) -> bool:
    """Sends the screen as one more private message. Returns whether it got through with its files."""
    layout = Layout(screen, battle_id)
    error = await with_retries(
        interaction, lambda: interaction.followup.send(view=layout, files=layout.files(), ephemeral=True)
    )
    return error is None


async def send_text(interaction: discord.Interaction[Any], text: str) -> None:
    """Sends one more private message, of plain text."""
    await with_retries(interaction, partial(interaction.followup.send, text, ephemeral=True))


async def _send_files(interaction: discord.Interaction[Any], screen: Screen) -> None:
    """A picture that is refused again needs no apology, since the reply describes it."""

    async def send(layout: Layout) -> None:
        await interaction.followup.send(files=layout.files(), ephemeral=True)

    for file in (block for block in without_thumbnails(screen) if isinstance(block, Picture | Attachment)):
        error = await with_retries(interaction, partial(send, Layout(Screen([file]), 0)))
        if error and not isinstance(file, Picture):
            await send_text(
                interaction,
                f"Discord refused {escape(file.name)} on its own too. It may be limiting this server's uploads, "
                "which a moderator can check. Nothing is lost: ask for it again later.",
            )


def _code(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None
