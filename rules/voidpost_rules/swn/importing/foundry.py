"""Reads a ship exported from Foundry VTT's `swnr` system."""

import re

from voidpost_rules.core.basics.dice import Formula
from voidpost_rules.core.basics.names import fold, listed
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.state.units import Overlay
from voidpost_rules.swn.importing.draft import ShipDraft, class_in
from voidpost_rules.swn.importing.items import Item
from voidpost_rules.swn.importing.nodes import Node
from voidpost_rules.swn.mechanics.ships import HullClass

ENDLESS = 9999
_LEAST_WHOLE_BONUS = 3
"""Foundry adds a gun's `ab` to its gunner's bonuses, but its own NPC ships hold the book's whole bonus there."""
_FIGURES = {
    "max-hp": "health.max",
    "hp": "health.value",
    "ac": "ac",
    "armor": "armor.value",
    "full-armor": "armor.max",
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
    "crewMembers": "Its crew's characters (players bring theirs with /character)",
    "mods": "Its mods (make them with /ship edit)",
    "cargoCarried": "Its list of goods",
    "description": "Its description",
}
_PARTS = {"shipweapon": "weapons", "shipdefense": "defenses", "shipfitting": "fittings"}


def is_actor(node: Node) -> bool:
    return any(node[key].value is not None for key in ("system", "data", "items"))


def read_actor(actor: Node, overlay: Overlay | None) -> ShipDraft:
    if fold(actor["type"].text) != "ship":
        kind = actor["type"].text[:20]
        raise Malformed(f"In type: expected “ship”, not “{kind}”. In Foundry, use Export Data on the ship itself.")
    draft = ShipDraft(overlay)
    draft.name = actor["name"].text
    _read_hull(draft, actor.system)
    for item in actor["items"].entries:
        _read_item(draft, item, bool(actor.system["crewMembers"].value))
    for path, words in _UNUSED.items():
        if actor.system[path].value:
            draft.leave_out(words)
    return draft


def _read_hull(draft: ShipDraft, system: Node) -> None:
    """The stored AC and HP already count the ship's defenses."""
    for figure, path in _FIGURES.items():
        if system[path].text:
            draft.set_figure(figure, system[path].text, f"In {system[path].path}")
        elif figure in ("max-hp", "ac"):
            raise Malformed(f"In {system[path].path}: it is missing. Is this a ship of the swnr system?")
    draft.hull = draft.hull_in(system["shipHullType"].text)
    named = system["shipClass"]
    draft.hull_class = class_in(named.text)
    if named.text and not draft.hull_class:
        raise Malformed(f"In {named.path}: the hull class is {listed(HullClass)}, not “{named.text[:20]}”.")


def _read_item(draft: ShipDraft, item: Node, has_characters: bool) -> None:
    name, part, system = item["name"].text[:200], _PARTS.get(fold(item["type"].text[:40])), item.system
    if not name:
        raise Malformed(f"In {item.path}: name is missing.")
    if not part:
        draft.leave_out(name[:80])
        return
    name = re.sub(r"^(?:spike )?(drive.?[0-9])(?: upgrade)?$", r"\1", name, flags=re.I)
    if fold(name) == "drive1":
        return
    details = _weapon(draft, name, system) if part == "weapons" else []
    bonus = system["ab"].number if part == "weapons" else 0
    if bonus >= _LEAST_WHOLE_BONUS and not has_characters:
        details.append(f"{bonus:+}")
        bonus = 0
    elif bonus:
        draft.assume(f"The {bonus:+} on {name[:40]} adds to its crew's hit bonus")
    if system["destroyed"].is_set:
        details.append("destroyed")
    elif system["broken"].is_set and not system["juryRigged"].is_set:
        details.append("disabled")
    elif system["juryRigged"].is_set:
        draft.assume(f"The jury-rigged {name[:40]} works")
    draft.items.append(Item(name, ", ".join(filter(None, details)), f"In {item.path}", part=part, bonus=bonus))


def _weapon(draft: ShipDraft, name: str, system: Node) -> list[str]:
    """Qualities that the file has lost come from the catalogue."""
    damage, ammo = system["damage"], system["ammo"]
    details = [system["qualities"].text[:200]]
    if damage.text not in ("", "0") and fold(damage.text[:40]) != "special":
        try:
            details.append(str(Formula.parse(damage.text)))
        except Malformed as fault:
            raise Malformed(f"In {damage.path}: {fault}") from None
    entry = draft.index.exact(name)
    model = draft.catalogue.weapons.get(entry.name) if entry else None
    if fold(ammo["type"].text[:40]) not in ("", "none", "infinite"):
        details[0] = re.sub(r"ammo ?[0-9]+", "", details[0], flags=re.I)
        details.append(f"ammo {max(0, ammo['value'].number)}")
    elif entry and model and model.ammo and "ammo" not in details[0].lower():
        endless = bool(ammo["type"].text)
        details.append(f"ammo {ENDLESS}" if endless else "")
        load = f"{ENDLESS} rounds, since the file has it never run out" if endless else "the book's full load"
        draft.assume(f"{entry.name} has {load}")
    return details
