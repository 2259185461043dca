"""Reads the details of a weapon or a fitting, such as `2d6, AP 5, ammo 4`."""

import re

from voidpost_rules.core.basics.dice import Formula
from voidpost_rules.core.basics.grid import ARC_WORDS, MAX_BOARD
from voidpost_rules.core.basics.names import fold, whole_number
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.swn.mechanics.ships import Condition, System, Weapon

JURY_RIGGED = "jury-rigged"


def split_details(text: str) -> list[str]:
    return [detail.strip() for detail in re.split(r"[,;/]", text) if detail.strip()]


def _figure(detail: str) -> str:
    """The number after a detail's word, with its sign. The hyphen in `AP-5` is no sign."""
    found = re.search(r"(?:(?<=\s)[-−–])?[0-9].*", detail)
    return found[0] if found else ""


def read_weapon_detail(weapon: Weapon, detail: str) -> None:
    word = fold(detail).rstrip("0123456789")
    figure = _figure(detail)
    if word in ("clumsy", "flak", "cloud") and not figure:
        setattr(weapon, word, True)
    elif word == "ap":
        weapon.ap = whole_number(figure, "AP", 0, 99)
    elif word == "range":
        weapon.range = whole_number(figure, "Range", 1, MAX_BOARD)
    elif word in ARC_WORDS:
        weapon.arc = ARC_WORDS[word]
    elif re.fullmatch(r"[+−–-]\s*[0-9]+", detail):
        weapon.hit = whole_number(detail, "A hit bonus", -10, 30)
    elif re.match(r"[0-9]*\s*d\s*[0-9]", detail.lower()):
        weapon.damage = Formula.parse(detail)
    else:
        read_system_detail(weapon, detail, "dice, +4, AP 10, Flak, Clumsy, Cloud, range 5, forward, flank, all round, ")


def read_system_detail(system: System, detail: str, others: str = "") -> None:
    if fold(detail).startswith("ammo"):
        system.charges = whole_number(_figure(detail), "Ammo", 0, 9999)
    elif fold(detail) == fold(JURY_RIGGED):
        system.jury_rigged = True
    elif fold(detail) in tuple(Condition):
        system.condition = Condition(fold(detail))
    else:
        raise Malformed(f"{system.name} has “{detail[:40]}”, which is none of: {others}ammo 4, disabled, destroyed.")
