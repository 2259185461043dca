"""The whole state of one campaign."""

import zlib
from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import Meta, field
from msgspec.structs import replace

from voidpost_rules.core.basics.names import Choice, told_apart
from voidpost_rules.core.deployment.launching import Deployment, fitted_unit
from voidpost_rules.core.game import Game
from voidpost_rules.core.plugin.sign_ups import SignUpRules
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET, Marks, Upkeep
from voidpost_rules.core.state.conclusion import Conclusion
from voidpost_rules.core.state.record import Record
from voidpost_rules.core.state.settings import Settings
from voidpost_rules.core.state.sign_ups import SignUpSide
from voidpost_rules.core.state.tours import Offer, TourEnd, TourLog
from voidpost_rules.core.state.units import Unit
from voidpost_rules.hangar import Blueprint
from voidpost_rules.registry import GAMES, rule_set_of

MAX_SHIPS = 200
MAX_BATTLES = 500
MAX_STORES = 100
MAX_OWN_SHIPS = 3
MAX_BAN = 20
MAX_DEEDS = 10
MAX_CREDITS = 10**12

MemberId = Annotated[int, Meta(extra={"refers_to": "member"})]
"""Whatever refers to a member has this type, by which erasure and loading find it."""
CharacterId = Annotated[int, Meta(extra={"refers_to": "character"})]
"""One of a person's characters, or 0 for themself. It is a Discord id, so an export has another in its place."""


class Member(Record):
    """Someone who has taken part. All else refers to them by `id`, so this is the one place that holds who they are."""

    id: int
    user: int
    """0 once they are erased, or if the campaign came from a file that could not vouch for them."""
    name: str
    gm: bool = False
    characters: dict[CharacterId, str] = {}
    """The name of each character whom they have played."""
    erased: bool = False


class Career(Record):
    """One character's record."""

    member: MemberId
    character: CharacterId = 0
    battles: int = 0
    victories: int = 0
    experience: int = 0
    deeds: list[str] = []
    """The latest ones, oldest first."""

    @property
    def key(self) -> str:
        return f"{self.member}.{self.character}"

    def add_deeds(self, *deeds: str) -> None:
        self.deeds = [*self.deeds, *deeds][-MAX_DEEDS:]


class Vessel(Record):
    """One of a campaign's ships."""

    id: str
    ship: Blueprint
    """As it now is."""
    as_new: dict[str, str | int]
    """The edits that it would have if it were repaired and rearmed."""
    fleet: str = PLAYERS_FLEET
    """The side to whose standing fleet it belongs."""
    owner: MemberId | None = None
    """The player whose own it is. It is then laid up, and goes only where they sign up with it."""
    seats: dict[str, MemberId] = {}
    """The member who last held each."""
    laid_up: bool = False
    """It stays out of the next battle."""
    secret: bool = False
    """Only the GM and its crew know of it."""
    ready_on: int = 0
    """The day on which the work on it is done."""
    paid_until: int = 0
    """The day up to which its crew's wages are either paid or in `back_wages`."""
    back_wages: int = 0
    """Owed for days before its crew last changed."""
    battles: int = 0
    """How many it has fought. Each changes this, so nothing that was bought for a battle can be undone after it."""
    prize: bool = False
    """It was taken in battle, and so sells for less."""
    marks: Marks = {}

    @property
    def name(self) -> str:
        return self.ship.name

    def give_to(self, member: Member) -> None:
        self.owner = member.id
        self.fleet = PLAYERS_FLEET
        self.seats = {}
        self.laid_up = True
        self.secret = False

    def make_new(self) -> None:
        self.ship = replace(self.ship, edit=self.as_new)

    def unit(self, game: Game) -> Unit:
        """A new unit with its figures, on no side."""
        return _built(game, self.ship, self.ship.edit)

    def unit_as_new(self, game: Game) -> Unit:
        return _built(game, self.ship, self.as_new)


