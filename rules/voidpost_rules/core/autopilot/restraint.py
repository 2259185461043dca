"""What the autopilot does not do, mostly in the players' name, whatever it would be worth."""

from typing import Any

from voidpost_rules.core.actions import ActionContext
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.state.units import Aim, Crew, Unit


def is_sensible(act: ActionContext[Any]) -> bool:
    """Whether the autopilot may suggest or play this act."""
    if act.is_ruled_out:
        return False
    if act.action.shoots and any(spares(act, target) for target in act.others):
        return False
    return act.seat.player is None or act.action.is_advisable(act)


def spares(act: ActionContext[Any], target: Unit) -> bool:
    """A players' ship holds its fire from one that has boarders on it, or that is crippled and about to have."""
    if act.unit.crew is not Crew.PLAYERS:
        return False
    if target.hold.boarded:
        return True
    return 2 * target.hp <= target.max_hp and any(_is_bound_for(act, unit, target) for unit in act.battle.units)


def _is_bound_for(act: ActionContext[Any], carrier: Unit, target: Unit) -> bool:
    """It is a friendly, unarmed troop carrier that was sent to the target and has a way in."""
    battle, space, stance = act.battle, act.game.space, carrier.stance
    if not (carrier.troops and carrier.active and stance and stance.aim is Aim.ATTACK and stance.other == target.id):
        return False
    if carrier.side not in battle.allied(act.unit.side) or space.is_armed(battle, carrier):
        return False
    try:
        space.boarding_rules.check(battle, carrier, target)
    except Refusal:
        return False
    return True
