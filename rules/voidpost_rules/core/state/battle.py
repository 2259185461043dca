"""The whole state of one battle. Whatever waits (kept orders, cards, deadlines) is data in here."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import field

from voidpost_rules.core.basics.grid import Size, Square, Terrain
from voidpost_rules.core.state.conclusion import Conclusion
from voidpost_rules.core.state.missions import Area, Objective, Trigger
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.quick_play import Mode, QuickPlay
from voidpost_rules.core.state.record import Record
from voidpost_rules.core.state.settings import Settings
from voidpost_rules.core.state.sign_ups import SignUp
from voidpost_rules.core.state.stances import Aim, Stance
from voidpost_rules.core.state.trails import Trail
from voidpost_rules.core.state.units import Overlay, U, Unit


class Phase(StrEnum):
    SETUP = "set-up"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


class Side(Record):
    name: str
    team: str
    """Sides of one team are allied."""
    neutral: bool = False
    shown: bool = False
    """The table has seen one of its units."""
    stance: Stance | None = None
    first: bool = False
    """Its scenario gives it the first turn, whatever the dice say."""


class Marker(Record):
    terrain: Terrain
    name: str
    square: Square
    radius: int = 0
    blocks: bool = False

    def squares(self) -> Iterator[Square]:
        return Area(self.square, self.radius).squares()


class Slot(Record):
    """A place in the turn order: a side, or one of its ships."""

    side: str
    initiative: int
    unit: int | None = None

    def holds(self, unit: Unit) -> bool:
        return self.side == unit.side and self.unit in (None, unit.id, unit.mother)


class Wait(Record):
    """A running clock, in Unix seconds."""

    since: float
    due: float
    remind: float | None


class Turn(Record):
    id: int
    name: str
    units: list[int]
    wait: Wait | None = None
    released: bool = False
    """Nobody is waited for any longer: the GM has run it, or its deadline has passed."""
    crewed: bool = False
    """It opened as the players' turn, and stays theirs when they leave their ships."""

    @property
    def is_secret(self) -> bool:
        """It opened with every unit in it hidden. Such a turn takes no id, so that it leaves no gap in them."""
        return not self.id

    def release(self) -> None:
        self.released = True
        self.wait = None


class Card(Record):
    """Something for the GM to answer by buttons."""

    id: int
    kind: str
    title: str
    text: str
    unit: int | None = None
    other: int | None = None
    subject: int = 0
    """What else it is about, in its kind's own terms."""
    blocks: bool = False
    wait: Wait | None = None
    task: str = ""
    """What a ruling on it will hold for."""
    askers: list[int] = []
    """The people who wait to hear its answer."""
    say: str = ""
    """The prose of the order that it holds up."""
    by: int | None = None
    """Who gave that order."""


class Cue(Record):
    """A scenario's line of narration or advice."""

    round: int
    text: str
    advice: bool = False
    """It is about how to play, and no part of the story."""


