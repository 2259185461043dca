"""Which enemy to shoot first, and whether it can be shot at all."""

from typing import TYPE_CHECKING, Generic, NamedTuple

from voidpost_rules.core.basics.grid import Reach, bearings
from voidpost_rules.core.routing.routes import end_facings
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.stances import Aim, Stance
from voidpost_rules.core.state.units import U, Unit

if TYPE_CHECKING:
    from voidpost_rules.core.game import Gun, UnitRules
    from voidpost_rules.core.game.actions import ActionContext


WEIGHED = 6
"""How many enemies are weighed, so that planning a fleet's turn grows with its size and not with its square."""
AFTER_A_MOVE = 0.7
"""What a shot counts for when the unit has first to line it up."""


def named_foe(stance: Stance, foes: list[U]) -> U | None:
    """The one that it was told to attack."""
    if stance.aim is not Aim.ATTACK or stance.other is None:
        return None
    return next((foe for foe in foes if foe.id == stance.other), None)


def _marked(battle: Battle, stance: Stance) -> set[int]:
    """The enemy that it was told to attack, or those that have just fired on its ward."""
    if stance.other is None:
        return set()
    if stance.aim is Aim.ESCORT:
        return {shot.unit for shot in battle.told.flashes + battle.untold.flashes if shot.target == stance.other}
    return {stance.other} if stance.aim is Aim.ATTACK else set()


def priority(battle: Battle, stance: Stance, foe: Unit, damage: float) -> float:
    """What dealing that damage is worth. Favouring the wounded makes a whole side focus its fire."""
    left = foe.hp + foe.temporary_hp
    worth = min(damage, 1.5 * left) * (2 - left / (foe.max_hp + foe.temporary_hp))
    if foe.is_spared_under(stance):
        # It is a prize now, and the boarders would die with it.
        return 0
    if stance.other is not None and foe.id in _marked(battle, stance):
        return 4 * worth
    return worth if foe.combatant else 0.01 * worth


def has_shot(rules: "UnitRules[U]", battle: Battle, unit: U, foe: U) -> bool:
    """It can hurt `foe` from where both are on the grid."""
    return any(gun.damage and gun.reach.covers(unit.pose, foe.square) for gun in rules.guns(battle, unit, foe))


def could_bear(act: "ActionContext[U]", reach: Reach, foe: U) -> bool:
    """Such a weapon covers the enemy, or may do once the moves that come before the shot are made."""
    battle, unit = act.battle, act.unit
    if not battle.size or reach.covers(unit.pose, foe.square):
        return True
    if unit.moved and not act.later:
        return False
    rules = act.rules
    handling = rules.handling(battle, unit)
    gap = unit.square.distance(foe.square) - reach.range
    if act.later:
        return gap <= handling.most + rules.handling(battle, foe).most
    if gap > handling.most + 1:
        return False
    x, y = foe.square
    for square, facings in end_facings(battle, unit.pose, handling):
        if (bearing := bearings(reach, x - square.x, y - square.y)) and not set(bearing).isdisjoint(facings):
            return True
    return False


class Appraisal(NamedTuple, Generic[U]):
    foes: list[U]
    """All its enemies: those it can hurt most this turn, then those its stance marks, then the nearest."""
    guns: "dict[int, list[Gun]]"
    """What it would do to each that was weighed."""


def appraise(
    rules: "UnitRules[U]", battle: Battle, unit: U, known: "dict[int, list[Gun]] | None" = None
) -> Appraisal[U]:
    """`known` holds the guns of an appraisal made before it moved."""
    stance = battle.stance_of(unit)
    foes = battle.foes(unit)
    guns = known or {}
    if len(foes) < 2:
        return Appraisal(foes, guns)
    if not battle.size:
        foes.sort(key=lambda foe: foe.hp / foe.max_hp)
    if marked := _marked(battle, stance):
        foes.sort(key=lambda foe: foe.id not in marked)
    pose = unit.pose
    move = 0 if unit.moved else rules.handling(battle, unit).most

    def promise(foe: U) -> float:
        if foe.id not in guns:
            guns[foe.id] = rules.guns(battle, unit, foe)
        damage, aim = 0.0, foe.pose.square
        for gun in guns[foe.id]:
            if not battle.size or gun.reach.covers(pose, aim):
                damage += gun.damage
            elif move and pose.square.distance(aim) <= gun.reach.range + move:
                damage += gun.damage * AFTER_A_MOVE
        return priority(battle, stance, foe, damage)

    foes[:WEIGHED] = sorted(foes[:WEIGHED], key=promise, reverse=True)
    return Appraisal(foes, guns)
