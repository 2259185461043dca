"""The NPCs who speak for ships, and when they speak."""

from enum import StrEnum

from voidpost_rules.core.state.record import Record


class Occasion(StrEnum):
    """A moment at which a commander may have something to say. The gravest come last."""

    ARRIVING = "arriving"
    THREATENING = "threatening"
    HURT = "hurt"
    BREAKING = "breaking"
    DYING = "dying"
    WINNING = "winning"


class Commander(Record):
    """The NPC who speaks for a ship."""

    name: str
    portrait: str = ""
    """An image's key."""
    lines: dict[Occasion, list[str]] = {}
    said: dict[Occasion, int] = {}
    """How often they have spoken on each occasion."""
