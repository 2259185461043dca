"""A place in a ship's notes, and what can be made out from there: a label, a name, or an item's details."""

import re
from bisect import bisect_right
from itertools import accumulate

from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.swn.importing.figures import LABEL, TEXTS, Value, kind_of, value_after, value_before
from voidpost_rules.swn.importing.items import COUNT_AFTER, DETAIL, Index, count_before
from voidpost_rules.swn.importing.layout import Line

LISTS = {
    "weapons": r"weapons?|weaponry|armaments?|guns|attacks|offense|armed with|mounts",
    "defenses": r"defen[sc]es?|defensive",
    "fittings": r"fittings?|equipment|systems|upgrades|modules|components|mods|modifications|loadout|"
    r"ammo|ammunition|munitions|(?:equipped|fitted) with",
}
_LIST_WORD = "|".join(f"(?P<{part}>{words})" for part, words in LISTS.items())
_LIST = re.compile(
    rf"(?:(?:ship'?s?|installed|current|other) )?(?:{_LIST_WORD})\b(?: systems?| installed)?"
    rf"(?:(?: and | ?[&/,] ?)(?:{'|'.join(LISTS.values())})\b)*(?: ?#?[0-9](?=:)| \([^()\n]*\)(?=:|$))?",
    re.I | re.M,
)
_BEFORE_VALUE = re.compile(r"\.?[ \t]*(?P<colon>[:=]+|-(?= )|[,;](?=[+-]?[0-9]))?[ \t]*(?:(?:level|rating|of) )?", re.I)
_VALUE_LINE = re.compile(
    r"\n(?=(?:(?:min|max|current)[a-z]*[ :]*)?[+-]?[0-9]+(?: ?[/-] ?[0-9]+)?(?: tons)?$)", re.I | re.M
)
_BRACKETED = {
    "drive": re.compile(r"\((?:rating |level )?(?=[0-9]\))", re.I),
    "cargo": re.compile(r"\((?=[0-9]+ ?t)", re.I),
}
NO_VALUE = re.compile(r"(?:n/?a|none|-+)(?![\w-]| [0-9])", re.I)
TONS = re.compile(r"([0-9]{1,7})\s?(?:tons?|tonnes?|t)\s(?:of\s)?cargo(?:\sspace| capacity| hold)?\b", re.I)
_WORD = re.compile(r"[^\s,;:=()]+")
_NEXT_WORD = re.compile(r" (?![-&/] )(?=[^\s,;:=()])")
_DETAIL_GAP = re.compile(r"(?:[\s,;/:=]|-(?= )|(?:qualities|traits|special) ?:)*", re.I)
_DESCRIPTION = re.compile(r" ?: ?| ?- ")
MOUNT = re.compile(r"(?:an?|the|port|starboard|fore|aft|bow|dorsal|ventral|turret(?:ed)?|\w+-mounted) ", re.I)
UNTICKED = "( )"
_THOUSANDS = re.compile(
    r"(?<![0-9.])[1-9][0-9]{0,2}(?:[.'][0-9]{3})+(?![0-9]|\.[0-9])"
    r"|(?P<lead>\bcargo[a-z ]{0,9}[:=]?\s?(?:[0-9]+ ?/ ?)?)[1-9][0-9]{0,2}(?: [0-9]{3})+\b(?! ?(?:hp|credits|cr)\b)"
    r"|(?P<mark>^|[,;] )[1-9][0-9]{0,2}(?: [0-9]{3})+(?= ?(?:tons?|tonnes?|t)\b)",
    re.I,
)
"""A space parts thousands only in a weight of cargo: elsewhere, as in `Drive 2 200 tons`, it parts two numbers."""


def _without_separators(text: str) -> str:
    """`1,200`, `1.200` and `1 200` all become `1200`."""

    def joined(number: re.Match[str]) -> str:
        before = number["lead"] or number["mark"] or ""
        return before + re.sub("[.' ]", "", number[0].removeprefix(before))

    return _THOUSANDS.sub(joined, re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text))


