"""How far an objective has come. Given a view of the battle, this counts only what that audience knows."""

from collections.abc import Sequence
from typing import NamedTuple

from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.missions import THE_PLACE, Goal, Objective, State
from voidpost_rules.core.state.units import Crew, Status, Unit

AGAINST_SHIPS = (Goal.DESTROY, Goal.DISABLE, Goal.BOARD)
OWN_SHIPS = (Goal.REACH, Goal.HOLD, Goal.SURVIVE, Goal.ESCAPE)
"""These are about the side's own ships, unless they name others."""


class ObjectiveProgress(NamedTuple):
    done: int
    """For a defensive objective, how many ships are still safe."""
    needed: int
    possible: int
    """The most that `done` can still come to."""


def players_side(battle: Battle) -> str:
    """The side of the first ship that is for players, or else the first side."""
    crewed = (unit for unit in battle.units if unit.crew is Crew.PLAYERS)
    return next((unit.first_side for unit in crewed), battle.sides[0].name)


def fleet(battle: Battle, sides: set[str]) -> list[Unit]:
    """The ships that these sides brought, without small craft or reserves that may never be called."""
    brought = (unit for unit in battle.units if unit.first_side in sides)
    return [unit for unit in brought if unit.combatant and unit.mother is None and not unit.is_on_call]


def named(battle: Battle, ids: Sequence[int]) -> list[Unit]:
    return [unit for unit in battle.units if unit.id in ids]


def subjects(battle: Battle, objective: Objective) -> list[Unit]:
    """The ships that it is about."""
    if objective.ships:
        return named(battle, objective.ships)
    if objective.of:
        return fleet(battle, {objective.of})
    if objective.kind in AGAINST_SHIPS:
        return fleet(battle, battle.hostile(objective.side))
    return fleet(battle, {objective.side}) if objective.kind in OWN_SHIPS else []


def has_left(ship: Unit) -> bool:
    return ship.status is Status.LEFT and not (ship.is_merged or ship.is_prize)


def is_fighting(ship: Unit) -> bool:
    """The ship fights for the side that brought it, now or when it arrives."""
    return (ship.status in (Status.ACTIVE, Status.RESERVE) or ship.is_merged) and not ship.is_prize


def _is_in_play(objective: Objective, ship: Unit) -> bool:
    """The objective can still be achieved for this ship."""
    if objective.kind in (Goal.BOARD, Goal.SCAN) and ship.afloat:
        return True
    if objective.kind is Goal.SCAN and ship.status is Status.HULK:
        return True
    return is_fighting(ship)


def pending(battle: Battle, objective: Objective) -> list[Unit]:
    """The ships for which it has yet to be achieved, and still can be."""
    ships = subjects(battle, objective)
    return [ship for ship in ships if ship.id not in objective.done and _is_in_play(objective, ship)]


def is_about_a_place(objective: Objective) -> bool:
    """Its progress is counted in rounds, and not in ships."""
    return objective.kind is Goal.HOLD or (objective.kind is Goal.SCAN and not (objective.ships or objective.of))


def progress(battle: Battle, objective: Objective) -> ObjectiveProgress:
    if is_about_a_place(objective):
        rounds = objective.tally.get(THE_PLACE, 0)
        lacks_holders = objective.kind is Goal.HOLD and len(pending(battle, objective)) < max(1, objective.count)
        return ObjectiveProgress(rounds, objective.rounds, rounds if lacks_holders else objective.rounds)
    ships = subjects(battle, objective)
    done = sum(ship.id in objective.done for ship in ships)
    possible = done + len(pending(battle, objective))
    needed = _needed(objective, len(ships), possible)
    return ObjectiveProgress(possible if objective.is_defensive else done, needed, possible)


def _needed(objective: Objective, ships: int, possible: int) -> int:
    if objective.count:
        return min(objective.count, ships) if objective.ships else objective.count
    if objective.ships or objective.of or objective.kind in AGAINST_SHIPS:
        return max(1, ships)
    # A side that is to escape must get away whatever it has left.
    return max(1, possible) if objective.kind is Goal.ESCAPE else 1


def state_now(battle: Battle, objective: Objective) -> State:
    """What its progress makes of it, its last round aside."""
    done, needed, possible = progress(battle, objective)
    if objective.is_defensive:
        done = len(objective.done)
    if done >= needed:
        return State.MET
    return State.FAILED if possible < needed else State.OPEN


def is_held(battle: Battle, objective: Objective) -> bool:
    """Enough of its ships are in the place, and the enemies in sight there do not outnumber them."""
    area = objective.area
    assert area
    holders = [ship for ship in pending(battle, objective) if ship.active and not ship.hidden]
    rivals = [ship for ship in fleet(battle, battle.hostile(objective.side)) if ship.active and not ship.hidden]
    held = sum(not area.gap(ship.square) for ship in holders)
    contested = sum(not (area.gap(ship.square) or ship.is_prize) for ship in rivals)
    return held >= max(1, objective.count, contested)


def has_work_left(battle: Battle, side: str) -> bool:
    """The side has something to do before it may escape."""
    allied = battle.allied(side)
    required = (o for o in battle.objectives if o.is_open and o.side in allied and not o.optional)
    return any(objective.kind is not Goal.ESCAPE and not objective.lasts_the_battle for objective in required)


def wanted_alive(battle: Battle, unit: Unit, target: Unit) -> Goal | None:
    """`BOARD` or `DISABLE`, if the unit's side needs that done to the target."""
    for objective in battle.objectives:
        if objective.kind not in (Goal.BOARD, Goal.DISABLE) or not objective.is_open:
            continue
        is_ours = objective.side in battle.allied(unit.side) and is_known_to(battle, objective, unit.side)
        if is_ours and any(ship.id == target.id for ship in pending(battle, objective)):
            return objective.kind
    return None


def is_known_to(battle: Battle, objective: Objective, side: str = "") -> bool:
    """The objective is known to that side, or with none named to the whole table."""
    units = {unit.id for unit in battle.units if unit.side == side or not unit.hidden}
    return objective.is_known(units, {other.name for other in battle.sides if other.shown or other.name == side})
