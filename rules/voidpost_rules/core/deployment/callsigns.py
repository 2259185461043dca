"""Callsigns: three letters and perhaps a number, which no other unit has and which offend nobody."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, combinations, count

from voidpost_rules.core.basics.offensive import is_offensive
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Unit

MAX_FORMER_CALLSIGNS = 10
_LAST_RESORT = "VSL"


def taken_callsigns(battle: Battle, unit: Unit | None = None) -> set[str]:
    """The callsigns of the other units. Former ones count, since old buttons still hold them.

    Those of hidden units count only for another hidden one, so that no number gives them away.
    """
    sees_hidden = unit is not None and unit.hidden
    others = (other for other in battle.units if other is not unit and (sees_hidden or not other.hidden))
    return {sign for other in others for sign in (other.callsign, *other.former_callsigns)}


def free_callsign(battle: Battle, unit: Unit) -> str:
    """Three letters, so that it never reads as a square. Hidden units draw theirs from a list of their own."""
    found = re.search(r"\b[0-9]{1,3}$", unit.name)
    number = found[0] if found else ""
    # Other letters are better than another number, which would not match the name.
    letters = next((stem for stem in _stems(unit) if not is_offensive(stem + number)), _LAST_RESORT)
    stem = f"?{letters}" if unit.hidden else letters
    taken = taken_callsigns(battle, unit)
    wanted = chain([stem + number], (f"{stem}{n}" for n in count(2)))
    return next(sign for sign in wanted if sign not in taken and not is_offensive(sign))


def _stems(unit: Unit) -> Iterator[str]:
    """The name's first three letters, then its initial with later consonants: Nightjar gives NGH."""
    letters = _letters(unit.name) + _letters(unit.hull)
    if len(letters) >= 3:
        yield letters[:3]
    consonants = re.sub("[AEIOU]", "", letters[1:])
    yield from (letters[0] + second + third for second, third in combinations(consonants, 2))


def _letters(text: str) -> str:
    words = re.findall(r"[A-Z]+", unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().upper())
    return "".join(words[1:] if len(words) > 1 and words[0] == "THE" else words)


def change_callsign(battle: Battle, unit: Unit, callsign: str) -> None:
    """Kept orders follow the change, and the old callsign goes on working in buttons that hold it."""
    old = unit.callsign
    if callsign == old:
        return
    former = [sign for sign in (*unit.former_callsigns, old) if sign != callsign]
    unit.callsign = callsign
    unit.former_callsigns = former[-MAX_FORMER_CALLSIGNS:]
    for other in battle.units:
        for order in other.kept:
            order.args = {name: callsign if value == old else value for name, value in order.args.items()}


def choose_callsign(battle: Battle, unit: Unit, text: str) -> None:
    """Gives the unit a callsign of the GM's choosing, which it keeps if it is renamed or revealed."""
    chosen = read_callsign(text)
    callsign = f"?{chosen}" if unit.hidden else chosen
    others = (other for other in battle.units if other is not unit)
    held = {other.callsign.removeprefix("?") for other in others}
    if chosen in held or callsign in taken_callsigns(battle, unit):
        raise Refusal(f"Another unit answers to {chosen}. Pick another callsign.")
    unit.chosen_callsign = chosen
    change_callsign(battle, unit, callsign)


def read_callsign(text: str) -> str:
    chosen = "".join(text.split()).upper().removeprefix("?")
    if not re.fullmatch(r"[A-Z]{3}[0-9]{0,3}", chosen):
        raise Malformed("A callsign is three letters from A to Z and up to three digits, such as KES or VIP12.")
    if is_offensive(chosen):
        raise Refusal("That callsign could be read as an offensive word. Pick another.")
    return chosen


def refresh_callsign(battle: Battle, unit: Unit) -> None:
    """Brings the callsign into line with the unit's name, and with whether it is hidden."""
    chosen = f"?{unit.chosen_callsign}" if unit.hidden else unit.chosen_callsign
    is_free = unit.chosen_callsign and chosen not in taken_callsigns(battle, unit) and not is_offensive(chosen)
    change_callsign(battle, unit, chosen if is_free else free_callsign(battle, unit))


def replace_offensive_callsigns(battle: Battle) -> None:
    """A stored battle may hold callsigns that were made before the word list knew them."""
    for unit in battle.units:
        if is_offensive(unit.callsign):
            refresh_callsign(battle, unit)