class Cursor:
    def __init__(self, lines: list[Line], index: Index) -> None:
        texts = [_without_separators(re.sub(" {2,}", "\t", line.text)) for line in lines]
        self.lines = lines
        self.index = index
        self.text = "\n".join(texts)
        self.starts = [0, *accumulate(len(text) + 1 for text in texts)]
        self.closers = _pair_brackets(self.text)
        self.at = 0
        self.section = ""
        self.has_figures = False

    def skip(self, pattern: re.Pattern[str], start: int) -> int:
        found = pattern.match(self.text, start)
        return found.end() if found else start

    def line(self, position: int) -> Line:
        return self.lines[bisect_right(self.starts, position) - 1] if position >= 0 else Line(0, "")

    def line_end(self, position: int) -> int:
        return self.starts[bisect_right(self.starts, min(position, len(self.text)))] - 1

    def list_at(self, start: int) -> re.Match[str] | None:
        label = _LIST.match(self.text, start)
        if not label or self.index.name_end(self.text, start):
            return None
        after = self.text[label.end() : label.end() + 2]
        is_marked = re.match(r" ?[:=\t]|\n|$| -|[,;]", after)
        is_running = self.has_figures and re.match(r" [^a-z]", after)
        return label if is_marked or is_running or self.starts_item(self.skip(MOUNT, label.end() + 1)) else None

    def figure_at(self, start: int) -> tuple[re.Match[str], int, Value | None] | None:
        """A label, where its value starts, and that value. Without a colon, only a value makes it a label."""
        label = LABEL.match(self.text, start)
        gap = label and _BEFORE_VALUE.match(self.text, label.end())
        if not (label and gap):
            return None
        kind = kind_of(label)
        begin = self.skip(_VALUE_LINE, gap.end())
        if kind == "drive" and self.text.startswith("-", begin):
            begin += 1
        if kind in _BRACKETED:
            begin = self.skip(_BRACKETED[kind], begin)
        value = value_after(label, self.text, begin) if kind not in ("class", "name") else None
        if value or (kind not in TEXTS and self.has_no_value(begin)):
            return label, begin, value
        if (self.index.name_end(self.text, start) or 0) >= label.end():
            return None
        is_marked = gap["colon"] or "\t" in gap[0] or (kind in TEXTS and self.text[begin : begin + 1] in (",", ";"))
        is_class = kind == "class" and re.match(r"fighter|frigate|cruiser|capital", self.text[begin:][:7], re.I)
        is_faulty = kind in ("hp", "ac") and self.text[begin : begin + 1].isdigit()
        return (label, begin, None) if is_marked or is_class or is_faulty else None

    def has_no_value(self, position: int) -> bool:
        return NO_VALUE.match(self.text, position) is not None

    def is_boundary(self, position: int) -> bool:
        """Whether a label starts here."""
        return bool(self.figure_at(position) or self.list_at(position) or TONS.match(self.text, position))

    def words_end(self, start: int, stop_at_items: bool = True) -> int:
        """The end of a run of words: at punctuation, or where something that is understood begins."""
        end = self.skip(_WORD, start)
        while gap := _NEXT_WORD.match(self.text, end):
            following = gap.end()
            if self.is_boundary(following) or (not self.has_figures and value_before(self.text, following)):
                break
            if stop_at_items and self._ends_name(start, end):
                break
            end = self.skip(_WORD, following)
        return end

    def title_end(self, start: int) -> int:
        """Where the ship's name ends. With no figure or punctuation after it, it has the rest of its line."""
        end = self.line_end(start)
        is_alone = len(self.lines) > 1 and not re.search(r"[0-9:=,;/(\t]", self.text[start:end])
        return end if is_alone else self.words_end(start, stop_at_items=False)

    def _ends_name(self, start: int, end: int) -> bool:
        """Whether the unknown words from `start` to `end` are followed by their details, or by the next item."""
        detail = DETAIL.match(self.text, end + 1)
        if (detail and not detail["flag"]) or COUNT_AFTER.match(self.text, end):
            return True
        if self.section not in LISTS:
            return False
        begin = self.skip(re.compile(r"and ", re.I), end + 1)
        named = count_before(self.text, begin)[1]
        name_end = self.index.name_end(self.text, named)
        if name_end is None or re.search(r"\b(?:no|not|without|needs?|an?|the|for)$", self.text[start:end], re.I):
            return False
        entry = self.index.exact(self.text[named:name_end])
        # An unknown word before a weapon's name may make another weapon of it, as in `Heavy Plasma Beam`.
        return named > end + 1 or (entry is not None and entry.part != "weapons")

    def holds_figures(self, opener: int) -> bool:
        """Whether these brackets hold the ship's own figures, as in `Wren (HP 25, AC 14)`."""
        inside = self.text[opener : self.closers.get(opener, opener)]
        return not self.has_figures and all(re.search(rf"\b{word}\b", inside, re.I) for word in ("hp", "ac"))

    def read_tail(self, is_known: bool) -> tuple[int, str]:
        """Reads the count, the brackets, the figures and the description after a name."""
        count = 1
        details = []
        while True:
            gap = self.skip(_DETAIL_GAP, self.at)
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
        if not self.text.startswith("(", position) or self.text.startswith(UNTICKED, position):
            return False
        if position not in self.closers:
            if DETAIL.match(self.text, position + 1):
                raise Malformed(f"Line {self.line(position).number}: a bracket has no partner.")
            return False
        is_wrapped = self.text[self.at : position] == "\n" and DETAIL.match(self.text, position + 1)
        return bool(is_adjacent or is_wrapped) and not self.holds_figures(position)

    def _stands_alone(self, detail: re.Match[str]) -> bool:
        """After a comma or a line break, `Flak` is a quality but `Flak Cannon` is the next item."""
        after = detail.end() + 1
        is_followed = re.match(r" [^\W\d]", self.text[detail.end() : after + 1])
        is_name = is_followed and not (DETAIL.match(self.text, after) or self.is_boundary(after))
        is_stock = fold(detail["unit"] or "") in ("torpedoes", "missiles")
        return not is_stock and not (is_name and (detail["flag"] or detail["before"] or detail["times"]))

    def _description(self) -> str:
        mark = _DESCRIPTION.match(self.text, self.at)
        if not mark or self.list_at(mark.end()) or self.starts_item(mark.end()):
            return ""
        if len(self.lines) == 1 and (self.is_boundary(mark.end()) or "-" in mark[0]):
            return ""
        end = self.description_end(mark.end())
        if end > mark.end():
            self.at = end
        return self.text[mark.end() : end]

    def starts_item(self, position: int) -> bool:
        return self.index.name_end(self.text, count_before(self.text, position)[1]) is not None

    def description_end(self, start: int, stop_at_items: bool = True) -> int:
        """It runs to the end of its line, unless another label with a colon, or the next item, comes first."""
        line_end = self.line_end(start)
        for word in _WORD.finditer(self.text, start, line_end):
            label = LABEL.match(self.text, word.start()) or _LIST.match(self.text, word.start())
            is_label = label and self.text.startswith(":", label.end()) and label.lastgroup != "unused"
            follows_comma = self.text.endswith((", ", "; "), 0, word.start())
            if is_label or (stop_at_items and follows_comma and self.starts_item(word.start())):
                return word.start()
        return line_end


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
