"""Goes through a ship's notes once, and sorts what they say into figures, equipment and the rest."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.swn.importing.figures import LABEL, TEXTS, Value, kind_of, value_after, value_before
from voidpost_rules.swn.importing.items import COUNT_AFTER, DETAIL, DICE, Index, Item, count_before
from voidpost_rules.swn.importing.layout import Line

NOTES = "notes"
"""A part of the text whose equipment is not aboard: history, plans, or goods in the hold."""
_LISTS = {
    "weapons": r"weapons?|weaponry|armaments?|guns|attacks|offense|armed with|mounts",
    "defenses": r"defen[sc]es?|defensive",
    "fittings": r"fittings?|equipment|systems|upgrades|modules|components|mods|modifications|loadout|"
    r"ammo|ammunition|munitions|(?:equipped|fitted) with",
}
_LIST_WORD = "|".join(f"(?P<{part}>{words})" for part, words in _LISTS.items())
_LIST = re.compile(
    rf"(?:(?:ship'?s?|installed|current|other) )?(?:{_LIST_WORD})\b(?: systems?| installed)?"
    rf"(?:(?: and | ?[&/,] ?)(?:{'|'.join(_LISTS.values())})\b)*(?: ?#?[0-9](?=:)| \([^()\n]*\)(?=:|$))?",
    re.I | re.M,
)
_NOTES = re.compile(
    r"\b(?:notes?|history|description|background|story|log|wish ?list|wants?|wanted|planned|plans?|future|to buy|"
    r"to ?do|shopping|possible|potential|proposed|available|removed|sold|former|previous|loot|inventory|manifest|"
    r"cargo)\b",
    re.I,
)
_OTHERS = re.compile(r"(?:crew|roster|officers|passengers|npcs|hangar|vehicles|carried)\b(?!.*[0-9])", re.I)
"""Heads a part whose figures are someone else's."""
_SEPARATORS = re.compile(r"(?:[\s,;.:=#>*&/)\"]|[-+](?![0-9])|\band\b|\bwith\b|\bplus\b)*", re.I)
_BEFORE_VALUE = re.compile(r"\.?[ \t]*(?P<colon>[:=]+|-(?= )|[,;](?=[+-]?[0-9]))?[ \t]*(?:(?:level|rating|of) )?", re.I)
_VALUE_LINE = re.compile(
    r"\n(?=(?:(?:min|max|current)[a-z]*[ :]*)?[+-]?[0-9]+(?: ?[/-] ?[0-9]+)?(?: tons)?$)", re.I | re.M
)
_BRACKETED = {
    "drive": re.compile(r"\((?:rating |level )?(?=[0-9]\))", re.I),
    "cargo": re.compile(r"\((?=[0-9]+ ?t)", re.I),
}
_NO_VALUE = re.compile(r"(?:n/?a|none|-+)(?![\w-]| [0-9])", re.I)
_TONS = re.compile(r"([0-9]{1,7}) ?(?:tons?|tonnes?|t) (?:of )?cargo(?: space| capacity| hold)?\b", re.I)
_WORD = re.compile(r"[^\s,;:=()]+")
_NEXT_WORD = re.compile(r" (?![-&/] )(?=[^\s,;:=()])")
_DETAIL_GAP = re.compile(r"(?:[\s,;/:=]|-(?= )|(?:qualities|traits|special) ?:)*", re.I)
_DESCRIPTION = re.compile(r" ?: ?| ?- ")
_MOUNT = re.compile(r"(?:an?|the|port|starboard|fore|aft|bow|dorsal|ventral|turret(?:ed)?|\w+-mounted) ", re.I)
_PROSE = re.compile(r"(?: (?!and |with )[a-z']+){3}")
_UNTICKED = "( )"


class Reading(NamedTuple):
    """A label and its value."""

    kind: str
    label: str
    line: int
    source: str
    figures: dict[str, int]
    words: str = ""
    """The value, where it is not a number."""
    is_sure: bool = True
    """False if the label came in the middle of other words, where it may mean something else."""
    items_before: int = 0


class Leftover(NamedTuple):
    line: int
    text: str
    heading: int
    is_early: bool
    """It comes before any figure, as a name does."""


