"""Reads names and numbers as people type them on a phone."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from enum import StrEnum
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from voidpost_rules.core.basics.refusals import Ambiguous, Correction, Malformed, Refusal

MAX_NAME = 40
MAX_WORDS = 500
MAX_PROSE = 2000
MAX_PROSE_LINES = 40
NOTE = " · "
"""Sets a note, such as the odds, after a label. A phone may send the whole label back in place of the key."""

_SIGNED_NUMBER = re.compile(r"(^ ?[+-] ?|(?<=[ (])[+-])([0-9]+)")

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)


class Choice(NamedTuple, Generic[T_co]):
    value: T_co
    key: str
    """Short and stable: what a button or a kept order holds."""
    name: str
    note: str = ""
    former_keys: Sequence[str] = ()
    """Keys that old buttons may still hold."""

    @property
    def label(self) -> str:
        return f"{self.name}{NOTE}{self.note}" if self.note else self.name


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The text without case, accents, spaces or punctuation."""
    bare = unicodedata.normalize("NFKD", text.casefold())
    return "".join(filter(str.isalnum, bare)) or bare.strip()


def tidy_name(text: str) -> str:
    name = tidy_words(text)
    if not name or len(name) > MAX_NAME:
        raise Malformed(f"A name has 1 to {MAX_NAME} characters.")
    return name


def tidy_words(text: str, limit: int = MAX_WORDS) -> str:
    """One line, with no control characters and nothing that reverses the writing direction."""
    _check_length(text, limit)
    text = re.sub(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]", "", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def tidy_prose(text: str, limit: int = MAX_PROSE) -> str:
    """As `tidy_words`, but it keeps its paragraphs. Lines past the most that prose may have run on as one."""
    _check_length(text, limit)
    lines = [tidy_words(line, limit) for line in text.splitlines()]
    lines = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip().split("\n")
    lines[MAX_PROSE_LINES - 1 :] = [" ".join(filter(None, lines[MAX_PROSE_LINES - 1 :]))]
    return "\n".join(lines).strip()


def _check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise Malformed(f"That text has {len(text)} characters; the limit is {limit}.")


def listed(names: Iterable[str], last: str = "or", most: int = 12) -> str:
    items = list(names)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def shortened(text: str, limit: int = MAX_NAME) -> str:
    """Cuts the text to the limit, between words where it can."""
    if len(text) <= limit:
        return text
    whole_words = text[:limit].rpartition(" ")[0].rstrip(",;:")
    return f"{whole_words or text[: limit - 1]}…"


