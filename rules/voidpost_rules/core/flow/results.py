"""A battle's result: how it ended, and what became of each ship.

It is worked out from the battle and not stored, because the GM may rule on deaths and salvage after the end. Given a
view of the battle, it holds only what that audience knows.
"""

from enum import StrEnum
from typing import NamedTuple

from voidpost_rules.core.flow.ending import closing_objectives, conclude, victors
from voidpost_rules.core.game import Game
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.conclusion import Conclusion
from voidpost_rules.core.state.missions import Objective
from voidpost_rules.core.state.units import Crew, Status, Unit


class Fate(StrEnum):
    """What became of a ship, as the side that brought it sees that."""

    SURVIVED = "survived"
    ESCAPED = "escaped"
    CAPTURED = "captured"
    LOST = "lost"
    """Destroyed, a hulk, disabled or surrendered."""


class Deeds(NamedTuple):
    shots: int
    hits: int
    defeated: list[str]
    """The names of the lost ships that it was the last to hit."""


class ShipResult(NamedTuple):
    ship: Unit
    side: str
    """The side that brought it, even if another has captured it."""
    fate: Fate
    losses: list[str]
    """What the battle cost it besides HP."""
    deeds: Deeds


class BattleResult(NamedTuple):
    conclusion: Conclusion
    holders: list[str]
    """The sides that hold the field: the winners and their allies."""
    rounds: int
    ships: list[ShipResult]
    objectives: list[Objective]

    @property
    def players_ships(self) -> list[Unit]:
        """Those that the hangar offers to keep."""
        return [entry.ship for entry in self.ships if entry.ship.crew is Crew.PLAYERS and entry.ship.combatant]


def battle_result(game: Game, battle: Battle) -> BattleResult:
    """For a battle that is still going on, the result that it would have if it ended now."""
    ships = game.ships(battle)
    lost = [ship for ship in ships if _fate(ship) is Fate.LOST]

    def ship_result(ship: Unit) -> ShipResult:
        defeated = [other.name for other in lost if other.last_hit_by == ship.id]
        deeds = Deeds(ship.shots_fired, ship.shots_landed, defeated)
        return ShipResult(ship, ship.first_side, _fate(ship), game.rules(ship).losses(ship), deeds)

    conclusion = battle.conclusion or conclude(battle)
    results = [ship_result(ship) for ship in ships]
    return BattleResult(conclusion, victors(battle), battle.round, results, closing_objectives(battle))


def _fate(ship: Unit) -> Fate:
    if ship.is_prize and not ship.status.is_wreck:
        return Fate.CAPTURED
    if ship.status in (Status.ACTIVE, Status.RESERVE) or ship.is_merged:
        return Fate.SURVIVED
    return Fate.ESCAPED if ship.status is Status.LEFT else Fate.LOST
