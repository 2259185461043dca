"""Standing instructions for the autopilot."""

from enum import StrEnum

from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.state.record import Record


class Aim(StrEnum):
    ATTACK = "attack"
    HOLD = "hold"
    ESCORT = "escort"
    FLEE = "flee"


class Stance(Record):
    """What the autopilot is to do with a unit or a side."""

    aim: Aim = Aim.ATTACK
    other: int | None = None
    """The unit to attack first, or to escort."""
    post: Square | None = None
    """The square to hold."""
    within: int | None = None
    """It must get this close to its post, whatever shots that costs it."""
