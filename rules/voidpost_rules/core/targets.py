"""The parameter that names another unit."""

from typing import Any

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.basics.refusals import Refusal, TargetGone
from voidpost_rules.core.game.actions import ActionContext, Param
from voidpost_rules.core.state.units import U, find_unit


def enemies(act: ActionContext[U]) -> list[Choice[U]]:
    return act.cached("enemies", lambda: [foe.choice for foe in act.enemies])


def read_unit(act: ActionContext[U], text: str) -> Choice[U]:
    """Any other unit in sight. Looking among all of them lets a refusal say why that one will not do."""
    kind, units = type(act.unit), act.battle.units
    seen = [u for u in units if (u.callsign == text or not act.stored) and isinstance(u, kind) and not u.hidden]
    if act.stored and not seen:
        raise Refusal("Its target is no longer in sight.")
    other = find_unit(seen, text)
    if not other.afloat:
        raise TargetGone(f"{other.name} {other.status.predicate}. Name a ship that is still in the battle.")
    return other.choice


def read_enemy(act: ActionContext[U], text: str) -> Choice[U]:
    """People may target a neutral or surrendered ship by name, though it is never offered."""
    choice = read_unit(act, text)
    other = choice.value
    if other.side in act.battle.allied(act.unit.side):
        raise Refusal(f"{other.name} is on your own side. Name an enemy.")
    if act.unit.clear_of(other) or other.clear_of(act.unit):
        raise Refusal(f"{act.unit.name} and {other.name} are clear of each other. Name another enemy.")
    return choice


def enemy(help: str, *, required: bool = True, tries: int = 3) -> Param[Any, Any]:
    return Param("target", help, enemies, read_enemy, required, tries, lacking="No enemy is in sight.")
