"""Battles and events as bytes. A snapshot carries the number of its format."""

import msgspec

from voidpost_rules.core.battle import Battle
from voidpost_rules.core.boarding.squads import Squad
from voidpost_rules.core.events import Event
from voidpost_rules.core.muster.callsigns import replace_offensive_callsigns
from voidpost_rules.intrepid.crafts import Craft
from voidpost_rules.swn.ships import Ship

FORMAT = 1
"""Raise it with any change to the stored shape, and teach `load` to upgrade the one before."""

AnyUnit = Ship | Craft | Squad


class Unreadable(Exception):
    """The bytes are damaged, or come from a newer version."""


class StoredBattle(Battle, kw_only=True):
    """The core knows no rule set, so the kinds of unit are named here."""

    units: list[AnyUnit] = []  # type: ignore[assignment]


_BATTLE = msgspec.json.Decoder(StoredBattle)
_EVENTS = msgspec.json.Decoder(list[Event])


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
    return _EVENTS.decode(data)
