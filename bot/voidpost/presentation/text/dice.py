"""Rolls in words."""

from collections.abc import Iterable

from voidpost_rules.api.basics import Roll
from voidpost_rules.api.events import Shot


def spell(roll: Roll, discarded: Iterable[Roll] = ()) -> str:
    """Such as `2d6 (4, 5) +2 Pilot +1 Dex = 12`."""
    dice, flat = roll.formula._replace(bonus=0), roll.formula.bonus
    name = str(dice).removeprefix("1") if dice.dice == 1 else str(dice)
    parts = [f"{name} ({', '.join(map(str, roll.faces))})"]
    parts += ([f"{flat:+}"] if flat else []) + [f"{amount:+} {name}" for name, amount in roll.modifiers]
    total = f" = {roll.total}" if len(roll.faces) > 1 or len(parts) > 1 else ""
    others = "".join(f" (other try: {other.total})" for other in discarded if other.formula == roll.formula)
    return " ".join(parts) + total + others


def shot_dice(shot: Shot) -> str:
    """The attack roll and the damage roll, as far as the shot shows them."""
    parts = []
    if shot.roll:
        defense = "" if shot.defense is None else f" vs {shot.defense}"
        parts.append(spell(shot.roll, shot.discarded) + defense)
    if shot.damage:
        armor = f", less {shot.stopped} armor" if shot.stopped else ""
        parts.append(f"damage {spell(shot.damage, shot.discarded)}{armor}")
    return "; ".join(parts)
