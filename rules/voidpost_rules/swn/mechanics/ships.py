"""A Stars Without Number ship: its figures, its systems, and what this battle has done to it."""

from enum import StrEnum
from functools import cache

from voidpost_rules.core.basics.dice import Formula, Modifier, bonus
from voidpost_rules.core.basics.grid import Arc, Reach
from voidpost_rules.core.basics.names import Choice, fold, numbered, shortened, told_apart
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.record import Record
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Crew, Unit
from voidpost_rules.swn.mechanics.crisis_rules import SHIPPED_RULES, CrisisEffect, CrisisRule

CAPTAIN, ENGINEERING, COMMS, BRIDGE, GUNNERY = DEPARTMENTS = ("captain", "engineering", "comms", "bridge", "gunnery")
"""In the order in which their kept orders run."""
PILOT = "pilot"
HAND = "crew"
"""A player with no department."""
DRIVE = "drive"
WEAK_SPOT = "weak-spot"
"""In place of a system to aim at."""
CLEAR = 3
"""Escape points that take a ship out of another's reach."""
MAX_DRIVE = 7
CLOSING = 4
"""About how far a ship flies before it fires."""


class HullClass(StrEnum):
    FIGHTER = "fighter"
    FRIGATE = "frigate"
    CRUISER = "cruiser"
    CAPITAL = "capital"

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {hull_class: rank for rank, hull_class in enumerate(HullClass)}


class Cockpit(StrEnum):
    """A ship with a cockpit has a pilot in place of departments."""

    NONE = "none"
    SINGLE = "single"
    TWO_SEATER = "two-seater"
    ROBOT = "robot"


class Condition(StrEnum):
    WORKING = "working"
    DISABLED = "disabled"
    DESTROYED = "destroyed"


# Reading a member from its enum is slow in Python 3.11, and the autopilot reads these for all that it weighs.
_WORKING, _PLAYERS, _NO_COCKPIT, _SMALL = Condition.WORKING, Crew.PLAYERS, Cockpit.NONE, HullClass.FIGHTER
_SPEED = Stat.SPEED


class FittingEffect(StrEnum):
    """What a defense or fitting does while it works."""

    AUTO_TARGETING = "auto-targeting"
    BURST_ECM = "burst ecm"
    CAPACITORS = "volley capacitors"
    COUNTERMEASURES = "countermeasures"
    DISPLACER = "displacer"
    FOXERS = "foxers"
    HARDENED = "hardened"
    LIFEBOATS = "lifeboats"
    MEDBAY = "medbay"
    POINT_DEFENSE = "point defense"
    OVERCHARGE = "overcharge"
    ROBOTS = "robots"
    THRUSTERS = "thrusters"
    TRACKER = "tracker"
    TUBES = "tubes"


_OVERCHARGE = FittingEffect.OVERCHARGE


class Policy(StrEnum):
    ASK = "ask"
    HEAVY = "heavy"
    LETHAL = "lethal"
    NEVER = "never"


class System(Record, kw_only=True):
    name: str
    condition: Condition = Condition.WORKING
    charges: int | None = None
    """Uses or rounds left; None when it never runs out."""
    jury_rigged: bool = False
    """Whatever would disable it destroys it."""

    @property
    def ready(self) -> bool:
        return self.condition is _WORKING and self.charges != 0


class Fitting(System, kw_only=True):
    gear: FittingEffect | None = None
    structural: bool = False
    subject: str = ""
    """For a mod, the part that it is made to, or its installer's level, as in "Fix 2"."""

    def is_on(self, part: str) -> bool:
        return bool(self.subject) and fold(self.subject) in fold(part)

    def use(self) -> None:
        """Spends a charge. A house fitting that was given none has one."""
        self.charges = (self.charges or 1) - 1


class Weapon(System, kw_only=True):
    damage: Formula | None = None
    ap: int = 0
    clumsy: bool = False
    flak: bool = False
    cloud: bool = False
    hit: int | None = None
    """An NPC crew's bonus with it, where that is not the ship's."""
    range: int | None = None
    arc: Arc | None = None
    fired: bool = False