def with_stop(text: str) -> str:
    """Ends a sentence whose last words are someone's own, and may have ended it already."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def unnoted(text: str) -> str:
    """A label without its note."""
    return text.split(NOTE)[0]


def numbered(names: list[str]) -> list[str]:
    """Twins get a number after their name."""
    if len(set(names)) == len(names):
        return names
    return [f"{name} {names[:i].count(name) + 1}" if names.count(name) > 1 else name for i, name in enumerate(names)]


def told_apart(choices: list[Choice[T]]) -> list[Choice[T]]:
    """The same choices, with a number after each name that is shared."""
    names = numbered([choice.name for choice in choices])
    return [c if c.name == name else c._replace(name=name) for c, name in zip(choices, names, strict=True)]


def narrow(choices: Iterable[Choice[T]], typed: str) -> list[Choice[T]]:
    """The choices that fit what has been typed so far."""
    wanted = fold(unnoted(typed))
    possible = _with_signs_of(choices, typed)
    return [choice for choice in possible if wanted in fold(choice.name) or fold(choice.key).startswith(wanted)]


def _signed_numbers(text: str) -> set[tuple[str, str]]:
    """The hyphen in `Viper-2` is no sign."""
    found = _SIGNED_NUMBER.findall(text.replace("−", "-").replace("–", "-"))
    return {(sign.strip(), digits) for sign, digits in found}


def _with_signs_of(choices: Iterable[Choice[T]], text: str) -> list[Choice[T]]:
    """The choices that no sign in `text` rules out. Folding drops signs, so they are compared first."""
    typed = _signed_numbers(unnoted(text))

    def agrees(choice: Choice[T]) -> bool:
        own = _signed_numbers(choice.name) | _signed_numbers(choice.key)
        return all((("-", digits) in own) == (sign == "-") or (sign, digits) in own for sign, digits in typed)

    return [choice for choice in choices if not typed or agrees(choice)]


def _as_shown(choices: Sequence[Choice[T]], text: str) -> list[Choice[T]]:
    """The choices whose label this is, though it may have been cut short, or its notes may have changed since."""
    if found := [choice for choice in choices if choice.label == text]:
        return found
    if text.endswith("…") and (found := [choice for choice in choices if choice.label.startswith(text[:-1])]):
        return found
    while NOTE in text:
        text = text.rpartition(NOTE)[0]
        if found := [choice for choice in choices if text in (choice.label, choice.name)]:
            return found
    return []


def _as_typed(choices: Sequence[Choice[T]], text: str) -> list[Choice[T]]:
    wanted = fold(text)
    return (
        [choice for choice in choices if wanted in (fold(choice.key), fold(choice.label), fold(choice.name))]
        or [choice for choice in choices if fold(choice.name) == fold(unnoted(text))]
        or [choice for choice in choices if wanted and _is_part(wanted, fold(choice.name))]
        or [choice for choice in choices if wanted == f"the{fold(choice.name)}"]
    )


def find(choices: Sequence[Choice[T]], text: str, what: str) -> Choice[T]:
    """The one choice that `text` names: by its key, its label, its name, or a part of its name that no other has."""
    matches = (
        [choice for choice in choices if choice.key == text]
        or [choice for choice in choices if text in choice.former_keys]
        or _as_shown(choices, text)
        or _as_typed(_with_signs_of(choices, text), text)
    )
    if len(matches) > 1:
        refusal = Ambiguous(f"“{text[:MAX_NAME]}” could be {listed(choice.label for choice in matches)}. Say which.")
        raise refusal.offering(Correction(choice.label, choice.key, text) for choice in matches)
    if not matches:
        near = nearest((choice.name for choice in choices), text)
        others = f" Did you mean {near}?" if near else (f" Try {listed(c.name for c in choices)}." if choices else "")
        meant = [choice for choice in choices if near in (None, choice.name)]
        is_alike = len({choice.name for choice in meant}) < len(meant)
        corrections = (Correction(choice.label if is_alike else choice.name, choice.key, text) for choice in meant)
        raise Refusal(f"There is no {what} called “{text[:MAX_NAME]}”.{others}").offering(corrections)
    return matches[0]


def nearest(names: Iterable[str], text: str) -> str | None:
    """The name that `text` may be a slip for. It is only ever suggested, and never among numbered ships."""
    folded = {fold(name): name for name in names if not name[-1:].isdigit()}
    return next((folded[near] for near in get_close_matches(fold(text[:MAX_NAME]), folded, 1, 0.75)), None)


def _is_part(part: str, name: str) -> bool:
    """Neither `Viper 1` nor `2` is a part of `Viper 12`."""
    if not part[-1].isdigit():
        return part in name
    return name.endswith(part) and not (part.isdigit() and name.removesuffix(part)[-1:].isdigit())


def plain(names: Iterable[str]) -> list[Choice[str]]:
    return list(map(_plain, names))


@lru_cache(maxsize=256)
def _plain(name: str) -> Choice[str]:
    return Choice(name, name, name)


def members(kind: Iterable[E]) -> list[Choice[E]]:
    return [Choice(member, member.value, member.value) for member in kind]


def whole_number(text: str, what: str, least: int, most: int) -> int:
    digits = re.sub(r"\s|,(?=[0-9]{3})", "", text).replace("−", "-").replace("–", "-").removesuffix(".")
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits) or not least <= int(digits) <= most:
        raise Malformed(f"{what} must be a whole number from {least} to {most}, not “{text[:20]}”.")
    return int(digits)
