"""Tidies a TOML file as people type it: keys in any case, and lists or plain text for a ship's equipment."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from voidpost_rules.core.basics.documents import TOO_DEEP
from voidpost_rules.core.basics.refusals import Malformed

_DEEPEST = 7
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


class Spelling(NamedTuple):
    """What a kind of file forgives."""

    sections: Mapping[str, str]
    """For each other name of a table at the top of the file, its proper one."""
    switches: Collection[str] = ()
    """The keys for which yes and no stand for true and false."""

    def tidied(self, value: Any, depth: int = 0, key: str = "") -> Any:
        if depth > _DEEPEST:
            raise Malformed(TOO_DEEP)
        if isinstance(value, list):
            return [self.tidied(item, depth + 1) for item in value]
        if isinstance(value, str) and key in self.switches:
            return _ANSWERS.get(value.strip().lower(), value)
        if not isinstance(value, dict):
            return value
        table: dict[str, Any] = {}
        for typed, item in value.items():
            name = re.sub(r"[\s_]+", "-", typed.strip().lower())
            name = self.sections.get(name, name) if depth == 0 else name
            item = _figure(name, item) if key == "edit" else self.tidied(item, depth + 1, name)
            if name in table and not (depth == 0 and isinstance(item, list) and isinstance(table[name], list)):
                raise Malformed(f"“{name[:40]}” is given twice in one place. Keep one.")
            table[name] = table[name] + item if name in table else item
        return table


def _figure(name: str, value: object) -> str | int:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value) or "none"
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str | int):
        raise Malformed(f"In edit.{name[:40]}: expected a whole number, text, or a list of names.")
    return value
