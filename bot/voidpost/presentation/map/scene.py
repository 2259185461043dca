"""What a picture shows, as plain data. A scene holds only what its audience may see."""

from dataclasses import dataclass, field
from typing import NamedTuple

from voidpost_rules.api.basics import Facing, Pose, Silhouette, Size, Square
from voidpost_rules.api.games import Badge, BadgeShape


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Art:
    """Somebody's own picture: an upright PNG, JPEG, WebP or GIF, already shrunk. A ship's has its bow at the top."""

    key: str
    """Names these bytes and no others, as their digest does. What is drawn from them is cached under it."""
    data: bytes = field(compare=False, repr=False)


class Area(NamedTuple):
    """A rectangle of squares."""

    left: int
    top: int
    columns: int
    rows: int


@dataclass(frozen=True, slots=True)
class Token:
    """One unit in space."""

    callsign: str
    """Three Latin capitals and perhaps a number (`KES`, `VIP12`). A unit that only the GM sees has a `?` first."""
    name: str
    side: int
    """An index into `Scene.sides`."""
    silhouette: Silhouette
    square: Square
    facing: Facing
    hp: int
    max_hp: int
    vague: bool = False
    """Its HP are a rough share of `max_hp`, never to be printed as figures."""
    temporary_hp: int = 0
    crash_stopped: bool = False
    boarded: bool = False
    owes_order: bool = False
    wreck: bool = False
    just_lost: bool = False
    """It became a wreck in the turn that this picture tells."""
    surrendered: bool = False
    fate: str = ""
    """What to call a hulk or a disabled ship, which are drawn as a wreck and as surrendered."""
    hidden: bool = False
    """Drawn as a ghost, on the GM's own map."""
    badges: tuple[tuple[Badge, int], ...] = ()
    """Those of its rule set's badges that it wears, each with its count."""
    has_player: bool = False
    art: Art | None = None

    def count(self, shape: BadgeShape) -> int:
        return sum(count for badge, count in self.badges if badge.shape is shape)


@dataclass(frozen=True, slots=True)
class Trail:
    side: int
    squares: tuple[Square, ...]
    """From where the move began to where it ended."""
    callsign: str = ""


@dataclass(frozen=True, slots=True)
class Tracer:
    """One shot. It was fired from `origin` at `aim`; either ship may have moved on since."""

    shooter: str
    target: str
    """Callsigns, by which the tactical display finds both ends."""
    side: int
    origin: Square
    aim: Square
    hit: bool
    damage: int | None
    """None when the figure is not for this audience."""


@dataclass(frozen=True, slots=True)
class Feature:
    """A GM's marker. It covers the squares within `radius` of its centre, by `Square.distance`."""

    terrain: str
    """A `Terrain`."""
    name: str
    square: Square
    radius: int
    blocks: bool


@dataclass(frozen=True, slots=True)
class Place:
    """Where an objective lies: the squares within `radius` of `square`."""

    label: str
    square: Square
    radius: int = 0
    side: int | None = None
    """Whose objective it is, if it is one side's."""


@dataclass(frozen=True, slots=True)
class Threat:
    """What one ship is about to do to another, drawn as an arrow."""

    source: str
    target: str
    """Callsigns."""
    label: str
    """Two or three words, such as "Torpedo run"."""


@dataclass(frozen=True, slots=True)
class Ghost:
    """A move on offer to the token that the scene is focused on."""

    letter: str
    path: tuple[Pose, ...]


@dataclass(frozen=True, slots=True)
class Picker:
    """A move that is being chosen, for the token that the scene is focused on."""

    reachable: frozenset[Square]
    with_shot: frozenset[Square]
    """Reachable squares from which some facing brings a weapon to bear."""
    threatened: frozenset[Square]
    """Reachable squares on which an enemy's weapon bears now."""
    arcs: frozenset[Square]
    """What its weapons cover from the end of `path`, or from where it is when no path is chosen."""
    path: tuple[Pose, ...] = ()


@dataclass(frozen=True, slots=True)
class Trooper:
    """One platoon, crew party or character inside a ship."""

    callsign: str
    side: int
    square: Square
    hp: int
    max_hp: int
    has_player: bool = False
    owes_order: bool = False


@dataclass(frozen=True, slots=True)
class Deck:
    """The inside of a boarded ship: at most 9 × 3 squares, named from its own A1."""

    ship: str
    callsign: str
    floor: frozenset[Square]
    airlock: Square
    bridge: Square
    troopers: tuple[Trooper, ...]


@dataclass(frozen=True, slots=True)
class Scene:
    title: str
    caption: str
    """Such as "Round 3 · Raiders to act"."""
    size: Size | None
    """None for a battle with no grid, which is drawn as a tactical display; squares then mean nothing."""
    sides: tuple[str, ...]
    tokens: tuple[Token, ...]
    trails: tuple[Trail, ...] = ()
    tracers: tuple[Tracer, ...] = ()
    features: tuple[Feature, ...] = ()
    decks: tuple[Deck, ...] = ()
    focus: str | None = None
    """The callsign to centre on and mark as "mine". Without one, the picture is cropped to the action."""
    sets_the_scene: bool = False
    """It takes in every marker, as well as the ships."""
    whole_board: bool = False
    picker: Picker | None = None
    ghosts: tuple[Ghost, ...] = ()
    dangers: frozenset[str] = frozenset()
    """Callsigns of the enemies whose guns bear on the focused ship, or on the end of the picker's path."""
    threats: tuple[Threat, ...] = ()
    places: tuple[Place, ...] = ()
    sky: str = ""
    """Any name, such as a scenario's or a kind of mission's. Each gives a sky of its own."""
    background: Art | None = None
    """Takes the place of the sky."""
    area: Area | None = None
    """What a close-up shows."""
    close_ups: tuple[Area, ...] = ()
    """What an overview frames and numbers."""
