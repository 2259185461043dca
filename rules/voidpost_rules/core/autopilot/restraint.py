"""What the autopilot does not do, mostly in the players' name, whatever it would be worth."""

from typing import Any

from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.missions.progress import is_fighting, wanted_alive
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.missions import Goal
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import Crew, Unit


def is_sensible(act: ActionContext[Any]) -> bool:
    """Whether the autopilot may suggest or play this act."""
    if act.is_ruled_out:
        return False
    if act.action.shoots and not act.action.cripples and any(spares(act, target) for target in act.others):
        return False
    return act.seat.player is None or act.action.is_advisable(act)


def needs_alive(act: ActionContext[Any], target: Unit) -> Goal | None:
    """`BOARD` or `DISABLE` if an objective asks that, unless the GM has set this ship's guns on the target.

    An NPC ship whose side has no troops left fights on too, or the battle would never end.
    """
    battle, unit = act.battle, act.unit
    goal = wanted_alive(battle, unit, target) if battle.objectives else None
    if goal is None:
        return None
    ordered = unit.stance or battle.side(unit.side).stance
    is_overruled = ordered and ordered.aim is Aim.ATTACK and ordered.other == target.id and not unit.troops
    is_hopeless = goal is Goal.BOARD and not (unit.players or target.hold.boarded or _has_troops(battle, unit))
    return None if is_overruled or is_hopeless else goal


def _has_troops(battle: Battle, unit: Unit) -> bool:
    allied = battle.allied(unit.side)
    return any(other.troops and other.side in allied and is_fighting(other) for other in battle.units)


def has_had_enough(act: ActionContext[Any], target: Unit) -> bool:
    """It is needed alive, and more damage would only put that at risk."""
    goal = needs_alive(act, target)
    if goal is None:
        return False
    if goal is Goal.BOARD:
        return target.hold.boarded or target.is_at_half_hp
    return goal is Goal.DISABLE and target.is_nearly_wrecked


def spares(act: ActionContext[Any], target: Unit) -> bool:
    """A players' ship also holds its fire from one that has boarders on it, or is crippled and about to have."""
    if has_had_enough(act, target):
        return True
    if act.unit.crew is not Crew.PLAYERS:
        return False
    if target.hold.boarded:
        return True
    return target.is_at_half_hp and any(_is_bound_for(act, unit, target) for unit in act.battle.units if unit.troops)


def _is_bound_for(act: ActionContext[Any], carrier: Unit, target: Unit) -> bool:
    """It is a friendly, unarmed troop carrier that was sent to the target and has a way in."""
    battle, space, stance = act.battle, act.game.space, carrier.stance
    if not (carrier.troops and carrier.active and stance and stance.aim is Aim.ATTACK and stance.other == target.id):
        return False
    if carrier.side not in battle.allied(act.unit.side) or space.is_armed(battle, carrier):
        return False
    return space.boarding_rules.can_board(battle, carrier, target)
