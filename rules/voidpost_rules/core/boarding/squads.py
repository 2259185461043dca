"""The units that fight inside a ship, and the deck that they fight on."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from voidpost_rules.core.basics.dice import Modifier
from voidpost_rules.core.basics.grid import FACINGS, Square
from voidpost_rules.core.basics.names import fold, listed
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.routing.routes import step_cost
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Unit

LEADER = "leader"
PACE = 2

_PLANS = (
    ("A.B",),
    (" .. . ", "A....B", " . .. "),
    (" ... ... ", "A. ... .B", " ... ... "),
)
"""Deck plans, by how many platoons the ship's crew makes. A is the airlock and B the bridge."""


class DeckPlan(NamedTuple):
    floor: frozenset[Square]
    airlock: Square
    bridge: Square

    def square(self, text: str) -> Square:
        square = {"airlock": self.airlock, "bridge": self.bridge}.get(fold(text)) or Square.parse(text)
        if square not in self.floor:
            raise Refusal(f"{square} is no part of this deck. Try {listed(map(str, sorted(self.floor)), most=20)}.")
        return square

    def landmark(self, square: Square) -> str:
        return {self.airlock: "airlock", self.bridge: "bridge"}.get(square, "")

    def walks(self, start: Square, blocked: frozenset[Square] = frozenset()) -> dict[Square, int]:
        """How far each square is on foot. A blocked one can be entered, and not passed through."""
        halves, frontier = {start: 0}, [start]
        for here in frontier:
            for facing in FACINGS if here == start or here not in blocked else ():
                there = here.step(facing)
                cost = halves[here] + step_cost(facing)
                if there in self.floor and cost < halves.get(there, cost + 1):
                    halves[there] = cost
                    frontier.append(there)
        return {square: cost // 2 for square, cost in halves.items()}


@cache
def plan_for(crew_platoons: int) -> DeckPlan:
    rows = _PLANS[crew_platoons]
    marks = {Square(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != " "}
    places = {mark: square for square, mark in marks.items()}
    return DeckPlan(frozenset(marks), places["A"], places["B"])


class Makeup(StrEnum):
    PLATOON = "platoon"
    CREW = "crew"
    CHARACTER = "character"


class Squad(Unit, kw_only=True, tag="squad"):
    """A platoon, a ship's crew or one character, on foot. Its square is on the deck of its host."""

    makeup: Makeup
    host: int
    home: int
    """The ship that it came from; its host, if it defends."""
    layout: int
    posts: list[str] = []
    """The seats that its player left."""
    prowess: Modifier | None = None
    """Its player's bonus to attack and defense."""
    drill: int = 0
    """Its own bonus, which the GM may give it."""
    advanced: bool = False
    acted: bool = False
    attackers: list[int] = []
    """The NPC units that have attacked it since its turn."""

    @property
    def mother(self) -> int:
        return self.home

    @property
    def is_at_home(self) -> bool:
        """It defends the ship that it came from."""
        return self.home == self.host

    @property
    def plan(self) -> DeckPlan:
        return plan_for(self.layout)

    @property
    def skill(self) -> Modifier:
        """Added to attack and defense."""
        return self.prowess if self.prowess and self.players else Modifier("drill", self.drill)

    def clear_of(self, other: Unit) -> bool:
        return not (isinstance(other, Squad) and other.host == self.host)


class Deck(NamedTuple):
    """A boarded ship, and those who are on their feet inside it."""

    ship: Unit
    floor: frozenset[Square]
    airlock: Square
    bridge: Square
    boarders: list[Squad]
    defenders: list[Squad]

    @property
    def squads(self) -> list[Squad]:
        return self.boarders + self.defenders

    @property
    def bridge_is_lost(self) -> bool:
        """Boarders alone hold it."""
        return _stand_on(self.boarders, self.bridge) and not _stand_on(self.defenders, self.bridge)


def _stand_on(squads: list[Squad], square: Square) -> bool:
    return any(squad.square == square for squad in squads)


def active_squads(battle: Battle) -> list[Squad]:
    return [unit for unit in battle.units if type(unit) is Squad and unit.active]


def deck_of(battle: Battle, ship: Unit | None) -> Deck | None:
    squads = [squad for squad in active_squads(battle) if ship and squad.host == ship.id]
    if not (ship and squads):
        return None
    own = battle.allied(ship.side)
    return Deck(ship, *squads[0].plan, [s for s in squads if s.side not in own], [s for s in squads if s.side in own])


def decks(battle: Battle) -> list[Deck]:
    """Every fight on foot. Pass a view, to get only what its audience may see."""
    hosts = dict.fromkeys(squad.host for squad in active_squads(battle))
    return [deck for host in hosts if (deck := deck_of(battle, battle.unit(host)))]