def _built(game: Game, ship: Blueprint, edit: dict[str, str | int]) -> Unit:
    recipe = msgspec.msgpack.encode(Blueprint(ship.hull, "", edit, overlay=ship.overlay, art=ship.art))
    unit = _cached_build(game.id, recipe).copy() if len(recipe) <= _LARGEST_CACHED else _build(game.id, recipe)
    unit.name, unit.chosen_callsign = ship.name, ship.callsign
    return unit


def _build(game: str, recipe: bytes) -> Unit:
    ship = msgspec.msgpack.decode(recipe, type=Blueprint)
    return fitted_unit(GAMES[game], Deployment(ship.hull, "", edit=ship.edit, art=ship.art), ship.overlay)


_LARGEST_CACHED = 4 * 2**10
"""In bytes of a ship's recipe."""
_cached_build = lru_cache(maxsize=2 * MAX_SHIPS)(_build)
"""A campaign's card prices the repairs of every ship, for which it builds each as it is and as new."""


class Chapter(Record):
    """One battle, as the whole table saw it."""

    number: int
    name: str
    battle: int
    """The bot's id of it, by which its chronicle is found; 0 if this bot does not have it."""
    conclusion: Conclusion
    rounds: int
    day: int = 0
    lost: list[str] = []
    gained: list[str] = []
    unbarred: list[str] = []
    """The ships whose owners' bans ended with it."""
    credits: int = 0
    experience: int = 0
    aside: bool = False
    """It was played without the campaign's GM or in other rules, and so changed nothing else."""

    def source_of(self, unit: Unit) -> str:
        """For `Campaign.new_id`, if the unit joins the campaign with this battle."""
        return f"{self.number}/{self.battle}/{unit.id}"


class Tour(Record):
    """What a campaign with no GM has besides. Its missions' seeds come from the campaign's key."""

    log: TourLog
    favor: int
    """What one is worth in the campaign's money; 1 where there is none."""
    favors: int = 0
    """What the crew has to spend, where there is no money."""
    met: list[str] = []
    """The commanders of the mission from which it went on."""
    flagship: str = ""
    designs: dict[str, Blueprint] = {}
    """Each of its ships as it came, with no damage and no upgrade."""
    crew: list[MemberId] = []
    newcomers: list[MemberId] = []
    """Those of the crew who have yet to fly."""
    offers: list[Offer] = []
    flying: int | None = None
    """The offer whose mission is under way."""
    settled_through: int = 0
    """No entry up to this one can be undone."""

    def has_a_say(self, member: int) -> bool:
        return member in self.crew and member not in self.newcomers


def _crc(facts: object) -> str:
    return f"{zlib.crc32(msgspec.json.encode(facts, order='sorted')):08x}"


