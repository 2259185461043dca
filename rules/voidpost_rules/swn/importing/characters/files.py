"""Reads a character from a Foundry VTT export of the `swnr` system, or from a character builder's JSON."""

import re

from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.swn.importing.characters.draft import ATTRIBUTE_NAMES, SKILL_NAMES, CharacterDraft, modifier_of
from voidpost_rules.swn.importing.foundry import is_actor
from voidpost_rules.swn.importing.nodes import Node
from voidpost_rules.swn.mechanics.characters import ATTRIBUTES, UNTRAINED

_POOLS = {"3d6kh2": 1, "4d6kh2": 2}
"""The level of Specialist that each stands for."""
_OTHER_ACTORS = {"ship": "That is a ship. The GM adds it with /ship import."}
_NAMED_LEVEL = re.compile(r"(.*?)[ :-]*(?:level )?([0-9])", re.I)


def read_file(root: Node) -> CharacterDraft:
    draft = CharacterDraft()
    draft.name = root.first("name", "characterName").text
    if is_actor(root) and root["type"].value:
        _read_actor(draft, root)
    else:
        _read_builder(draft, root)
    return draft


def _set_given(draft: CharacterDraft, trait: str, node: Node) -> None:
    if node.text:
        draft.set(trait, node.number, f"In {node.path}")


def _read_actor(draft: CharacterDraft, actor: Node) -> None:
    kind, system = actor["type"].text[:20], actor.system
    if fold(kind) != "character":
        fault = f"In type: expected “character”, not “{kind}”. In Foundry, use Export Data on a player's character."
        raise Malformed(_OTHER_ACTORS.get(fold(kind), fault))
    draft.set_class(system["class"].text)
    if system["level.value"].number:
        _set_given(draft, "level", system["level.value"])
    _set_given(draft, "attack", system["ab"])
    for name in map(str.lower, ATTRIBUTES):
        stat = system["stats"][name]
        if score := sum(stat[part].number for part in ("base", "boost", "temp")):
            draft.set(name, modifier_of(score) + stat["bonus"].number + stat["modModifier"].number, f"In {stat.path}")
    items = actor["items"].entries
    for skill in (item for item in items if fold(item["type"].text) == "skill"):
        _read_skill_item(draft, skill)
    others = [item for item in items if fold(item["type"].text) != "skill" and not _read_focus_item(draft, item)]
    if others:
        draft.leave_out(f"Gear and powers: {', '.join(item['name'].text[:40] for item in others[:12])}")


def _read_skill_item(draft: CharacterDraft, item: Node) -> None:
    name, rank = item["name"].text, item.system["rank"]
    draft.set_skill(name, rank.number if rank.text else UNTRAINED, f"In {rank.path}")
    if fold(name) in SKILL_NAMES and (level := _POOLS.get(item.system["pool"].text.lower())):
        draft.specialise(SKILL_NAMES[fold(name)], level)


def _read_focus_item(draft: CharacterDraft, item: Node) -> bool:
    """Whether it is a focus. Foundry records a Specialist's skill only in that skill's dice."""
    kind, name = fold(item["type"].text), item["name"].text
    if not (kind == "focus" or (kind == "feature" and fold(item.system["type"].text) == "focus")):
        return False
    if not (fold(name) == "specialist" and draft.specialties):
        draft.add_focus(name, item.system["level"].number, f"In {item.path}")
    return True


def _read_builder(draft: CharacterDraft, root: Node) -> None:
    classes = [root.first("class", "className", "classId"), *root.first("adventurerPartials", "partials").entries]
    draft.set_class(" ".join(_name_of(node) for node in classes).strip())
    _set_given(draft, "level", root["level"])
    _set_given(draft, "attack", root.first("baseAttackBonus", "attackBonus", "ab", "bab"))
    for name, node in _by_name(root.first("attributes", "stats", "abilities")):
        if fold(name) in ATTRIBUTE_NAMES:
            _read_attribute(draft, ATTRIBUTE_NAMES[fold(name)], node)
    for name, node in _by_name(root["skills"]):
        level = node.first("level", "rank", "value") if isinstance(node.value, dict) else node
        draft.set_skill(name, level.number if level.text else UNTRAINED, f"In {level.path}")
    for name, node in _by_name(root.first("foci", "focuses")):
        table = node if isinstance(node.value, dict) else Node({"level": node.value}, node.path)
        skill = table.first("specialistSkill", "skill", "skillChoice").text
        draft.add_focus(name, table.first("level", "rank").number, f"In {node.path}", skill)


def _read_attribute(draft: CharacterDraft, trait: str, node: Node) -> None:
    table = node if isinstance(node.value, dict) else Node({"score": node.value}, node.path)
    stated, score = table.first("modifier", "mod"), table.first("score", "value", "total")
    if stated.text:
        draft.set(trait, stated.number, f"In {stated.path}")
    elif score.text:
        draft.set(trait, modifier_of(score.number) if score.number > 2 else score.number, f"In {node.path}")


def _name_of(node: Node) -> str:
    if not isinstance(node.value, dict):
        return node.text
    return node.first("name", "skill", "focus", "skillId", "focusId", "id").text


def _by_name(node: Node) -> list[tuple[str, Node]]:
    """A builder keeps a table by name, a list of tables with a name each, or a list of texts such as `Pilot-1`."""
    if not isinstance(node.value, list):
        return [(name[:100], Node(value, f"{node.path}.{name[:40]}")) for name, value in node.table.items()]
    named = []
    for entry in node.entries:
        if isinstance(entry.value, dict):
            named.append((_name_of(entry), entry))
        else:
            found = _NAMED_LEVEL.fullmatch(entry.text[:100])
            named.append((found[1] if found else entry.text, Node(found[2] if found else 0, entry.path)))
    return named
