"""What Stars Without Number adds to the log, as data. The sentences are in `swn/wording.py`."""

from typing import Literal

from voidpost_rules.core.state.commanders import Occasion
from voidpost_rules.core.state.events import Alerted, Note, Shot
from voidpost_rules.swn.mechanics.ships import Condition, ThreatKind


class ShipShot(Shot, kw_only=True):
    sure_hit: bool = False
    """The roll missed, and a Warrior made it hit."""
    tracked: bool = False
    """The roll missed, and a tracker made it hit."""
    displaced: bool = False
    """It hit, and a grav eddy turned it aside."""
    aimed: bool = False
    """It hit the system that it was aimed at, for half damage."""
    weak_spot: bool = False
    """It hit with no roll, for double damage."""


class Bonus(Note, kw_only=True):
    """The base of the notes whose only figure is the size of a bonus."""

    secret_fields = ("amount",)
    amount: int = 0


class DefenseRaised(Bonus):
    pass


class FoxerLaunched(Bonus):
    pass


class ThrustersFired(Bonus):
    pass


class LockedOn(Bonus):
    pass


class Toughened(Bonus):
    pass


class Outflown(Note, kw_only=True):
    penalty: int


class EnginesBoosted(Note, kw_only=True):
    amount: int
    through_next_turn: bool


class NextRollChanged(Note, kw_only=True):
    department: str
    amount: int


class PointsChanged(Note, kw_only=True):
    points: int | None
    """None for a ship that has no command points."""


class PointsRaised(Note, kw_only=True):
    secret_fields = ("points",)
    amount: int
    points: int = 0
    """What the pool then holds."""


class PointsLost(Note, kw_only=True):
    """From its next turn."""

    amount: int


class DepartmentSupported(Note, kw_only=True):
    department: str
    amount: int


class CapacitorsDrained(Note, kw_only=True):
    amount: int


class ExtraActionGranted(Note, kw_only=True):
    department: str


class Outwitted(Note):
    pass


class SystemsCrashed(Note, kw_only=True):
    actions: int


class DepartmentsIdled(Note, kw_only=True):
    departments: list[str]
    causes: list[str]


class Hampered(Note, kw_only=True):
    secret_fields = ("points", "uses_cp")
    causes: list[str]
    points: int = 0
    uses_cp: bool = False


class DrewAway(Note, kw_only=True):
    points: int


class ClosedIn(Note, kw_only=True):
    points: int
    """The Escape points that `other` has left."""


class Steadied(Note):
    pass


class HitTraded(Note, kw_only=True):
    secret_fields = ("hp", "max_hp")
    weapon: str
    hp: int = 0
    max_hp: int = 0


class HitJammed(Note, kw_only=True):
    secret_fields = ("hp", "max_hp")
    weapon: str
    hp: int = 0
    max_hp: int = 0


class EarlierHitTraded(Note, kw_only=True):
    """It gives no HP, which would mislead while the deadly hit has yet to land."""

    weapon: str


class PatchedUp(Note, kw_only=True):
    secret_fields = ("amount", "hp", "max_hp")
    amount: int = 0
    hp: int = 0
    max_hp: int = 0


class DriveChanged(Note, kw_only=True):
    secret_fields = ("level",)
    steps: int
    destroyed: bool
    level: int = 0


class SystemChanged(Note, kw_only=True):
    system: str
    condition: Condition


class ShipOut(Note, kw_only=True):
    kind: Literal["escaped", "crewless", "destroyed", "burnt out", "exploded", "abandoned"]


class NotStabilised(Note):
    pass


class DeathRuled(Note, kw_only=True):
    dies: bool


class CharacterDied(Alerted):
    pass


class ThreatNote(Note, kw_only=True):
    kind: ThreatKind
    threat: str


class ThreatAnnounced(ThreatNote):
    occasion = Occasion.THREATENING


class ThreatAnswered(ThreatNote):
    """`who` has stopped the threat of `other`."""


class ThreatLanded(ThreatNote):
    pass


class ThreatLapsed(Note, kw_only=True):
    threat: str
