"""Autocomplete for what is saved on the server."""

from collections.abc import Awaitable, Callable, Sequence

from discord import app_commands

from voidpost.slash.completion import Completer, offer
from voidpost.visit import Interaction, Visit
from voidpost_rules.core.names import Choice


def shelved(choices: Callable[[Visit], Awaitable[Sequence[Choice[object]]]]) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return offer(await choices(Visit(interaction)), typed)

    return complete
