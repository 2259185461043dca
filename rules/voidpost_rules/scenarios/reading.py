"""Reads a scenario as people type it: keys in any case, and lists or plain text for a ship's equipment."""

import re
from typing import Any

from voidpost_rules.core.basics.documents import TOO_DEEP, parse_toml, shaped
from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.registry import all_settings
from voidpost_rules.scenarios.scenario import Scenario

_DEEPEST = 7
_PLURALS = {table: f"{table}s" for table in ("ship", "side", "marker", "cue", "objective", "trigger")}
_SWITCHES = ("hidden", "vague", "neutral", "blocks", "skip-weekends", "optional", "reserve")
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


def read_scenario(text: str) -> Scenario:
    """Checks its shape. Whether its hulls, squares and sides make sense shows when it is staged."""
    table = _tidied(parse_toml(text), depth=0)
    if not table.get("ships"):
        raise Malformed("A scenario needs ships: begin each with a line that says [[ships]].")
    if options := {name: _option(name, table.pop(name)) for name in all_settings() if name in table}:
        table["options"] = options
    return shaped(table, Scenario)


def _option(name: str, value: object) -> object:
    """TOML's true and false stand for a setting's on and off, and a number for its digits."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if not isinstance(value, str | int):
        raise Malformed(f"In {name}: expected {listed(all_settings()[name].values)}.")
    return str(value)


def _tidied(value: Any, depth: int, key: str = "") -> Any:
    if depth > _DEEPEST:
        raise Malformed(TOO_DEEP)
    if isinstance(value, list):
        return [_tidied(item, depth + 1) for item in value]
    if isinstance(value, str) and key in _SWITCHES:
        return _ANSWERS.get(value.strip().lower(), value)
    if not isinstance(value, dict):
        return value
    table: dict[str, Any] = {}
    for typed, item in value.items():
        name = re.sub(r"[\s_]+", "-", typed.strip().lower())
        name = _PLURALS.get(name, name) if depth == 0 else name
        item = _figure(name, item) if key == "edit" else _tidied(item, depth + 1, name)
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
