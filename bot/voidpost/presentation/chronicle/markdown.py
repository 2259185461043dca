"""A chronicle as Markdown. Its maps are embedded at the very end, so that it also reads well as plain text."""

import base64
from collections.abc import Iterator

from voidpost.presentation.chronicle.contents import CastMember, Chapter, Chronicle, Passage, PassageKind
from voidpost.presentation.chronicle.escaping import prose_as_markdown, report_as_markdown
from voidpost.presentation.chronicle.escaping import text_as_markdown as text
from voidpost.presentation.text.markup import joined


def as_markdown(chronicle: Chronicle) -> bytes:
    return ("\n\n".join(filter(None, _blocks(chronicle))) + "\n").encode()


def data_url(webp: bytes) -> str:
    return f"data:image/webp;base64,{base64.b64encode(webp).decode()}"


def _blocks(chronicle: Chronicle) -> Iterator[str]:
    yield f"# {text(chronicle.title)}"
    yield f"*{text(chronicle.subtitle)}*"
    yield chronicle.stakes and f"**At stake:** {text(chronicle.stakes)}"
    yield "## The cast"
    yield "\n".join(f"- **{text(one.name)}**: {text(one.role)}" for one in chronicle.players + chronicle.commanders)
    for fleet in chronicle.fleets:
        yield f"**{text(fleet.side)}**: {text(', '.join(fleet.ships))}"
    for chapter in chronicle.chapters:
        yield from _chapter(chapter)
    yield f"## {text(chronicle.outcome)}"
    yield _quoted(prose_as_markdown(chronicle.epilogue))
    yield report_as_markdown(chronicle.aftermath)
    yield "## Finest moments" if chronicle.players else ""
    for player in chronicle.players:
        yield from _moment(player)
    for chapter in chronicle.chapters:
        yield f"[map-{chapter.round}]: {data_url(chapter.map.webp)}" if chapter.map else ""


def _chapter(chapter: Chapter) -> Iterator[str]:
    yield f"## {chapter.title}"
    yield from map(_paragraph, chapter.paragraphs)
    yield chapter.omission and f"*{chapter.omission}*"
    yield f"![{text(chapter.map.description)}][map-{chapter.round}]" if chapter.map else ""


def _moment(player: CastMember) -> Iterator[str]:
    yield f"### {text(player.name)}"
    yield f"*{player.finest_when}*"
    yield from map(_paragraph, player.finest_moment)


def _paragraph(paragraph: list[Passage]) -> str:
    first = paragraph[0]
    if first.kind.is_prose:
        return _quoted(joined("  \n", first.subject and f"**{text(first.subject)}**", prose_as_markdown(first.text)))
    if first.kind is PassageKind.TURNING_POINT:
        return f"**{text(joined(' ', first.subject, first.text))}**"
    return " ".join(joined(" ", one.subject and f"**{text(one.subject)}**", text(one.text)) for one in paragraph)


def _quoted(markdown: str) -> str:
    """Every line of a person's words is in the quote, so that none can pass for the bot's own account."""
    return "\n".join(f"> {line}" if line else ">" for line in markdown.splitlines())
