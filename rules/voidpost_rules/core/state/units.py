"""What every unit has, whichever rules it plays by: a place, hit points, seats, effects and kept orders."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Self, TypeVar

from msgspec import field

from voidpost_rules.core.basics.dice import Modifier
from voidpost_rules.core.basics.grid import Facing, Pose, Silhouette, Square
from voidpost_rules.core.basics.names import Choice, find
from voidpost_rules.core.state.commanders import Commander
from voidpost_rules.core.state.effects import Effect, Stat
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.record import Record
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.stances import Stance

U = TypeVar("U", bound="Unit")
"""A rule set's own kind of unit."""

ON_CALL = 9999
"""In place of a reserve's round: it arrives only if a trigger or the GM brings it."""

Overlay = dict[str, list[dict[str, Any]]]
"""House entries for each section of a catalogue, in the form of its TOML. The rule set gives them their types."""


class Crew(StrEnum):
    PLAYERS = "players"
    CIVILIAN = "civilian"
    MILITARY = "military"
    VETERAN = "veteran"
    ELITE = "elite"


class Sight(StrEnum):
    OPEN = "open"
    VAGUE = "vague"
    HIDDEN = "hidden"


class Status(StrEnum):
    ACTIVE = "active"
    RESERVE = "in reserve"
    SURRENDERED = "surrendered"
    DISABLED = "disabled"
    HULK = "a hulk"
    DESTROYED = "destroyed"
    LEFT = "gone from the battle"

    @property
    def predicate(self) -> str:
        """The status as words that follow a unit's name."""
        return f"has {self}" if self is Status.SURRENDERED else f"is {self}"

    @property
    def is_wreck(self) -> bool:
        return self in (Status.DESTROYED, Status.HULK)


# Reading a member from its enum is slow in Python 3.11, and these are read for every unit at every step.
_ACTIVE, _HIDDEN, _AFLOAT = Status.ACTIVE, Sight.HIDDEN, (Status.ACTIVE, Status.SURRENDERED, Status.DISABLED)


class BoardingState(Record):
    """What boarding has to remember of a ship. Moments are rounds, and 0 is never."""

    wide_corridors: bool = False
    range_inside: int = 0
    launcher: int | None = None
    """The ship that launched it, if it is a boarding shuttle."""
    attempted: bool = False
    """It has tried to put troops aboard another ship this turn."""
    boarded: bool = False
    bridge_lost: int = 0
    """Since when boarders alone have held its bridge."""
    asked: int = 0
    """When the GM was last asked whether it is captured."""
    taken_from: str = ""
    """The side that it belonged to before it was captured."""
    taken_from_players: bool = False


