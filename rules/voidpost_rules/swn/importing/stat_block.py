"""Reads a stat block from a book, a wiki or a forum post, whether on many lines or run together into one."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.swn.importing.equipment import DICE, is_known, is_weapon
from voidpost_rules.swn.importing.survey import Survey, hull_in
from voidpost_rules.swn.mechanics.catalogue import DESIGNS

MAX_LENGTH = 10_000
_LONGEST_NAME = 7
"""In words, with its count."""
_NUMBERS = {
    "skill": r"crew\s+skill(?:\s+bonus)?|skill(?:\s+bonus)?",
    "cp": r"(?:npc\s+)?(?:cp|command\s+points)",
    "hp": r"hp|hit\s+points|hull\s+points",
    "ac": r"ac|armou?r\s+class",
    "armor": r"armou?r",
    "speed": r"speed|spd",
    "crew": r"crew(?:\s+min/max)?",
    "spare": r"power|mass|hardpoints",
    "drive": r"(?:spike\s+)?drive",
    "cargo": r"cargo",
}
_LISTS = {"weapons": r"weapons?|weaponry|armament", "defenses": r"defen[sc]es?", "fittings": r"fittings?"}
_CLASSES = r"(?:fighter|frigate|cruiser|capital)\b"
_GAP = r"[ \t;]*"
_LABELS = {
    **{
        kind: rf"(?:{words})(?:{_GAP}[:=]|(?={_GAP}(?:[+-]?[0-9]|n/a|none|-(?![0-9a-z]))))"
        for kind, words in _NUMBERS.items()
    },
    **{kind: rf"(?:{words}){_GAP}[:=]|(?<!point )(?<!planetary )(?:{words})(?=\s)" for kind, words in _LISTS.items()},
    "class": rf"(?:(?:hull|ship)\s+)?class(?:{_GAP}[:=]|(?={_GAP}{_CLASSES}))",
    "hull": rf"(?:hull(?:\s+type)?|type){_GAP}[:=]",
    "name": rf"(?:(?:ship\s+)?name|ship){_GAP}[:=]",
    "other": r"[^\W\d]+[ \t]*:|cost(?=\s+[0-9])",
}
_LABEL = re.compile(r"\([^()]*\)|\b(?:" + "|".join(f"(?P<{k}>{words})" for k, words in _LABELS.items()) + ")", re.I)
_FIGURE = re.compile(
    r"[\s;]*(?:- )?([+-]?[0-9]+)(?:[ \t]*(?:/|-(?! [a-z])|of|to)[ \t]*([0-9]+))?"
    r"(?:\s*(?:free|tons?)\b)?(?![\w/%+]|[.,][0-9])",
    re.I,
)
_DETAIL = rf"(?:{DICE}(?:[+-][0-9]+)?|[+-][0-9]+(?: to hit)?|(?:ap|ammo) ?[0-9]+|flak(?! emitter)|clumsy|cloud)\b"
_BARE_DETAILS = re.compile(rf"\([^()]*\)|(?<=[a-z]{{3}})(?::| -)? ({_DETAIL}(?:[ ,/]+{_DETAIL})*)", re.I)
"""A weapon's figures with no brackets around them, as in `Plasma Beam: +4, 3d6, AP 10`."""
_COUNTS = {word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight"), 1)}


class _Part(NamedTuple):
    kind: str
    label: str
    text: str
    line: int

    @property
    def place(self) -> str:
        return f"Line {self.line}"


def read_stat_block(typed: str) -> Survey:
    if len(typed) > MAX_LENGTH:
        raise Malformed(f"A stat block has at most {MAX_LENGTH:,} characters. Give one ship at a time.")
    title, *parts = _parts(_plain(typed))
    survey = Survey()
    lines: dict[str, int] = {}
    for part in parts:
        if part.kind not in ("other", "spare", *_LISTS):
            if part.kind in lines:
                again = f"{part.label} was given on line {lines[part.kind]} already"
                raise Malformed(f"{part.place}: {again}. Give one ship at a time, and each figure once.")
            lines[part.kind] = part.line
        _read_part(survey, part)
    for kind, example in (("hp", "HP: 25"), ("ac", "AC: 14")):
        if kind not in lines:
            raise Malformed(f"The stat block has no {kind.upper()}. Label each figure, as in “{example}”.")
    _read_title(survey, title.text)
    return survey


def _plain(text: str) -> str:
    """Without a PDF's ligatures, a post's markup, or the commas in large numbers. Lines keep their numbers."""
    text = unicodedata.normalize("NFKC", "\n".join(text.splitlines())).translate(str.maketrans("−–—[]|•·", "---();;;"))
    text = re.sub(r"\(/?(?:b|i|u|code|quote)\)|^```\w*$|[*_`\u00ad\u200b\ufeff]", "", text, flags=re.I | re.M)
    text = re.sub(r"^[ \t]*(?:[#>=]+|-+(?![0-9])|[0-9]{1,2}[.)](?= ))[ \t]*", "", text, flags=re.M)
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", re.sub(r"[ \t]+", " ", text))
    return _BARE_DETAILS.sub(lambda run: f" ({run[1]})" if re.search(DICE, run[1] or "", re.I) else run[0], text)


def _parts(text: str) -> Iterator[_Part]:
    """The title, and then each label with all that follows it up to the next."""
    kind, label, start, line = "title", "", 0, 1
    for found in _LABEL.finditer(text):
        new, has_colon = found.lastgroup, found[0].endswith((":", "="))
        heads_line = not text[: found.start()].rpartition("\n")[2].strip(" \t;")
        # `Spike Drive-2` is a fitting and not a label; and a title may hold any words.
        is_item = new in ("drive", "cargo") and not has_colon and kind in ("title", *_LISTS)
        is_prose = new in _LISTS and not (has_colon or heads_line or kind not in ("title", "other", "name"))
        if new and not (is_item or is_prose or (kind == "title" and new == "other")):
            yield _Part(kind, label, text[start : found.start()], line)
            kind, label, start = new, found[0].strip(" \t;:="), found.end()
            line = text.count("\n", 0, found.start()) + 1
    yield _Part(kind, label, text[start:], line)


def _read_title(survey: Survey, text: str) -> None:
    """The line nearest to the figures names the ship. Any above it are a heading."""
    titles = [title for line in text.splitlines() if (title := line.strip(" \t;:,-=#"))]
    hull = next(filter(None, map(hull_in, [survey.name, *titles[-1:]])), "")
    if hull and not survey.hull and survey.hull_class in (None, DESIGNS[hull].hull.hull_class):
        survey.hull = hull
    if titles and not survey.name:
        name, *rest = re.split(r"\s*(?:[(,;]| - )\s*", titles[-1], maxsplit=1)
        survey.name = (name if rest and hull_in(rest[0]) else titles[-1]).strip('"“”')
        titles.pop()
    for title in titles:
        survey.leave_out(f"The heading “{title[:60]}”")


def _read_part(survey: Survey, part: _Part) -> None:
    value, _, rest = part.text.lstrip(" \t\n;").partition("\n")
    value = value.strip(" \t;,.")
    if part.kind in _LISTS:
        rest = part.text
    elif part.kind in _NUMBERS:
        rest = _read_figure(survey, part)
    elif part.kind == "class":
        word, rest = re.split(r"[\s,;.]+(?:(?:class|ship)\b)?|$", f"{value}\n{rest}", maxsplit=1, flags=re.I)
        survey.classify(word, part.place)
    elif part.kind == "name":
        survey.name = value.strip('"“”')
    elif part.kind == "hull" and hull_in(value):
        survey.hull = hull_in(value)
    elif part.kind == "hull" and re.fullmatch(_CLASSES, value, re.I):
        survey.classify(value, part.place)
    else:
        survey.leave_out(f"{part.label}: {value[:60]}")
    _read_equipment(survey, part, rest)


def _read_figure(survey: Survey, part: _Part) -> str:
    """Gives back whatever follows the figure."""
    blank = re.match(r"[\s;]*(?:n/a|none|-(?!\s*[0-9]))", part.text, re.I)
    if blank and part.kind == "speed":
        survey.motionless = True
    elif blank and part.kind in ("armor", "cargo", "drive"):
        survey.measure(part.kind, "0", part.place)
    elif blank and part.kind in ("hp", "ac"):
        blank = None
    if blank:
        return part.text[blank.end() :]
    found = _FIGURE.match(part.text)
    rest = part.text[found.end() :] if found else part.text
    if part.kind == "spare":
        survey.leave_out(f"{part.label} {found[0].strip(' ;') if found else ''}".strip())
        return rest
    is_pair = part.kind in ("hp", "crew", "drive")
    if not found or (found[2] and not is_pair) or re.match(r"[ \t]*[-+/]?[ \t]*[0-9]+[ \t]*(?:$|[\n,;])", rest):
        shown = part.text.strip().partition("\n")[0][:20]
        raise Malformed(f"{part.place}: {part.label} must be a whole number, not “{shown}”.")
    pairs = {"hp": ("hp", "max-hp"), "crew": ("least-crew", "complement"), "drive": ("drive-now", "drive")}
    single = {"hp": "max-hp", "crew": "aboard"}.get(part.kind, part.kind)
    first = found[1].lstrip("-") if part.kind == "drive" else found[1]
    for figure, text in zip(pairs[part.kind], (first, found[2]), strict=True) if found[2] else [(single, first)]:
        survey.measure(figure, text, part.place)
    if found[2] and int(first) > int(found[2]):
        raise Malformed(f"{part.place}: in {part.label} {first}/{found[2]}, the smaller figure comes first.")
    return rest


def _read_equipment(survey: Survey, part: _Part, text: str) -> None:
    """Whatever follows a figure is read this way too, since a weapon often has a line of its own and no label."""
    offset = part.line + part.text.count("\n") - text.count("\n")
    if stray := re.search(r"[()]", re.sub(r"\([^()]*\)", lambda group: re.sub(r"[()]", " ", group[0]), text)):
        raise Malformed(f"Line {offset + text.count(chr(10), 0, stray.start())}: a bracket has no partner.")
    for item in re.finditer(r"([^,;()]*)(?:\(([^()]*)\)(?:[ \t]*[x×][ \t]*([0-9]+))?)?", text):
        place = f"Line {offset + text.count(chr(10), 0, item.end(1) if item[2] else item.start())}"
        names, details = _names(item[1]), " ".join((item[2] or "").split())
        if details and not names:
            survey.leave_out(f"“({details[:60]})” after {part.label}")
        for index, typed in enumerate(names, 1 - len(names)):
            own = "" if index else details
            if times := re.fullmatch(r"[x×]\s*([0-9]+)", own, re.I):
                own = ""
            count, name = _counted(typed)
            count *= 1 if index else int(item[3] or (times[1] if times else 1))
            armed = part.kind == "weapons" or (part.kind not in _LISTS and bool(re.search(DICE, own, re.I)))
            if part.kind == "other" and is_weapon(name) and not own:
                survey.leave_out(f"{name} (it follows {part.label}, and has no figures)")
            else:
                survey.stowage.stow(name, own, place, count, armed or (own != "" and bool(re.match(r"[+-][0-9]", own))))


def _counted(text: str) -> tuple[int, str]:
    """`2 Plasma Beams`, `two Plasma Beams`, `2x Plasma Beam` or `Plasma Beam x2`."""
    if is_known(text):
        return 1, text
    if before := re.fullmatch(rf"([0-9]{{1,4}}|{'|'.join(_COUNTS)})(?:\s*[x×])?\s+(.+)", text, re.I):
        return _COUNTS.get(before[1].lower()) or int(before[1]), before[2]
    after = re.fullmatch(r"(.+?)\s+[x×]\s*([0-9]{1,4})", text, re.I)
    return (int(after[2]), after[1]) if after else (1, text)


def _names(text: str) -> list[str]:
    """A line break may part two names or fall inside one, and may be lost; the book's own names settle which."""
    words = [word for word in (word.strip(".:") for word in text.split()) if word not in ("", "-")]
    if whole := _book_names(words):
        return whole
    lines = (re.sub(r"^(?:and|&|-)\s", "", " ".join(line.split())).strip(" .:-") for line in text.splitlines())
    lines = (line for line in lines if fold(line) not in ("", "none", "na", "and"))
    return [name for line in lines for name in _book_names(line.split()) or [line]]


def _book_names(words: list[str]) -> list[str]:
    """Nothing, unless all the words are accounted for."""
    names = []
    while words := words[1:] if words and words[0].lower() in ("and", "&") else words:
        runs = (" ".join(words[:length]) for length in range(min(len(words), _LONGEST_NAME), 0, -1))
        name = next((run for run in runs if is_known(_counted(run)[1])), None)
        if name is None:
            return []
        names.append(name)
        words = words[len(name.split()) :]
    return names
