"""Makes a note's sentence from a table of wording."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import asdict

from voidpost_rules.core.state.events import Note


class Sentence(NamedTuple):
    """It carries on from its subject's name."""

    text: str
    figures: str = ""
    """Left out where the subject is vague."""


Wording = Mapping[type[Note], str | tuple[str, str] | Callable[[Any], Sentence]]
"""For each kind of note: a template over its fields, one for the text and one for the figures, or a function."""


def sentence(wording: Wording, note: Note) -> Sentence:
    match wording[type(note)]:
        case str(text):
            made = Sentence(text.format_map(asdict(note)))
        case (text, figures):
            made = Sentence(text.format_map(asdict(note)), figures.format_map(asdict(note)))
        case function:
            made = function(note)
    return Sentence(made.text) if note.vague else made
