"""What a chronicle holds, whatever its format. All text is as it was typed: each format escapes it."""

from enum import StrEnum, auto
from typing import NamedTuple

from voidpost_rules.api.basics import counted


class PassageKind(StrEnum):
    TURN = auto()
    """A turn opens, and with it a new paragraph."""
    ACCOUNT = auto()
    TURNING_POINT = auto()
    SPEECH = auto()
    NARRATION = auto()

    @property
    def is_prose(self) -> bool:
        """A person wrote it, so its italics, bold and paragraphs are kept."""
        return self in (PassageKind.SPEECH, PassageKind.NARRATION)


class Passage(NamedTuple):
    kind: PassageKind
    text: str = ""
    subject: str = ""
    """The name that the text carries on from, or the speaker's."""
    portrait: str = ""
    """An image's key."""


class MapImage(NamedTuple):
    webp: bytes
    width: int
    height: int
    description: str


class Chapter(NamedTuple):
    round: int
    """Zero for the opening."""
    paragraphs: list[list[Passage]]
    """Only plain accounts share a paragraph."""
    omitted: int
    """How many passages were left out to keep the chronicle within its size."""
    map: MapImage | None

    @property
    def title(self) -> str:
        return f"Round {self.round}" if self.round else "The opening"

    @property
    def omission(self) -> str:
        return f"Left out for length: {counted(self.omitted, 'line')}. The full log has all." if self.omitted else ""


class CastMember(NamedTuple):
    name: str
    role: str
    portrait: str
    finest_round: int = 0
    finest_moment: tuple[list[Passage], ...] = ()

    @property
    def finest_when(self) -> str:
        return f"Round {self.finest_round}" if self.finest_moment else "Stood by"


class Fleet(NamedTuple):
    side: str
    colour: str
    """As on the map, for CSS."""
    ships: list[str]


class Chronicle(NamedTuple):
    title: str
    subtitle: str
    stakes: str
    players: list[CastMember]
    commanders: list[CastMember]
    fleets: list[Fleet]
    chapters: list[Chapter]
    outcome: str
    epilogue: str
    aftermath: str
    """The report's account of each ship's fate. Unlike the rest, it is Markdown with people's words escaped."""
    portraits: dict[str, bytes]
    """WebP images, by key."""
