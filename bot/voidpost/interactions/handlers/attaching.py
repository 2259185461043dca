"""Attaching an ordinary post to one's turn. Discord gives its text with the command, so no intent is needed."""

import discord

from voidpost.interactions.handlers.responses import show_panel
from voidpost.interactions.mentions import with_names
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import MyTurn
from voidpost_rules.api.basics import Forbidden
from voidpost_rules.api.commands import AttachWords
from voidpost_rules.api.events import Described

_TOLD = "📎 **Added to the turn that you played.** The log and the chronicle have it."
_WAITING = "📎 **Added to your turn.**"


def _may_be_theirs(request: Request, message: discord.Message) -> bool:
    """Nothing names the person behind a proxy's post, so it goes down to whoever attaches it."""
    if message.webhook_id is None:
        return message.author.id == request.user
    return message.interaction_metadata is None and message.application_id != request.interaction.application_id


async def attach(request: Request, message: discord.Message) -> None:
    if not _may_be_theirs(request, message):
        raise Forbidden("You can add only a post of your own, or one that a proxy bot made for you.")
    known = {user.id: user.display_name for user in message.mentions}
    await attach_words(request, with_names(request.interaction, message.content, known))


async def attach_words(request: Request, say: str, ship: str = "") -> None:
    """Then shows the panel, for that ship if one is named."""
    step = await request.submit(AttachWords(say))
    is_told = any(isinstance(event, Described) for event in step.events)
    await show_panel(request, MyTurn(ship), step, _TOLD if is_told else _WAITING, ordered=True)
