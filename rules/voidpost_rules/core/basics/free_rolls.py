"""Reads a roll outside the rules, in the notations that people know from other dice bots."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from voidpost_rules.core.basics.dice import MAX_DICE, Dice, Formula, Modifier, bonus, parse_dice
from voidpost_rules.core.basics.names import fold, nearest, tidy_words, whole_number
from voidpost_rules.core.basics.refusals import Correction, Malformed

MAX_REPEATS = 20
MAX_TEXT = 200

_PREFIX = re.compile(r"(?:[!/.$]?(?:roll|rr|r)\b:?)? ?", re.I)
_REPEAT_CALL = re.compile(r"repeat ?\((.+), ?([0-9]+) ?\)", re.I)
_REPEATS = re.compile(r"([0-9]+)(?: ?[#x×] ?(?=[0-9a-z(])| (?=[0-9]+d))", re.I)
_COMMENT = re.compile(r" ?(?:#|//| ! ?|;)")
_DICE = r"(?P<dice>[0-9]*) ?d ?(?P<sides>[0-9]+|%)"
_KEEP = r"(?: ?(?P<select>k[hl]?|[dp][hl]|d(?= ?[0-9])) ?(?P<how_many>[0-9]*)(?![a-z]))?"
_TERM = re.compile(rf"{_DICE}{_KEEP}|(?P<flat>[0-9]+)(?! ?d ?[0-9])|(?P<word>[^\W\d]+)", re.I)
_SIGN = re.compile(r" ?([+-]) ?")
_NOTE = re.compile(r" ?\[([^\]]*)\]| ([^\W\d]+(?: [^\W\d]+)?)(?= ?[+-] ?(?:[0-9]|d[0-9]))")
_TIMES = re.compile(r" ?[*×] ?([0-9]{1,6})\b")
_HAS_DICE = re.compile(r"(?<![a-z])d ?(?:[0-9]|%)", re.I)
_MORE_NOTATION = re.compile(r"[^ ,:.]|[ ,:]*(?:[-+*/<>=]|x ?[0-9]|[0-9]+$|[a-z]{1,2}[0-9]+\b)")
_EDGE = re.compile(r"\b(?:(adv)(?:antage)?|dis(?:adv(?:antage)?)?)\b(?!-| of\b)", re.I)
_IN_PROSE = re.compile(r"\b(?:the|(?<!with )an|to|my|our|your|his|her|its|their|tak(?:es?|ing)) \w+", re.I)
"""Where such a word is part of what is being done, as in `to press the advantage`."""
_ADVICE = "Try d20, 2d6+1 to dodge, 4d6kh3, 3x d20, or a skill from your sheet."


class SheetBonus(NamedTuple):
    """What one name on a character sheet adds to a roll."""

    modifier: Modifier
    dice: Formula | None = None
    """What it is rolled with, if it is a skill."""
    attribute: Modifier | None = None
    """What a skill adds besides, unless the roll names something else."""


class NeedsSheet(Malformed):
    """The roll has a word that may be on a character sheet."""


class Throw(NamedTuple):
    sign: int
    formula: Formula
    keeps_lowest: bool = False

    def __str__(self) -> str:
        text = str(self.formula).replace("kh", "kl" if self.keeps_lowest else "kh")
        return text.removeprefix("1") if self.formula.dice == 1 else text

    def kept(self, faces: list[int]) -> list[int]:
        """The places of the faces that count."""
        order = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.keeps_lowest)
        return sorted(order[: self.formula.keep or None])


class FreeRoll(NamedTuple):
    throws: list[Throw]
    modifiers: list[Modifier]
    """A plain number has no name."""
    multiplier: int = 1
    repeats: int = 1
    label: str = ""

    def faces(self, dice: Dice, repeat: int) -> list[list[int]]:
        """The faces of each throw."""
        return [dice.faces(f"{repeat}/{n}", t.formula.dice, t.formula.sides) for n, t in enumerate(self.throws)]

    def total(self, faces: list[list[int]]) -> int:
        kept = (t.sign * own[place] for t, own in zip(self.throws, faces, strict=True) for place in t.kept(own))
        return (sum(kept) + bonus(self.modifiers)) * self.multiplier


def parse_roll(typed: str, sheet: Sequence[SheetBonus] | None = None) -> FreeRoll:
    """Whatever looks like more arithmetic is refused, and never taken for a label."""
    text = tidy_words(typed, MAX_TEXT).replace("−", "-").replace("–", "-").strip("`")
    text = _REPEAT_CALL.sub(r"\2# \1", text[_end(_PREFIX, text, 0) :])
    repeated = _REPEATS.match(text)
    repeats = whole_number(repeated[1], "The number of repeats", 1, MAX_REPEATS) if repeated else 1
    text, *comment = _COMMENT.split(text[repeated.end() if repeated else 0 :], maxsplit=1)
    before, text = _split_label(text)
    reader = _SumReader(text, sheet)
    reader.read()
    after = reader.rest.strip(" .,:")
    if _MORE_NOTATION.match(reader.rest) or _HAS_DICE.search(after):
        raise Malformed(f"In “{text[:40]}”, “{after[:20]}” is not understood. Put a comment after #. {_ADVICE}")
    label = " ".join(filter(None, (before, *reader.notes, after, *map(str.strip, comment))))
    throws = _with_edge(reader.throws, _EDGE.search(_IN_PROSE.sub("", f"{before} {after}")))
    parse_dice("+".join(str(throw.formula) for throw in throws))
    if repeats * sum(throw.formula.dice for throw in throws) > MAX_DICE:
        raise Malformed(f"A roll has 1 to {MAX_DICE} dice, counting its repeats.")
    return FreeRoll(throws, reader.modifiers, reader.multiplier, repeats, label)


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _split_label(text: str) -> tuple[str, str]:
    """Words before the first dice are a label, unless a sign joins them to the dice."""
    found = re.fullmatch(r"([^\d+]*?[^\d\s+-]) ?[ :)\]] ?((?:[0-9]+ ?)?d ?[0-9%].*)", text, re.I)
    return (found[1].strip("([:])"), found[2]) if found else ("", text)


def _with_edge(throws: list[Throw], edge: re.Match[str] | None) -> list[Throw]:
    """Advantage rolls one die more and drops the lowest; disadvantage drops the highest."""
    first, *others = throws
    if edge is None or first.formula.keep:
        return throws
    formula = first.formula._replace(dice=first.formula.dice + 1, keep=first.formula.dice)
    return [Throw(first.sign, formula, keeps_lowest=not edge[1]), *others]


class _SumReader:
    """Reads dice, numbers and names from a sheet, for as long as signs join them."""

    def __init__(self, text: str, sheet: Sequence[SheetBonus] | None) -> None:
        for name in (entry.modifier.name for entry in sheet or () if " " in entry.modifier.name):
            text = re.sub(re.sub(r"\W", ".", name), fold(name), text, flags=re.I)
        self.text = text
        self.sheet = None if sheet is None else {fold(entry.modifier.name): entry for entry in sheet}
        self.throws: list[Throw] = []
        self.modifiers: list[Modifier] = []
        self.named: list[SheetBonus] = []
        self.notes: list[str] = []
        self.multiplier = 1
        self.rest = ""

    def read(self) -> None:
        is_bracketed = self.text.startswith("(")
        position = self._read_terms(1 if is_bracketed else 0)
        if is_bracketed and self.text.startswith(")", position):
            position += 1
        times = _TIMES.match(self.text, position)
        if times and (is_bracketed or len(self.throws) + len(self.modifiers) == 1):
            self.multiplier = int(times[1])
            position = times.end()
        self.rest = self.text[position:]
        if not self.throws:
            self._add_check()

    def _unreadable(self) -> str:
        return f"“{self.text[:20]}” is not a roll. {_ADVICE}"

    def _read_terms(self, position: int) -> int:
        sign = _SIGN.match(self.text, position)
        while True:
            term = _TERM.match(self.text, sign.end() if sign else position)
            if not term:
                raise Malformed(self._unreadable())
            self._add(term, -1 if sign and sign[1] == "-" else 1)
            position = term.end()
            if (note := _NOTE.match(self.text, position)) and not self._names_next(position):
                self.notes.append(note[1] or note[2] or "")
                position = note.end()
            sign = _SIGN.match(self.text, position)
            if self._names_next(position):
                position += 1
            elif not sign or self._is_dash_before_words(sign):
                return sign.end() - 1 if sign else position

    def _names_next(self, position: int) -> bool:
        """Whether a second name follows the first with no sign, as in `Int/Pilot` or `pilot dex`."""
        word = re.match(r"[ /]([^\W\d]+)", self.text[position:])
        return bool(word and self.sheet and not self.throws and len(self.named) == 1 and fold(word[1]) in self.sheet)

    def _is_dash_before_words(self, sign: re.Match[str]) -> bool:
        """The dash starts a label and subtracts nothing, as in `2d6 - to dodge`."""
        following = _TERM.match(self.text, sign.end())
        return sign[0] == " - " and following is not None and following["word"] is not None

    def _add(self, term: re.Match[str], sign: int) -> None:
        if term["flat"]:
            self.modifiers.append(Modifier("", sign * whole_number(term["flat"], "A bonus", 0, 999_999)))
        elif term["word"]:
            self._add_name(term["word"], sign)
        else:
            self.throws.append(_throw(term, sign))

    def _add_name(self, word: str, sign: int) -> None:
        if self.sheet is None:
            raise NeedsSheet(self._unreadable())
        if fold(word) not in self.sheet:
            near = nearest((entry.modifier.name for entry in self.sheet.values()), word)
            advice = f"Did you mean {near}?" if near else _ADVICE
            lacking = "" if self.sheet else " You have none yet: /character fills one in."
            refusal = Malformed(f"“{word[:20]}” is not a roll. {advice}{lacking}")
            raise refusal.offering([Correction(near, near, word)] if near else [])
        entry = self.sheet[fold(word)]
        self.named.append(entry)
        self.modifiers.append(entry.modifier._replace(amount=sign * entry.modifier.amount))

    def _add_check(self) -> None:
        """A skill with no dice is a check, with its own dice and attribute."""
        skills = [entry for entry in self.named if entry.dice]
        if len(skills) != 1 or not skills[0].dice:
            raise Malformed(self._unreadable())
        self.throws.append(Throw(1, skills[0].dice))
        if len(self.named) == 1 and skills[0].attribute:
            self.modifiers.insert(1, skills[0].attribute)


def _throw(term: re.Match[str], sign: int) -> Throw:
    formula = Formula.parse(f"{term['dice']}d{term['sides']}")
    select = (term["select"] or "").lower()
    if not select:
        return Throw(sign, formula)
    how_many = int(term["how_many"] or 1)
    keep = how_many if select.startswith("k") else formula.dice - how_many
    if not 0 < keep <= formula.dice:
        raise Malformed(f"Of {formula.dice} dice, keep 1 to {formula.dice}.")
    return Throw(sign, formula._replace(keep=keep), keeps_lowest=select in ("kl", "dh", "ph"))
