"""Makes a slash command from a list of options, for those whose options the rule sets declare."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from copy import copy
from typing import Any, NamedTuple

from discord import app_commands

from voidpost.interactions.bot import Interaction
from voidpost.interactions.slash.completion import Completer
from voidpost_rules.api.basics import MAX_WORDS

SlashCommand = app_commands.Command[Any, ..., None]
Given = dict[str, Any]
"""The options that were filled in, by name."""


class Option(NamedTuple):
    name: str
    help: str
    kind: Any = app_commands.Range[str, None, MAX_WORDS]
    required: bool = False
    complete: Completer | None = None

    @property
    def identifier(self) -> str:
        return self.name.replace("-", "_")


def slash_command(
    name: str, help: str, options: Sequence[Option], run: Callable[[Interaction, Given], Awaitable[None]]
) -> SlashCommand:
    async def callback(interaction: Interaction, **values: object) -> None:
        await run(interaction, {o.name: value for o in options if (value := values.get(o.identifier)) is not None})

    keyword, empty = inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.empty
    parameters = [
        inspect.Parameter(o.identifier, keyword, annotation=o.kind, default=empty if o.required else None)
        for o in options
    ]
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    callback.__signature__ = inspect.Signature([first, *parameters])  # type: ignore[attr-defined]
    app_commands.describe(**{o.identifier: o.help for o in options})(callback)
    app_commands.rename(**{o.identifier: o.name for o in options})(callback)
    app_commands.autocomplete(**{o.identifier: o.complete for o in options if o.complete})(callback)
    return app_commands.Command(name=name, description=help, callback=callback)


def extended(
    group: app_commands.Group, more: Sequence[SlashCommand], first: Sequence[SlashCommand] = ()
) -> app_commands.Group:
    """A copy of the group, with more subcommands after its own, and `first` before them."""
    whole = app_commands.Group(name=group.name, description=group.description)
    for command in (*first, *map(copy, group.commands), *more):
        whole.add_command(command)
    return whole
