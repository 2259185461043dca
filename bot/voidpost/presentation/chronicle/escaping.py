"""People's text in Markdown and in HTML. Prose keeps its italics, bold and paragraphs, and all else stays text."""

import re

from markdown_it import MarkdownIt

from voidpost.presentation.text.markup import ONLY_IN_MARKDOWN, escape_for_markdown

_PROSE = MarkdownIt("zero", {"breaks": True}).enable(["emphasis", "escape", "newline"])
_REPORT = MarkdownIt("zero").enable(["emphasis", "escape", "newline", "heading", "list"])
# No library writes Markdown from text. This covers CommonMark, and GitHub's bare links, tables and formulas.
_SPECIAL = re.compile(rf"[\\`*_~\[\]<>#|&]|{ONLY_IN_MARKDOWN}|:(?=//)|^[-+=]|(?<=[0-9])[.)](?= |$)", re.IGNORECASE)


def _escape(match: re.Match[str]) -> str:
    """After a number, a full stop or bracket matters only where it would begin a list."""
    before = match.string[: match.start()]
    is_harmless = match[0] in ".)" and before[-1].isdigit() and not before.isdigit()
    return match[0] if is_harmless else f"\\{match[0]}"


def text_as_markdown(text: str) -> str:
    return _SPECIAL.sub(_escape, " ".join(text.split()))


def prose_as_html(text: str) -> str:
    return str(_PROSE.render(text))


def prose_as_markdown(text: str) -> str:
    """Written out again from its parse, so that it holds what the page does and nothing else."""
    paragraphs = []
    for block in _PROSE.parse(text):
        parts = []
        for token in block.children or ():
            if token.type in ("softbreak", "hardbreak"):
                parts.append("  \n")
            else:
                parts.append(_SPECIAL.sub(_escape, token.content) if token.type == "text" else token.markup)
        paragraphs.append("".join(parts))
    return "\n\n".join(filter(None, paragraphs))


def report_as_html(markup: str) -> str:
    return str(_REPORT.render(report_as_markdown(markup)))


def report_as_markdown(markup: str) -> str:
    """Unlike Markdown, Discord's markup has small print and keeps every line break."""
    markdown = re.sub(r"^-# (.+)", r"*\1*", escape_for_markdown(markup), flags=re.MULTILINE)
    return re.sub(r"^(?!#|- )(.+)\n(?=.)", "\\1  \n", markdown, flags=re.MULTILINE)
