"""People's prose as Discord markup. It keeps its emphasis and its paragraphs, and all else in it stays text."""

import re

from voidpost.presentation.text.markup import bold, escape

_EMPHASIS = re.compile(
    r"\\(?P<literal>[*_])"
    r"|(?P<stars>\*{1,3})(?![\s*])(?P<starred>(?:\*\*[^*]+\*\*|\*[^*\s][^*]*\*(?!\*)|[^*])+?)(?<![\s\\])(?P=stars)"
    r"|(?<!\w)_(?!\s)(?P<underscored>[^_]+)(?<![\s\\])_(?!\w)"
)
_BLANK = "\u200b"
"""Discord ends a quote at a line that has nothing on it."""


def as_speech(text: str) -> str:
    """A plain line is taken to be said aloud. Whoever writes more than that puts in their own quotation marks."""
    return text if re.search(r'[\n"“”«»]', text) or _EMPHASIS.search(text) else f"“{text}”"


def quoted(text: str, speaker: str = "") -> str:
    """Every line is in the quote, so that none can pass for a line of the bot's own."""
    marked = "\n\n".join(map(emphasised, text.split("\n\n")))
    if speaker:
        marked = f"{bold(speaker)}: {marked}"
    return "\n".join(f"> {line or _BLANK}" for line in marked.split("\n"))


def emphasised(paragraph: str) -> str:
    """Italics and bold stay only where they are closed, so that none runs on into what follows."""
    parts, done = [], 0
    for match in _EMPHASIS.finditer(paragraph):
        parts.append(_escaped(paragraph[done : match.start()]))
        if match["literal"]:
            parts.append(escape(match["literal"]))
        else:
            mark = match["stars"] or "_"
            parts.append(mark + emphasised(match["starred"] or match["underscored"]) + mark)
        done = match.end()
    return "".join(parts) + _escaped(paragraph[done:])


def _escaped(text: str) -> str:
    return "\n".join(map(escape, text.split("\n")))
