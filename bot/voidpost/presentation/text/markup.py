"""Discord's markup: making people's text stay text, and fitting it into a message."""

import re
from collections.abc import Iterable

MESSAGE_LIMIT = 4000
PAGE = 3000
_BAR_CELLS = 10

# `discord.utils.escape_markdown` leaves `<@id>`, `<t:time>`, emoji codes, bare links and numbered lists live, and a
# CommonMark library does not know Discord's dialect.
_SPECIAL = re.compile(r"[\\*_~`|<>#\[\]]|:(?=//|\w+:)|^[-+](?=\s)|(?<=^\d)\.|(?<=^\d\d)\.")
ONLY_IN_MARKDOWN = r"&(?=#?\w+;)|[$@]|(?<=www)\."
"""What is special in Markdown, but not in Discord's markup: references, formulas, and addresses with no scheme."""


def escape(text: str) -> str:
    """Makes the text show as typed: no formatting, link, emoji code or mention."""
    return re.sub(r"@(?=everyone|here)", "@\u200b", _SPECIAL.sub(r"\\\g<0>", text))


def escape_for_markdown(markup: str) -> str:
    """For markup that goes into a file, and whose text is already escaped for Discord."""
    return re.sub(ONLY_IN_MARKDOWN, r"\\\g<0>", markup, flags=re.IGNORECASE)


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def small(text: str) -> str:
    return f"-# {text}" if text else ""


def joined(between: str, *parts: str | None) -> str:
    """Empty parts are left out."""
    return between.join(filter(None, parts))


def lines(*parts: str | None) -> str:
    return joined("\n", *parts)


def mention(user: int) -> str:
    return f"<@{user}>"


def mentions(users: Iterable[int]) -> str:
    return " ".join(map(mention, users))


def when(moment: float) -> str:
    """Counts down by itself, in the reader's own time zone."""
    return f"<t:{int(moment)}:R>"


def deadline(moment: float) -> str:
    """A countdown and the clock time, since a countdown rounds 36 hours up to 2 days."""
    return f"{when(moment)} (<t:{int(moment)}:f>)"


def percent(odds: float | None) -> str:
    """Never rounds a risk away."""
    if odds is None:
        return ""
    return f"{odds:.0%}" if odds < 1e-9 or odds > 1 - 1e-9 else f"{min(0.99, max(0.01, odds)):.0%}"


def bar(share: float) -> str:
    filled = round(share * _BAR_CELLS)
    return "▰" * filled + "▱" * (_BAR_CELLS - filled)


def length(text: str) -> int:
    """The text's length as the strictest of Discord's clients counts it."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * limit - 2].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def paginate(entries: Iterable[str], limit: int = PAGE) -> list[str]:
    """Whole entries, joined into as few pages as they fit on. There is always one page."""
    pages: list[list[str]] = [[]]
    used = 0
    for entry in entries:
        if pages[-1] and used + length(entry) > limit:
            pages.append([])
            used = 0
        pages[-1].append(entry)
        used += length(entry) + 1
    return ["\n".join(page) for page in pages]


def first_page(entries: Iterable[str], limit: int, more: str) -> str:
    """The entries that fit, followed by `more` if any do not."""
    first, *rest = paginate(entries, limit)
    return lines(first, more if rest else None)
