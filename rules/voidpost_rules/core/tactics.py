"""Which enemy to shoot first."""

from typing import TYPE_CHECKING, TypeVar

from voidpost_rules.core.battle import Battle
from voidpost_rules.core.units import Aim, Stance, Unit

if TYPE_CHECKING:
    from voidpost_rules.core.game import RuleSet

U = TypeVar("U", bound=Unit)

WEIGHED = 6
"""How many enemies are weighed, so that planning a fleet's turn grows with its size and not with its square."""


def priority(stance: Stance, foe: Unit, damage: float) -> float:
    """What dealing that damage is worth. Favouring the wounded makes a whole side focus its fire."""
    left = foe.hp + foe.temporary_hp
    worth = min(damage, 1.5 * left) * (2 - left / (foe.max_hp + foe.temporary_hp))
    named = stance.aim is Aim.ATTACK and stance.other == foe.id
    if foe.hold.boarded and 2 * foe.hp <= foe.max_hp and not named:
        # The boarders would die with it.
        return 0
    return worth * (4 if named else 1) * (1 if foe.combatant else 0.01)


def firepower(rules: "RuleSet[U]", battle: Battle, unit: U, foe: U) -> float:
    """What its guns can be expected to do to `foe` from where both are."""
    guns = rules.guns(battle, unit, foe)
    return sum(gun.damage for gun in guns if not battle.size or gun.reach.covers(unit.pose, foe.square))


def ranked_foes(rules: "RuleSet[U]", battle: Battle, unit: U) -> list[U]:
    """All its enemies: those it can hurt most from here, then the one it was told to attack, then the nearest."""
    stance = battle.stance_of(unit)
    foes = battle.foes(unit)
    if not battle.size:
        foes.sort(key=lambda foe: foe.hp / foe.max_hp)
    if stance.aim is Aim.ATTACK and stance.other is not None:
        foes.sort(key=lambda foe: foe.id != stance.other)
    foes[:WEIGHED] = sorted(foes[:WEIGHED], key=lambda foe: -priority(stance, foe, firepower(rules, battle, unit, foe)))
    return foes
