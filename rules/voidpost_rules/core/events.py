"""What happened, as data. The log keeps these; it is read, and never replayed."""

from typing import NamedTuple, Self

from voidpost_rules.core.dice import Roll
from voidpost_rules.core.movement.grid import Pose
from voidpost_rules.core.units import Order, Record, Sight, Unit


class Who(NamedTuple):
    """A unit as it was at that moment, so that what it did while hidden stays hidden."""

    id: int
    name: str
    sight: Sight

    @classmethod
    def of(cls, unit: Unit | None) -> Self | None:
        return cls(unit.id, unit.name, unit.sight) if unit else None


class Happening(Record, kw_only=True, tag=True):
    who: Who | None = None
    other: Who | None = None
    lasting: bool = False
    """It concerns the table and not the story, so no rewind undoes it."""


class Ordered(Happening, kw_only=True):
    """An order begins to run. What it did follows."""

    seat: str
    title: str
    by: int | None = None
    say: str = ""
    words: str = ""
    """How its giver described it."""


class Moved(Happening, kw_only=True):
    to: Pose
    crash_stop: bool = False


class Checked(Happening, kw_only=True):
    """A roll against a difficulty or against `other`'s roll, or for its own sake when `success` is None."""

    label: str
    roll: Roll | None
    success: bool | None = None
    difficulty: int | None = None
    opposing: Roll | None = None
    discarded: list[Roll] = []


class Shot(Happening, kw_only=True):
    weapon: str
    hit: bool
    roll: Roll | None = None
    defense: int | None = None
    damage: Roll | None = None
    stopped: int | None = None
    """By armor."""
    lost: int | None = None
    left: int | None = None
    negated: bool = False
    """It hit, and the target turned its damage aside at once."""
    remark: str = ""
    discarded: list[Roll] = []


class Noted(Happening, kw_only=True):
    """Anything else. The text carries on from the names of `people`, or failing those from the name of `who`."""

    text: str
    people: list[int] = []
    figures: str = ""
    """Left out where `who` is vague."""
    apart: bool = False
    """It is no outcome of the order before it."""
    fate: bool = False
    """It tells how `who` was put out of the fight, or taken."""


class Narrated(Happening, kw_only=True):
    text: str
    by: int | None = None


class Told(Happening, kw_only=True):
    """For one person's eyes."""

    person: int
    text: str


class SetUpChanged(Happening):
    pass


class Sealed(Happening, kw_only=True):
    """Rolls from here on come from the secret that has this hash."""

    seal: str
    previous: str = ""
    """The secret that this one replaces in mid-battle, encrypted with it, so that both come out at the end."""


class TurnOpened(Happening, kw_only=True):
    round: int
    name: str


class CardOpened(Happening, kw_only=True):
    card: int


class CardChanged(Happening, kw_only=True):
    card: int


class CardClosed(Happening, kw_only=True):
    card: int
    title: str
    outcome: str


class Called(Happening, kw_only=True):
    """These people are pinged."""

    people: list[int]
    text: str
    due: float | None = None


class Alerted(Happening, kw_only=True):
    """These people are pinged by the post that tells the story, since something in it touches them."""

    people: list[int]
    text: str
    lost: bool = False
    """They have lost a ship or a seat, and need to know where they can play on."""


class Rewound(Happening, kw_only=True):
    by: int
    to_step: int
    text: str
    notice: bool = False
    """It has a post of its own, which says what was undone."""
    secret: bool = False
    """It undid nothing that the table had seen, so only the GM knows of it."""


class Ended(Happening, kw_only=True):
    outcome: str
    secret: str
    epilogue: str = ""


class Bookkeeping(Happening, kw_only=True):
    """A choice about one person that a rewind carries forward. Nobody is shown it."""

    person: int


class OrderKept(Bookkeeping, kw_only=True):
    order: Order


class OrderWithdrawn(Bookkeeping, kw_only=True):
    order: Order


class OrderSettled(Bookkeeping, kw_only=True):
    """Their kept order with this number has run, or has been refused."""

    number: int


class SeatsTaken(Bookkeeping, kw_only=True):
    hull: str
    seats: list[str]


class SeatsLeft(Bookkeeping, kw_only=True):
    """With no unit named, every seat that they held."""

    seats: list[str] = []


Event = (
    Ordered
    | Moved
    | Checked
    | Shot
    | Noted
    | Narrated
    | Told
    | SetUpChanged
    | Sealed
    | TurnOpened
    | CardOpened
    | CardChanged
    | CardClosed
    | Called
    | Alerted
    | Rewound
    | Ended
    | OrderKept
    | OrderWithdrawn
    | OrderSettled
    | SeatsTaken
    | SeatsLeft
)


def rolls(event: Event) -> list[Roll]:
    match event:
        case Checked():
            found = [*event.discarded, event.roll, event.opposing]
        case Shot():
            found = [*event.discarded, event.roll, event.damage]
        case _:
            found = []
    return [roll for roll in found if roll]
