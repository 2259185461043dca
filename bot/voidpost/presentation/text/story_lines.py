"""The lines that a story is made of, and their Markdown."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import zip_longest

from voidpost.presentation.text.markup import bold, escape, joined, small
from voidpost.presentation.text.prose import quoted
from voidpost.presentation.text.weights import Weight
from voidpost_rules.api.events import Who


class Voice(Enum):
    HEADING = auto()
    NAME = auto()
    """A ship's, above all that it does."""
    ACCOUNT = auto()
    TURNING_POINT = auto()
    SPEECH = auto()
    DICE = auto()


@dataclass
class Line:
    voice: Voice
    text: str
    subject: str = ""
    """A name that leads the line, in bold."""
    under: Who | None = None
    """The ship under whose name it stands."""
    weight: Weight = Weight.NONE
    changes: set[int] = field(default_factory=set)
    """The units whose figures it may change."""
    without_total: str = ""
    """The text less what those units are left with, if it says so."""
    mark: str = ""
    """An emoji that leads the line."""
    runs_on: bool = False
    """It follows from the line before it, and shares that line's paragraph."""
    speaker: str = ""
    """Whose speech it is. The text of a speech is prose as it was written, with its emphasis and paragraphs."""
    portrait: str = ""
    """The key of the speaker's image."""
    uncut: bool = False
    """No abridging cuts it or the deed that it follows, and it takes none of the story's room."""

    @property
    def opens_turn(self) -> bool:
        return self.voice is Voice.HEADING and self.weight is Weight.NONE

    @property
    def plain(self) -> str:
        if self.voice is Voice.SPEECH:
            return joined(": ", self.speaker, self.text).replace("\n", "\n  > ")
        return ("    " if self.voice is Voice.DICE else "") + joined(" ", self.mark, self.subject, self.text)

    @property
    def escaped(self) -> str:
        return joined(" ", self.mark, self.subject and bold(self.subject), escape(self.text.replace("\n", " ")))

    @property
    def markdown(self) -> str:
        text = self.escaped
        match self.voice:
            case Voice.HEADING:
                return f"__{text}__"
            case Voice.SPEECH:
                return quoted(self.text, self.speaker)
            case Voice.TURNING_POINT:
                return f"{self.mark} {bold(joined(' ', self.subject, self.text))}"
            case Voice.DICE:
                return small(text)
            case _:
                return text


def markdown(story: Iterable[Line]) -> str:
    """A blank line ends each quote, which some readers would carry on into the next line or the next speaker."""
    lines = list(story)
    parts = []
    for line, following in zip_longest(lines, lines[1:]):
        goes_on = (
            following
            and following.voice is Voice.SPEECH
            and (following.under, following.speaker) == (line.under, line.speaker)
        )
        if line.voice is Voice.SPEECH:
            gap = "\n" if goes_on else "\n\n"
        else:
            gap = " " if following and following.runs_on and line.voice is not Voice.HEADING else "\n"
        parts.append(line.markdown + gap)
    return "".join(parts).rstrip()
