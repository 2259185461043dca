"""Goes through a ship's notes once, and sorts what they say into figures, equipment and the rest."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from voidpost_rules.core.basics.names import fold
from voidpost_rules.swn.importing.cursor import LISTS, MOUNT, NO_VALUE, TONS, UNTICKED, Cursor
from voidpost_rules.swn.importing.figures import TEXTS, Value, kind_of, value_before
from voidpost_rules.swn.importing.items import DICE, Index, Item, count_before
from voidpost_rules.swn.importing.layout import Line

NOTES = "notes"
"""A part of the text whose equipment is not aboard: history, plans, or goods in the hold."""
_NOTES = re.compile(
    r"\b(?:notes?|history|description|background|story|log|wish ?list|wants?|wanted|planned|plans?|future|to buy|"
    r"to ?do|shopping|possible|potential|proposed|available|removed|sold|former|previous|loot|inventory|manifest|"
    r"cargo)\b",
    re.I,
)
_OTHERS = re.compile(r"(?:crew|roster|officers|passengers|npcs|hangar|vehicles|carried)\b(?!.*[0-9])", re.I)
"""Heads a part whose figures are someone else's."""
_SEPARATORS = re.compile(r"(?:[\s,;.:=#>*&/)\"]|[-+](?![0-9])|\band\b|\bwith\b|\bplus\b)*", re.I)
_ARMED_WITH = re.compile(r"armed with|mounts")
_PROSE = re.compile(r"(?: (?!and |with )[a-z']+){3}")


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


