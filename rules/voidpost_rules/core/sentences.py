"""Makes an event's sentence from a table of wording."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import asdict

from voidpost_rules.core.state.events import Note, Worded


class Sentence(NamedTuple):
    """A note's sentence carries on from its subject's name."""

    text: str
    figures: str = ""
    """Left out where the subject is vague."""

    @property
    def with_figures(self) -> str:
        """The figures go in brackets before the closing punctuation."""
        if not self.figures:
            return self.text
        return f"{self.text[:-1]} ({self.figures}){self.text[-1]}"


Wording = Mapping[type[Worded], str | tuple[str, str] | dict[Any, str] | Callable[[Any], Sentence]]
"""For each kind of event, one of these:

- a template over its fields;
- two templates, for the text and for the figures;
- a template for each value of its field `kind`;
- a function.
"""


def sentence(wording: Wording, event: Worded) -> Sentence:
    fields = asdict(event)
    match wording[type(event)]:
        case str(text):
            made = Sentence(text.format_map(fields))
        case (text, figures):
            made = Sentence(text.format_map(fields), figures.format_map(fields))
        case dict(templates):
            made = Sentence(templates[fields["kind"]].format_map(fields))
        case function:
            made = function(event)
    return Sentence(made.text) if isinstance(event, Note) and event.vague else made
