"""Every change to a campaign is an entry of its ledger, which holds what is needed to take that change back."""

from typing import Any, NamedTuple

import msgspec

from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.core.plugin.upkeep import Line
from voidpost_rules.core.state.record import Record

_COLLECTIONS = {field.name for field in msgspec.structs.fields(Campaign) if field.default_factory is dict}
_NEVER_UNDONE = ("revision", "members", "purse")
"""Who is at the table is no part of the story, and the purse is put right by a line of its own."""


class Change(NamedTuple):
    """To one field of a campaign, or to one item of a field that is a dictionary. None stands for its absence."""

    field: str
    key: str | None
    before: Any
    after: Any

    def reversed(self) -> "Change":
        return Change(self.field, self.key, self.after, self.before)


class Entry(Record):
    number: int
    title: str
    day: int
    balance: int
    """The purse afterwards."""
    lines: list[Line] = []
    reason: str = ""
    by: int | None = None
    """The member who made it."""
    about: int | None = None
    """The member whom it concerns. The title names nobody, so that erasure need not rewrite it."""
    battle: int = 0
    """The bot's id of the battle whose result it applies."""
    amends: bool = False
    """It changes that result after the end, and is undone only together with it."""
    secret: bool = False
    """Only the GM may know what it was for."""
    undoes: list[int] = []
    """The numbers of the entries that it takes back."""

    @property
    def credits(self) -> int:
        return sum(line.credits for line in self.lines)


class Revision(NamedTuple):
    """A campaign as one entry left it."""

    campaign: Campaign
    entry: Entry
    changes: list[Change]


class Undoable(NamedTuple):
    entry: Entry
    changes: list[Change]


def _document(campaign: Campaign) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(campaign))
    return document


def changes_between(before: Campaign, after: Campaign) -> list[Change]:
    old, new = _document(before), _document(after)
    changes = []
    for field in (field for field in {**old, **new} if field not in _NEVER_UNDONE):
        if field in _COLLECTIONS:
            was, now = old.get(field, {}), new.get(field, {})
            changes += [Change(field, key, was.get(key), now.get(key)) for key in {**was, **now}]
        else:
            changes.append(Change(field, None, old.get(field), new.get(field)))
    return [change for change in changes if change.before != change.after]


def _place(document: dict[str, Any], change: Change) -> tuple[dict[str, Any], str]:
    """The dictionary that holds what was changed, and its key there."""
    return (document, change.field) if change.key is None else (document.setdefault(change.field, {}), change.key)


def with_changes(campaign: Campaign, changes: list[Change]) -> Campaign:
    document = _document(campaign)
    for change in changes:
        holder, key = _place(document, change)
        if change.after is None:
            holder.pop(key, None)
        else:
            holder[key] = change.after
    return msgspec.json.decode(msgspec.json.encode(document), type=Campaign)


def first_overtaken(campaign: Campaign, changes: list[Change]) -> Change | None:
    """One of the changes whose subject has been changed again since, and which therefore cannot be taken back."""
    document = _document(campaign)
    for change in changes:
        holder, key = _place(document, change)
        if holder.get(key) != change.after:
            return change
    return None


def rebased(campaign: Campaign, changes: list[Change]) -> list[Change]:
    """The changes, made over whatever has been changed since in other parts of the same things."""
    document = _document(campaign)
    found = []
    for change in changes:
        holder, key = _place(document, change)
        now = holder.get(key)
        found.append(change._replace(before=now, after=_merged(change.before, change.after, now)))
    return found


def _merged(before: Any, after: Any, now: Any) -> Any:
    if before == after:
        return now
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return after
    if now is None:
        # Such as a ship that has been sold meanwhile.
        return None
    merged = {key: _merged(before.get(key), after.get(key), now.get(key)) for key in {**now, **after}}
    return {key: value for key, value in merged.items() if value is not None}
