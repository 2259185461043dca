"""What the core says to people, outside the story. The sentences are in `core/wording.py`."""

from enum import StrEnum, auto

from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.state.conclusion import Conclusion
from voidpost_rules.core.state.events import Alerted, Called, Rewound, Told
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import Status


class CallReason(StrEnum):
    TURN = auto()
    REMINDER = auto()
    RULING = auto()
    STAKES = auto()
    IDLE = auto()
    HALTED = auto()


class Call(Called):
    kind: CallReason


class AlertReason(StrEnum):
    ORDER_DROPPED = auto()
    SEAT_REWOUND = auto()
    CAPTURED = auto()
    UNIT_GONE = auto()
    GOT_AWAY = auto()
    ADMITTED = auto()
    HAILED = auto()
    ANSWERED = auto()
    UNANSWERED = auto()
    NO_TERMS = auto()
    CEASEFIRE = auto()
    SURRENDER = auto()


class Alert(Alerted):
    kind: AlertReason


class UnitLost(Alerted):
    status: Status


class UnitDefected(Alerted):
    side: str


class SeatsLost(Alerted):
    seats: list[str]


class BattleOver(Alerted):
    conclusion: Conclusion
    started: bool


class OrderTakenBack(Told):
    title: str


class OrderReplaced(Told):
    title: str
    old_title: str


class OrderDropped(Told):
    """Some other change to the battle has swept a kept order away."""

    title: str


class OrderFailed(Told):
    title: str
    refusal: str
    open_seat: str = ""
    """The seat, if it can still act."""
    autopilot: bool = False
    overtaken: bool = False
    """A friend got there first, which is no fault."""


class OrderUnpaid(Told):
    title: str
    fallback: str
    """The order that takes its place, if any."""


class OrderRuledOut(Told):
    title: str
    seat: str


class SeatRewound(Told):
    pass


class ShipBrought(Told):
    name: str


class SideAdded(Told):
    """Its name is so like another side's that it may be a slip."""

    side: str
    similar: str


class StanceSet(Told):
    name: str
    aim: Aim | None
    target: str = ""


class TriggerRefused(Told):
    command: str
    refusal: str


class CommanderSet(Told):
    ship: str


class WordsAttached(Told):
    title: str = ""
    """Of the kept order that has them. With none, they wait for the next order."""


class WordsTakenBack(Told):
    pass


class AllianceSetUnseen(Told):
    side: str
    ally: str | None
    neutral: bool


class Undone(Rewound):
    """A player has taken back their last command."""

    titles: list[str]
    moves: list[Pose]


class RewoundToRound(Rewound):
    round: int
