"""The one filter between a battle and anything that shows it, or plans in it."""

from typing import NamedTuple, Self

from msgspec.structs import asdict, replace

from voidpost_rules.core.game import Game
from voidpost_rules.core.state.battle import Battle, Slot
from voidpost_rules.core.state.commanders import Commander
from voidpost_rules.core.state.events import (
    Alerted,
    Bookkeeping,
    Checked,
    Event,
    Note,
    Rewound,
    Sealed,
    SetUpChanged,
    Shot,
    Told,
    Who,
)
from voidpost_rules.core.state.missions import Objective, ObjectiveChanged
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.trails import Trail
from voidpost_rules.core.state.units import Sight, Unit

_CONDITIONS = ((100, "unharmed"), (75, "damaged"), (50, "badly damaged"), (25, "close to ruin"), (0, "wrecked"))


def _units_of(battle: Battle, person: Person) -> list[Unit]:
    """The units in which the person has a seat, or answers for one as a deputy, wrecks included."""
    people = {person.id, *(other.id for other in battle.people if other.away and other.deputy == person.id)}
    return [unit for unit in battle.units if any(seat.player in people for seat in unit.seats)]


def sides_of(battle: Battle, person: Person) -> frozenset[str]:
    """The sides whose secrets they share. A seat in a wreck counts only until they fly for another side."""
    units = _units_of(battle, person)
    flying = [unit for unit in units if unit.active]
    latest = [unit for unit in units if unit.side == person.side]
    return frozenset(unit.side for unit in flying or latest or units)


class Audience(NamedTuple):
    gm: bool = False
    person: int | None = None
    units: frozenset[int] = frozenset()
    """The units that keep no secret from this audience."""
    sides: frozenset[str] = frozenset()
    """The sides whose kept orders it sees."""

    @classmethod
    def of(cls, battle: Battle, user: int) -> Self:
        person = battle.person(user)
        if person is None:
            return cls()
        sides = sides_of(battle, person)
        own = (unit.id for unit in _units_of(battle, person) if unit.side in sides)
        return cls(person.gm, person.id, frozenset(own), sides)

    @classmethod
    def side(cls, battle: Battle, side: str) -> Self:
        return cls(units=frozenset([unit.id for unit in battle.units if unit.side == side]), sides=frozenset([side]))

    def sight(self, unit: Unit | Who | None) -> Sight:
        return Sight.OPEN if unit is None or self.gm or unit.id in self.units else unit.sight


PUBLIC = Audience()


def condition(hp: int, max_hp: int) -> str:
    """A vague ship's HP, in words."""
    return _band(hp, max_hp)[1]


def _band(hp: int, max_hp: int) -> tuple[int, str]:
    share = 100 * hp / max_hp
    if 75 < share < 100:
        return _CONDITIONS[1]
    return min(band for band in _CONDITIONS if share <= band[0])


def visible_battle(game: Game, battle: Battle, audience: Audience) -> Battle:
    """The battle as this audience knows it. It shares parts with the real one: read it, and never change it."""
    plain = Sight.OPEN
    veiled = {unit.id: audience.sight(unit) for unit in battle.units if unit.sight is not plain}
    vague = {unit_id for unit_id, sight in veiled.items() if sight is Sight.VAGUE}
    units = [
        _seen(game, unit, audience) if unit.kept or unit.stance or unit.commander or unit.id in vague else unit
        for unit in battle.units
        if unit.id not in veiled or veiled[unit.id] is not Sight.HIDDEN
    ]
    ids, sides = {None, *[unit.id for unit in units]}, {unit.side for unit in units}
    active = {unit.id: unit.side for unit in units if unit.active}

    def trail(whole: Trail) -> Trail:
        flashes = [flash for flash in whole.flashes if flash.unit in ids and flash.target in ids]
        return Trail(
            [track for track in whole.tracks if track.unit in ids],
            [replace(flash, damage=None) if flash.target in vague else flash for flash in flashes]
            if vague
            else flashes,
            [lost for lost in whole.losses if lost in ids],
        )

    def slots(whole: list[Slot]) -> list[Slot]:
        return [s for s in whole if (s.side in active.values() if s.unit is None else s.side == active.get(s.unit))]

    if audience.gm:
        return replace(battle, secret="", told=trail(battle.told), untold=trail(battle.untold))

    def progress_seen(objective: Objective) -> Objective:
        return replace(objective, done=[ship for ship in objective.done if ship in ids]) if veiled else objective

    turn = battle.turn and replace(battle.turn, units=[unit for unit in battle.turn.units if unit in ids])
    if turn and turn.is_secret and not turn.units:
        turn = None
    known_sides = [side.name for side in battle.sides if side.shown or side.name in sides]
    return replace(
        battle,
        secret="",
        rolled={},
        hidden_units_added=0,
        cues=[],
        objectives=[progress_seen(each) for each in battle.objectives if each.is_known(ids, known_sides)],
        triggers=[],
        mission_stances={ship: s for ship, s in battle.mission_stances.items() if active.get(ship) in audience.sides},
        units=units,
        sides=[
            side if side.name in audience.sides else replace(side, stance=None)
            for side in battle.sides
            if side.name in known_sides
        ],
        initiative=slots(battle.initiative),
        upcoming=slots(battle.upcoming),
        turn=turn,
        cards=[card for card in battle.cards if card.unit in ids],
        told=trail(battle.told),
        untold=trail(battle.untold),
    )


