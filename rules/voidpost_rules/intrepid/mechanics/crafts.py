"""An Intrepid ship: its figures, its weapons, and what this battle has done to it."""

from enum import StrEnum
from functools import cache

from voidpost_rules.core.basics.grid import Arc, Pose, Reach, Square
from voidpost_rules.core.routing.routes import swept
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.record import Record
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Crew, Status, Unit

PILOT, GUNNER, ENGINEER, PASSENGER = "pilot", "gunner", "engineer", "passenger"
BASE_DC = 8
FLIGHT = 3


class HullClass(StrEnum):
    POD = "pod"
    SUBCAPITAL = "subcapital"
    CORVETTE = "corvette"
    FRIGATE = "frigate"
    CRUISER = "cruiser"
    """And anything larger."""


_POD, _SUBCAPITAL = HullClass.POD, HullClass.SUBCAPITAL


class Owner(StrEnum):
    """Whose loss a capital ship is."""

    PLAYER = "player"
    FACTION = "faction"
    NPC = "npc"


_reach = cache(Reach)


class Weapon(Record):
    name: str = ""
    range: int = 2
    arc: Arc = Arc.ALL
    damage: int = 1
    heavy: bool = False
    """It is at -5 to hit a subcapital."""
    shots: int | None = None
    """How many it has left in this battle; None when it never runs out."""
    option: int = 0
    """Each turn the pilot fires either the weapons of option 1 or those of option 2, besides all the rest (A16)."""

    @property
    def reach(self) -> Reach:
        return _reach(self.range, self.arc)


class Strike(Record):
    """An attack made this round, whose rank a squadron mate may borrow."""

    square: Square
    rank: int


class Trance(Record):
    """A Battle Meditation that someone aboard keeps up."""

    seat: str
    player: int | None
    units: list[int]


class Craft(Unit, kw_only=True, tag="craft"):
    hull_class: HullClass
    least_move: int
    most_move: int
    turn: int
    """In eighths of a circle."""
    weapons: list[Weapon] = []
    gunners: int = 0
    """How many gunners it has room for."""
    masteries: dict[str, int] = {}
    """Its NPC crew's, where those are not the usual."""

    # What the rules leave to the GM.
    dc: int = BASE_DC
    shields: int | None = None
    """How many of its HP are shields; None for the upper half."""
    one_shot: bool = False
    hunts_pods: bool = False
    interdicts: bool = False
    boarding_pods: int = 0
    """The range of its boarding pods; 0 when it has none."""
    owner: Owner | None = None
    total_loss: int | None = None
    """The chance in percent that it leaves no hulk; None for the usual one."""
    flight_size: int = FLIGHT
    tracked: bool = True
    """As a wingman, it can be lost."""
    full_repairs: bool = False
    rerolls: bool = True

    # What this battle has done to it.
    proprietor: int | None = None
    """The person whose own corvette it is, wherever they sit now; for a pod, whoever owes it a turn."""
    wing: list[int] = []
    """The units that have merged into its flight."""
    leader: int | None = None
    wingmen_lost: list[str] = []
    trances: list[Trance] = []
    banned: bool = False
    """It was a player's own corvette, and is lost."""
    salvor: str = ""
    """The side that holds its hulk at the end."""
    replaces: tuple[str, str] | None = None
    """For a pod: the name and hull of the subcapital that its pilot lost."""
    adrift: bool = False
    """For a pod: nobody can rescue it, and the GM has ruled on that."""
    missed_turns: dict[int, int] = {}
    """By player: the round in which they have no turn here, because they lost a ship."""

    # This round, and this turn.
    started: Pose | None = None
    strikes: list[Strike] = []
    wake: list[Pose] = []
    acted: list[str] = []

    @property
    def merged_into(self) -> int | None:
        return self.leader if self.leader is not None and self.status is Status.LEFT else None

    @property
    def is_pod(self) -> bool:
        return self.hull_class is _POD

    @property
    def is_subcapital(self) -> bool:
        return self.hull_class is _SUBCAPITAL

    @property
    def is_capital(self) -> bool:
        return self.hull_class not in (_POD, _SUBCAPITAL)

    @property
    def is_gunship(self) -> bool:
        """Or a light freighter: a subcapital with room for a gunner."""
        return self.is_subcapital and self.gunners > 0

    @property
    def pilot(self) -> Seat:
        return self.seats[0]

    @property
    def shields_down(self) -> bool:
        return self.is_at_half_hp if self.shields is None else self.hp <= self.max_hp - self.shields

    @property
    def is_interdicting(self) -> bool:
        """It stops enemies jumping away, as an interdictor does until it is below half HP."""
        return self.interdicts and 2 * self.hp >= self.max_hp

    @property
    def repair_limit(self) -> int:
        """Repairs bring it no higher (A31)."""
        return 2 * self.max_hp // 3

    @property
    def ownership(self) -> Owner:
        if self.owned_by is not None and self.hull_class is HullClass.CORVETTE and not self.is_prize:
            return Owner.PLAYER
        if self.owner:
            return self.owner
        if self.crew is not Crew.PLAYERS:
            return Owner.NPC
        own_corvette = self.hull_class is HullClass.CORVETTE and self.proprietor is not None
        return Owner.PLAYER if own_corvette and not self.is_prize else Owner.FACTION

    @property
    def is_forfeit(self) -> bool:
        """It is a player's own corvette and is lost, if only by the GM's word. That bars their corvettes (R21)."""
        is_own = self.banned or (self.hull_class is HullClass.CORVETTE and self.ownership is Owner.PLAYER)
        return is_own and self.status.is_wreck

    def register(self, battle: Battle) -> None:
        """A corvette that is no prize is theirs who brought it; where nobody brings any, its first pilot's (R21)."""
        if self.hull_class is not HullClass.CORVETTE or self.proprietor is not None or self.hold.taken_from:
            return
        if self.owned_by is not None:
            self.proprietor = self.owned_by
        elif self.owner is Owner.PLAYER or not battle.has_owners:
            self.proprietor = self.pilot.player

    @property
    def poses(self) -> list[Pose]:
        """The poses that it can fire from: all of this turn's path so far (A15)."""
        return self.wake or [self.pose]

    def follow(self, path: list[Pose]) -> None:
        self.wake = swept(self.pose, path)
        super().follow(path)

    def clear_of(self, other: Unit) -> bool:
        """A pod is a target only where the stakes say so (A4)."""
        return self.is_pod and not (isinstance(other, Craft) and other.hunts_pods)
