"""Walks a JSON file whose keys may be in any case, and whose numbers may be text."""

import re
from typing import Any

from voidpost_rules.core.basics.documents import parse_json
from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.basics.refusals import Malformed

MAX_ITEMS = 500


class Node:
    """A part of the file that knows its own path, for the messages."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value = value
        self.path = path

    def __getitem__(self, path: str) -> "Node":
        node = self
        for key in path.split("."):
            value = next((item for name, item in node.table.items() if fold(name[:40]) == fold(key)), None)
            node = Node(value, f"{node.path}.{key}".lstrip("."))
        return node

    def first(self, *keys: str) -> "Node":
        """The first of these fields that is filled in."""
        return next((self[key] for key in keys if self[key].value not in (None, "")), self[keys[0]])

    @property
    def table(self) -> dict[str, Any]:
        if not isinstance(self.value, dict | None) or len(self.value or ()) > MAX_ITEMS:
            raise Malformed(f"In {self.path or 'the file'}: expected a table of at most {MAX_ITEMS} fields.")
        return self.value or {}

    @property
    def entries(self) -> list["Node"]:
        if not isinstance(self.value, list | None) or len(self.value or ()) > MAX_ITEMS:
            raise Malformed(f"In {self.path or 'the file'}: expected a list of at most {MAX_ITEMS}.")
        return [Node(entry, f"{self.path} #{number}".strip()) for number, entry in enumerate(self.value or (), 1)]

    @property
    def system(self) -> "Node":
        """Old Foundry exports say `data` where current ones say `system`."""
        return self["system"] if self["system"].value or not self["data"].value else self["data"]

    @property
    def text(self) -> str:
        """Foundry writes an empty field as null or as an empty string, and some whole numbers as 2.0."""
        if isinstance(self.value, dict | list):
            raise Malformed(f"In {self.path}: expected a number or text.")
        text = "" if self.value is None else str(self.value)[:1000].strip()
        return re.sub(r"^([+-]?[0-9]+)\.0$", r"\1", text)

    @property
    def number(self) -> int:
        """An empty field is 0."""
        if not re.fullmatch(r"[+-]?[0-9]{1,6}|", self.text):
            raise Malformed(f"In {self.path}: expected a whole number, not “{self.text[:20]}”.")
        return int(self.text or 0)

    @property
    def is_set(self) -> bool:
        if fold(self.text) not in ("true", "yes", "1", "false", "no", "0", ""):
            raise Malformed(f"In {self.path}: expected true or false.")
        return fold(self.text) in ("true", "yes", "1")


def only_one(text: str, what: str) -> Node:
    """The one ship or character in a file. A builder may wrap it in a table or a list."""
    node = Node(parse_json(text))
    if isinstance(node.value, dict) and node["voidpost-export"].value:
        raise Malformed("That is a whole battle. Open it with /battle load.")
    if isinstance(node.value, dict) and isinstance(inner := node.first(what, f"{what}s").value, dict | list):
        node = node if node["name"].value or not inner else node.first(what, f"{what}s")
    if not isinstance(node.value, list):
        return node
    if len(node.value) > 1:
        raise Malformed(f"That file holds {len(node.value)} actors. Export one {what} at a time.")
    return Node(node.value[0], node.path)