class Battle(Record, kw_only=True):
    format: int
    game: str
    name: str
    size: Size | None
    """None when the game has no grid."""
    secret: str
    phase: Phase = Phase.SETUP
    round: int = 0
    settings: Settings = field(default_factory=Settings)
    chosen: list[str] = []
    """What the GM has set before adding ships: `rules`, `name`, `size` or a setting. A scenario leaves those alone."""
    overlay: Overlay = {}
    """House entries, which are laid over the rule set's catalogue."""
    stakes: str = ""
    cues: list[Cue] = []
    objectives: list[Objective] = []
    triggers: list[Trigger] = []
    mission_stances: dict[int, Stance] = {}
    """By ship, what the objectives ask of it. A stance from the GM comes first."""
    background: str = ""
    """The key of the image behind the map."""
    people: list[Person] = []
    sides: list[Side] = []
    units: list[Unit] = []
    markers: list[Marker] = []
    initiative: list[Slot] = []
    upcoming: list[Slot] = []
    turn: Turn | None = None
    cards: list[Card] = []
    told: Trail = field(default_factory=Trail)
    """What the last board showed. `untold` gathers what the next will."""
    untold: Trail = field(default_factory=Trail)
    serial: int = 0
    """The last id given to a turn or a card. It survives a rewind, so that no button is taken for another."""
    units_added: int = 0
    hidden_units_added: int = 0
    """Units that begin hidden are numbered apart, so that they change no other unit's dice."""
    rolled: dict[str, int] = {}
    """How often each unit has rolled for each purpose this round."""
    blooded: bool = False
    """A shot has done damage."""
    heard_round: int = 0
    """The last round in which a player gave an order."""
    fight_on_through: int = 0
    """The GM has said to keep going, and is not asked again until this round is over."""
    fight_on_past: list[str] | None = None
    """The GM has said to keep going, though by the objectives these sides have won."""
    paused_at: float | None = None
    downtime_until: float = 0
    """Downtime before this moment is already added to the clocks."""
    undoable_by: int | None = None
    conclusion: Conclusion | None = None
    winner: str = ""
    """The side that the GM named, if any."""
    quick_play: QuickPlay | None = None
    """Set if it was opened with `/play`. Such a battle never has a GM."""
    sign_up: SignUp | None = None
    ban_length: int | None = None
    """How many events a ban lasts. Set if it is part of a campaign whose players own ships."""

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def unit(self, unit_id: int | None) -> Unit | None:
        for unit in self.units:
            if unit.id == unit_id:
                return unit
        return None

    def side(self, name: str) -> Side:
        for side in self.sides:
            if side.name == name:
                return side
        raise LookupError(name)

    def card(self, card_id: int | None) -> Card | None:
        return next((card for card in self.cards if card.id == card_id), None)

    def person(self, user: int) -> Person | None:
        return next((person for person in self.people if person.user == user), None)

    @property
    def turn_id(self) -> int:
        return self.turn.id if self.turn else 0

    @property
    def gms(self) -> list[Person]:
        return [person for person in self.people if person.gm]

    @property
    def has_gm(self) -> bool:
        return self.quick_play is None

    @property
    def has_owners(self) -> bool:
        """A ship is a player's own only if they brought it, and not because they fly it."""
        return self.ban_length is not None

    @property
    def is_duel(self) -> bool:
        return self.quick_play is not None and self.quick_play.mode is Mode.DUEL

    @property
    def players(self) -> list[Person]:
        """Those who hold a seat, have lost their last, or wait to be dealt one."""
        if self.quick_play and self.phase is Phase.SETUP:
            return [self.people[number] for number in self.quick_play.joined]
        seated = {person.id for person in self.seated}
        return [person for person in self.people if person.id in seated or person.stranded]

    @property
    def in_charge(self) -> list[Person]:
        """The people who can resume the battle."""
        return self.gms if self.has_gm else self.players

    @property
    def seated(self) -> list[Person]:
        ids = {player for unit in self.units for player in unit.players}
        return [person for person in self.people if person.id in ids]

    @property
    def acting(self) -> list[Unit]:
        """The units whose turn it is."""
        ids = set(self.turn.units) if self.turn else set()
        return [unit for unit in self.units if unit.id in ids and unit.active]

    def is_acting(self, unit: Unit) -> bool:
        return self.turn is not None and unit.id in self.turn.units

    def cancel_damage(self, unit: Unit, damage: int) -> None:
        """The latest hit of this size on the unit has cost it nothing after all, and the map is to show that."""
        for flash in reversed(self.told.flashes + self.untold.flashes):
            if (flash.target, flash.damage) == (unit.id, damage):
                flash.damage = 0
                return

    def next_turn_round(self, unit: Unit) -> int:
        """The round of the unit's next turn, not counting one that is open."""
        return self.round if any(slot.holds(unit) for slot in self.upcoming) else self.round + 1

    def due_round(self, unit: Unit) -> int:
        """The round of the turn that the unit is taking, or else of its next."""
        return self.round if self.is_acting(unit) else self.next_turn_round(unit)

    def acts_before(self, unit: Unit, other: Unit) -> bool:
        """The unit's next turn comes before the other's, not counting one that is open."""
        slots = (slot for slot in self.upcoming + self.initiative if slot.holds(unit) or slot.holds(other))
        first = next(slots, None)
        return first is not None and first.holds(unit)

    def stance_of(self, unit: Unit) -> Stance:
        players = unit.players if unit.is_at_half_hp else []
        if players and all(self.people[player].away for player in players):
            return Stance(Aim.FLEE)
        return unit.stance or self.side(unit.side).stance or self.mission_stance(unit) or Stance()

    def mission_stance(self, unit: Unit) -> Stance | None:
        """Unlike the GM, an objective never sets a ship on one that has boarders on its deck."""
        stance = self.mission_stances.get(unit.id)
        target = self.unit(stance.other) if stance and stance.aim is Aim.ATTACK else None
        return None if target and target.hold.boarded else stance

    def allied(self, side: str) -> set[str]:
        team = self.side(side).team
        return {other.name for other in self.sides if other.team == team}

    def hostile(self, side: str) -> set[str]:
        own = self.side(side)
        return {other.name for other in self.sides if other.team != own.team and not (own.neutral or other.neutral)}

    def fellows(self, unit: U, sides: set[str] | None = None) -> list[U]:
        """The other units of its kind that the rules can see, nearest first; of these sides only, if any are given."""
        kind, distance = type(unit), unit.square.distance
        units = self.units if sides is None else [other for other in self.units if other.side in sides]
        others = [o for o in units if isinstance(o, kind) and o.id != unit.id and o.afloat and not o.hidden]
        return sorted(others, key=lambda other: distance(other.pose.square)) if self.size else others

    def foes(self, unit: U) -> list[U]:
        """The units that are fighting this one, nearest first."""
        enemies = self.fellows(unit, self.hostile(unit.side))
        return [other for other in enemies if other.active and not (unit.clear_of(other) or other.clear_of(unit))]

    def friends(self, unit: U) -> list[U]:
        return [other for other in self.fellows(unit, self.allied(unit.side)) if other.active]
