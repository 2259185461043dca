"""Finds the catalogue's equipment in text, and reads the counts and details that are written with it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from voidpost_rules.core.basics.dice import Formula
from voidpost_rules.core.basics.names import fold, whole_number
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.swn.mechanics.catalogue import SwnCatalogue

DICE = r"\b[0-9]*d[0-9]+"
_TO_HIT = r"(?:to[ -]hit|hit|attack|atk|ab)(?: bonus)?"
DETAIL = re.compile(
    rf"(?:\b(?:damage|dmg)[ :=]*)?(?P<dice>{DICE}(?: ?[+-] ?[0-9]+(?![0-9]* ?(?:d[0-9]|{_TO_HIT}\b)))?)"
    r"(?: ?(?:damage|dmg)\b(?! ?:))?"
    rf"|\b{_TO_HIT}[ :=]*(?P<named_hit>[+-]?[0-9]+)\b"
    rf"|(?<![0-9a-z])(?P<hit>[+-][0-9]+)(?: ?{_TO_HIT}\b|(?= *(?:$|[\n\t,;/)]|{DICE}|\())(?![0-9]))"
    r"|\b(?P<word>ap|armou?r[ -]piercing|ammo|ammunition|range|phase)[ :=-]*(?:(?<=range )1-)?(?P<figure>[0-9]+)\b"
    r"(?:(?<=[0-9])/[0-9]+\b)?(?![-.][0-9]| (?:torpedo|missile|charge))"
    r"|\b(?P<before>[0-9]+) ?(?P<unit>rounds|shots|torpedoes|missiles|(?:ammo|ap)\b(?![ :]*[0-9]))"
    r"|\b(?:qty|quantity|count|amount|number)[ :.=]*(?P<count>[0-9]+)\b|(?<!\w)[x×] ?(?P<times>[0-9]+)\b"
    r"|\b(?<!not )(?<!no )(?P<flag>flak|clumsy|cloud|disabled|destroyed|broken|offline|forward|flank|all round)\b",
    re.I,
)
_SYNONYMS = {"broken": "disabled", "offline": "disabled", "armorpiercing": "ap", "armourpiercing": "ap"}
_SYNONYMS |= dict.fromkeys(("ammunition", "rounds", "shots", "torpedoes", "missiles"), "ammo")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT_BEFORE = re.compile(
    rf"(?:[x×] ?(?=[0-9]))?([0-9]{{1,4}})(?: ?[x×*] +| ?[×*] ?|x(?=(?-i:[A-Z]))|[ \t]+)(?=[a-z\"]|[^\x00-\x7f])"
    rf"|({'|'.join(_NUMBER_WORDS)}) (?:\([0-9]+\) )?",
    re.I | re.A,
)
COUNT_AFTER = re.compile(
    r"[ \t]*(?:(?:xx?|[×*]) ?([0-9]{1,4})\b|\(([0-9]{1,4})x?\)|([0-9]{1,4}) ?[x×](?= *(?:$|[\n\t,;(]))|x(?![\w-]))"
    r"|(?: ?[:\t] ?| - )([0-9]{1,4})(?= *(?:$|[\n,;]))",
    re.I,
)
_WORD = re.compile(r"[ /-]{0,3}\n?([^\W_]+(?:'s)?)")


@dataclass(frozen=True)
class Item:
    """A piece of equipment as a file gives it."""

    name: str
    details: str
    """Free text, such as `+4/3d6, AP 10`."""
    place: str
    count: int = 1
    part: str = ""
    """The list that it stands in, if any: weapons, defenses or fittings."""
    group: int = 0
    """Notes may list the same equipment twice, in brief and at length. Each list has its own number."""
    bonus: int = 0
    """What a weapon adds to its crew's hit bonus."""


class Details(NamedTuple):
    found: dict[str, str]
    """By kind: dice, hit, count, ap, ammo and the like. A quality such as flak has an empty value."""
    rest: str


