"""Refused commands and forms, held for a while so that one press can run each again with a correction.

They are held in memory, since a button's id has no room for a command's options.
"""

import re
import secrets
from collections.abc import Awaitable, Callable, Container
from typing import Any, NamedTuple, Self

import discord
from discord import app_commands

from voidpost_rules.api.basics import Correction, Stale

LIFETIME = 15 * 60
MOST_HELD = 1000
_RECORD = "invocation"

Values = dict[str, Any]


class Invocation(NamedTuple):
    """A slash command with its options, or a form with its fields."""

    run: Callable[[discord.Interaction[Any], Values], Awaitable[None]]
    values: Values
    completed: Container[str] = ()
    """The options that have autocomplete, and so are the likeliest to hold a name."""

    @classmethod
    def of(cls, interaction: discord.Interaction[Any]) -> "Invocation | None":
        """None for a plain button, in which nothing was typed."""
        if recorded := interaction.extras.get(_RECORD):
            return cls(*recorded)
        command = interaction.command
        if not isinstance(command, app_commands.Command):
            return None
        names = {option.display_name: option.name for option in command.parameters}
        callback: Callable[..., Awaitable[None]] = command.callback

        async def run(again: discord.Interaction[Any], values: Values) -> None:
            await callback(again, **{names[name]: value for name, value in values.items() if name in names})

        completed = {option.display_name for option in command.parameters if option.autocomplete}
        return cls(run, dict(iter(interaction.namespace)), completed)

    def record(self, interaction: discord.Interaction[Any]) -> None:
        interaction.extras[_RECORD] = self

    def corrected(self, correction: Correction) -> Self | None:
        """None if the mistake is in nothing that was typed here."""
        if correction.option:
            return self._with(correction.option, correction.value)
        names = sorted(self.values, key=lambda name: name not in self.completed)
        texts = {name: self.values[name] for name in names if isinstance(self.values[name], str)}
        for name, text in texts.items():
            if text.split() == correction.typed.split():
                return self._with(name, correction.value)
        word = re.compile(rf"(?<!\w){re.escape(correction.typed)}(?!\w)")
        for name, text in texts.items():
            if correction.typed and (found := word.search(text)):
                return self._with(name, text[: found.start()] + correction.label + text[found.end() :])
        return None

    def _with(self, name: str, value: object) -> Self:
        return self._replace(values={**self.values, name: value})


class Asker(NamedTuple):
    user: int
    channel: int
    battle: int | None


class _Held(NamedTuple):
    asker: Asker
    at: float
    choices: list[Invocation]


class HeldCorrections:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._held: dict[str, _Held] = {}
        """Oldest first."""

    def hold(self, asker: Asker, choices: list[Invocation]) -> str:
        """Returns the token by which one of them can be taken."""
        token = secrets.token_hex(8)
        self._held[token] = _Held(asker, self._clock(), choices)
        self._drop_old()
        return token

    def take(self, asker: Asker, token: str, choice: int) -> Invocation:
        """Only once, and only by whoever typed it, in the same channel and battle."""
        self._drop_old()
        held = self._held.get(token)
        if held is None or held.asker != asker or not 0 <= choice < len(held.choices):
            raise Stale("That button is out of date, or was used already. Nothing was changed: give the command again.")
        del self._held[token]
        return held.choices[choice]

    def _drop_old(self) -> None:
        for token, held in list(self._held.items()):
            if len(self._held) <= MOST_HELD and held.at + LIFETIME > self._clock():
                break
            del self._held[token]
