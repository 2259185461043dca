"""What shots, defense and extra actions are worth to the autopilot, roughly in HP."""

from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.game.appraisal import could_bear
from voidpost_rules.core.state.seats import Progress
from voidpost_rules.swn.mechanics.attacks import Attack, expected_damages, usable
from voidpost_rules.swn.mechanics.ships import CLOSING, ENGINEERING, GUNNERY, Ship


def expected(act: ActionContext[Ship], attack: Attack) -> float:
    """What the ship's attack should do; nothing, if no move can bring the weapon to bear."""
    ship, weapon, target = act.unit, attack.weapon, attack.target
    if not (attack.system or attack.extra or attack.weak_spot) and attack.seat is ship.station(GUNNERY):
        # A plain shot is part of the volley, which has been worked out already.
        for own, harm in zip(usable(ship), volley(act, target), strict=True):
            if own is weapon:
                return harm
    return attack.expected if could_bear(act, ship.reach(weapon), target) else 0


def volley(act: ActionContext[Ship], target: Ship) -> list[float]:
    """What each gun can be expected to do to the target."""
    harms: list[float] | None = act.memo.get(("volley", target.id))
    if harms is None:
        harms = [gun.damage if could_bear(act, gun.reach, target) else 0 for gun in act.guns_on(target)]
        act.memo["volley", target.id] = harms
    return harms


def danger(act: ActionContext[Ship], foe: Ship) -> float:
    """What this enemy can be expected to do to the ship on its next turn."""
    harm: float | None = act.memo.get(("danger", foe.id))
    if harm is None:
        battle, ship = act.battle, act.unit
        gap = ship.square.distance(foe.square) - CLOSING if battle.size else 0
        weapons = [weapon for weapon in usable(foe) if gap <= 0 or gap <= foe.reach(weapon).range]
        harm = act.memo["danger", foe.id] = sum(expected_damages(battle, foe, weapons, ship))
    return harm


def worth_of_ac(act: ActionContext[Ship], points: int) -> float:
    """A point of AC spares about a twelfth of the hits."""
    return 0.05 + points * sum(danger(act, foe) for foe in act.enemies[:2]) / 12 if points and act.enemies else 0


def worth_of_setback(act: ActionContext[Ship], foe: Ship) -> float:
    """The worth of costing the enemy an action."""
    return 0.1 + danger(act, foe) / 6


def worth_of_extra(act: ActionContext[Ship], department: str) -> float:
    ship = act.unit
    if ship.station(department).progress is Progress.PASSED:
        # Whoever passed there may have meant to hold fire.
        return 0
    if department == GUNNERY:
        return 0.9 * max(volley(act, act.enemies[0]), default=0) if act.enemies else 0
    if department == ENGINEERING and (ship.crises or 2 * ship.hp < ship.max_hp):
        return 1
    return 0 if ship.is_npc else 0.01
