"""Autocomplete. It only suggests, from the asker's own view; whatever is sent is judged by the engine."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from typing import Any

from discord import app_commands

from voidpost.interactions.bot import Interaction
from voidpost.interactions.request import Request
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.parts import MENU_SIZE
from voidpost.presentation.text.markup import clip
from voidpost_rules.api.basics import FACINGS, Choice, Refusal, listed, narrow, plain
from voidpost_rules.api.commands import ALL, named_unit
from voidpost_rules.api.games import DEFAULT_GAME, GAMES
from voidpost_rules.api.queries import commanded_units, seat_choices

log = logging.getLogger(__name__)

Typed = Callable[[str], str]
"""What has been filled in so far for another option."""
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def completing(choices: Callable[[Request], Awaitable[Iterable[Choice[object]]]]) -> Completer:
    """Makes an autocomplete, which offers nothing if anything goes wrong."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            fitting = narrow(await choices(Request(interaction)), typed[:100])[:MENU_SIZE]
        except Refusal:
            return []
        except Exception:
            log.exception("Autocomplete failed in channel %s", interaction.channel_id)
            return []
        return [app_commands.Choice(name=clip(choice.label, 100), value=choice.key[:100]) for choice in fitting]

    return complete


def completer(choices: Callable[[BattleView, Typed], Iterable[Choice[object]]]) -> Completer:
    """Makes an autocomplete whose choices depend on the battle."""

    async def in_battle(request: Request) -> list[Choice[object]]:
        step, given = await request.step(), request.interaction.namespace
        # An autocomplete cannot be deferred, so it does not queue for the worker threads.
        return await asyncio.to_thread(
            lambda: list(choices(BattleView.at(step, request.user), lambda name: str(getattr(given, name) or "")))
        )

    return completing(in_battle)


def fixed(choices: Sequence[Choice[object]]) -> Completer:
    async def always(request: Request) -> Sequence[Choice[object]]:
        return choices

    return completing(always)


def among(names: Iterable[str]) -> Completer:
    return fixed(plain(map(str, names)))


async def _games(request: Request) -> list[Choice[object]]:
    return [Choice(each, each.id, each.id, each.summary) for each in GAMES.values()]


game = completing(_games)
GAMES_HELP = clip(listed(f"{key} (the default)" if key == DEFAULT_GAME.id else key for key in GAMES), 100)


def _seats(view: BattleView, typed: Typed) -> list[Choice[object]]:
    jobs = view.game.space.seat_help
    seats = seat_choices(view.game, named_unit(view.battle, typed("ship")))
    free = [c._replace(note=jobs.get(c.value.role, "")) for c in seats if c.value.player is None or view.audience.gm]
    return [*free, Choice(ALL, ALL, ALL, "every free seat")]


any_ship = completer(lambda view, _: (unit.choice for unit in view.battle.units))
my_ship = completer(
    lambda view, _: (u.choice for u in commanded_units(view.battle, view.person)) if view.person else []
)
ship_with_my_seat = completer(
    lambda view, _: (unit.choice for unit in view.battle.units if view.audience.person in unit.players)
)
side = completer(lambda view, _: plain(side.name for side in view.battle.sides))
seat = completer(_seats)
facing = among(facing.name for facing in FACINGS)
