"""Battles and events as bytes. Both carry the number of their format, and an older one is upgraded as it is read."""

from contextlib import suppress
from functools import cache, reduce
from operator import or_
from types import GenericAlias
from typing import Any, cast

import msgspec

from voidpost_rules.core.deployment.callsigns import replace_offensive_callsigns
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.events import EVENTS, Event
from voidpost_rules.registry import GAMES
from voidpost_rules.upgrades import FORMAT, Unreadable, upgrade_battle, upgrade_events

__all__ = ["FORMAT", "Unreadable", "battle_type", "dump", "event_type", "load", "load_events"]


class _OldEvents(msgspec.Struct):
    format: int
    events: list[Any]


def battle_type() -> type[Battle]:
    """`Battle` with the union of every kind of unit, for decoding. The core knows none of the kinds."""
    return _battle_type(tuple(GAMES))


@cache
def _battle_type(games: tuple[str, ...]) -> type[Battle]:
    kinds = {rules.kind for game in GAMES.values() for rules in game.all_rules}
    units: Any = ("units", GenericAlias(list, _union(frozenset(kinds))), [])
    return cast(type[Battle], msgspec.defstruct("StoredBattle", [units], bases=(Battle,), kw_only=True))


def event_type() -> Any:
    """The union of every kind of event, for decoding."""
    return _union(frozenset((*EVENTS, *(kind for game in GAMES.values() for kind in game.wording))))


@cache
def _union(kinds: frozenset[type]) -> Any:
    return reduce(or_, sorted(kinds, key=lambda kind: kind.__name__))


@cache
def _events_decoder(games: tuple[str, ...]) -> "msgspec.json.Decoder[Any]":
    fields = [("format", int), ("events", GenericAlias(list, event_type()))]
    return msgspec.json.Decoder(msgspec.defstruct("StoredEvents", fields))


def dump(value: Battle | list[Event]) -> bytes:
    return msgspec.json.encode(value if isinstance(value, Battle) else {"format": FORMAT, "events": value})


def load(snapshot: bytes) -> Battle:
    with suppress(msgspec.DecodeError):
        battle = msgspec.json.decode(snapshot, type=battle_type())
        if battle.format == FORMAT:
            return battle
    try:
        upgraded = upgrade_battle(msgspec.json.decode(snapshot))
        battle = msgspec.json.decode(msgspec.json.encode(upgraded), type=battle_type())
    except msgspec.DecodeError as error:
        raise Unreadable(str(error)) from error
    replace_offensive_callsigns(battle)
    return battle


def load_events(data: bytes) -> list[Event]:
    decoder = _events_decoder(tuple(GAMES))
    with suppress(msgspec.DecodeError):
        stored = decoder.decode(data)
        if stored.format == FORMAT:
            return list(stored.events)
    try:
        old = msgspec.json.decode(data, type=list[Any] | _OldEvents)
        # Format 1 stored a bare list.
        events = upgrade_events(old, 1) if isinstance(old, list) else upgrade_events(old.events, old.format)
        return list(decoder.decode(dump(events)).events)
    except msgspec.DecodeError as error:
        raise Unreadable(str(error)) from error