def read_details(text: str, kinds: tuple[str, ...] | None = None) -> Details:
    """Takes only the given `kinds`, if there are any."""
    found: dict[str, str] = {}

    def take(match: re.Match[str]) -> str:
        word = (match["word"] or match["unit"] or match["flag"] or "").lower()
        kind = _SYNONYMS.get(fold(word), word) or {"named_hit": "hit", "times": "count"}.get(match.lastgroup or "")
        kind = kind or match.lastgroup or ""
        value = "" if match["flag"] else match["figure"] or match["before"] or match[match.lastgroup or 0]
        if kind == "phase" or (kinds is not None and kind not in kinds):
            return match[0]
        if found.setdefault(kind, value) != value:
            raise Malformed(f"It has both “{found[kind]}” and “{value}” for its {kind}. Keep one.")
        return ","

    rest = " ".join(re.split(r"[\s,;/()]+", DETAIL.sub(take, text))).strip(" .:-")
    if "hit" not in found and re.search(r" [+-][0-9]", found.get("dice", "")):
        raise Malformed(f"“{found['dice']}” could be read two ways. Write +4/3d6 to hit, or 3d6+4 for damage.")
    if "hit" in found:
        found["hit"] = str(whole_number(found["hit"], "The hit bonus", -10, 30))
    if "dice" in found:
        found["dice"] = str(Formula.parse(found["dice"]))
    return Details(found, "" if fold(rest) in ("none", "special", "damage", "na") else rest)


def count_before(text: str, start: int) -> tuple[int, int]:
    """Reads the `2`, `2x` or `two` before a name. Returns the count, and where the name starts."""
    found = _COUNT_BEFORE.match(text, start)
    if not found:
        return 1, start
    return int(found[1]) if found[1] else _NUMBER_WORDS.index(found[2].lower()) + 1, found.end()


def stems(name: str) -> list[str]:
    """Its words, without case, plurals or British spelling."""
    words = (fold(word).replace("defence", "defense") for word in re.findall(r"[^\W_]+(?:'s)?", name))
    return [re.sub(r"(?<=o)es$|s$", "", re.sub(r"ies$", "y", word)) for word in words]


class Entry(NamedTuple):
    part: str
    name: str


class Index:
    """The catalogue's equipment, by name."""

    def __init__(self, catalogue: SwnCatalogue) -> None:
        parts: dict[str, Mapping[str, object]] = {
            "weapons": catalogue.weapons,
            "defenses": catalogue.defenses,
            "fittings": catalogue.fittings_and_mods,
        }
        entries = [Entry(part, name) for part, models in parts.items() for name in models]
        self._by_key = {_key(entry.name): entry for entry in entries}
        self._beginnings = {key[:length] for key in self._by_key for length in range(len(key) + 1)}
        self._words = {entry: set(stems(entry.name)) for entry in entries}

    def exact(self, name: str) -> Entry | None:
        return self._by_key.get(_key(name))

    def name_end(self, text: str, start: int) -> int | None:
        """Where the longest name that starts here ends. A line break may fall inside it."""
        end = None
        position = start
        while text[start : start + 1].isalnum() and (word := _WORD.match(text, position)):
            position = word.end()
            key = _key(text[start:position])
            if key in self._by_key:
                end = position
            elif key not in self._beginnings:
                break
        return end

    def containing(self, words: set[str]) -> list[Entry]:
        return [entry for entry, own in self._words.items() if words and words <= own]

    def likely(self, name: str) -> Entry | None:
        """The one entry of which this is a short form or a misspelling."""
        words = set(stems(name))
        fitting = [entry for entry in self.containing(words) if len(words) > 1 or _is_known_by(entry, words)]
        if len(fitting) == 1:
            return fitting[0]
        key = _key(name)
        similar = [other for other in self._by_key if other[:1] == key[:1] and abs(len(other) - len(key)) < 3]
        return next((self._by_key[near] for near in get_close_matches(key, similar, 1, 0.88)), None)


def _key(name: str) -> str:
    return "".join(stems(name))


def _is_known_by(entry: Entry, words: set[str]) -> bool:
    """A weapon is often called by its first word alone, as `Torpedo` is."""
    return entry.part == "weapons" and stems(entry.name)[0] in words
