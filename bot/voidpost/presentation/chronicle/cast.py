"""Who took part in a battle, and the best thing that each player did."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.chronicle.contents import CastMember, Fleet, Passage, PassageKind
from voidpost.presentation.chronicle.passages import in_paragraphs, passages
from voidpost.presentation.map.emblems import face_key
from voidpost.presentation.map.palette import side_colour
from voidpost.presentation.text.markup import joined
from voidpost.presentation.text.ship_names import is_pod, with_hull
from voidpost_rules.api.basics import listed
from voidpost_rules.api.events import CardClosed, Checked, Event, Moved, Note, Ordered, Shot, TurnOpened
from voidpost_rules.api.queries import PASS
from voidpost_rules.api.state import Crew, Person, Seat


class Feat(IntEnum):
    """What an order achieved, from the least to the greatest."""

    NOTHING = auto()
    ATTEMPT = auto()
    SUCCESS = auto()
    HIT = auto()
    DARING = auto()
    """A success at something that the player described, such as a stunt, or one that was a turning point."""
    KILL = auto()


class Merit(NamedTuple):
    feat: Feat
    damage: int
    has_words: bool
    difficulty: int


class Deed(NamedTuple):
    round: int
    order: Ordered
    outcomes: list[Event]
    told: tuple[Passage, ...] = ()

    @property
    def merit(self) -> Merit:
        order = self.order
        hits = [event for event in self.outcomes if isinstance(event, Shot) and event.hit and not event.negated]
        checks = [event for event in self.outcomes if isinstance(event, Checked) and event.who == order.who]
        passed = [check for check in checks[:1] if check.success]
        targets = {event.other.id for event in (*hits, *passed) if event.other}
        fallen = {event.who.id for event in self.outcomes if isinstance(event, Note) and event.fate and event.who}
        is_turning_point = any(passage.kind is PassageKind.TURNING_POINT for passage in self.told)
        reached = {
            Feat.NOTHING: True,
            Feat.ATTEMPT: order.action != PASS.id,
            Feat.SUCCESS: passed,
            Feat.HIT: hits,
            Feat.DARING: passed and (order.words or is_turning_point),
            Feat.KILL: targets & fallen,
        }
        return Merit(
            feat=max(feat for feat, is_reached in reached.items() if is_reached),
            damage=sum(hit.lost or 0 for hit in hits),
            has_words=bool(order.say or order.words),
            difficulty=sum(check.difficulty or 0 for check in passed),
        )


def _deeds(round_number: int, events: list[Event]) -> Iterator[Deed]:
    deed = None
    for event in events:
        if deed and _ends(deed, event):
            yield deed
            deed = None
        if isinstance(event, Ordered):
            deed = None if event.failure else Deed(round_number, event, [])
        elif deed:
            deed.outcomes.append(event)
    if deed:
        yield deed


def _ends(deed: Deed, event: Event) -> bool:
    if isinstance(event, Moved | Shot):
        return event.who != deed.order.who
    return isinstance(event, Ordered | TurnOpened | CardClosed) or (isinstance(event, Note) and event.apart)


class Cast:
    """It is shown the battle's events in order, and keeps one deed for each player."""

    def __init__(self, view: BattleView) -> None:
        self._view = view
        self._finest: dict[int, Deed] = {}
        self._stations: defaultdict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
        """How many orders each person gave from each unit and seat."""
        for unit in view.battle.units:
            for seat in unit.seats:
                if seat.player is not None:
                    self._stations[seat.player][unit.name, seat.role] = 0

    def watch(self, round_number: int, events: list[Event]) -> None:
        for deed in _deeds(round_number, events):
            order = deed.order
            if order.by is None or order.who is None or self._is_for_npcs(order):
                continue
            unit = self._view.battle.unit(order.who.id)
            role = Seat.role_of(order.seat)
            self._stations[order.by][unit.name if unit else order.who.name, role] += 1
            told = passages(self._view.battle, round_number, [order, *deed.outcomes])
            candidate = deed._replace(told=tuple(passage for passage, _ in told))
            best = self._finest.get(order.by)
            if candidate.told and (best is None or candidate.merit >= best.merit):
                self._finest[order.by] = candidate

    def _is_for_npcs(self, order: Ordered) -> bool:
        battle = self._view.battle
        unit = battle.unit(order.who.id) if order.who else None
        return any(gm.id == order.by for gm in battle.gms) and not (unit and unit.crew is Crew.PLAYERS)

    def players(self) -> list[CastMember]:
        """Someone who has erased their data is left out."""
        people = self._view.battle.people
        return [self._player(person) for person in people if person.user and person.id in self._stations]

    def _player(self, person: Person) -> CastMember:
        stations = [station for station, _ in self._stations[person.id].most_common()]
        ship = stations[0][0]
        seats = listed((role for unit, role in stations if unit == ship), "and", 3)
        role = joined(
            " · ", f"{seats.capitalize()}, {ship}", person.account_name and f"played by {person.account_name}"
        )
        member = CastMember(person.name, role, person.portrait)
        deed = self._finest.get(person.id)
        if deed is None:
            return member
        return member._replace(finest_round=deed.round, finest_moment=tuple(in_paragraphs(deed.told)))

    def commanders(self) -> list[CastMember]:
        led = ((ship, ship.commander) for ship in self._view.ships if ship.commander)
        return [
            CastMember(commander.name, f"Commands {ship.name}", face_key(commander.name, commander.portrait))
            for ship, commander in led
        ]

    def fleets(self) -> list[Fleet]:
        """Each ship stands with the side that brought it."""
        fleets = []
        ships = [entry for entry in self._view.result.ships if not is_pod(entry.ship)]
        for index, side in enumerate(self._view.battle.sides):
            names = [with_hull(entry.ship.name, entry.ship.hull) for entry in ships if entry.side == side.name]
            colour = "#" + bytes(side_colour(index)).hex()
            fleets.append(Fleet(side.name, colour, names))
        return [fleet for fleet in fleets if fleet.ships]
