"""What the sides are fighting for, and what a scenario holds in store."""

from collections.abc import Container, Iterator
from enum import StrEnum

from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.state.events import Note
from voidpost_rules.core.state.record import Record
from voidpost_rules.core.state.stances import Aim

MAX_LABEL = 60
THE_PLACE = 0
"""Stands for an objective's place where a ship's id would go. No unit has this id."""


class Goal(StrEnum):
    DESTROY = "destroy"
    DISABLE = "disable"
    BOARD = "board"
    PROTECT = "protect"
    ESCORT = "escort"
    REACH = "reach"
    HOLD = "hold"
    SCAN = "scan"
    SURVIVE = "survive"
    ESCAPE = "escape"


class State(StrEnum):
    OPEN = "open"
    MET = "met"
    FAILED = "failed"


class Area(Record):
    """The squares within `radius` of `square`."""

    square: Square
    radius: int = 0
    label: str = ""
    """The name of the marker that it was taken from."""

    def __str__(self) -> str:
        return f"{self.label} ({self.square})" if self.label else str(self.square)

    def squares(self) -> Iterator[Square]:
        span = range(-self.radius, self.radius + 1)
        around = (Square(self.square.x + dx, self.square.y + dy) for dx in span for dy in span)
        return (square for square in around if not self.gap(square))

    def gap(self, square: Square) -> int:
        """How many squares outside it that one lies."""
        return max(0, self.square.distance(square) - self.radius)


class Objective(Record, kw_only=True):
    kind: Goal
    side: str
    label: str = ""
    """Its name, if the GM gave it one. Triggers know it by this."""
    ships: list[int] = []
    of: str = ""
    """It is about every ship that this side brought."""
    area: Area | None = None
    count: int = 0
    """How many of the ships are enough; 0 for the usual number."""
    rounds: int = 1
    """For how many rounds a place is to be held, or each thing scanned."""
    last_round: int = 0
    optional: bool = False
    hidden: bool = False
    """It has not been found. Only the GM knows of it, and it decides nothing."""
    announced: bool = False
    """The table has been told of it."""
    state: State = State.OPEN
    lacks_ships: bool = False
    """It has failed only for the loss of ships, and opens again if they come back."""
    done: list[int] = []
    """The ships for which it is achieved, whatever becomes of them, unless one that was beaten fights again."""
    tally: dict[int, int] = {}
    """The rounds of holding or scanning so far, by ship or for `THE_PLACE`."""

    @property
    def is_open(self) -> bool:
        """It is there to be played for."""
        return self.state is State.OPEN and not self.hidden

    @property
    def is_defensive(self) -> bool:
        """It is met by not failing."""
        return self.kind in (Goal.PROTECT, Goal.SURVIVE)

    @property
    def lasts_the_battle(self) -> bool:
        return self.is_defensive and not self.last_round

    def is_known(self, units: Container[int | None], sides: Container[str]) -> bool:
        """To someone who knows of these units and sides. One that names any other would give it away."""
        if self.hidden or self.side not in sides or (self.of and self.of not in sides):
            return False
        return all(ship in units for ship in self.ships)


class Cause(StrEnum):
    ROUND = "round"
    PLACE = "place"
    HALF_HP = "half-hp"
    OUT = "out"
    BOARDED = "boarded"
    REVEALED = "revealed"
    MET = "met"
    FAILED = "failed"


class StanceChange(Record):
    """A new stance for a ship, or else for a side."""

    aim: Aim | None
    """None leaves it to its objectives."""
    ship: int | None = None
    side: str = ""
    target: int | None = None


class GmCall(Record):
    """One of the rule set's own subcommands of `/gm`."""

    command: str
    ship: int
    options: dict[str, str] = {}


class Trigger(Record, kw_only=True):
    when: Cause
    round: int = 0
    """It fires as this round opens, if nothing has set it off by then."""
    ships: list[int] = []
    of: str = ""
    count: int = 1
    area: Area | None = None
    objective: str = ""
    text: str = ""
    bring: list[int] = []
    reveal: list[int] = []
    show: list[str] = []
    """The labels of hidden objectives."""
    stances: list[StanceChange] = []
    calls: list[GmCall] = []
    fired: bool = False


class Change(StrEnum):
    SET = "set"
    ADVANCED = "advanced"
    MET = "met"
    FAILED = "failed"
    REOPENED = "reopened"
    REMOVED = "removed"


class ObjectiveChanged(Note):
    kind: Change
    goal: Goal
    side: str
    title: str
    done: int = 0
    needed: int = 0
    optional: bool = False
    secret: bool = False
    """The table does not know of the objective, so this is for the GM alone."""

    @property
    def is_news(self) -> bool:
        """It tells the table of an objective for the first time."""
        return self.kind is Change.SET and not self.secret


class Scanned(Note):
    """`who` has scanned `other`, or else a place."""

    place: str = ""
    rounds_left: int = 0


class Crippled(Note):
    """It was to be disabled, and now is."""


class GotThrough(Note):
    """It has left the battle by the place that it was making for."""

    place: str
