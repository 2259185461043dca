"""How near an NPC ship is to breaking. The rolls, and what comes of them, are in `flow/routs.py`."""

from collections.abc import Iterable
from typing import NamedTuple

from voidpost_rules.core.basics.names import fold, whole_number
from voidpost_rules.core.game import Field, Setting
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Crew, Unit

MORALE = Setting("morale", "on: NPC ships that are losing may flee or surrender", ("off", "on"))

LEAST_MORALE = 2
UNBREAKABLE = 12
CREW_MORALE = {Crew.CIVILIAN: 6, Crew.MILITARY: 8, Crew.VETERAN: 9, Crew.ELITE: 10, Crew.PLAYERS: UNBREAKABLE}
_BY_CREW = "by crew"


def _set_morale(unit: Unit, text: str) -> None:
    is_usual = fold(text) in (fold(_BY_CREW), "crew")
    unit.morale = 0 if is_usual else whole_number(text, "Morale (or “by crew”)", LEAST_MORALE, UNBREAKABLE)


MORALE_FIELD: Field[Unit] = Field(
    "morale",
    f"{LEAST_MORALE} to {UNBREAKABLE}, which never breaks; or {_BY_CREW}",
    lambda unit: str(unit.morale or _BY_CREW),
    _set_morale,
)


def has_morale(battle: Battle) -> bool:
    return MORALE.of(battle) == "on"


def score(unit: Unit) -> int:
    return unit.morale or CREW_MORALE[unit.crew]


def end_rout(ship: Unit) -> None:
    """Should it fight again, it goes by its side's stance."""
    if ship.routed:
        ship.routed = 0
        ship.stance = None


def hold_firm(battle: Battle, units: Iterable[Unit]) -> None:
    """The GM has said what these are to do, and no roll overrules that."""
    for unit in units:
        end_rout(unit)
        if has_morale(battle) and unit.crew is not Crew.PLAYERS:
            unit.morale = UNBREAKABLE


def is_unbroken(ship: Unit) -> bool:
    return ship.active and not (ship.routed or ship.is_prize)


class Fortunes(NamedTuple):
    """The shares of what some sides brought that are still in the fight."""

    ships: float
    """Each counts by its full HP, so that a battleship does not mourn a shuttle."""
    hp: float

    @classmethod
    def of(cls, fleet: list[Unit]) -> "Fortunes":
        fighting = [ship for ship in fleet if is_unbroken(ship)]
        if not fighting:
            return cls(0, 0)
        brought = sum(ship.max_hp for ship in fleet)
        return cls(sum(ship.max_hp for ship in fighting) / brought, sum(ship.hp for ship in fighting) / brought)


def strain(ship: Unit, side: Fortunes) -> int:
    """How many reasons it has to give up."""
    reasons = (ship.is_at_half_hp, side.ships <= 1 / 2, side.hp <= 1 / 4)
    return reasons.count(True)
