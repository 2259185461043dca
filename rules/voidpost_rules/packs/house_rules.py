"""What a server's packs offer one game. A battle is handed only the entries that it has a use for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Any, NamedTuple, Self

from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.catalogue import Catalogue, filtered, joined
from voidpost_rules.core.game import Game
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Overlay
from voidpost_rules.packs.pack import Pack
from voidpost_rules.registry import GAMES, rule_set_of

MAX_STANDING = 20
"""How many new entries of a standing section a battle takes, since every one of its snapshots holds them."""
_SHORTEST_PART = 3


class HouseRules(NamedTuple):
    rules: str
    """The id of the game."""
    packs: Sequence[Overlay] = ()

    @classmethod
    def of(cls, game: Game, packs: Iterable[Pack]) -> Self:
        own = rule_set_of(game).id
        return cls(game.id, [pack.overlays[own] for pack in packs if own in pack.overlays])

    @property
    def _catalogue(self) -> Catalogue:
        return GAMES[self.rules].space.catalogue

    @property
    def overlay(self) -> Overlay:
        """Every entry. It is for looking things up, and is never stored."""
        return joined(*self.packs)

    @property
    def own_hulls(self) -> list[str]:
        return [entry["name"] for entry in self.overlay.get(self._catalogue.hull_section(), ())]

    @property
    def hulls(self) -> list[str]:
        """The shipped ones, and then the packs'."""
        return list(dict.fromkeys([*self._catalogue.hulls, *self.own_hulls]))

    def needed(self, *texts: str | int) -> Overlay:
        """What a ship that these texts describe may be made from: a hull's name, and lists of equipment."""
        if not self.packs:
            return {}
        shipped = self._catalogue.names()
        typed = _Mentions(map(str, texts))
        return joined(*(self._needed_from(pack, typed, shipped) for pack in self.packs))

    def narrowed(self, *texts: str | int) -> Self:
        """With only the entries that are `needed` for these texts, which makes it cheap to search and to copy."""
        needed = self.needed(*texts)
        return self._replace(packs=[needed] if needed else [])

    def _needed_from(self, pack: Overlay, typed: "_Mentions", shipped: set[str]) -> Overlay:
        """An entry that replaces a shipped one is always needed, since any stock ship may carry it."""
        parts = {section: entries for section, entries in pack.items() if section not in self._catalogue.standing}
        named = filtered(parts, lambda name: name in shipped or name in typed)
        in_hulls = _Mentions(_texts(named.get(self._catalogue.hull_section(), [])))
        return filtered(parts, lambda name: name in shipped or name in typed or name in in_hulls)

    @property
    def all_standing(self) -> Overlay:
        """The entries that belong to a battle and to no ship, such as a table that is rolled on."""
        return {section: entries for section, entries in self.overlay.items() if section in self._catalogue.standing}

    def standing(self, battle: Battle) -> Overlay:
        """Its share of them: any that replace shipped ones or that its triggers name, and a draw of the rest."""
        calls = (call for trigger in battle.triggers for call in trigger.calls)
        typed = _Mentions(value for call in calls for value in call.options.values())
        shipped = self._catalogue.names()
        drawn = set(shipped)
        for entries in self.all_standing.values():
            names = [entry["name"] for entry in entries if entry["name"] not in shipped]
            names.sort(key=lambda name: (name not in typed, sha256(f"{battle.secret}/{name}".encode()).digest()))
            drawn.update(names[:MAX_STANDING])
        return filtered(self.all_standing, drawn.__contains__)


class _Mentions:
    """The names that some texts hold, whole or cut short."""

    def __init__(self, texts: Iterable[str]) -> None:
        items = {item for text in texts for item in re.split(r"[,;()]", text)}
        self._whole = " ".join(map(fold, items))
        uncounted = (fold(re.sub(r"^\s*[0-9]+\s*[x×]?\s", "", item)) for item in items)
        self._parts = [part for part in uncounted if len(part) >= _SHORTEST_PART]

    def __contains__(self, name: str) -> bool:
        folded = fold(name)
        # Without its ending a name is found in its plural too, as Battery is in Batteries.
        return folded.rstrip("sy") in self._whole or any(part in folded for part in self._parts)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