class Campaign(Record, kw_only=True):
    format: int
    key: str
    """Random, so that no ship of another campaign has the id of one of its own."""
    name: str
    game: str
    revision: int = 0
    """How many entries its ledger has."""
    ended: bool = False
    members: list[Member] = []
    settings: Settings = field(default_factory=Settings)
    """Those of its last battle."""
    money: bool = False
    money_since: int = 0
    """The day on which money was last turned on. No wages are owed for earlier ones."""
    purse: int = 0
    day: int = 0
    """The story's date before the work that has been ordered since. `today` counts that work too."""
    port: str = ""
    """The kind that its ships are in between battles, from `Upkeep.ports`. It sets how long work takes."""
    ships: dict[str, Vessel] = {}
    careers: dict[str, Career] = {}
    stores: dict[str, int] = {}
    """How much it has of each kind of cargo."""
    chapters: dict[int, Chapter] = {}
    tour: Tour | None = None
    sides: list[SignUpSide] = []
    """Those of its sign-ups."""
    bans: dict[MemberId, int] = {}
    """For how many more events each is banned from bringing the rule set's restricted ships."""
    ban_length: int = 1

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def upkeep(self) -> Upkeep[Unit]:
        """Where a game has no money, a tour keeps its ships by rules of its own."""
        upkeep = rule_set_of(self.rules).upkeep
        return Upkeep() if self.tour and not upkeep.currency else upkeep

    @property
    def sign_ups(self) -> SignUpRules[Unit] | None:
        """None unless it is a run of hosted events."""
        return self.upkeep.sign_ups if self.gms else None

    @property
    def today(self) -> int:
        """Ships are worked on side by side, so the calendar waits for the slowest."""
        return max([self.day, *(vessel.ready_on for vessel in self.ships.values())])

    @property
    def gms(self) -> list[Member]:
        return [member for member in self.members if member.gm]

    @property
    def story(self) -> list[Chapter]:
        """Oldest first."""
        return [self.chapters[number] for number in sorted(self.chapters)]

    @property
    def next_chapter(self) -> int:
        return max(self.chapters, default=0) + 1

    @property
    def sailing(self) -> list[Vessel]:
        """The players' ships that go into the next battle."""
        shared = (vessel for vessel in self.ships.values() if vessel.fleet == PLAYERS_FLEET and vessel.owner is None)
        return [vessel for vessel in shared if not vessel.laid_up]

    def owned_by(self, member: Member) -> list[Vessel]:
        return [vessel for vessel in self.ships.values() if vessel.owner == member.id]

    def ban_of(self, user: int) -> int:
        member = self.member(user) if user else None
        return self.bans.get(member.id, 0) if member else 0

    def has_counted(self, battle_id: int) -> bool:
        return any(chapter.battle == battle_id for chapter in self.chapters.values())

    def member(self, user: int) -> Member | None:
        return next((member for member in self.members if member.user == user), None)

    def name_of(self, career: Career) -> str:
        member = self.members[career.member]
        return member.characters.get(career.character) or member.name

    def known_as(self, member: int) -> str:
        """The name of the character whom they last played here, or else their own."""
        careers = [career for career in self.careers.values() if career.member == member]
        return self.name_of(careers[-1]) if careers else self.members[member].name

    def checksum(self, vessel: Vessel) -> str:
        """Changes with anything that would make it another ship in a set-up."""
        return self._record_checksum(vessel) + _crc(self.upkeep.ageing(vessel.marks, self.today))

    def _record_checksum(self, vessel: Vessel) -> str:
        """The part that time alone does not change."""
        return self._stamp + _crc((vessel.ship, vessel.owner, vessel.marks))

    @property
    def _stamp(self) -> str:
        """Begins each checksum, to tell its own ships from those of an earlier campaign or of a loaded battle."""
        return self.new_id("stamp")

    @property
    def alias(self) -> int:
        """Stands for it in an export. Its stored id would not do, since a restore changes that."""
        return int(self.new_id("alias"), 16)

    def has_changed(self, unit: Unit) -> bool:
        """The unit was set out as one of its ships, which is now otherwise, or gone."""
        vessel = self.ships.get(unit.vessel)
        is_same = vessel is not None and unit.vessel_checksum.startswith(self._record_checksum(vessel))
        return unit.vessel_checksum.startswith(self._stamp) and not is_same

    def has_lost(self, unit: Unit) -> bool:
        """The unit was set out as one of its ships, which has since been sold or taken out of it."""
        return unit.vessel not in self.ships and self.has_changed(unit)

    def close(self, end: TourEnd = TourEnd.GIVEN_UP) -> None:
        self.ended = True
        if self.tour:
            self.tour.log.end = end

    def new_id(self, source: str) -> str:
        """For a ship. It depends only on the source, so a result that is worked out again has the same ids."""
        return f"{zlib.crc32(f'{self.key}/{source}'.encode()):08x}"

    def ship_choices(self) -> list[Choice[Vessel]]:
        return told_apart([Choice(vessel, vessel.id, vessel.name, vessel.ship.hull) for vessel in self.ships.values()])
