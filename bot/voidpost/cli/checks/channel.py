"""Posts, finds, edits and deletes one message of each kind in a channel, as the bot itself would."""

import time
from collections.abc import AsyncIterator
from contextlib import suppress

import discord

from voidpost.cli.checks.findings import Finding, describe
from voidpost.cli.checks.samples import NAME, sample_posts
from voidpost.delivery import errors
from voidpost.delivery.layout import Layout
from voidpost.delivery.sender import Sender
from voidpost.presentation.custom_id import NO_BATTLE
from voidpost.presentation.screens.parts import Screen
from voidpost.presentation.text.markup import joined
from voidpost.storage.outbox import new_nonce
from voidpost_rules.api.commands import Actor

_FILTERED = "Ask a moderator to exempt the bot from the AutoMod rule or link filter that blocked it."
_CURES = {
    errors.UNKNOWN_CHANNEL: "There is no such channel. Turn on Developer Mode in Discord, and use Copy Channel ID.",
    errors.NO_ACCESS: "The bot cannot see it. Invite the bot to its server and give it View Channel there. "
    "In a private thread, mention the bot; in a voice channel, give it Connect.",
    errors.NO_PERMISSION: "Give the bot Send Messages there (in a thread, Send Messages in Threads) and Attach Files.",
    errors.ARCHIVED: "Unlock the thread.",
    errors.LOCKED: "Unlock the thread.",
    errors.AUTOMOD: _FILTERED,
    errors.HARMFUL_LINK: _FILTERED,
    errors.UPLOADS_LIMITED: "Discord has limited this server's uploads, so battles will have words in place of "
    "pictures. The server's owner can take that up with Discord.",
}


async def check_channel(client: discord.Client, channel_id: int) -> AsyncIterator[Finding]:
    subject = f"Channel {channel_id}"
    try:
        channel = await client.fetch_channel(channel_id)
    except discord.HTTPException as error:
        yield Finding(False, subject, _cure(error))
        return
    if not isinstance(channel, discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel):
        yield Finding(False, subject, "No battle can be played in it. Name a text channel, a thread or a forum's post.")
        return
    yield Finding(True, subject, f"The bot can see {channel.name!r}.")
    assert client.user
    for kind, screen in sample_posts(Actor(client.user.id, client.user.display_name), time.time()):
        try:
            yield await _check_post(client, channel_id, kind, screen)
        except errors.REQUEST_ERRORS as error:
            yield Finding(False, kind, _cure(error))


async def _check_post(client: discord.Client, channel_id: int, kind: str, screen: Screen) -> Finding:
    sender = Sender(client, channel_id, new_nonce(), NO_BATTLE, time.time())
    layout, message = Layout(screen, NO_BATTLE, sender.mark), None
    try:
        message = await sender.send(layout, NAME)
        if sender.ping not in (None, message):
            return Finding(False, kind, "Discord would not edit a ping into its post, so each is two. Report this.")
        if await sender.find() != message:
            return Finding(False, kind, "It was not found again. Give the bot Read Message History there.")
        if not await sender.edit(message, layout):
            return Finding(False, kind, "It could not be edited. Check that nothing there deletes the bot's posts.")
    finally:
        for posted in filter(None, {message, sender.ping}):
            with suppress(discord.NotFound):
                await client.get_partial_messageable(channel_id).get_partial_message(posted).delete()
    extras = joined(" and ", "a ping" if sender.ping else None, "a picture" if layout.has_files else None)
    return Finding(True, kind, f"{joined(' with ', 'Posted', extras)}; found in history, edited and deleted.")


def _cure(error: Exception) -> str:
    if isinstance(error, discord.HTTPException) and error.code in _CURES:
        return _CURES[error.code]
    return describe(error)
