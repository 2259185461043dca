"""Bonuses and penalties that a unit bears for a time."""

from enum import StrEnum

from voidpost_rules.core.state.record import Record


class Stat(StrEnum):
    ATTACK = "attack"
    DEFENSE = "defense"
    SPEED = "speed"
    CHECKS = "checks"
    NEXT_ROLL = "next roll"
    """The next check or attack of one seat."""
    INCOMING = "attacks against it"
    NOTHING = "nothing"


class Until(StrEnum):
    """Counted in the turns of the unit that bears the effect."""

    TURN_OPENS = "opens"
    TURN_CLOSES = "closes"
    ENDED = "ended"


class Effect(Record):
    name: str
    stat: Stat
    amount: int
    until: Until = Until.TURN_OPENS
    turns: int = 1
    other: int | None = None
    """It counts only against this unit."""
    seat: str | None = None
    """It counts only for this seat."""
    source: int | None = None
    """The person who keeps it up."""
