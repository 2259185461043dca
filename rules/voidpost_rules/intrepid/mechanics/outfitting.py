"""Builds stock units, and reads and writes lists of weapons as a GM types them."""

import re
from collections import Counter
from copy import copy
from functools import cache

from msgspec.structs import asdict

from voidpost_rules.core.basics.grid import ARC_WORDS, MAX_BOARD
from voidpost_rules.core.basics.names import fold, listed, tidy_name, whole_number
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Crew, Overlay
from voidpost_rules.intrepid.mechanics.catalogue import CATALOGUE, WeaponModel
from voidpost_rules.intrepid.mechanics.crafts import PILOT, Craft, HullClass, Weapon

MAX_WEAPONS = 12
_OUTSIDE_BRACKETS = r"(?![^(]*\))"


def build(hull: str, overlay: Overlay | None = None) -> Craft:
    stock = CATALOGUE.with_overlay(overlay).hulls[hull]
    return Craft(
        hull=hull,
        overlay=overlay or {},
        hull_class=stock.hull_class,
        silhouette=stock.silhouette,
        hp=stock.hp,
        max_hp=stock.hp,
        least_move=stock.move[0],
        most_move=stock.move[1],
        turn=stock.turn // 45,
        weapons=read_weapons(stock.weapons, overlay) if overlay else list(map(copy, _stock_weapons(stock.weapons))),
        gunners=stock.gunners,
        platoons=stock.platoons,
        interdicts=stock.interdicts,
        combatant=stock.hull_class is not HullClass.POD,
        crew=Crew.MILITARY,
        seats=[Seat(PILOT)],
        helm=PILOT,
    )


@cache
def _stock_weapons(text: str) -> list[Weapon]:
    """A vague ship is built anew for each view of it."""
    return read_weapons(text)


def read_weapons(text: str, overlay: Overlay | None = None) -> list[Weapon]:
    """Reads such as `Turbolaser, Flank Turbolaser or 2 Laser Turret, Torpedo (range 3, damage 3, shots 1)`."""
    if len(text) > 1000:
        raise Malformed("A list of weapons has at most 1,000 characters.")
    weapons: list[Weapon] = []
    for item in filter(str.strip, re.split(f"[,;]{_OUTSIDE_BRACKETS}", "" if fold(text) == "none" else text)):
        options = re.split(rf"\sor\s{_OUTSIDE_BRACKETS}", item, flags=re.IGNORECASE)
        if len(options) > 2 or (len(options) == 2 and any(weapon.option for weapon in weapons)):
            raise Refusal("A ship has one choice of weapons at most, between two kinds. Use “or” once.")
        for number, option in enumerate(options, len(options) - 1):
            weapons += _read_mount(CATALOGUE.with_overlay(overlay).weapons, option, number)
    if len(weapons) > MAX_WEAPONS:
        raise Refusal(f"A ship has at most {MAX_WEAPONS} weapons.")
    return weapons


def _singular(name: str) -> str:
    return re.sub("s$", "", re.sub("ies$", "y", fold(name)))


def _read_mount(models: dict[str, WeaponModel], text: str, option: int) -> list[Weapon]:
    found = re.fullmatch(r"(?:([1-9][0-9]?)\s*[x×]?\s+)?([^()]+)(?:\(([^()]*)\))?", text.strip())
    if not found:
        raise Malformed(f"Write “{text.strip()[:40]}” as a count, a name, and any details in one pair of brackets.")
    name = tidy_name(found[2])
    details = [detail for detail in re.split("[,;]", found[3] or "") if detail.strip()]
    stock = next((model for model in models.values() if _singular(model.name) == _singular(name)), None)
    if not (stock or details):
        raise Refusal(f"Use {listed(models)}; or describe your own, as {name} (range 3, damage 2, forward).")
    weapon = Weapon(**asdict(stock or WeaponModel(name=name)), option=option)
    for detail in details:
        _read_detail(weapon, detail)
    return [weapon.copy() for _ in range(int(found[1] or 1))]


def _read_detail(weapon: Weapon, detail: str) -> None:
    word, figure = re.sub("[0-9]", "", fold(detail)), re.sub(r"[^0-9-]", "", detail)
    if word == "range":
        weapon.range = whole_number(figure, "Range", 1, MAX_BOARD)
    elif word == "damage":
        weapon.damage = whole_number(figure, "Damage", 1, 99)
    elif word in ("shot", "shots", "once"):
        weapon.shots = whole_number(figure or "1", "Shots", 0, 99)
    elif word in ("heavy", "light"):
        weapon.heavy = word == "heavy"
    elif word in ARC_WORDS:
        weapon.arc = ARC_WORDS[word]
    else:
        known = "range 3, damage 2, heavy, light, shots 1, line, forward, flank, all round"
        raise Malformed(f"{weapon.name} has “{detail.strip()[:40]}”, which is none of: {known}.")


def _describe(weapon: Weapon, overlay: Overlay | None) -> str:
    stock = CATALOGUE.with_overlay(overlay).weapons.get(weapon.name)
    details = [f"range {weapon.range}", f"damage {weapon.damage}", weapon.arc.value]
    details += ["heavy"] if weapon.heavy else (["light"] if stock and stock.heavy else [])
    details += [] if weapon.shots is None else [f"shots {weapon.shots}"]
    return f"{weapon.name} ({', '.join(details)})"


def list_weapons(weapons: list[Weapon], overlay: Overlay | None = None) -> list[str]:
    """The weapons as lines that `read_weapons` reads, once they are joined by commas."""
    lines: list[str] = []
    for (option, words), count in Counter((weapon.option, _describe(weapon, overlay)) for weapon in weapons).items():
        entry = f"{count} {words}" if count > 1 else words
        lines.append(f"{lines.pop()} or {entry}" if option == 2 else entry)
    return lines
