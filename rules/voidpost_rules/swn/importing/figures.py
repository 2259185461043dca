"""The labels of a ship's figures, and the ways in which their values are written."""

import re
from typing import NamedTuple

_WORDS = {
    "skill": r"(?:crew ?)?skill(?: bonus| level| modifier)?|crew bonus",
    "hit": r"(?:attack|hit|gunnery) bonus|to[ -]hit",
    "cp": r"cps?|command ?points",
    "hp": r"hps?|hit ?points|hull ?points|health|hull integrity",
    "ac": r"ac|armou?r ?class",
    "armor": r"armou?r(?: rating| value)?|arm",
    "speed": r"speed|spd",
    "crew": r"crew(?: size| complement| count)?|complement",
    "drive": r"(?:spike[ \n-]?)?drive(?: rating| level| class)?|spike(?: rating| level)?",
    "cargo": r"cargo(?: ?space| ?capacity| hold| tonnage)?",
    "unused": r"power|mass|hard ?points?|cost|price|fuel|maintenance|tl",
    "class": r"class|size",
    "hull": r"hull(?: ?type)?|type",
    "name": r"name|title|ship|vessel",
}
TEXTS = ("class", "hull", "name")
"""The labels whose value is words."""
_QUALIFIER = r"(?:min(?:imum)?|max(?:imum)?|cur(?:rently|rent|r)?|now|total|final|base|mod(?:ifier)?s?|free|used)\b\.?"
_QUALIFIERS = rf"{_QUALIFIER}(?: ?/ ?{_QUALIFIER})?"
_ANY_LABEL = "|".join(_WORDS.values())
LABEL = re.compile(
    rf"(?:(?P<before>{_QUALIFIERS}) ?)?(?:(?:ship'?s?|hull|npc) ?)?"
    rf"(?:{'|'.join(f'(?P<{kind}>{words})' for kind, words in _WORDS.items())})(?![a-z'])"
    rf"(?: ?\((?:{_ANY_LABEL}|tons?)\))?(?: ?\(?(?P<after>{_QUALIFIERS})\)?(?= ?[:=\t]| [0-9]+/|$))?",
    re.I | re.M,
)
_NUMBER = r"[+-]?[0-9]{1,9}(?![0-9%]|[.,][0-9]|d[0-9])(?: ?(?:tons?|tonnes?|t)\b)?(?![^\W_])"
_TAGGED_AFTER = rf"{_NUMBER} ?\(?{_QUALIFIER}\)?(?![ :=]*(?:{_ANY_LABEL})\b[ :=]+[0-9])"
_TAGGED_BEFORE = rf"{_QUALIFIER}[ :=]*{_NUMBER}"
_GAP = r"[ \t,;/]*"
_VALUE = re.compile(
    rf"{_TAGGED_AFTER}(?:{_GAP}{_TAGGED_AFTER})+"
    rf"|{_TAGGED_BEFORE}(?:[ \t,;/\n]*{_TAGGED_BEFORE})*"
    rf"|{_NUMBER}(?: ?(?:/|-|to|of|out of) ?(?![+-]){_NUMBER})?"
    rf"(?:(?:{_GAP}{_TAGGED_BEFORE})+| ?\((?:{_GAP}(?:{_TAGGED_BEFORE}|{_TAGGED_AFTER}))+\)"
    rf"| {_QUALIFIER}(?![ :=]*(?:{_ANY_LABEL})\b[ :=]+[0-9])| free\b)?",
    re.I,
)
_SUM = re.compile(r"[0-9]+(?: ?[+-] ?[0-9]+)+ ?= ?(?=[0-9])")
_RUNS_ON = re.compile(r" ?[-+/]? ?[0-9]+ *(?:$|[\n\t,;])|[+/]")
_VALUE_FIRST = re.compile(rf"[0-9]+(?:/[0-9]+)? ?(?=(?:{_ANY_LABEL})\b)", re.I)
_VALUE_FIRST_RUN = re.compile(rf"(?: ?{_VALUE_FIRST.pattern}(?:{_ANY_LABEL})\b){{1,12}}+(?! ?[:=]| [+-]?[0-9])", re.I)
_ROLES = {"min": "min", "max": "max", "cur": "now", "now": "now", "tot": "", "fin": "", "bas": "base"}