class Crisis(Record):
    kind: str
    """The name of its rule."""
    card: int = 0
    due: int | None = None
    """The round at whose end an acute crisis strikes."""
    turns: int | None = None
    """How many more of the ship's turns must close before a mortal wound kills."""
    victim: int | None = None
    system: str | None = None
    words: str = ""
    aided: bool = False
    house_rule: CrisisRule | None = None
    """A copy of its rule, where that came from an overlay."""

    def __post_init__(self) -> None:
        if not (self.house_rule or self.kind in SHIPPED_RULES):
            raise ValueError("It is no known kind of crisis")

    @property
    def rule(self) -> CrisisRule:
        return self.house_rule or SHIPPED_RULES[self.kind]

    @property
    def name(self) -> str:
        return shortened(self.words) if self.words else self.kind


class Hit(Record):
    """A hit that has landed and can still be traded back."""

    number: int
    round: int
    weapon: str
    hp: int
    temporary_hp: int = 0
    system: str | None = None

    @property
    def damage(self) -> int:
        return self.hp + self.temporary_hp


class ThreatKind(StrEnum):
    LOCK = "lock"
    RUN = "run"
    INTRUSION = "intrusion"
    GRAPPLE = "grapple"
    SIGHTS = "sights"
    TAIL = "tail"


class PendingThreat(Record):
    """What an NPC ship will do as its next turn opens."""

    kind: ThreatKind
    name: str
    target: int
    expected: list[str] = []
    """The answers that will not work for the target, which took those actions last turn."""
    answered_by: str = ""
    """A seat of the target's, or another ship."""
    failed: list[str] = []
    """Those who have tried to answer it."""
    exploited: bool = False
    """Its weak spot has been shot at, so it can no longer be answered."""


