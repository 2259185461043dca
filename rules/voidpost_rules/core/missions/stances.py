"""What the objectives ask of each ship, as a stance. The autopilot follows it unless the GM has set another."""

from collections.abc import Iterator

from voidpost_rules.core.game import Game
from voidpost_rules.core.missions.progress import AGAINST_SHIPS, has_work_left, is_known_to, pending
from voidpost_rules.core.missions.scanning import SCAN_RANGE
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.missions import Area, Goal, Objective
from voidpost_rules.core.state.stances import Aim, Stance
from voidpost_rules.core.state.units import Unit

Task = tuple[Objective, list[Unit]]
"""An open objective, and those of its pending ships that a side can see."""


def mission_stances(game: Game, battle: Battle) -> dict[int, Stance]:
    """Each ship's stance, from what its side knows: its own objectives first, and the required before the optional."""
    found = {}
    for side in battle.sides:
        tasks = _tasks(battle, side.name)
        for ship in battle.units if tasks else ():
            is_ship = game.is_ship(ship) and ship.mother is None
            if is_ship and ship.side == side.name and ship.active:
                stances = filter(None, _stances(game, battle, ship, tasks))
                if stance := next(stances, None):
                    found[ship.id] = stance
    return found


def _tasks(battle: Battle, side: str) -> list[Task]:
    known = [o for o in battle.objectives if o.is_open and is_known_to(battle, o, side)]
    known.sort(key=lambda objective: (objective.optional, objective.is_defensive))
    return [(o, [ship for ship in pending(battle, o) if ship.side == side or not ship.hidden]) for o in known]


def _stances(game: Game, battle: Battle, ship: Unit, tasks: list[Task]) -> Iterator[Stance | None]:
    allied = battle.allied(ship.side)
    hostile = battle.hostile(ship.side)
    can_fight = bool(ship.troops) or game.space.is_armed(battle, ship)
    for objective, ships in tasks:
        is_runner = objective.kind is Goal.ESCORT or (objective.kind is Goal.ESCAPE and not can_fight)
        if is_runner and _is_among(ship, ships):
            yield _run(objective)
    for objective, ships in tasks:
        if objective.side in allied:
            yield _pursue(battle, ship, objective, ships, can_fight)
    for objective, ships in tasks:
        if objective.side in hostile and can_fight:
            yield _oppose(battle, ship, objective, ships)


def _is_among(ship: Unit, ships: list[Unit]) -> bool:
    return any(other.id == ship.id for other in ships)


def _make_for(area: Area, within: int = 0) -> Stance:
    return Stance(Aim.HOLD, post=area.square, within=area.radius + within)


def _run(objective: Objective) -> Stance:
    return _make_for(objective.area) if objective.area else Stance(Aim.FLEE)


def _towards(aim: Aim, ship: Unit, others: list[Unit]) -> Stance | None:
    """Attacks or escorts the nearest of them."""
    active = [other for other in others if other.active and other.id != ship.id]
    if aim is Aim.ATTACK:
        active = [other for other in active if not other.hold.boarded]
    return Stance(aim, _nearest(ship, active).id) if active else None


def _nearest(ship: Unit, others: list[Unit]) -> Unit:
    return min(others, key=lambda other: ship.square.distance(other.square))


def _pursue(battle: Battle, ship: Unit, objective: Objective, ships: list[Unit], can_fight: bool) -> Stance | None:
    kind, area = objective.kind, objective.area
    if kind is Goal.SCAN:
        if not (battle.size and ship.combatant and (area or ships)):
            return None
        return _make_for(area or Area(_nearest(ship, ships).square), SCAN_RANGE)
    if kind in (Goal.REACH, Goal.HOLD, Goal.ESCAPE) and _is_among(ship, ships):
        return None if kind is Goal.ESCAPE and has_work_left(battle, ship.side) else _run(objective)
    if not can_fight or _is_among(ship, ships):
        return None
    if kind not in AGAINST_SHIPS:
        return _towards(Aim.ESCORT, ship, ships)
    if kind is Goal.DESTROY and not objective.ships:
        return None
    if kind is Goal.BOARD:
        # Guns have done their part once a prize is at half HP.
        ships = [prize for prize in ships if ship.troops or not prize.is_at_half_hp]
    return _towards(Aim.ATTACK, ship, [other for other in ships if other.side in battle.hostile(ship.side)])


def _oppose(battle: Battle, ship: Unit, objective: Objective, ships: list[Unit]) -> Stance | None:
    kind, area = objective.kind, objective.area
    if area and kind in (Goal.HOLD, Goal.SCAN):
        return Stance(Aim.HOLD, post=area.square)
    if kind in (*AGAINST_SHIPS, Goal.SCAN):
        if not objective.ships or _is_among(ship, ships):
            return None
        return _towards(Aim.ESCORT, ship, [other for other in ships if other.side in battle.allied(ship.side)])
    if kind is Goal.SURVIVE and not objective.ships:
        return None
    return _towards(Aim.ATTACK, ship, [other for other in ships if other.side in battle.hostile(ship.side)])
