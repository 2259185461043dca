"""The ways in which a command is turned down. The message is plain text: why, and what would work."""

from collections.abc import Iterable
from typing import NamedTuple, Self


class Correction(NamedTuple):
    """A change to a refused command that would mend it: `value` in place of what was `typed`, or for an `option`."""

    label: str
    value: str | bool
    typed: str = ""
    option: str = ""


class Refusal(Exception):
    """The command changed nothing."""

    corrections: tuple[Correction, ...] = ()

    def offering(self, corrections: Iterable[Correction]) -> Self:
        self.corrections = tuple(corrections)
        return self


class Malformed(Refusal):
    """The text could not be read."""


class Ambiguous(Refusal):
    """The text fits more than one thing."""


class Forbidden(Refusal):
    """This person may not do that."""


class Stale(Refusal):
    """The button belongs to a turn or a card that has passed."""


class TurnOver(Stale):
    def __init__(self) -> None:
        super().__init__("That button is out of date: its turn is over. Nothing was changed.")


class CardGone(Stale):
    def __init__(self) -> None:
        super().__init__("That card is out of date: it was settled, undone or ended. Nothing was changed.")


class TargetGone(Refusal):
    """The unit that an order names has been destroyed, or has left."""


class NothingToUndo(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "There is nothing to undo. Seats, kept orders, GMs and settings are no part of the story, "
            "and each has its own command."
        )


class Spent(Refusal):
    """The seat has nothing left to pay with this turn; the order could be kept for the next."""


class Overtaken(Refusal):
    """A crewmate has done away with what the order was for. The autopilot stands in, and nobody is asked again."""
