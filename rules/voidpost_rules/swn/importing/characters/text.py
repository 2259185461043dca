"""Reads a character from a pasted sheet, by what it says and whatever its layout."""

import re
from collections.abc import Callable
from typing import NamedTuple

from voidpost_rules.core.basics.names import MAX_NAME, fold
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.swn.importing.characters.draft import (
    ATTRIBUTE_NAMES,
    CLASS_WORDS,
    SKILL_NAMES,
    CharacterDraft,
    modifier_of,
)
from voidpost_rules.swn.importing.layout import Line, read_lines
from voidpost_rules.swn.mechanics.characters import UNTRAINED

_OLD_SKILLS = {
    "vehicle/space": "pilot",
    "combat/gunnery": "shoot",
    "tech/astronautics": "fix",
    "tech/astronautic": "fix",
    "tech/medical": "heal",
    "computer": "program",
    "leadership": "lead",
}
"""The first edition's names for the skills that matter aboard."""
_ATTRIBUTE = rf"(?:{'|'.join(ATTRIBUTE_NAMES)})\b"
_SKILL = rf"(?:{'|'.join((*_OLD_SKILLS, *SKILL_NAMES))})\b"
_ATTACK = r"(?:base )?attack bonus|base attack|atk bonus|b?ab"
_LABEL = re.compile(rf"{_ATTRIBUTE}|{_SKILL}|class|level|{_ATTACK}", re.I)
_GAP = r"[ \t:=(,;]*(?:- )?"
_WHOLE = r"(?![0-9]|d[0-9]|[.,][0-9]\b)"
_RANK = r"(?:(?:level|lvl|lv|rank|l)(?:-|[ .:]*))?"
_CLASS = rf"(?:(?:partial|full)[ -])?(?:{CLASS_WORDS})\b"
_FOCUS_LEVEL = rf"[ \t:(-]*{_RANK}(?:[0-9]|ii?)\b{_WHOLE}"
_SPECIALTY = rf"[ \t:/(-]*(?:in )?{_SKILL}\)?"
_SCORE = rf"(?:score{_GAP})?(?P<score>[0-9]{{1,2}}){_WHOLE}"
_MODIFIER = rf"(?:(?:mod(?:ifier)?|bonus){_GAP}\+?(?P<named>-?[0-9])|(?P<signed>[+-][0-9]|(?<=\()0)){_WHOLE}"

_NAME = (
    r"(?:^|(?<=[\t,;] )|(?<=\t))(?:character(?: name)?|name) ?[:=\t,;][ \t]*"
    rf"(.{{1,80}}?)(?= *(?:$|[\t,;(]| \w+:| {_CLASS}| (?:level|lvl|{_ATTRIBUTE}) ?[0-9]))"
)
_ATTACK_BONUS = rf"\b(?:{_ATTACK})\b{_GAP}([+-]?[0-9]+){_WHOLE}"
_SHIP_FOCUS = rf"\b(star ?captain|ace ?starfighter)\b({_FOCUS_LEVEL})?(?:[ \t:)-]+(?:gain|you)\b.*)?"
_LEVEL_THEN_FOCUS = re.compile(r"\b(level[ -][12]):? (star ?captain|ace ?starfighter)\b", re.I)
_SPECIALIST = rf"\b(specialist(?:{_SPECIALTY})?)({_FOCUS_LEVEL}\)?)?({_SPECIALTY})?"
_SKILL_AND_LEVEL = (
    rf"(?<![\w/])(?P<name>{_SKILL})(?: ?[/(]{_ATTRIBUTE}\)?)?"
    rf"(?:(?P<gap>[ \t:=(,;]*{_RANK}(?:- |(?<=\w)-)?)(?P<level>[+-]?[0-9]){_WHOLE}"
    r"(?: ?\((?:level|rank)[ -](?P<worked>[0-4])[^()]*\))?|(?P<none>[ \t:(]*untrained))"
)
_BARE_SKILL = rf"(?<![\w/])({_SKILL})(?= *(?:$|[,;\t]))"
_SCORE_AND_ATTRIBUTE = rf"\b{_SCORE} (?P<name>{_ATTRIBUTE})(?: ?\({_MODIFIER})?"
_ATTRIBUTE_AND_SCORE = rf"\b(?P<name>{_ATTRIBUTE})(?: \({_ATTRIBUTE}\))?{_GAP}(?:{_SCORE}[ \t(,;/]*)?(?:{_MODIFIER})?"
_CLASSES = rf"\b(?:class{_GAP})?({_CLASS}(?:[ ,/&+(-]*(?:and )?{_CLASS})*\)?)(?: ([0-9]{{1,2}})\b(?! {_ATTRIBUTE}))?"
_LEVEL = rf"\b(?:level|lvl|lv)\b\.?{_GAP}-?([0-9]{{1,2}}){_WHOLE}|\b([0-9]{{1,2}})(?:st|nd|rd|th)[ -]level"
_SECTION = re.compile(
    r"\b(?:(?P<skills>skills?)|(?P<foci>foci|focus(?:es)?)|(?P<figures>attributes|stats|abilities)"
    r"|(?P<notes>equipment|gear|inventory|weapons?|armou?r|notes?|history|backstory|goals?|powers|techniques|"
    r"contacts|advancement|plans?))\b(?= ?[:\t]|$)",
    re.I,
)
_MARK = "\0"
"""Stands where text has been read."""
_Reader = Callable[[re.Match[str]], bool]
"""Takes what a pattern has found, and returns whether it was understood."""


