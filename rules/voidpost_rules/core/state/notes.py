"""The lines of the story that the core itself adds. Their sentences are in `core/wording.py`."""

from enum import StrEnum, auto
from typing import ClassVar

from voidpost_rules.core.basics.grid import Pose, Square
from voidpost_rules.core.state.commanders import Occasion
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.events import Note
from voidpost_rules.core.state.settings import Settings
from voidpost_rules.core.state.units import Sight, Status


class News(StrEnum):
    """What has happened to the battle, a person or a unit, where there is no more to say of it."""

    PAUSED = auto()
    CHANNEL_CLOSED = auto()
    RESUMED = auto()
    RESTORED = auto()
    TURN_SKIPPED = auto()
    CEASEFIRE = auto()
    CEASEFIRE_OVER = auto()
    STUNT_WORKED = auto()
    NO_GM = auto()
    GM_NAMED = auto()
    GM_DISMISSED = auto()
    STAKES_ACCEPTED = auto()
    SHEET_CHANGED = auto()
    AWAY = auto()
    DEPUTY_NAMED = auto()
    LATE = auto()
    BACK = auto()
    LEFT_UNIT = auto()
    LEFT_TABLE = auto()
    NO_SHIP = auto()
    REMOVED = auto()
    DESTROYED = auto()
    REVIVED = auto()
    WITHDREW = auto()
    SURRENDERED = auto()
    NO_TERMS = auto()
    SEATS_FREED = auto()
    ENDED_BY_VOTE = auto()
    ENDED_BY_MODERATOR = auto()
    DESERTED = auto()
    PULLED_THROUGH = auto()
    HAIL_ACKNOWLEDGED = auto()
    NOT_BEATEN = auto()
    REFUSED_TO_YIELD = auto()
    ASKED_ALREADY = auto()


class Announced(Note):
    kind: News


class Idled(Note):
    """The battle has paused itself."""

    rounds: int
    has_players: bool


class Imported(Note):
    name: str
    round: int
    paused: bool


class FirstTurnGiven(Note):
    side: str


class SettingsChanged(Note):
    settings: Settings
    changed: list[str]
    """The names of the fields that the GM gave."""
    started: bool
    options: dict[str, str] = {}
    """The new values of the rule set's own settings."""


class StakesSet(Note):
    stakes: str


class StakesRaised(Note):
    exceptions: list[str]
    """The lines that the stakes card has gained."""


class NameChanged(Note):
    """A person goes by another name."""

    old_name: str


class Seated(Note):
    seats: list[str]


class SeatsFreed(Note):
    seats: list[str]


class Deployed(Note):
    side: str
    square: Square | None
    arrives: int | None
    """The round, if it is a reserve."""


class Appeared(Note):
    occasion = Occasion.ARRIVING
    square: Square | None
    was_reserve: bool


class Placed(Note):
    pose: Pose


class PlacedOnDeck(Note):
    square: Square


class Displaced(Note):
    """A hidden unit has given way to one in sight."""

    square: Square


class Renamed(Note):
    old_name: str


class RenamedForClash(Renamed):
    """A hidden unit has given up its name to one in sight."""


class CallsignSet(Note):
    callsign: str


class SideChanged(Note):
    side: str


class SightSet(Note):
    sight: Sight


class StatusSet(Note):
    status: Status
    in_set_up: bool = False


class HpSet(Note):
    secret_fields: ClassVar[tuple[str, ...]] = ("hp", "max_hp")
    hp: int = 0
    max_hp: int = 0


class MineStruck(HpSet):
    secret_fields = ("hp", "max_hp", "lost")
    occasion = Occasion.HURT
    lost: int = 0

    @property
    def hazard_damage(self) -> int:
        return self.lost


class Swapped(HpSet):
    """A ship from the hangar has taken its counterpart's place."""


class Edited(Note):
    secret_fields = ("value",)
    field: str
    value: str = ""
    """The new value, as the GM would type it."""


class EffectLaid(Note):
    secret_fields = ("stat", "amount")
    label: str
    turns: int | None = None
    stat: Stat = Stat.NOTHING
    amount: int = 0


class EffectEnded(Note):
    label: str


class StuntRewarded(Note):
    stat: Stat
    amount: int


class CostPaid(Note):
    """The GM has granted a success at this cost to its defense."""

    amount: int


class HailAnswered(Note):
    text: str


class MarkerPlaced(Note):
    name: str
    square: Square
    blocks: bool


class MarkerRemoved(Note):
    name: str


class AllianceSet(Note):
    side: str
    ally: str | None
    neutral: bool


class Routed(Note):
    """Its morale has broken, and it has begun to run."""

    occasion = Occasion.BREAKING


class Fled(Note):
    pass


class Yielded(Note):
    pass


class Rallied(Note):
    """The GM has overruled its morale roll."""


class LookedOut(Note):
    """Someone keeps a lookout for the ship `who`."""

    stat: Stat
    amount: int