@dataclass
class Scan:
    readings: list[Reading] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    leftovers: list[Leftover] = field(default_factory=list)


def scan(lines: list[Line], index: Index) -> Scan:
    return _Scanner(lines, index).run()


class _Scanner:
    def __init__(self, lines: list[Line], index: Index) -> None:
        texts = [re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", re.sub(" {2,}", "\t", line.text)) for line in lines]
        self.lines = lines
        self.index = index
        self.text = "\n".join(texts)
        self.starts = [0, *accumulate(len(text) + 1 for text in texts)]
        self.closers = _pair_brackets(self.text)
        self.found = Scan()
        self.at = 0
        self.section = ""
        self.section_level = 0
        self.group = 0
        self.has_figures = False
        self.is_under_item = False
        """The last heading names an item, which the text below it describes."""
        self.words_from: int | None = None
        """Where the unknown words start that run straight on into the present position."""
        self.leftover_span = (0, -1)

    def run(self) -> Scan:
        while (start := self._skip(_SEPARATORS, self.at)) < len(self.text):
            if self.text[self.at : start] != " ":
                self.words_from = None
            if self._line(start).heading and self._line(start) is not self._line(self.at - 1):
                self._enter_heading(self._line(start))
            self.at = start
            if self._tons() or self._figure() or self._list_label():
                self.words_from = None
            else:
                self._phrase()
        return self.found

    def _skip(self, pattern: re.Pattern[str], start: int) -> int:
        found = pattern.match(self.text, start)
        return found.end() if found else start

    def _line(self, position: int) -> Line:
        return self.lines[bisect_right(self.starts, position) - 1] if position >= 0 else Line(0, "")

    def _line_end(self, position: int) -> int:
        return self.starts[bisect_right(self.starts, min(position, len(self.text)))] - 1

    def _enter(self, section: str, level: int = 0) -> None:
        if section != self.section:
            self.group += 1
        self.section = section
        self.section_level = level

    def _enter_heading(self, line: Line) -> None:
        """A lesser heading stays within its section."""
        is_notes = self.has_figures and (_NOTES.search(line.text) or _OTHERS.match(line.text))
        self.is_under_item = self._starts_item(self.starts[self.lines.index(line)])
        if self.section and 0 < self.section_level < line.heading and not is_notes:
            return
        self._enter(NOTES if is_notes else "", line.heading)

    def _list_at(self, start: int) -> re.Match[str] | None:
        label = _LIST.match(self.text, start)
        if not label or self.index.name_end(self.text, start):
            return None
        after = self.text[label.end() : label.end() + 2]
        is_marked = re.match(r" ?[:=\t]|\n|$| -|[,;]", after)
        is_running = self.has_figures and re.match(r" [^a-z]", after)
        return label if is_marked or is_running or self._starts_item(self._skip(_MOUNT, label.end() + 1)) else None

    def _list_label(self) -> bool:
        label = self._list_at(self.at)
        if not label:
            return False
        level = self._line(self.at).heading
        self.is_under_item = False
        is_plan = self.words_from is not None and _NOTES.search(self.text, self.words_from, self.at)
        is_within_notes = self.section == NOTES and self.section_level and self.section_level < (level or 7)
        if is_plan:
            self._enter(NOTES, level)
        elif not (is_within_notes and (level or self.found.items)):
            self._enter(next(part for part in _LISTS if label[part]), level)
        self.at = label.end()
        return True

    def _tons(self) -> bool:
        tons = _TONS.match(self.text, self.at)
        if tons:
            self._record("cargo", "Cargo", Value({"cargo": int(tons[1])}, tons.end()), is_sure=True)
        return tons is not None

    def _figure_at(self, start: int) -> tuple[re.Match[str], int, Value | None] | None:
        """A label, where its value starts, and that value. Without a colon, only a value makes it a label."""
        label = LABEL.match(self.text, start)
        gap = label and _BEFORE_VALUE.match(self.text, label.end())
        if not (label and gap):
            return None
        kind = kind_of(label)
        begin = self._skip(_VALUE_LINE, gap.end())
        if kind == "drive" and self.text.startswith("-", begin):
            begin += 1
        if kind in _BRACKETED:
            begin = self._skip(_BRACKETED[kind], begin)
        value = value_after(label, self.text, begin) if kind not in ("class", "name") else None
        if value or (kind not in TEXTS and self._has_no_value(begin)):
            return label, begin, value
        if (self.index.name_end(self.text, start) or 0) >= label.end():
            return None
        is_marked = gap["colon"] or "\t" in gap[0] or (kind in TEXTS and self.text[begin : begin + 1] in (",", ";"))
        is_class = kind == "class" and re.match(r"fighter|frigate|cruiser|capital", self.text[begin:][:7], re.I)
        is_faulty = kind in ("hp", "ac") and self.text[begin : begin + 1].isdigit()
        return (label, begin, None) if is_marked or is_class or is_faulty else None

    def _has_no_value(self, position: int) -> bool:
        return _NO_VALUE.match(self.text, position) is not None

    def _figure(self) -> bool:
        if before := value_before(self.text, self.at):
            self._record(kind_of(before[0]), before[0][0], before[1])
            return True
        found = self._figure_at(self.at)
        if not found:
            return False
        label, begin, value = found
        kind = kind_of(label)
        if value and kind == "hull":
            self._record("hp", label[0], value, is_sure=False)
        elif value:
            end = self._skip(re.compile(r" upgrade\b|(?: of)? cargo space\b", re.I), value.end)
            self._record(kind, label[0], value._replace(end=end))
        elif kind not in TEXTS and self._has_no_value(begin):
            self._record(kind, label[0], Value({}, self._skip(_NO_VALUE, begin)), words="none")
        elif (kind == "name" and self.section in _LISTS) or (
            kind not in ("name", "hp", "ac") and (self.index.name_end(self.text, begin) or self._figure_at(begin))
        ):
            self.at = begin
        else:
            self._worded_value(kind, label[0], begin)
        return True

    def _worded_value(self, kind: str, label: str, begin: int) -> None:
        begin = self._skip(re.compile(r"[\n,;]?" if kind in TEXTS else ""), begin)
        end = begin if kind != "name" and self._is_boundary(begin) else self._words_end(begin, kind not in TEXTS)
        if kind in TEXTS and self.text.startswith(" (", end) and not self._holds_figures(end + 1):
            end = self.closers.get(end + 1, end - 1) + 1
        is_in_list = kind in TEXTS and self.section in _LISTS and not re.match("hull|ship", label, re.I)
        self._record(kind, label, Value({}, end), False if is_in_list else None, self.text[begin:end].strip())
        if kind == "cargo" and begin == end:
            self._enter(NOTES)

    def _record(self, kind: str, label: str, value: Value, is_sure: bool | None = None, words: str = "") -> None:
        is_after_name = not self.has_figures and kind in ("hp", "ac", "speed", "armor") and self._is_first_line()
        stands_alone = self.words_from is None or is_after_name or len(self.lines) == 1
        if is_sure is None:
            is_sure = stands_alone and not (self.section == NOTES and self.section_level)
        start = self.at if stands_alone or self.words_from is None else self.words_from
        if start < self.at and self.found.leftovers and self.leftover_span[0] == start:
            self.found.leftovers.pop()
            self.leftover_span = (0, -1)
        source = " ".join(self.text[start : value.end].split())
        line = self._line(self.at).number
        self.found.readings.append(
            Reading(kind, label, line, source, value.figures, words, is_sure, len(self.found.items))
        )
        self.at = max(value.end, self.at + 1)
        self.has_figures = self.has_figures or bool(value.figures)
        if kind in ("hp", "ac") and is_sure and not self.section_level:
            self._enter("")

    def _is_first_line(self) -> bool:
        return self.at < self.starts[1]

    def _is_boundary(self, position: int) -> bool:
        """Whether a label starts here."""
        return bool(self._figure_at(position) or self._list_at(position) or _TONS.match(self.text, position))

    def _words_end(self, start: int, stop_at_items: bool = True) -> int:
        """The end of a run of words: at punctuation, or where something that is understood begins."""
        end = self._skip(_WORD, start)
        while gap := _NEXT_WORD.match(self.text, end):
            following = gap.end()
            if self._is_boundary(following) or (not self.has_figures and value_before(self.text, following)):
                break
            if stop_at_items and self._ends_name(start, end):
                break
            end = self._skip(_WORD, following)
        return end

    def _ends_name(self, start: int, end: int) -> bool:
        """Whether the unknown words from `start` to `end` are followed by their details, or by the next item."""
        detail = DETAIL.match(self.text, end + 1)
        if (detail and not detail["flag"]) or COUNT_AFTER.match(self.text, end):
            return True
        if self.section not in _LISTS:
            return False
        begin = self._skip(re.compile(r"and ", re.I), end + 1)
        named = count_before(self.text, begin)[1]
        name_end = self.index.name_end(self.text, named)
        if name_end is None or re.search(r"\b(?:no|not|without|needs?|an?|the|for)$", self.text[start:end], re.I):
            return False
        entry = self.index.exact(self.text[named:name_end])
        # An unknown word before a weapon's name may make another weapon of it, as in `Heavy Plasma Beam`.
        return named > end + 1 or (entry is not None and entry.part != "weapons")

    def _holds_figures(self, opener: int) -> bool:
        """Whether these brackets hold the ship's own figures, as in `Wren (HP 25, AC 14)`."""
        inside = self.text[opener : self.closers.get(opener, opener)]
        return not self.has_figures and all(re.search(rf"\b{word}\b", inside, re.I) for word in ("hp", "ac"))

    def _phrase(self) -> None:
        """Reads a name with all that belongs to it, and takes it as equipment or leaves it over."""
        start = self.at
        if self.text[start] == "(":
            self._stray_bracket()
            return
        count, begin = (1, start) if self.index.name_end(self.text, start) else count_before(self.text, start)
        if self.index.name_end(self.text, mounted := self._skip(_MOUNT, begin)):
            begin = mounted
        known_end = self.index.name_end(self.text, begin)
        end = known_end or max(self._words_end(begin), begin + 1)
        name = " ".join(self.text[begin:end].split())
        self.at = end
        if not known_end and self._unknown_label(start, name):
            return
        times, details = self._tail(is_known=known_end is not None)
        is_armed = re.search(DICE, details, re.I) and len(name.split()) < 7
        is_prose = self.section not in _LISTS and not details and _PROSE.match(self.text, end)
        is_equipment = known_end or is_armed or self.section or (self.has_figures and self.index.likely(name))
        if self.section == NOTES or is_prose or (self.is_under_item and not known_end) or not is_equipment:
            self._leave(start)
        elif fold(name) not in ("none", "na"):
            place = f"Line {self._line(start).number}"
            self.found.items.append(Item(name, details, place, count * times, self.section, self.group))
        is_running = not (known_end or is_armed) or is_prose
        self.words_from = (start if self.words_from is None else self.words_from) if is_running else None

    def _stray_bracket(self) -> None:
        start = self.at
        if self._holds_figures(start) or (self.section in _LISTS and self.text.endswith(": ", 0, start)):
            self.at += 1
            return
        is_unticked = self.text.startswith(_UNTICKED, start)
        self.at = self._line_end(start) if is_unticked else self.closers.get(start, start) + 1
        self._leave(start)

    def _unknown_label(self, start: int, label: str) -> bool:
        """Leaves over a label that is not ours, with its value. Equipment may follow one, as in `Turret: ...`."""
        colon = re.compile(r" ?[:=]+[ \t]*").match(self.text, self.at)
        if not colon:
            return False
        begin = colon.end()
        is_alone = begin == self._line_end(begin)
        if _NOTES.search(label):
            self.at = self._description_end(begin, stop_at_items=False)
            if is_alone and self.has_figures:
                self._enter(NOTES)
        elif self.index.name_end(self.text, count_before(self.text, begin)[1]):
            self.at = begin
            return True
        elif self.section in _LISTS or re.search(DICE, self.text[begin : self._line_end(begin)][:20], re.I):
            return False
        elif not (is_alone or self._is_boundary(begin) or value_before(self.text, begin)):
            self.at = self._words_end(begin)
        self._leave(start)
        self.words_from = None
        return True

    def _tail(self, is_known: bool) -> tuple[int, str]:
        """Reads the count, the brackets, the figures and the description after a name."""
        count = 1
        details = []
        while True:
            gap = self._skip(_DETAIL_GAP, self.at)
            is_adjacent = not self.text[self.at : gap].strip(" \t:-")
            detail = None if self.index.name_end(self.text, gap) else DETAIL.match(self.text, gap)
            if times := COUNT_AFTER.match(self.text, self.at):
                count *= int(next(filter(None, times.groups()), 1))
                self.at = times.end()
            elif self._opens_details(gap, is_adjacent):
                details.append(self.text[gap + 1 : self.closers[gap]])
                self.at = self.closers[gap] + 1
            elif detail and (is_adjacent or self._stands_alone(detail)):
                details.append(detail[0])
                self.at = detail.end()
            elif (is_known or details or self.section) and (described := self._description()):
                details.append(described)
            else:
                return count, " ".join(", ".join(details).split())

    def _opens_details(self, position: int, is_adjacent: bool) -> bool:
        if not self.text.startswith("(", position) or self.text.startswith(_UNTICKED, position):
            return False
        if position not in self.closers:
            if DETAIL.match(self.text, position + 1):
                raise Malformed(f"Line {self._line(position).number}: a bracket has no partner.")
            return False
        is_wrapped = self.text[self.at : position] == "\n" and DETAIL.match(self.text, position + 1)
        return bool(is_adjacent or is_wrapped) and not self._holds_figures(position)

    def _stands_alone(self, detail: re.Match[str]) -> bool:
        """After a comma or a line break, `Flak` is a quality but `Flak Cannon` is the next item."""
        after = detail.end() + 1
        is_followed = re.match(r" [^\W\d]", self.text[detail.end() : after + 1])
        is_name = is_followed and not (DETAIL.match(self.text, after) or self._is_boundary(after))
        is_stock = fold(detail["unit"] or "") in ("torpedoes", "missiles")
        return not is_stock and not (is_name and (detail["flag"] or detail["before"] or detail["times"]))

    def _description(self) -> str:
        mark = _DESCRIPTION.match(self.text, self.at)
        if not mark or self._list_at(mark.end()) or self._starts_item(mark.end()):
            return ""
        if len(self.lines) == 1 and (self._is_boundary(mark.end()) or "-" in mark[0]):
            return ""
        end = self._description_end(mark.end())
        if end > mark.end():
            self.at = end
        return self.text[mark.end() : end]

    def _starts_item(self, position: int) -> bool:
        return self.index.name_end(self.text, count_before(self.text, position)[1]) is not None

    def _description_end(self, start: int, stop_at_items: bool = True) -> int:
        """It runs to the end of its line, unless another label with a colon, or the next item, comes first."""
        line_end = self._line_end(start)
        for word in _WORD.finditer(self.text, start, line_end):
            label = LABEL.match(self.text, word.start()) or _LIST.match(self.text, word.start())
            is_label = label and self.text.startswith(":", label.end()) and label.lastgroup != "unused"
            follows_comma = self.text.endswith((", ", "; "), 0, word.start())
            if is_label or (stop_at_items and follows_comma and self._starts_item(word.start())):
                return word.start()
        return line_end

    def _leave(self, start: int) -> None:
        """Leftovers that follow each other on a line are kept as one."""
        first, last = self.leftover_span
        line = self._line(start)
        if last >= 0 and self._line(last - 1) is line and self._skip(_SEPARATORS, last) >= start:
            self.found.leftovers.pop()
            start = first
        self.leftover_span = (start, self.at)
        text = " ".join(self.text[start : min(self.at, start + 300)].split())
        self.found.leftovers.append(Leftover(line.number, text, line.heading, not self.has_figures))


def _pair_brackets(text: str) -> dict[int, int]:
    """Where each bracket closes. One that is still open two lines later never does."""
    closers: dict[int, int] = {}
    opened: list[int] = []
    for mark in re.finditer(r"[()]", text):
        if mark[0] == "(":
            opened.append(mark.start())
        elif opened and text.count("\n", opener := opened.pop(), mark.start()) < 3:
            closers[opener] = mark.start()
    return closers
