"""Gives a ship or a side its stance."""

from voidpost_rules.core.basics.names import Choice, find, members
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.state.battle import Battle, Side
from voidpost_rules.core.state.stances import Aim, Stance
from voidpost_rules.core.state.units import Unit

AUTO = "auto"
AIMS: list[Choice[Aim | None]] = [*members(Aim), Choice(None, AUTO, AUTO, "play for the objectives")]


def read_aim(text: str, ship: str, side: str, target: str) -> Aim | None:
    if bool(ship) == bool(side):
        raise Refusal("Name either a ship or a side.")
    aim = find(AIMS, text, "stance").value
    if aim is Aim.ESCORT and not target:
        raise Refusal("Name the target: the ship to escort.")
    return aim


def set_stance(battle: Battle, holder: Unit | Side, aim: Aim | None, other: Unit | None) -> None:
    """With no aim, it is left to its objectives. A ship that has broken keeps running."""
    if isinstance(holder, Unit) and holder.routed:
        return
    holder.stance = Stance(aim, other.id if other else None) if aim else None
    # A boarding shuttle keeps its own stance unless it is named.
    fleet = [u for u in battle.units if u.side == holder.name and u.hold.launcher is None and not u.routed]
    for unit in [holder] if isinstance(holder, Unit) else fleet:
        if aim is Aim.HOLD:
            unit.stance = Stance(aim, post=other.square if other else unit.square)
        elif unit is not holder:
            unit.stance = None


def take_post(battle: Battle, unit: Unit) -> None:
    """If its side holds, a ship with no post, such as a newcomer or one that has been rallied, holds where it is."""
    ordered = battle.side(unit.side).stance
    if ordered and ordered.aim is Aim.HOLD and unit.stance is None and unit.mother is None:
        unit.stance = Stance(Aim.HOLD, post=unit.square)
