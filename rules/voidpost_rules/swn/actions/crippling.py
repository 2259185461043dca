"""How the autopilot's gunner treats a ship that an objective needs in one piece."""

from voidpost_rules.core.autopilot.restraint import has_had_enough, needs_alive
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.state.missions import Goal
from voidpost_rules.swn.actions.worth import expected
from voidpost_rules.swn.mechanics.attacks import Attack, usable
from voidpost_rules.swn.mechanics.ships import DRIVE, Ship, Weapon

LUCKY_HIT = 1.7
"""How many times its average a hit may well do."""


def is_overkill(act: ActionContext[Ship], attack: Attack) -> bool:
    """The shot may well wreck a ship that is needed alive, or take the HP that aimed shots at it will cost.

    A station has no drive to aim at, so the side's lightest gun takes that risk: nothing else could disable it.
    """
    target = attack.target
    goal = needs_alive(act, target)
    if goal is Goal.BOARD and system_to_cripple(act, target):
        return True
    if goal is None or LUCKY_HIT * attack.past_armor < target.hp + target.temporary_hp:
        return False
    is_station_to_disable = goal is Goal.DISABLE and target.speed is None
    return not is_station_to_disable or attack.weak_spot or _has_lighter_gun(act, attack)


def _has_lighter_gun(act: ActionContext[Ship], attack: Attack) -> bool:
    """The ship or a friend has one that would hurt the target, but less."""

    def damage(ship: Ship, weapon: Weapon) -> float:
        return Attack(act.battle, ship, None, weapon, attack.target).past_armor

    own = damage(act.unit, attack.weapon)
    ships = (act.unit, *act.battle.friends(act.unit))
    return any(1 <= damage(ship, gun) < own for ship in ships for gun in usable(ship) if not gun.cloud)


def system_to_cripple(act: ActionContext[Ship], target: Ship) -> str | None:
    """The key of the system whose loss brings the ship nearest to being disabled, or open to boarders."""
    goal = needs_alive(act, target)
    if goal is Goal.DISABLE:
        return DRIVE if target.has_drive else None
    if goal is None or act.battle.size or target.hold.boarded or not _boarders_wait_for(act, target):
        return None
    guns = (choice.key for choice in target.named_weapons() if choice.value in usable(target))
    return DRIVE if target.has_drive else next(guns, None)


def _boarders_wait_for(act: ActionContext[Ship], target: Ship) -> bool:
    """The side has troops, and as yet no way to put them aboard."""
    carriers = [ship for ship in (act.unit, *act.battle.friends(act.unit)) if ship.troops]
    rules = act.game.space.boarding_rules
    return bool(carriers) and not any(rules.can_board(act.battle, carrier, target) for carrier in carriers)


def worth_of_crippling(act: ActionContext[Ship], attack: Attack) -> float:
    """The worth of an aimed shot. Any damage that gets through takes the system, which counts for more than HP."""
    target = attack.target
    if attack.system is None or attack.system != system_to_cripple(act, target) or not expected(act, attack):
        return 0
    gentleness = target.hp / (target.hp + 2 * attack.past_armor)
    return 6 * target.max_hp * attack.odds * min(1, attack.past_armor / 2) * gentleness


def is_too_much(act: ActionContext[Ship], attack: Attack) -> bool:
    return is_overkill(act, attack) or has_had_enough(act, attack.target)