# For each label, the figure that a number stands for: alone, first or second of a pair, or by its qualifier.
_FIGURES = {
    "hp": {"": "max-hp", "first": "hp", "second": "max-hp", "now": "hp", "max": "max-hp"},
    "crew": {
        "": "aboard",
        "first": "least-crew",
        "second": "complement",
        "now": "aboard",
        "min": "least-crew",
        "max": "complement",
    },
    "drive": {"": "drive", "first": "drive-now", "second": "drive", "now": "drive-now", "max": "drive"},
    "armor": {"": "armor", "first": "armor", "second": "full-armor", "now": "armor", "max": "full-armor"},
    "cargo": {"": "cargo", "first": "cargo", "second": "hold", "now": "cargo", "max": "hold"},
}


class Value(NamedTuple):
    figures: dict[str, int]
    end: int


def kind_of(label: re.Match[str]) -> str:
    return next(kind for kind in _WORDS if label[kind])


def is_label(cell: str) -> bool:
    """Names, power and mass do not count, since they also head the columns of a table of equipment."""
    label = LABEL.fullmatch(cell.strip(" :."))
    return label is not None and kind_of(label) not in ("name", "unused")


def value_after(label: re.Match[str], text: str, start: int) -> Value | None:
    """The figures that the text gives at `start`. Nothing, if they are not plain whole numbers."""
    worked = _SUM.match(text, start)
    found = _VALUE.match(text, worked.end() if worked else start)
    if not found or _RUNS_ON.match(text, found.end()):
        return None
    figures = _figures(label, found[0])
    return None if figures is None else Value(figures, found.end())


def value_before(text: str, start: int) -> tuple[re.Match[str], Value] | None:
    """Reads `25 HP`, unless the labels there are followed by values of their own, as in `Viper 2 HP 8`."""
    number = _VALUE_FIRST.match(text, start) if _VALUE_FIRST_RUN.match(text, start) else None
    label = number and LABEL.match(text, number.end())
    if not (number and label) or kind_of(label) in (*TEXTS, "drive", "cargo"):
        return None
    figures = _figures(label, number[0])
    return (label, Value(figures, label.end())) if figures else None


def _roles(text: str) -> list[str]:
    return [_ROLES.get(word[:3].lower(), "other") for word in re.findall(_QUALIFIER, text, re.I)]


def _figures(label: re.Match[str], value: str) -> dict[str, int] | None:
    kind = kind_of(label)
    numbers = [int(number) for number in re.findall(r"(?:(?<![0-9])(?<![0-9] )-)?[0-9]+", value)]
    tagged = _roles(value)
    untagged = len(numbers) - len(tagged)
    declared = _roles(f"{label['before'] or ''} {label['after'] or ''}")
    usual = ["first", "second"] if untagged == 2 else ["now" if "max" in tagged else ""] * untagged
    roles = (declared if len(declared) == untagged else usual) + tagged
    if kind == "unused" or (kind in ("hp", "ac") and value.startswith("+")):
        return {}
    names = _FIGURES.get("hp" if kind == "hull" else kind, {"": kind, "now": kind, "max": kind})
    if "first" in roles and "first" not in names:
        is_same = numbers[0] == numbers[1]
        return {kind: numbers[0]} if is_same else None
    figures = {names[role]: number for role, number in zip(roles, numbers, strict=False) if role in names}
    if "base" in roles[: len(numbers)] and not figures:
        return {f"base-{names['']}": numbers[roles.index("base")]}
    return figures or None