class _Scanner(Cursor):
    def __init__(self, lines: list[Line], index: Index) -> None:
        super().__init__(lines, index)
        self.found = Scan()
        self.section_level = 0
        self.group = 0
        self.is_under_item = False
        """The last heading names an item, which the text below it describes."""
        self.words_from: int | None = None
        """Where the unknown words start that run straight on into the present position."""
        self.leftover_span = (0, -1)

    def run(self) -> Scan:
        while (start := self.skip(_SEPARATORS, self.at)) < len(self.text):
            if self.text[self.at : start] != " ":
                self.words_from = None
            if self.line(start).heading and self.line(start) is not self.line(self.at - 1):
                self._enter_heading(self.line(start))
            self.at = start
            if self._tons() or self._figure() or self._list_label():
                self.words_from = None
            else:
                self._phrase()
        return self.found

    def _enter(self, section: str, level: int = 0) -> None:
        if section != self.section:
            self.group += 1
        self.section = section
        self.section_level = level

    def _enter_heading(self, line: Line) -> None:
        """A lesser heading stays within its section."""
        is_notes = self.has_figures and (_NOTES.search(line.text) or _OTHERS.match(line.text))
        self.is_under_item = self.starts_item(self.starts[self.lines.index(line)])
        if self.section and 0 < self.section_level < line.heading and not is_notes:
            return
        self._enter(NOTES if is_notes else "", line.heading)

    def _list_label(self) -> bool:
        label = self.list_at(self.at)
        if not label:
            return False
        if _ARMED_WITH.match(label[0]) and any(item.part == "weapons" for item in self.found.items):
            # The ship's own weapons have been listed, so this sentence is about some other craft.
            start = self.at
            self.at = self.line_end(self.at)
            self._leave(start)
            return True
        level = self.line(self.at).heading
        self.is_under_item = False
        is_plan = self.words_from is not None and _NOTES.search(self.text, self.words_from, self.at)
        is_within_notes = self.section == NOTES and self.section_level and self.section_level < (level or 7)
        if is_plan:
            self._enter(NOTES, level)
        elif not (is_within_notes and (level or self.found.items)):
            self._enter(next(part for part in LISTS if label[part]), level)
        self.at = label.end()
        return True

    def _tons(self) -> bool:
        tons = TONS.match(self.text, self.at)
        if tons:
            self._record("cargo", "Cargo", Value({"cargo": int(tons[1])}, tons.end()), is_sure=True)
        return tons is not None

    def _figure(self) -> bool:
        if before := value_before(self.text, self.at):
            self._record(kind_of(before[0]), before[0][0], before[1])
            return True
        found = self.figure_at(self.at)
        if not found:
            return False
        label, begin, value = found
        kind = kind_of(label)
        if value and kind == "hull":
            self._record("hp", label[0], value, is_sure=False)
        elif value:
            end = self.skip(re.compile(r" upgrade\b|(?: of)? cargo space\b", re.I), value.end)
            self._record(kind, label[0], value._replace(end=end))
        elif kind not in TEXTS and self.has_no_value(begin):
            self._record(kind, label[0], Value({}, self.skip(NO_VALUE, begin)), words="none")
        elif (kind == "name" and self.section in LISTS) or (
            kind not in ("name", "hp", "ac") and (self.index.name_end(self.text, begin) or self.figure_at(begin))
        ):
            self.at = begin
        else:
            self._worded_value(kind, label[0], begin)
        return True

    def _worded_value(self, kind: str, label: str, begin: int) -> None:
        begin = self.skip(re.compile(r"[\n,;]?" if kind in TEXTS else ""), begin)
        if kind == "name":
            end = self.title_end(begin)
        else:
            end = begin if self.is_boundary(begin) else self.words_end(begin, kind not in TEXTS)
        if kind in TEXTS and self.text.startswith(" (", end) and not self.holds_figures(end + 1):
            end = self.closers.get(end + 1, end - 1) + 1
        is_in_list = kind in TEXTS and self.section in LISTS and not re.match("hull|ship", label, re.I)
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
        line = self.line(self.at).number
        self.found.readings.append(
            Reading(kind, label, line, source, value.figures, words, is_sure, len(self.found.items))
        )
        self.at = max(value.end, self.at + 1)
        self.has_figures = self.has_figures or bool(value.figures)
        if kind in ("hp", "ac") and is_sure and not self.section_level:
            self._enter("")

    def _is_first_line(self) -> bool:
        return self.at < self.starts[1]

    def _phrase(self) -> None:
        """Reads a name with all that belongs to it, and takes it as equipment or leaves it over."""
        start = self.at
        if self.text[start] == "(":
            self._stray_bracket()
            return
        count, begin = (1, start) if self.index.name_end(self.text, start) else count_before(self.text, start)
        if self.index.name_end(self.text, mounted := self.skip(MOUNT, begin)):
            begin = mounted
        known_end = self.index.name_end(self.text, begin)
        end = known_end or max(self.words_end(begin), begin + 1)
        name = " ".join(self.text[begin:end].split())
        self.at = end
        if not known_end and self._unknown_label(start, name):
            return
        times, details = self.read_tail(is_known=known_end is not None)
        is_armed = re.search(DICE, details, re.I) and len(name.split()) < 7
        is_prose = self.section not in LISTS and not details and _PROSE.match(self.text, end)
        is_equipment = known_end or is_armed or self.section or (self.has_figures and self.index.likely(name))
        if self.section == NOTES or is_prose or (self.is_under_item and not known_end) or not is_equipment:
            self._leave(start)
        elif fold(name) not in ("none", "na"):
            place = f"Line {self.line(start).number}"
            self.found.items.append(Item(name, details, place, count * times, self.section, self.group))
        is_running = not (known_end or is_armed) or is_prose
        self.words_from = (start if self.words_from is None else self.words_from) if is_running else None

    def _stray_bracket(self) -> None:
        start = self.at
        if self.holds_figures(start) or (self.section in LISTS and self.text.endswith(": ", 0, start)):
            self.at += 1
            return
        is_unticked = self.text.startswith(UNTICKED, start)
        self.at = self.line_end(start) if is_unticked else self.closers.get(start, start) + 1
        self._leave(start)

    def _unknown_label(self, start: int, label: str) -> bool:
        """Leaves over a label that is not ours, with its value. Equipment may follow one, as in `Turret: ...`."""
        colon = re.compile(r" ?[:=]+[ \t]*").match(self.text, self.at)
        if not colon:
            return False
        begin = colon.end()
        is_alone = begin == self.line_end(begin)
        if _NOTES.search(label):
            self.at = self.description_end(begin, stop_at_items=False)
            if is_alone and self.has_figures:
                self._enter(NOTES)
        elif self.starts_item(begin):
            self.at = begin
            return True
        elif self.section in LISTS or re.search(DICE, self.text[begin : self.line_end(begin)][:20], re.I):
            return False
        elif not (is_alone or self.is_boundary(begin) or value_before(self.text, begin)):
            self.at = self.words_end(begin)
        self._leave(start)
        self.words_from = None
        return True

    def _leave(self, start: int) -> None:
        """Leftovers that follow each other on a line are kept as one."""
        first, last = self.leftover_span
        line = self.line(start)
        if last >= 0 and self.line(last - 1) is line and self.skip(_SEPARATORS, last) >= start:
            self.found.leftovers.pop()
            start = first
        self.leftover_span = (start, self.at)
        text = " ".join(self.text[start : min(self.at, start + 300)].split())
        self.found.leftovers.append(Leftover(line.number, text, line.heading, not self.has_figures))
