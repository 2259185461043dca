"""Turns notes in any layout into plain lines: Markdown, forum markup, tables, spreadsheet rows or split columns."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from voidpost_rules.core.basics.refusals import Malformed

MAX_LENGTH = 10_000
"""Not counting markup and the padding of tables."""
MAX_LINES = 500
_MOST_PADDING = 5

IsLabel = Callable[[str], bool]
"""Whether a cell is the label of one figure, such as `HP`."""

# Tables are left as text, since they are also typed without their rule and pasted from spreadsheets.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("strikethrough").disable(["code", "lheading", "reference"])
_PLAIN_LETTERS = str.maketrans("−–‑‐—’│║•·▪●", "-----'||;;;;", "\u00ad\u200b\ufeff\ufe0f")
_TAGS = "b|i|u|p|em|strong|code|quote|spoiler|size|color|center|list|table|tbody|thead|tr|td|th|div|span|ul|ol|h[1-6]"
_REWRITES = (
    (r"\x1b\[[0-9;]*m", ""),
    (r"([0-9]{20})[0-9]+", r"\1…"),
    (r"[ ]{3,}", "  "),
    (r"\.{4,}", ": "),
    (r"([-=_])\1{3,}", r"\1\1\1"),
    (r"(?i)</t[dh]>|\[/t[dh]\]", "\t"),
    (r"(?i)<br ?/?>|</?li>|\[\*\]", "; "),
    (rf"(?i)</?(?:{_TAGS})(?: [^<>\n]{{0,200}})?>|\[/?(?:{_TAGS})(?:=[^\]\n]{{0,40}})?\]|\[![a-z-]{{1,20}}\][+-]?", ""),
    (r"\{\{[^|\n]{0,40}|\}\}", ""),
    (r"!\[\[[^\[\]\n]{1,200}\]\]", ""),
    (r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{1,200})\]\]", r"\1"),
    (r"(?<=[\w)])\*(?=\w)", " × "),
)
_POINT_ZERO = re.compile(r"(?:\b(?P<word>[^\W\d]+) )?(?<![0-9])[0-9]+\.0(?![0-9a-z])")
_LABEL_COLUMN = re.compile(r"(?:ship )?(?:stat|statistic|attribute|property|field)s?", re.I)
_SUBJECT_COLUMN = re.compile(
    rf"{_LABEL_COLUMN.pattern}|(?:ship )?(?:name|item|weapon|fitting|defen[sc]e|system|component|ability|skill|"
    r"focus|foci)s?",
    re.I,
)
_VALUE_COLUMN = re.compile(r"(?:value|rating|detail|info|note|effect|description|qualitie|special|trait)s?|", re.I)
_DETAIL_COLUMN = re.compile(
    r"damage|dmg|qty|quantity|count|cost|power|mass|ap|ammo|current|max(?:imum)?|base|total|score|mod(?:ifier)?|"
    r"level|lvl|rank|bonus|status",
    re.I,
)


class Line(NamedTuple):
    number: int
    text: str
    heading: int = 0
    """Its level, if it is a heading."""


def read_lines(typed: str, is_label: IsLabel, what: str) -> list[Line]:
    """Lines keep the numbers that they had. `what` names the thing that is described, for a refusal."""
    check_length(len(typed) // _MOST_PADDING, what)
    text = unicodedata.normalize("NFKC", "\n".join(typed.splitlines())).translate(_PLAIN_LETTERS)
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    text = _POINT_ZERO.sub(lambda number: _as_whole(number, is_label), text)
    check_length(len(text), what)
    if len(re.findall(r"\S.*", text)) > MAX_LINES:
        raise Malformed(f"Notes have at most {MAX_LINES} lines. Give one {what} at a time, without its story.")
    if "\n" not in text.strip():
        text = _with_line_breaks(text)
    lines = [line._replace(text=_tidy(line.text)) for line in _without_markdown(text)]
    lines = [line for line in lines if re.search(r"[^\W_]", line.text)]
    return list(_join_columns(list(_unfold_tables(lines, is_label)), is_label))


def check_length(length: int, what: str) -> None:
    if length > MAX_LENGTH:
        raise Malformed(f"Notes have at most {MAX_LENGTH:,} characters. Give one {what} at a time, without its story.")


def _as_whole(number: re.Match[str], is_label: IsLabel) -> str:
    """A spreadsheet writes 25 as `25.0`, but `Wren 2.0` is a name."""
    return number[0] if number["word"] and not is_label(number["word"]) else number[0].removesuffix(".0")


def _with_line_breaks(text: str) -> str:
    """A slash command's option loses its line breaks. Markdown's own marks show where some of them were."""
    if re.search(r"\|[ :]*-{2,}", text):
        text = re.sub(r"^([^|]+)(?=\|)", r"\1\n", text.replace("| |", "|\n|"))
        text = re.sub(r"\| (?=[^|\n]+$)", "|\n", text)
    return re.sub(r" (?=#{1,6} )| (?=- \*\*)", "\n", text).replace("```", " ")


def _without_markdown(text: str, first_line: int = 1) -> Iterator[Line]:
    heading = 0
    for token in _MARKDOWN.parse(text):
        start = first_line + (token.map[0] if token.map else 0)
        if token.type == "fence":
            if " " in token.info.strip():
                yield Line(start, token.info)
            yield from _without_markdown(re.sub("```|~~~", "", token.content), start + 1)
        elif token.type == "inline":
            for offset, line in enumerate(_inline_text(token.children or []).split("\n")):
                yield Line(start + offset, line, heading)
        heading = int(token.tag[1]) if token.type == "heading_open" else 0


def _inline_text(tokens: Sequence[Token]) -> str:
    """Text that was struck out is no longer true."""
    parts = []
    struck = 0
    for token in tokens:
        if token.tag == "s":
            struck += token.nesting
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif token.type in ("text", "code_inline") and not struck:
            parts.append(token.content)
    return "".join(parts)


def _tidy(text: str) -> str:
    text = re.sub(r"\*\*|__|^\[[xX]\] ", "", text).replace("_", " ").replace("[", "(").replace("]", ")")
    return "".join(" " if unicodedata.category(letter) == "So" else letter for letter in text).strip(" ")


def _cells(text: str, delimiter: str) -> list[str]:
    if delimiter in ",;":
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    elif delimiter == "|":
        cells = text.strip().removeprefix("|").removesuffix("|").split("|")
    else:
        cells = re.split({"\t": "\t", "  ": " {2,}", " ": " +"}[delimiter], text)
    return [cell.strip() for cell in cells]


def _unfold_tables(lines: list[Line], is_label: IsLabel) -> Iterator[Line]:
    index = 0
    while index < len(lines):
        unfolded, length = _table_at(lines, index, is_label)
        yield from unfolded
        index += length


def _table_at(lines: list[Line], index: int, is_label: IsLabel) -> tuple[list[Line], int]:
    """The lines that stand for the table that starts here, and how many lines it had."""
    top = lines[index]
    for delimiter in () if re.search(r"[0-9]", top.text) else ("|", "\t", ";", ",", "  ", " "):
        header = _cells(top.text, delimiter)
        has_subject = delimiter == " " or len(header) < 3 or any(map(_SUBJECT_COLUMN.fullmatch, header))
        is_across = sum(is_label(cell) for cell in header) > (1 if has_subject else 0)
        is_down = delimiter != " " and any(cell and _is_column(cell) for cell in header[1:])
        rows = _rows(lines, index, delimiter, len(header))
        if is_across and (records := list(takewhile(lambda row: _is_record(row[1], is_label), rows))):
            return [Line(n, text) for n, cells in records for text in _labelled(header, cells)], 1 + len(records)
        if is_down and not (is_across or is_label(header[0])) and (entries := list(rows)):
            subject = next((n for n, title in enumerate(header) if _SUBJECT_COLUMN.fullmatch(title)), 0)
            is_list = re.search(r"weapon|fitting|defen|skill|foc", header[subject], re.I)
            caption = [Line(top.number, f"{header[subject]}:")] if is_list else []
            unfolded = [Line(n, _entry(header, cells, subject, is_label)) for n, cells in entries]
            return caption + unfolded, 1 + len(entries)
    return [top._replace(text=_joined(top.text))], 1


def _is_record(cells: list[str], is_label: IsLabel) -> bool:
    return any(re.fullmatch(r"[+-]?[0-9]+(?: ?[/(].*)?", cell) for cell in cells) and not any(map(is_label, cells))


def _is_column(title: str) -> bool:
    return any(kind.fullmatch(title) for kind in (_SUBJECT_COLUMN, _VALUE_COLUMN, _DETAIL_COLUMN))


def _rows(lines: list[Line], index: int, delimiter: str, width: int) -> Iterator[tuple[int, list[str]]]:
    """A table ends at a gap, or at a line of another width. Only cells at the end of a tabbed row may be missing."""
    for row in range(index + 1, len(lines)):
        line = lines[row]
        cells = _cells(line.text, delimiter)
        fits = len(cells) == width or (delimiter == "\t" and 1 < len(cells) < width)
        is_after_gap = row > index + 1 and line.number > lines[row - 1].number + 1
        if not fits or line.heading or is_after_gap:
            return
        yield line.number, cells


def _labelled(header: list[str], cells: list[str]) -> list[str]:
    """One row of a table with a label above each column. Its first cell may be a name, or a word such as `Max`."""
    qualifier = cells[0] if re.fullmatch(r"current|max(?:imum)?|base|total|score|mod(?:ifier)?", cells[0], re.I) else ""
    pairs = list(zip(header, cells, strict=False))[1 if qualifier else 0 :]
    return [f"{title.rstrip(':')}: {qualifier} {cell}" if title else cell for title, cell in pairs if cell]


def _entry(header: list[str], cells: list[str], subject: int, is_label: IsLabel) -> str:
    """One row of a table with a figure or an item in each row."""
    row = list(zip_longest(header, cells, fillvalue=""))
    if header.count(header[subject]) > 1:
        return _joined("|".join(cells))
    name = row.pop(subject)[1].rstrip(":")
    details = [_detail(title, cell) for title, cell in row if cell.strip("-")]
    is_field = _VALUE_COLUMN.fullmatch(row[0][0]) and (len(row) == 1 or _LABEL_COLUMN.fullmatch(header[subject]))
    if is_label(name) or is_field:
        return f"{name}: {', '.join(details)}"
    return f"{name} ({', '.join(details)})" if details else name


def _detail(title: str, cell: str) -> str:
    return cell if _VALUE_COLUMN.fullmatch(title) or cell.startswith(title) else f"{title} {cell}"


def _joined(text: str) -> str:
    """A row with no header: its cells are parted by tabs."""
    if re.search(r'(?:^|[,;])"[^"]*"(?:[,;]|$)', text):
        cells = max((_cells(text, delimiter) for delimiter in ",;"), key=len)
        text = "\t".join(cells)
    return re.sub(r"[ \t]*[|\t][ \t|]*", "\t", text).strip()


def _join_columns(lines: list[Line], is_label: IsLabel) -> Iterator[Line]:
    """Text copied from a PDF may give a column of labels, and then the column of their values."""
    index = 0
    while index < len(lines):
        run = lines[index:] if is_label(lines[index].text) else []
        labels = list(takewhile(lambda line: _is_bare_label(line, is_label), run))
        after = run[len(labels) :]
        if len(labels) == 1 and after and re.fullmatch(r"[+-]?[0-9]+(?: \([+-]?[0-9]\))?", after[0].text):
            yield labels[0]._replace(text=f"{labels[0].text.rstrip(':')}: {after[0].text}")
            index += 2
            continue
        if len(labels) < 2 or not (after and re.fullmatch(r"[-+/0-9 ]+", after[0].text)):
            yield from labels or [lines[index]]
            index += len(labels) or 1
            continue
        values = list(takewhile(lambda line: re.fullmatch(r"[^\s:]+(?: [^\s:]+)?", line.text), after))
        if len(values) < len(labels) or any(line.text[-1].isdigit() for line in values[len(labels) :][:1]):
            raise Malformed(
                f"Line {labels[0].number}: the columns came apart, leaving {len(labels)} labels and then "
                f"{len(values)} values. Put each value after its label."
            )
        for label, value in zip(labels, values, strict=False):
            yield Line(value.number, f"{label.text.rstrip(':')}: {value.text}")
        index += 2 * len(labels)


def _is_bare_label(line: Line, is_label: IsLabel) -> bool:
    return not line.heading and (is_label(line.text) or re.fullmatch(r"[A-Za-z ]+:", line.text) is not None)