def side_view(game: Game, battle: Battle, unit: Unit) -> Battle:
    """What the unit's side knows, which is all that its autopilot may go by."""
    return visible_battle(game, battle, Audience.side(battle, unit.side))


def _seen(game: Game, unit: Unit, audience: Audience) -> Unit:
    if audience.sight(unit) is Sight.VAGUE:
        unit = unit.copy()
        game.rules(unit).conceal(unit)
        unit.overlay = {}
        unit.vessel = unit.vessel_checksum = ""
        unit.hp = _band(unit.hp, unit.max_hp)[0]
        unit.max_hp = 100
        unit.temporary_hp = unit.troops = unit.platoons = 0
        unit.morale = 0
        unit.strain = None
        if not unit.hold.boarded:
            unit.hold.range_inside = 0
            unit.hold.wide_corridors = False
        unit.effects = [replace(effect, amount=0) for effect in unit.effects]
    if unit.commander and not audience.gm:
        unit = replace(unit, commander=Commander(unit.commander.name, unit.commander.portrait))
    if (unit.kept or unit.stance) and not audience.gm and unit.side not in audience.sides:
        return replace(unit, kept=[], stance=None)
    return unit


def visible_events(events: list[Event], audience: Audience) -> list[Event]:
    """One command's events, as this audience may see them."""
    if not audience.gm and _is_staging(events):
        # The set-up card shows the ships as they now stand. How they came to stand so would show those since hidden.
        events = [event for event in events if not event.who or _is_about_people(event)]
    return [seen for event in events if (seen := _seen_event(event, audience))]


def _is_about_people(event: Event) -> bool:
    return isinstance(event, Note | Alerted) and bool(event.people)


def _is_staging(events: list[Event]) -> bool:
    kinds = {type(event) for event in events}
    return SetUpChanged in kinds and kinds.isdisjoint((Sealed, Rewound))


def _without_secrets(note: Note) -> Note:
    public = {name: value for name, value in asdict(note).items() if name not in note.secret_fields}
    return type(note)(**{**public, "vague": True})


def _is_for_the_gm(event: Event) -> bool:
    return isinstance(event, Rewound | ObjectiveChanged) and event.secret


def _seen_event(event: Event, audience: Audience) -> Event | None:
    own, other = audience.sight(event.who), audience.sight(event.other)
    if isinstance(event, Bookkeeping) or (_is_for_the_gm(event) and not audience.gm):
        return None
    if Sight.HIDDEN in (own, other) or (isinstance(event, Told) and event.person != audience.person):
        return None
    if own is Sight.VAGUE:
        match event:
            case Checked():
                event = replace(event, roll=None, difficulty=None, discarded=[])
            case Shot():
                event = replace(event, roll=None, damage=None, stopped=None, discarded=[])
            case Note():
                event = _without_secrets(event)
    if other is Sight.VAGUE:
        match event:
            case Checked():
                event = replace(event, opposing=None, difficulty=None)
            case Shot():
                event = replace(event, defense=None, stopped=None, lost=None, left=None)
    return event
