"""Writes a ship builder's JSON as the lines of a stat block, whose reader then takes its keys for labels."""

import re
from collections.abc import Iterator
from itertools import chain

from voidpost_rules.core.state.units import Overlay
from voidpost_rules.swn.importing.draft import ShipDraft
from voidpost_rules.swn.importing.figures import is_label
from voidpost_rules.swn.importing.layout import Line, check_length
from voidpost_rules.swn.importing.nodes import Node
from voidpost_rules.swn.importing.stat_block import read_stat_block

_NESTED = ("stats", "statistics", "attributes", "totals")
_LONGEST_VALUE = 100


def read_builder(ship: Node, overlay: Overlay | None) -> ShipDraft:
    """The name is not written with the rest, since its words could be taken for labels."""
    unnamed = Node({key: value for key, value in ship.table.items() if key.lower() != "name"}, ship.path)
    return read_stat_block(_lines(unnamed), overlay, _text(ship["name"]))


def _lines(ship: Node) -> list[Line]:
    lines: list[Line] = []
    length = 0
    for text in chain.from_iterable(map(_fields, (ship, *(ship[key] for key in _NESTED)))):
        length += len(text) + 1
        check_length(length, "ship")
        if text:
            lines.append(Line(len(lines) + 1, text))
    return lines


def _words(key: str) -> str:
    """`hullId` and `hull_id` are both `hull`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key[:40])
    return " ".join(re.sub(r"(?<=\w) id$", "", words, flags=re.I).split())


def _text(node: Node) -> str:
    return " ".join(node.text[:_LONGEST_VALUE].replace("_", " ").split())


def _fields(table: Node) -> Iterator[str]:
    for key, value in table.table.items():
        node = Node(value, key[:40])
        label = _words(key)
        if value in (None, "", [], {}) or key.lower() in ("id", *_NESTED):
            continue
        if isinstance(value, list):
            yield f"{label}:"
            yield from map(_item, node.entries)
        elif not isinstance(value, dict):
            yield f"{label}: {_text(node)}"
        elif is_label(label) and not node["name"].value:
            yield f"{label}: {', '.join(_details(node)).replace('value', 'current')}"
        else:
            yield f"{label}: {_item(node)}"


def _details(table: Node) -> list[str]:
    plain = {key: value for key, value in table.table.items() if value or value == 0}
    details = []
    for key, value in plain.items():
        if isinstance(value, list):
            details += [_text(entry) for entry in Node(value, key[:40]).entries if isinstance(entry.value, str)]
        elif value is True:
            details.append(_words(key))
        elif value is not False and not isinstance(value, dict):
            details.append(f"{_words(key)} {_text(Node(value))}")
    return details


def _item(node: Node) -> str:
    """Such as `plasma-beam (count 2)`."""
    if not isinstance(node.value, dict):
        return _text(node)
    keys = [key for key in node.table if re.search(r"(?:name|id)$", key, re.I)]
    name = _text(node.first("name", *sorted(keys, key=lambda key: key.lower() == "id")))
    details = _details(Node({key: value for key, value in node.table.items() if key not in keys}, node.path))
    return f"{name} ({', '.join(details)})" if details else name
