"""A rule set's content as data: the catalogue that it ships, and an overlay of house entries laid over that."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.resources.abc import Traversable
from typing import Annotated, Any, ClassVar, Self, get_args

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import FieldInfo, fields, replace

from voidpost_rules.core.basics.advice import advice
from voidpost_rules.core.basics.documents import fault_in_words
from voidpost_rules.core.basics.names import MAX_NAME, find, fold, listed, plain, tidy_name
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.state.units import Overlay

BASED_ON = "based-on"


class Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    """A table of a catalogue's TOML."""


class Entry(Table, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=MAX_NAME)]

    def check(self) -> None:
        """Raises a `Refusal` for any fault that the types of its fields let through."""


class ListedEntry(Entry, frozen=True, kw_only=True):
    """It is typed in lists such as `2 Plasma Beams, Sandthrower (disabled)`."""

    def check(self) -> None:
        if re.search(r"^\W*\d|[,;()]|\sor\s", self.name, re.IGNORECASE):
            raise Malformed("Its name goes in lists, so it cannot begin with a number, or hold , ; ( ) or “or”.")


class HullEntry(Entry, frozen=True, kw_only=True):
    edit: dict[str, str | int] = {}
    """Made to the stock unit, as by `/ship edit`."""


class Catalogue(Struct, frozen=True, kw_only=True, eq=False):
    """Each field is a section, which holds its entries by name. A subclass declares its own, with their types."""

    hulls: dict[str, Any] = {}
    """Each is a `HullEntry`."""
    standing: ClassVar[tuple[str, ...]] = ()
    """The sections whose entries belong to a battle, and to no unit."""

    @classmethod
    def sections(cls) -> dict[str, FieldInfo]:
        """By their names in a file."""
        return _fields_of(cls)

    @classmethod
    def hull_section(cls) -> str:
        return next(key for key, section in cls.sections().items() if section.name == "hulls")

    def names(self) -> set[str]:
        return {name for section in self.sections().values() for name in getattr(self, section.name)}

    def fitting_keys(self, key: str, entry: dict[str, Any], earlier: list[dict[str, Any]]) -> int:
        """How many of the entry's keys suit this section, after the `earlier` entries have been added to it."""
        section = self.sections()[key]
        known = _fields_of(get_args(section.type)[1])
        suiting = [name for name, value in entry.items() if name in known and _converts(value, known[name].type)]
        bases = [*getattr(self, section.name), *(other["name"] for other in earlier)]
        if BASED_ON in entry and any(fold(str(entry[BASED_ON])) in fold(base) for base in bases):
            suiting.append(BASED_ON)
        return len(suiting)

    @classmethod
    def load(cls, *files: Traversable) -> Self:
        """The files have the form of an overlay."""
        catalogue = cls()
        for file in files:
            catalogue = catalogue._laid_over(tomllib.loads(file.read_text("utf-8")))
        return catalogue

    def with_overlay(self, overlay: Overlay | None) -> Self:
        """An entry takes the place of one of the same name. Raises a `Refusal` that names any entry at fault."""
        if not overlay:
            return self
        encoded = msgspec.json.encode(overlay)
        cached = _cached_small if len(encoded) <= _SMALL_OVERLAY else _cached_large
        return cached(self, encoded)  # type: ignore[return-value]

    def check(self) -> None:
        """Raises a `Refusal` if its entries cannot be played together."""

    def spelled_out(self, overlay: Overlay) -> Overlay:
        """The overlay with each entry written in full, so that any of them can be copied without the rest."""
        resolved: Overlay = {}
        for section, entries in msgspec.json.decode(msgspec.json.encode(self.with_overlay(overlay))).items():
            names = {fold(str(entry["name"])) for entry in overlay.get(section, ())}
            if own := [entry for name, entry in entries.items() if fold(name) in names]:
                resolved[section] = own
        return resolved

    def names_used(self, unit: Any) -> set[str]:
        """The names of the entries that the unit is made from."""
        return {unit.hull}

    def _laid_over(self, overlay: Overlay) -> Self:
        sections = self.sections()
        changed = {}
        for key, written in overlay.items():
            if key not in sections:
                raise Malformed(f"These rules have no “{key[:MAX_NAME]}”. Use {listed(sections)}.")
            section = sections[key]
            entries = dict(getattr(self, section.name))
            _add_entries(entries, written, get_args(section.type)[1], key)
            changed[section.name] = entries
        catalogue = replace(self, **changed)
        catalogue.check()
        return catalogue


@cache
def _fields_of(kind: type[Struct]) -> dict[str, FieldInfo]:
    return {field.encode_name: field for field in fields(kind)}


def _converts(value: object, kind: Any) -> bool:
    try:
        msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        return False
    return True


def _with_encoded(catalogue: Catalogue, overlay: bytes) -> Catalogue:
    return catalogue._laid_over(msgspec.json.decode(overlay))


_SMALL_OVERLAY = 32 * 2**10
"""In bytes. A ship's own entries are fewer. All of a server's may take megabytes, so one of those is kept."""
_cached_small = lru_cache(maxsize=64)(_with_encoded)
_cached_large = lru_cache(maxsize=1)(_with_encoded)


def _add_entries(entries: dict[str, Entry], written: list[dict[str, Any]], kind: type[Entry], section: str) -> None:
    spellings = {fold(name): name for name in entries}
    for number, keys in enumerate(written, 1):
        with blaming(f"{section} #{number}"):
            name = tidy_name(str(keys.get("name", "")))
        name = spellings.setdefault(fold(name), name)
        place = f"{section} “{name}”"
        with blaming(f"{place}.{BASED_ON}"):
            keys = _inherited(entries, keys) if BASED_ON in keys else keys
        try:
            entry = msgspec.convert({**keys, "name": name}, kind, strict=False)
        except msgspec.ValidationError as error:
            raise Malformed(f"{fault_in_words(str(error), place)} {advice(str(error), kind)}".strip()) from None
        with blaming(place):
            entry.check()
        entries[name] = entry


def _inherited(entries: dict[str, Entry], keys: dict[str, Any]) -> dict[str, Any]:
    """The keys of the entry that it is based on, with its own over them. Tables are merged a key at a time."""
    base = find(plain(entries), str(keys[BASED_ON]), "earlier entry").value
    merged: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(entries[base]))
    for key, own in keys.items():
        are_tables = isinstance(own, dict) and isinstance(merged.get(key), dict)
        merged[key] = merged[key] | own if are_tables else own
    del merged[BASED_ON]
    return merged


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Puts the entry at fault before the message of any refusal. One inside another names a key of it."""
    try:
        yield
    except Refusal as refusal:
        words = str(refusal)
        raise Malformed(f"In {place}.{words[3:]}" if words.startswith("In ") else f"In {place}: {words}") from None


def filtered(overlay: Overlay, keep: Callable[[str], bool]) -> Overlay:
    """The entries whose names pass the test."""
    sections = {section: [entry for entry in entries if keep(entry["name"])] for section, entries in overlay.items()}
    return {section: entries for section, entries in sections.items() if entries}


def joined(*overlays: Overlay) -> Overlay:
    sections = dict.fromkeys(section for overlay in overlays for section in overlay)
    return {section: [entry for overlay in overlays for entry in overlay.get(section, ())] for section in sections}


def extended(overlay: Overlay, more: Overlay) -> Overlay:
    """With those of the other's entries whose names it lacks."""
    names = {entry["name"] for entries in overlay.values() for entry in entries}
    return joined(overlay, filtered(more, lambda name: name not in names))
