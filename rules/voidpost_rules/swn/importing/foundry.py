"""Reads a ship exported from Foundry VTT's `swnr` system. Old exports say `data` where current ones say `system`."""

import re
from typing import Any

from voidpost_rules.core.basics.dice import Formula
from voidpost_rules.core.basics.documents import parse_json
from voidpost_rules.core.basics.names import fold, tidy_words
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.swn.importing.equipment import is_known
from voidpost_rules.swn.importing.survey import Survey, hull_in
from voidpost_rules.swn.mechanics.catalogue import EQUIPMENT
from voidpost_rules.swn.mechanics.outfitting import known

MAX_ITEMS = 500
ENDLESS = 9999
_FIGURES = {
    "max-hp": "health.max",
    "hp": "health.value",
    "ac": "ac",
    "armor": "armor.value",
    "speed": "speed",
    "skill": "crewSkillBonus",
    "cp": "npcCommandPoints",
    "drive": "spikeDrive.max",
    "drive-now": "spikeDrive.value",
    "least-crew": "crew.min",
    "complement": "crew.max",
    "aboard": "crew.current",
    "cargo": "cargo.value",
}
_UNUSED = {
    "crewMembers": "Its crew's characters (players fill in /character)",
    "mods": "Its mods (make them with /ship edit)",
    "cargoCarried": "Its list of goods",
    "description": "Its description",
}


class _Node:
    """A part of the file that knows its own path, for the messages."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value, self.path = value, path

    def __getitem__(self, path: str) -> "_Node":
        node = self
        for key in path.split("."):
            if not isinstance(node.value, dict | None):
                raise Malformed(f"In {node.path or 'the file'}: expected a table of fields.")
            value = next((item for name, item in (node.value or {}).items() if fold(name[:40]) == fold(key)), None)
            node = _Node(value, f"{node.path}.{key}".lstrip("."))
        return node

    @property
    def system(self) -> "_Node":
        return self["system"] if self["system"].value or not self["data"].value else self["data"]

    @property
    def text(self) -> str:
        """Foundry writes an empty field as null or as an empty string, and some whole numbers as 2.0."""
        if isinstance(self.value, dict | list):
            raise Malformed(f"In {self.path}: expected a number or text.")
        return "" if self.value is None else str(self.value).strip().removesuffix(".0")

    @property
    def is_set(self) -> bool:
        if fold(self.text) not in ("true", "yes", "1", "false", "no", "0", ""):
            raise Malformed(f"In {self.path}: expected true or false.")
        return fold(self.text) in ("true", "yes", "1")


def read_actor(text: str) -> Survey:
    data = parse_json(text)
    if isinstance(data, list) and len(data) > 1:
        raise Malformed(f"That file holds {len(data)} actors. Export one ship at a time.")
    actor = _Node(data[0] if isinstance(data, list) else data)
    if actor["voidpost-export"].value:
        raise Malformed("That is a whole battle. Open it with /battle load.")
    if fold(actor["type"].text) != "ship":
        kind = actor["type"].text[:20]
        raise Malformed(f"In type: expected “ship”, not “{kind}”. In Foundry, use Export Data on the ship itself.")
    survey, system = Survey(actor["name"].text), actor.system
    _read_hull(survey, system)
    items = actor["items"].value or []
    if not isinstance(items, list) or len(items) > MAX_ITEMS:
        raise Malformed(f"In items: expected a list of at most {MAX_ITEMS}.")
    for number, item in enumerate(items, 1):
        _read_item(survey, _Node(item, f"items #{number}"))
    for path, words in _UNUSED.items():
        if system[path].value:
            survey.leave_out(words)
    return survey


def _read_hull(survey: Survey, system: _Node) -> None:
    """The stored AC and HP already count the ship's defenses."""
    for figure, path in _FIGURES.items():
        if system[path].text:
            survey.measure(figure, system[path].text, f"In {system[path].path}")
        elif figure in ("max-hp", "ac"):
            raise Malformed(f"In {system[path].path}: it is missing. Is this a ship of the swnr system?")
    if (full := system["armor.max"].text) and full != system["armor.value"].text:
        if "armor" in survey.figures:
            survey.leave_out(f"Its full Armor of {full[:9]} (it has {survey.figures['armor']} now)")
        else:
            survey.measure("armor", full, f"In {system['armor.max'].path}")
    survey.hull = hull_in(system["shipHullType"].text[:80])
    if system["shipClass"].text:
        survey.classify(system["shipClass"].text[:80], f"In {system['shipClass'].path}")


def _read_item(survey: Survey, item: _Node) -> None:
    name, kind, system = item["name"].text[:200], fold(item["type"].text[:40]), item.system
    if not name:
        raise Malformed(f"In {item.path}: name is missing.")
    armed = kind == "shipweapon"
    if not (armed or (kind in ("shipdefense", "shipfitting") and is_known(name))):
        survey.leave_out(tidy_words(name[:80]))
        return
    details = _weapon(survey, name, system) if armed else []
    if system["destroyed"].is_set:
        details.append("destroyed")
    elif system["broken"].is_set and not system["juryRigged"].is_set:
        details.append("disabled")
    elif system["juryRigged"].is_set:
        survey.assumed.append(f"The jury-rigged {name[:40]} works")
    survey.stowage.stow(name, ", ".join(filter(None, details)), f"In {item.path}", armed=armed)


def _weapon(survey: Survey, name: str, system: _Node) -> list[str]:
    """An `ab` of 0 was never filled in. Qualities that the file has lost come from the book."""
    damage, bonus, ammo = system["damage"], system["ab"], system["ammo"]
    details = [system["qualities"].text[:200]]
    if damage.text not in ("", "0") and fold(damage.text[:40]) != "special":
        try:
            details.append(str(Formula.parse(damage.text)))
        except Malformed as fault:
            raise Malformed(f"In {damage.path}: {fault}") from None
    if bonus.text not in ("", "0"):
        details.append(f"{_number(bonus):+}")
    book = known(EQUIPMENT.weapons, name)
    if fold(ammo["type"].text[:40]) not in ("", "none", "infinite"):
        details.append(f"ammo {max(0, _number(ammo['value']))}")
    elif book and book[1].ammo and "ammo" not in details[0].lower():
        endless = bool(ammo["type"].text)
        details.append(f"ammo {ENDLESS}" if endless else "")
        load = f"{ENDLESS} rounds, since the file has it never run out" if endless else "the book's full load"
        survey.assumed.append(f"{book[0]} has {load}")
    return details


def _number(node: _Node) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", node.text):
        raise Malformed(f"In {node.path}: expected a whole number, not “{node.text[:20]}”.")
    return int(node.text)
