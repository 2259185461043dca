"""Battles and events as bytes. A snapshot carries the number of its format."""

from functools import cache, reduce
from operator import or_
from types import GenericAlias
from typing import Any

import msgspec

from voidpost_rules.core.boarding.squads import Squad
from voidpost_rules.core.deployment.callsigns import replace_offensive_callsigns
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.events import EVENTS, Event
from voidpost_rules.intrepid.mechanics.crafts import Craft
from voidpost_rules.registry import GAMES
from voidpost_rules.swn.mechanics.ships import Ship

FORMAT = 1
"""Raise it with any change to the stored shape, and teach `load` to upgrade the one before."""

AnyUnit = Ship | Craft | Squad


class Unreadable(Exception):
    """The bytes are damaged, or come from a newer version."""


class StoredBattle(Battle, kw_only=True):
    """The core knows no rule set, so the kinds of unit are named here."""

    units: list[AnyUnit] = []  # type: ignore[assignment]


_BATTLE = msgspec.json.Decoder(StoredBattle)


def event_type() -> Any:
    """The union of every kind of event, for decoding."""
    return _union(frozenset((*EVENTS, *(kind for game in GAMES.values() for kind in game.wording))))


@cache
def _union(kinds: frozenset[type[Event]]) -> Any:
    return reduce(or_, sorted(kinds, key=lambda kind: kind.__name__))


@cache
def _events_decoder(games: tuple[str, ...]) -> "msgspec.json.Decoder[list[Event]]":
    return msgspec.json.Decoder(GenericAlias(list, event_type()))


def dump(value: Battle | list[Event]) -> bytes:
    return msgspec.json.encode(value)


def load(snapshot: bytes) -> Battle:
    try:
        battle = _BATTLE.decode(snapshot)
    except msgspec.DecodeError as error:
        raise Unreadable(str(error)) from error
    if battle.format != FORMAT:
        raise Unreadable(f"It has format {battle.format}, and this version reads format {FORMAT}.")
    replace_offensive_callsigns(battle)
    return battle


def load_events(data: bytes) -> list[Event]:
    return _events_decoder(tuple(GAMES)).decode(data)
