"""Who won a battle. It is fixed when the battle ends, whatever the GM rules afterwards."""

from enum import StrEnum

from voidpost_rules.core.state.record import Record


class Finish(StrEnum):
    VICTORY = "victory"
    UNDECIDED = "undecided"
    NO_SIDE_LEFT = "no side left"
    CALLED_OFF = "called off"


class Conclusion(Record):
    finish: Finish
    winners: list[str] = []
    """The names of the sides that won."""