class _Part(NamedTuple):
    line: Line
    section: str
    text: str


def read_sheet(typed: str) -> CharacterDraft:
    lines = read_lines(typed, lambda cell: bool(_LABEL.fullmatch(cell.strip(" :."))), "character")
    return _SheetReader(_parts(lines)).run()


def _parts(lines: list[Line]) -> list[_Part]:
    """The text, cut at each label or heading that opens a section. One with text after it ends with its line."""
    parts = []
    lasting = ""
    for line in lines:
        section = lasting = "" if line.heading and not _is_entry(line, lasting) else lasting
        start = 0
        for label in _SECTION.finditer(line.text):
            if label.start() and not line.heading and label.end() == len(line.text):
                continue
            parts.append(_Part(line, section, line.text[start : label.start()]))
            section = label.lastgroup or ""
            start = label.end()
            lasting = "" if line.text[start:].strip(" :\t") and section == "notes" else section
        parts.append(_Part(line, section, line.text[start:]))
    return [part for part in parts if fold(part.text).isalnum()]


def _is_entry(line: Line, section: str) -> bool:
    """A lesser heading names one focus, or one thing in the notes."""
    return bool(section) and line.heading > 2


class _SheetReader:
    def __init__(self, parts: list[_Part]) -> None:
        self.parts = parts
        self.draft = CharacterDraft()
        self.scores: dict[str, tuple[int, int]] = {}
        """Each attribute's score, and its line."""
        self.part = _Part(Line(0, ""), "", "")

    @property
    def place(self) -> str:
        return f"Line {self.part.line.number}"

    def run(self) -> CharacterDraft:
        """The list of skills is read first, since it outranks a skill that a background or a focus mentions."""
        rests = {}
        for index in sorted(range(len(self.parts)), key=lambda index: self.parts[index].section != "skills"):
            self.part = self.parts[index]
            rests[index] = self._read(self.part.text)
        for index, part in enumerate(self.parts):
            self._leave(part, rests[index], is_first=index == 0)
        return self.draft

    def _read(self, text: str) -> str:
        """Returns the text with a mark in place of all that was understood."""
        rules: list[tuple[str, _Reader]] = [(_NAME, self._name), (_ATTACK_BONUS, self._attack)]
        if self.part.section != "notes":
            rules += [
                (_SHIP_FOCUS, self._focus),
                (_SPECIALIST, self._focus),
                (_SKILL_AND_LEVEL, self._skill),
                (_SCORE_AND_ATTRIBUTE if _has_scores_first(text) else _ATTRIBUTE_AND_SCORE, self._attribute),
                (_CLASSES, self._class),
                (_LEVEL, self._level),
                (_BARE_SKILL, self._bare_skill),
            ]
        if self.part.section == "foci":
            text = _LEVEL_THEN_FOCUS.sub(r"\2 \1", text)
        for pattern, read in rules:
            text = _marked(pattern, read, text)
        return text

    def _set_once(self, trait: str, value: int) -> bool:
        """A later figure that differs is left over, and so is shown."""
        if trait not in self.draft.sheet:
            self.draft.set(trait, value, self.place)
        return self.draft.sheet[trait] == value

    def _name(self, found: re.Match[str]) -> bool:
        self.draft.name = self.draft.name or found[1]
        return self.draft.name == found[1]

    def _attack(self, found: re.Match[str]) -> bool:
        is_of_a_weapon = self.part.section == "notes" and found.start() > 0
        return not is_of_a_weapon and self._set_once("attack", int(found[1][:9]))

    def _focus(self, found: re.Match[str]) -> bool:
        name, level, *specialty = found.groups("")
        if fold(name) == "specialist" and not any(specialty) and self.part.section != "foci":
            return False
        digit = re.search(r"[0-9]|\bii?\b", level, re.I)
        number = 0 if digit is None else int(digit[0]) if digit[0].isdigit() else len(digit[0])
        self.draft.add_focus(name.strip(), number, self.place, "".join(specialty))
        return True

    def _skill(self, found: re.Match[str]) -> bool:
        """The hyphen in `Pilot-1` is no sign, though the one in `Pilot -1` is."""
        name = found["name"].lower()
        trait = _OLD_SKILLS.get(name, name)
        if trait not in SKILL_NAMES or self.part.section == "foci":
            return False
        if trait != name:
            self.draft.assume(f"The first edition's {found['name']} is {SKILL_NAMES[trait]}")
        level = UNTRAINED if found["none"] else int(found["level"])
        if (found["level"] or "").startswith("+"):
            if found["worked"]:
                level = int(found["worked"])
            else:
                self.draft.assume(f"The {level:+} in {SKILL_NAMES[trait]} is its level, with no attribute added")
        if found["gap"] == " " and level < 0:
            level = level if level == UNTRAINED else -level
            self.draft.assume(f"“{found[0]}” means {'untrained' if level == UNTRAINED else f'level {level}'}")
        return self._set_once(trait, level)

    def _bare_skill(self, found: re.Match[str]) -> bool:
        trait = found[1].lower()
        if self.part.section != "skills" or trait not in SKILL_NAMES or trait in self.draft.sheet:
            return False
        shared = re.match(rf"[ :]*{_RANK}([0-4]) ?:", self.part.text, re.I)
        if not shared:
            self.draft.assume(f"{SKILL_NAMES[trait]} is at level 0, since no level is given")
        return self._set_once(trait, int(shared[1]) if shared else 0)

    def _attribute(self, found: re.Match[str]) -> bool:
        """A number with no sign is a score, unless it is too small for one. A modifier that is given stands."""
        trait = ATTRIBUTE_NAMES.get(found["name"].lower())
        stated = found["named"] or found["signed"]
        score = int(found["score"]) if found["score"] else None
        if trait is None or (score is None and stated is None):
            return False
        if score is None or score < 3:
            if found.string[: found.start()].rstrip(" +-0123456789").endswith(("(", "/")):
                return False
            is_column = trait in self.scores and self.part.line.number == self.scores[trait][1] + 1
            if is_column:
                del self.draft.sheet[trait]
            return self._set_once(trait, int(stated or score or 0))
        first, line = self.scores.setdefault(trait, (score, self.part.line.number))
        if first != score:
            raise Malformed(f"{self.place}: {found['name']} was given on line {line} already. Give one character.")
        if stated and int(stated) != modifier_of(score):
            self.draft.assume(f"{found['name']} {stated} is meant, though {score} gives {modifier_of(score):+}")
        self.draft.set(trait, int(stated) if stated else modifier_of(score), self.place)
        return True

    def _class(self, found: re.Match[str]) -> bool:
        """Without its label, a class is taken only from a short line that is no sentence."""
        is_labelled = found[0].lower().startswith("class")
        is_in_prose = len(re.findall(r"\b[a-z]+\b", self.part.text)) > 6 and self.part.line.number > 1
        if not is_labelled and ("class" in self.draft.sheet or is_in_prose or self.part.section in ("skills", "foci")):
            return False
        self.draft.set_class(found[1])
        return not found[2] or self._set_once("level", int(found[2]))

    def _level(self, found: re.Match[str]) -> bool:
        level = int(found[1] or found[2])
        is_a_rank = self.part.section in ("skills", "foci") and not re.match(r"level ?:", self.part.text, re.I)
        return level > 0 and not is_a_rank and self._set_once("level", level)

    def _leave(self, part: _Part, rest: str, is_first: bool) -> None:
        """The first words of the sheet, or its title, are the name if no label gives one."""
        pieces = [" ".join(piece.split()).strip(" ,;:-/#.").lstrip(") ,").rstrip("( ") for piece in rest.split(_MARK)]
        is_title = (is_first or part.line.heading == 1) and not part.section
        name = re.split(r"[,(]| - ", pieces[0])[0].strip()
        if is_title and not self.draft.name and ":" not in name and len(name) <= MAX_NAME:
            self.draft.name = name
            pieces[0] = pieces[0].removeprefix(name).strip(" ,-(")
        if left := ", ".join(piece for piece in pieces if fold(piece).isalnum()):
            self.draft.leave_out(f"{part.section.title()}: {left}" if part.section in ("skills", "foci") else left)


def _marked(pattern: str, read: _Reader, text: str) -> str:
    return re.sub(pattern, lambda found: _MARK if read(found) else found[0], text, flags=re.I | re.A)


def _has_scores_first(text: str) -> bool:
    """As in `14 Dex, 9 Int`: more of its attributes have a score before them than after."""
    before = re.findall(rf"\b[0-9]{{1,2}} {_ATTRIBUTE}", text, re.I)
    after = re.findall(rf"\b{_ATTRIBUTE}[ \t:=(]*[+-]?[0-9]{{1,2}}\b(?!\))", text, re.I)
    return len(before) > len(after)