class Unit(Record, kw_only=True, tag_field="kind"):
    id: int = 0
    name: str = ""
    callsign: str = ""
    former_callsigns: list[str] = []
    """Oldest first. Buttons that hold one still work."""
    chosen_callsign: str = ""
    """The callsign that the GM gave it, if any."""
    side: str = ""
    hull: str
    overlay: Overlay = {}
    """Its own copy of each house entry that it is made from."""
    silhouette: Silhouette
    art: str = ""
    """The key of the image that is drawn in place of its silhouette."""
    pose: Pose = Pose(Square(0, 0), Facing.N)
    default_square: Square | None = None
    """Where it was put while hidden, if the GM named no square. It leaves that to any ship in sight."""
    hp: int
    max_hp: int
    temporary_hp: int = 0
    crew: Crew
    commander: Commander | None = None
    joinable: bool = False
    sight: Sight = Sight.OPEN
    stays_vague: bool = False
    """It is hidden, and will be vague when it is revealed."""
    status: Status = Status.ACTIVE
    arrives: int = 0
    """The round in which a reserve joins the battle."""
    combatant: bool = True
    """It keeps its side in the battle."""
    troops: int = 0
    platoons: int = 0
    """How many platoons it has room for. `troops` is how many are aboard."""
    hold: BoardingState = field(default_factory=BoardingState)
    stance: Stance | None = None
    effects: list[Effect] = []
    seats: list[Seat]
    helm: str
    """The seat that moves it."""
    kept: list[Order] = []
    moved: bool = False
    crash_stopped: bool = False
    played: bool = False
    """It has done all that it will do this turn."""
    alarm: str = ""
    """Why its kept orders are held and its crew is called."""
    rulings: dict[str, int | None] = {}
    """The difficulty that the GM last set for each task; None where it is not possible."""
    morale: int = 0
    """Its own score; 0 for its crew's."""
    strain: int | None = None
    """The most reasons to give up that it has had; None until it is first weighed."""
    routed: int = 0
    """The round in which it broke and ran, while it is running."""
    shots_fired: int = 0
    shots_landed: int = 0
    last_hit_by: int | None = None
    vessel: str = ""
    """Its id in the channel's campaign."""
    vessel_checksum: str = ""
    """A checksum of the campaign's record from which it was built."""
    owned_by: int | None = None
    """The person who brought it as their own, in a battle that `has_owners`."""

    @property
    def square(self) -> Square:
        return self.pose.square

    @property
    def active(self) -> bool:
        return self.status is _ACTIVE

    @property
    def hidden(self) -> bool:
        return self.sight is _HIDDEN

    @property
    def afloat(self) -> bool:
        """It is there to be shot at."""
        return self.status in _AFLOAT

    @property
    def is_at_half_hp(self) -> bool:
        """It has half of its full HP, or less."""
        return 2 * self.hp <= self.max_hp

    @property
    def is_nearly_wrecked(self) -> bool:
        """It is down to a quarter of its HP, which disables it in any game."""
        return self.hp < self.max_hp and self.hp <= max(1, self.max_hp // 4)

    @property
    def began_hidden(self) -> bool:
        return self.id < 0

    @property
    def is_on_call(self) -> bool:
        """It is a reserve that may never come, so it counts for nothing."""
        return self.arrives == ON_CALL and self.status is Status.RESERVE

    @property
    def first_side(self) -> str:
        """The side that brought it, even if another has captured it."""
        return self.hold.taken_from or self.side

    @property
    def came_as_players(self) -> bool:
        """Its first side had it as a players' ship. A capture changes its `crew`, and not this."""
        return self.hold.taken_from_players if self.hold.taken_from else self.crew is Crew.PLAYERS

    @property
    def is_prize(self) -> bool:
        """It was captured, and its first side has not taken it back."""
        return self.hold.taken_from not in ("", self.side)

    @property
    def players(self) -> list[int]:
        players = []
        for seat in self.seats:
            if seat.player is not None and seat.player not in players:
                players.append(seat.player)
        return players

    @property
    def mother(self) -> int | None:
        """The ship in whose turn it acts."""
        return self.hold.launcher

    @property
    def merged_into(self) -> int | None:
        """The unit that it fights as part of, if that is why it is off the board."""
        return None

    @property
    def is_merged(self) -> bool:
        return self.merged_into is not None

    @property
    def choice(self) -> Choice[Self]:
        return Choice(self, self.callsign, self.name, self.callsign, self.former_callsigns)

    def seat(self, name: str) -> Seat | None:
        for seat in self.seats:
            if (seat.name if seat.number else seat.role) == name:
                return seat
        return None

    def is_spared_under(self, stance: Stance) -> bool:
        """It has boarders on its deck, so an enemy with this stance holds fire unless the stance names it."""
        return self.hold.boarded and self.id != stance.other

    def seats_of(self, player: int) -> list[Seat]:
        return [seat for seat in self.seats if seat.player == player]

    def has_kept(self, seat: str, action: str, args: dict[str, str]) -> bool:
        """The seat has kept an order for that action, with at least these arguments."""
        same = (order for order in self.kept if (order.seat, order.action) == (seat, action))
        return any(args.items() <= order.args.items() for order in same)

    def modifiers(self, stat: Stat, other: "Unit | None" = None, seat: str | None = None) -> list[Modifier]:
        found = []
        for effect in self.effects:
            if effect.stat is stat and effect.other in (None, other and other.id) and effect.seat in (None, seat):
                found.append(Modifier(effect.name, effect.amount))
        return found

    def affect(self, new: Effect) -> None:
        """Adds an effect. The same one never stacks with itself."""
        same = (new.name, new.stat, new.other, new.seat)
        self.effects = [old for old in self.effects if (old.name, old.stat, old.other, old.seat) != same] + [new]

    def follow(self, path: list[Pose]) -> None:
        """Makes its move."""
        if path:
            self.pose = path[-1]
        self.moved = True

    def lose_hp(self, amount: int) -> None:
        """Temporary HP go first."""
        soaked = min(amount, self.temporary_hp)
        self.temporary_hp -= soaked
        self.hp = max(0, self.hp - (amount - soaked))

    def clear_of(self, other: "Unit") -> bool:
        """It has got away from `other`, so that neither can target the other."""
        return False


def find_unit(units: Sequence[U], text: str, what: str = "ship") -> U:
    """Buttons and kept orders name one by its callsign, which needs no search."""
    for unit in units:
        if unit.callsign == text:
            return unit
    return find([unit.choice for unit in units], text, what).value