class Ship(Unit, kw_only=True, tag="ship"):
    hull_class: HullClass
    cockpit: Cockpit = Cockpit.NONE
    ac: int
    armor: int
    speed: int | None
    """None for a station."""
    drive: int = 1
    """Below 0 it is destroyed."""
    max_drive: int = 1
    skill: int
    hit: int
    weapons: list[Weapon] = []
    defenses: list[Fitting] = []
    fittings: list[Fitting] = []
    complement: int
    """The most crew that it can hold."""
    aboard: int
    """Crew on their feet, players included."""
    in_sickbay: int = 0
    """Crew who were injured in an earlier battle of its campaign, and take no part in this one."""
    cargo: int = 0
    policy: Policy | None = None
    favoured: str = GUNNERY
    """The department that gets a gifted captain's extra action."""

    # What this battle has done to it.
    crises: list[Crisis] = []
    hits: list[Hit] = []
    trades: list[int] = []
    """The round of each hit that it has traded."""
    steady: bool = False
    """Keep It Together is in force."""
    escape: dict[int, int] = {}
    """Its Escape points against each enemy."""
    attackers: list[int] = []
    """Those that have fired on it since its last turn."""
    setbacks: dict[str, int] = {}
    """Actions that it will lose on its next turn, by cause; or CP, if it is `on_points`."""
    threat: PendingThreat | None = None
    threatened: int = 0
    """The last round in which it announced a threat."""
    rotation: int = 0
    repairs_tried: int = 0
    toughened: bool = False
    """It has had its focus's bonus HP."""
    dead: int = 0
    injured: int = 0
    cargo_lost: int = 0
    """In percent."""
    fuel_lost: bool = False

    on_points: bool = False
    """Its battle is played with the book's command points."""

    # This turn.
    begun: bool = False
    points: int = 0
    """Its command points, or an NPC ship's actions."""
    lost: list[str] = []
    """The departments that have lost their action, or a pilot whose turn has gone on a crisis."""
    acted: list[str] = []
    extras: list[str] = []
    """The departments that have been granted an extra action."""
    extras_used: list[str] = []
    taken: list[str] = []
    """The ids of the actions taken."""
    buyers: list[str] = []
    """The departments that have spent from a pool of command points."""
    teams: list[list[str]] = []
    """Seats that are held together, of which only one draws on that pool."""
    gun_points: int = 0
    """Command points that only gunnery may spend."""
    promised: int = 0
    """In a projection, the points that its kept orders will take."""

    @property
    def is_npc(self) -> bool:
        return self.crew is not _PLAYERS

    @property
    def is_fighter(self) -> bool:
        return self.cockpit is not _NO_COCKPIT

    @property
    def is_small(self) -> bool:
        return self.hull_class is _SMALL

    @property
    def equipment(self) -> list[System]:
        return [*self.weapons, *self.defenses, *self.fittings]

    @property
    def hands(self) -> int:
        """NPC crew on their feet."""
        return max(0, self.aboard - len(self.players))

    @property
    def has_lost_its_hands(self) -> bool:
        """In this battle or earlier in its campaign. A ship whose players are its whole crew has lost none."""
        return bool(self.injured or self.in_sickbay or (self.vessel and not self.aboard)) and not self.hands

    @property
    def has_drive(self) -> bool:
        """It is no station, and its drive is not destroyed."""
        return self.speed is not None and self.drive >= 0

    @property
    def speed_now(self) -> int:
        return (self.speed or 0) + bonus(self.modifiers(_SPEED))

    @property
    def armor_now(self) -> int:
        return self.armor >> len(self.suffers(CrisisEffect.HALVE_ARMOR)) if self.crises else self.armor

    @property
    def is_blind(self) -> bool:
        """A crisis has stopped its guns."""
        return bool(self.crises and self.suffers(CrisisEffect.STOP_GUNS))

    @property
    def trade_policy(self) -> Policy:
        return self.policy or (Policy.LETHAL if self.is_npc else Policy.ASK)

    def suffers(self, effect: CrisisEffect) -> list[Crisis]:
        """Its crises that have this effect."""
        return [crisis for crisis in self.crises if effect in crisis.rule.effects] if self.crises else []

    def modifiers(self, stat: Stat, other: Unit | None = None, seat: str | None = None) -> list[Modifier]:
        found = Unit.modifiers(self, stat, other, seat) if self.effects else []
        for crisis in self.crises:
            if amount := crisis.rule.modifiers.get(stat):
                found.append(Modifier(crisis.name, amount))
        return found

    def working(self, gear: FittingEffect) -> list[Fitting]:
        found = []
        for fitting in self.defenses + self.fittings:
            if fitting.gear is gear and fitting.ready:
                found.append(fitting)
        return found

    def is_overcharged(self, weapon: Weapon) -> bool:
        """Each mod serves one gun of the name that it gives, from the first on."""
        mods = self.working(_OVERCHARGE)
        if not mods:
            return False
        served = sum(mod.is_on(weapon.name) for mod in mods)
        return any(own is weapon for own in [w for w in self.weapons if w.name == weapon.name][:served])

    def station(self, department: str) -> Seat:
        """The seat that does this department's work."""
        return self.seat(department) or self.seat(self.helm) or self.seats[0]

    def reach(self, weapon: Weapon) -> Reach:
        usual = _usual_reach(self.hull_class, weapon.flak or weapon.cloud, self.speed is None)
        return Reach(weapon.range or usual.range, weapon.arc or usual.arc) if weapon.range or weapon.arc else usual

    def named_weapons(self) -> list[Choice[Weapon]]:
        names = numbered([weapon.name for weapon in self.weapons])
        return [Choice(weapon, f"w{i + 1}", names[i]) for i, weapon in enumerate(self.weapons)]

    def systems(self) -> list[Choice[System | None]]:
        """All that an aimed shot or a crisis can damage. The drive, which has levels instead, has the value None."""
        drive = [Choice(None, DRIVE, "drive")] if self.speed is not None else []
        others = [
            Choice(f, f"f{i}", f.name) for i, f in enumerate(self.defenses + self.fittings, 1) if not f.structural
        ]
        return [*self.named_weapons(), *drive, *told_apart(others)]

    def system(self, key: str | None) -> Choice[System | None] | None:
        return next((choice for choice in self.systems() if choice.key == key), None) if key else None

    def clear_of(self, other: Unit) -> bool:
        return self.escape.get(other.id, 0) >= CLEAR


@cache
def _usual_reach(hull_class: HullClass, is_close: bool, is_station: bool) -> Reach:
    arc = Arc.FORWARD if hull_class is HullClass.FIGHTER else Arc.ALL if is_close or is_station else Arc.NOT_ASTERN
    return Reach(2 if is_close else (3, 4, 6, 7)[hull_class.rank], arc)


def seats_for(cockpit: Cockpit) -> list[Seat]:
    """A second seat comes first, since it makes the points that the pilot spends."""
    roles = {Cockpit.SINGLE: [PILOT], Cockpit.TWO_SEATER: [COMMS, PILOT], Cockpit.ROBOT: [ENGINEERING, PILOT]}
    return [Seat(role) for role in roles.get(cockpit, DEPARTMENTS)]


def helm_of(cockpit: Cockpit) -> str:
    return BRIDGE if cockpit is Cockpit.NONE else PILOT
