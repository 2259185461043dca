"""Reads a pack's file, and gives each of its entries to the rule set that it is written for."""

from collections import Counter
from typing import Any

from voidpost_rules.core.basics.documents import parse_toml
from voidpost_rules.core.basics.names import MAX_NAME, fold, listed, nearest, tidy_name
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.basics.tidying import Spelling
from voidpost_rules.core.catalogue import blaming
from voidpost_rules.core.deployment.building import checked_overlay
from voidpost_rules.core.plugin.ruleset import RuleSet
from voidpost_rules.core.state.units import Overlay
from voidpost_rules.packs.pack import MAX_ENTRIES, Pack
from voidpost_rules.registry import GAMES, RULE_SETS

MAX_LENGTH = 500_000
"""Characters, which leaves each entry room for the longest texts that it may have."""


def read_pack(text: str) -> Pack:
    """Raises a `Refusal` that names the first entry at fault, its key, and what would work."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A pack has at most {MAX_ENTRIES} entries and {MAX_LENGTH:,} characters. Split it in two.")
    sections = list(dict.fromkeys(key for rule_set in RULE_SETS for key in rule_set.ships.catalogue.sections()))
    singulars = {section.removesuffix("s"): section for section in sections}
    table = Spelling(singulars).tidied(parse_toml(text))
    name = table.pop("name", None)
    if not isinstance(name, str):
        raise Malformed('A pack needs a name. Begin the file with a line such as name = "Rim Rules".')
    with blaming("name"):
        name = tidy_name(name)
    _check_sections(table, sections)
    return Pack(name, {rules: checked_overlay(GAMES[rules], own) for rules, own in _by_rule_set(table).items()})


def _check_sections(table: dict[str, Any], sections: list[str]) -> None:
    headings = listed(f"[[{section}]]" for section in sections)
    for section, entries in table.items():
        if section not in sections:
            near = nearest(sections, section)
            advice = f"Did you mean [[{near}]]?" if near else f"It has a name, and {headings}."
            raise Malformed(f"A pack has no “{section[:MAX_NAME]}”. {advice}")
        if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
            raise Malformed(f"In {section}: begin each entry with a line that says [[{section}]], in double brackets.")
    count = sum(map(len, table.values()))
    if not count:
        raise Malformed(f"That pack has no entries. Begin each with a line that says {headings}.")
    if count > MAX_ENTRIES:
        raise Refusal(f"A pack has at most {MAX_ENTRIES} entries, and this one has {count}. Split it in two.")
    for section, entries in table.items():
        for number, entry in enumerate(entries, 1):
            if not isinstance(entry.get("name"), str):
                raise Malformed(f'In {section} #{number}: it needs a name, such as name = "Rift Gun".')


def _by_rule_set(table: Overlay) -> dict[str, Overlay]:
    """Where rule sets share a section, an entry's keys decide, and after them the pack's other sections."""
    overlays: dict[str, Overlay] = {}

    def suitability(rule_set: RuleSet, section: str, entry: dict[str, Any]) -> tuple[int, int]:
        catalogue = rule_set.ships.catalogue
        earlier = overlays.get(rule_set.id, {}).get(section, [])
        return catalogue.fitting_keys(section, entry, earlier), len(table.keys() & catalogue.sections())

    for section, entries in table.items():
        takers = [rule_set for rule_set in RULE_SETS if section in rule_set.ships.catalogue.sections()]
        names: Counter[tuple[str, str]] = Counter()
        for entry in entries:
            taker = takers[0] if len(takers) == 1 else max(takers, key=lambda own: suitability(own, section, entry))
            overlays.setdefault(taker.id, {}).setdefault(section, []).append(entry)
            names[taker.id, fold(entry["name"])] += 1
            if names[taker.id, fold(entry["name"])] > 1:
                raise Malformed(f"In {section} “{entry['name'][:MAX_NAME]}”: two have that name. Give each its own.")
    return overlays
