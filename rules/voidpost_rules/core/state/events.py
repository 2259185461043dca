"""What happened, as data. The log keeps these; it is read, and never replayed."""

from enum import StrEnum, auto
from typing import ClassVar, Literal, Self

from msgspec import Struct

from voidpost_rules.core.basics.dice import Roll
from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.state.commanders import Commander, Occasion
from voidpost_rules.core.state.conclusion import Conclusion
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.record import Record
from voidpost_rules.core.state.tours import TourLog
from voidpost_rules.core.state.units import Sight, Unit


class Who(Struct, frozen=True, array_like=True, gc=False):
    """A unit as it was at that moment, so that what it did while hidden stays hidden."""

    id: int
    name: str
    sight: Sight

    @classmethod
    def of(cls, unit: Unit | None) -> Self | None:
        return cls(unit.id, unit.name, unit.sight) if unit else None


class Event(Record, kw_only=True, tag=True):
    who: Who | None = None
    other: Who | None = None
    lasting: bool = False
    """It concerns the table and not the story, so no rewind undoes it."""


class Worded(Event):
    """It is put into one sentence. Each kind has its own fields, and an entry in a table of wording."""


class Failure(StrEnum):
    """Why an order did not run."""

    REFUSED = auto()
    NO_ENEMY = auto()
    OVERTAKEN = auto()
    RULED_OUT = auto()


class Ordered(Event, kw_only=True):
    """An order begins to run, unless it has a `failure`. What it did follows."""

    seat: str
    title: str
    by: int | None = None
    say: str = ""
    words: str = ""
    """How its giver described it."""
    action: str = ""
    names_seat: bool = False
    """The autopilot gave it, and any of the unit's seats could have."""
    failure: Failure | None = None
    destination: Pose | None = None
    """Where the title says that the unit will end up."""


class Moved(Event, kw_only=True):
    to: Pose
    crash_stop: bool = False


class Checked(Event, kw_only=True):
    """A roll against a difficulty or against `other`'s roll, or for its own sake when `success` is None."""

    label: str
    roll: Roll | None
    success: bool | None = None
    difficulty: int | None = None
    opposing: Roll | None = None
    discarded: list[Roll] = []


class Shot(Worded, kw_only=True):
    """Its sentence is a remark on it. A rule set with something to remark has a subclass."""

    weapon: str
    hit: bool
    roll: Roll | None = None
    defense: int | None = None
    damage: Roll | None = None
    stopped: int | None = None
    """The damage that armor stopped."""
    lost: int | None = None
    left: int | None = None
    negated: bool = False
    """It hit, and the target turned its damage aside at once."""
    first_blood: bool = False
    """It is the battle's first to do damage."""
    remark: str = ""
    """Only format 1 stored one, as finished words."""
    discarded: list[Roll] = []


class Note(Worded, kw_only=True):
    """A line of the story."""

    secret_fields: ClassVar[tuple[str, ...]] = ()
    """The fields that go back to their defaults where `who` is vague."""
    occasion: ClassVar[Occasion | None] = None
    """The commander of `who` says their line for it. A kind of note that is one sets this."""
    people: list[int] = []
    """The sentence carries on from their names, or failing those from the name of `who`."""
    apart: bool = False
    """It is no outcome of the order before it."""
    fate: bool = False
    """It tells how `who` was put out of the fight, or taken."""
    vague: bool = False
    """Its secret fields have been blanked."""

    @property
    def hazard_damage(self) -> int:
        """The HP that it cost `who`, of which no shot tells."""
        return 0


class Quote(Record):
    """The part of a format 1 sentence that a GM may have typed, which an erasure has to find."""

    kind: Literal["answer", "stakes", "effect"]
    text: str


class Noted(Note, kw_only=True):
    """A note that format 1 stored as a finished sentence."""

    secret_fields = ("figures",)
    text: str
    figures: str = ""
    quote: Quote | None = None


class Narrated(Event, kw_only=True):
    text: str
    by: int | None = None


class SceneSet(Narrated, kw_only=True):
    """What the crew of `who` sees as something befalls them."""

    card: int | None = None
    """The card that opens with these words, if any."""


class Described(Event, kw_only=True):
    """Prose that someone attached to a turn which they had already played."""

    by: int
    say: str


class Spoke(Event, kw_only=True):
    """The commander of `who` says one of their lines, or the GM speaks as them."""

    name: str
    text: str
    portrait: str = ""
    by: int | None = None

    @classmethod
    def of(cls, who: Who | None, commander: Commander, text: str, by: int | None = None) -> Self:
        return cls(who=who, name=commander.name, text=text, portrait=commander.portrait, by=by)


class Told(Worded, kw_only=True):
    """A private message for one person."""

    person: int
    text: str = ""


class SetUpChanged(Event):
    pass


class Sealed(Event, kw_only=True):
    """Rolls from here on come from the secret that has this hash."""

    seal: str
    previous: str = ""
    """The secret that this one replaces in mid-battle, encrypted with it, so that both come out at the end."""


class TurnOpened(Event, kw_only=True):
    round: int
    name: str


class CardOpened(Event, kw_only=True):
    card: int


class CardChanged(Event, kw_only=True):
    card: int


class CardClosed(Event, kw_only=True):
    card: int
    title: str
    outcome: str


class Called(Worded, kw_only=True):
    """These people are pinged by a post of its own."""

    people: list[int]
    text: str = ""
    due: float | None = None


class Alerted(Worded, kw_only=True):
    """These people are pinged by the post that tells the story, since something in it touches them."""

    people: list[int] = []
    text: str = ""
    lost: bool = False
    """They have lost a ship or a seat, and need to know where they can play on."""


class Rewound(Worded, kw_only=True):
    by: int
    to_step: int
    text: str = ""
    notice: bool = False
    """It has a post of its own, which says what was undone."""
    secret: bool = False
    """It undid nothing that the table had seen, so only the GM knows of it."""


class Ended(Event, kw_only=True):
    conclusion: Conclusion
    secret: str
    epilogue: str = ""


class ResultApplied(Event, kw_only=True):
    """The battle has become a chapter of the channel's campaign."""

    campaign: str
    chapter: int
    lost: list[str] = []
    gained: list[str] = []
    unbarred: list[str] = []
    credits: int = 0
    purse: int | None = None
    """None where no money is counted."""
    experience: int = 0
    aside: bool = False
    """It changed nothing but the campaign's story."""
    tour: TourLog | None = None


class Bookkeeping(Event, kw_only=True):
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
    side: str = ""
    """The unit's side at the time. Format 1 did not store it."""


class SeatsLeft(Bookkeeping, kw_only=True):
    """With no unit named, every seat that they held."""

    seats: list[str] = []


def _unworded_kinds(base: type[Event]) -> list[type[Event]]:
    kinds = [kind for kind in base.__subclasses__() if kind is not Worded]
    return kinds + [descendant for kind in kinds for descendant in _unworded_kinds(kind)]


EVENTS = tuple(_unworded_kinds(Event))
"""Every kind above that is not `Worded`. The `Worded` kinds are the keys of the tables of wording."""


def rolls(event: Event) -> list[Roll]:
    match event:
        case Checked():
            found = [*event.discarded, event.roll, event.opposing]
        case Shot():
            found = [*event.discarded, event.roll, event.damage]
        case _:
            found = []
    return [roll for roll in found if roll]
