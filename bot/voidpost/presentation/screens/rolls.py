"""The public message for a roll outside the rules."""

import secrets

from voidpost.presentation.screens.parts import Screen
from voidpost.presentation.text.markup import bold, escape, joined, lines
from voidpost_rules.api.basics import Dice, FreeRoll, KeyedDice, Throw


def free_roll(name: str, roll: FreeRoll) -> Screen:
    """The battle's sealed dice do not cover it."""
    dice = KeyedDice(secrets.token_hex())
    results = [_result(roll, dice, repeat) for repeat in range(roll.repeats)]
    label = roll.label and f"“{escape(roll.label)}”"
    if roll.repeats == 1:
        return Screen([joined(" ", f"🎲 {bold(name)} rolls", label and f"{label}:", results[0])])
    heading = joined(" ", f"🎲 {bold(name)} rolls", label, f"{roll.repeats} times:")
    return Screen([lines(heading, *(f"- {result}" for result in results))])


def _result(roll: FreeRoll, dice: Dice, repeat: int) -> str:
    """Such as `3d6kh2 (4, ~~1~~, 5) +2 Pilot = **11**`."""
    faces = roll.faces(dice, repeat)
    parts = [_throw(throw, own) for throw, own in zip(roll.throws, faces, strict=True)]
    parts += [joined(" ", f"{amount:+}", escape(name)) for name, amount in roll.modifiers]
    working = " ".join(parts).removeprefix("+ ")
    if roll.multiplier != 1:
        working = f"({working}) × {roll.multiplier}" if len(parts) > 1 else f"{working} × {roll.multiplier}"
    return f"{working} = **{roll.total(faces)}**"


def _throw(throw: Throw, faces: list[int]) -> str:
    kept = throw.kept(faces)
    shown = (str(face) if place in kept else f"~~{face}~~" for place, face in enumerate(faces))
    return f"{'+' if throw.sign > 0 else '-'} {throw} ({', '.join(shown)})"
