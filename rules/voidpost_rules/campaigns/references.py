"""Finds a campaign's references to members and characters by their types, so that no field has to be listed."""

from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec import inspect
from msgspec.structs import replace

from voidpost_rules.campaigns.state import Campaign

Swap = Callable[[int], int | None]
"""Gives the id that takes the place of another, or None to remove the reference."""
_REMOVED: Any = object()
type_info = cache(inspect.type_info)


def with_members(campaign: Campaign, swap: Swap) -> Campaign:
    return _with_career_keys(swapped(campaign, type_info(Campaign), "member", swap))


def with_characters(campaign: Campaign, swap: Swap) -> Campaign:
    return _with_career_keys(swapped(campaign, type_info(Campaign), "character", swap))


def references(campaign: Campaign, subject: str) -> set[int]:
    """Every id of a "member" or of a "character" that the campaign holds."""
    found: set[int] = set()

    def note(number: int) -> int:
        found.add(number)
        return number

    swapped(campaign, type_info(Campaign), subject, note)
    return found


def _with_career_keys(campaign: Campaign) -> Campaign:
    return replace(campaign, careers={career.key: career for career in campaign.careers.values()})


def swapped(value: Any, kind: inspect.Type, subject: str, swap: Swap) -> Any:
    """A copy. A record that needs a removed reference goes too, out of whatever holds it; None if it is `value`."""
    result = _swapped(value, kind, subject, swap)
    return None if result is _REMOVED else result


def _swapped(value: Any, kind: inspect.Type, subject: str, swap: Swap) -> Any:
    def inner(part: Any, part_kind: inspect.Type) -> Any:
        return None if part is None else _swapped(part, part_kind, subject, swap)

    match kind:
        case inspect.Metadata(extra={"refers_to": found}) if found == subject:
            return _REMOVED if (other := swap(value)) is None else other
        case inspect.Metadata():
            return inner(value, kind.type)
        case inspect.UnionType():
            options = [option for option in kind.types if not isinstance(option, inspect.NoneType)]
            result = inner(value, next((o for o in options if getattr(o, "cls", None) is type(value)), options[0]))
            return None if result is _REMOVED and kind.includes_none else result
        case inspect.StructType() | inspect.NamedTupleType():
            parts = {field.name: inner(getattr(value, field.name), field.type) for field in kind.fields}
            return _REMOVED if any(part is _REMOVED for part in parts.values()) else type(value)(**parts)
        case inspect.TupleType():
            items = tuple(map(inner, value, kind.item_types))
            return _REMOVED if any(item is _REMOVED for item in items) else items
        case inspect.DictType():
            pairs = ((inner(key, kind.key_type), inner(item, kind.value_type)) for key, item in value.items())
            return {key: item for key, item in pairs if key is not _REMOVED and item is not _REMOVED}
        case inspect.CollectionType():
            kept = [item for part in value if (item := inner(part, kind.item_type)) is not _REMOVED]
            # A list of people has each once, though two may have become one.
            return type(value)(dict.fromkeys(kept) if isinstance(kind.item_type, inspect.Metadata) else kept)
    return value
