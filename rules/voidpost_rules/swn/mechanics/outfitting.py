"""Builds stock ships, and reads and writes lists of equipment as a GM types them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import TypeVar

from voidpost_rules.core.basics.names import MAX_NAME, Choice, find, fold, tidy_name, tidy_words
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.state.units import Overlay
from voidpost_rules.swn.mechanics.catalogue import BOOK, FittingModel, ModModel, SwnCatalogue, Tweak
from voidpost_rules.swn.mechanics.details import JURY_RIGGED, read_system_detail, read_weapon_detail, split_details
from voidpost_rules.swn.mechanics.ships import (
    Condition,
    Fitting,
    Ship,
    System,
    Weapon,
    helm_of,
    seats_for,
)

T = TypeVar("T")

MAX_WEAPONS = 24
MAX_FITTINGS = 60
CARGO_SPACE = "Cargo Space"
TONS_PER_SPACE = (2, 20, 200, 2000)
"""The tons that one cargo space holds, by hull class."""
_AND = re.compile(r"\s(?:and|&)\s+", re.IGNORECASE)


def catalogue_of(ship: Ship) -> SwnCatalogue:
    return BOOK.with_overlay(ship.overlay)


def build(name: str, overlay: Overlay | None = None) -> Ship:
    design = BOOK.with_overlay(overlay).hulls[name]
    hull, stock = design.hull, design.stock
    seats = seats_for(hull.cockpit)
    ship = Ship(
        hull=name,
        overlay=overlay or {},
        silhouette=hull.silhouette,
        hull_class=hull.hull_class,
        cockpit=hull.cockpit,
        hp=hull.hp,
        max_hp=hull.hp,
        ac=hull.ac,
        armor=hull.armor,
        speed=hull.speed,
        complement=hull.complement,
        platoons=hull.platoons,
        crew=stock.crew,
        skill=stock.skill,
        hit=stock.hit,
        aboard=stock.aboard,
        cargo=stock.cargo,
        drive=stock.drive,
        max_drive=stock.drive,
        seats=seats,
        helm=helm_of(hull.cockpit),
    )
    set_weapons(ship, stock.weapons)
    set_defenses(ship, stock.defenses)
    set_fittings(ship, stock.fittings)
    ship.ac = stock.ac or ship.ac
    return ship


def _items(book: SwnCatalogue, text: str, most: int, what: str) -> Iterator[tuple[str, list[str]]]:
    """Reads `2 Plasma Beams, Needle Gun (2d6, AP 5)` into names and their details, once for each copy."""
    if len(text) > 2000 or re.sub(r"\([^()]*\)", "", text).count("(") or text.count("(") != text.count(")"):
        raise Malformed(f"List the {what} with commas between them, and the details of each in one pair of brackets.")
    if _AND.search(text):
        # "And" parts two entries only before one of the book's, since a GM's own may have it in its name.
        names = "|".join(map(re.escape, (*book.weapons, *book.defenses, *book.fittings, *book.mods)))
        text = re.sub(rf"{_AND.pattern}(?=[0-9]*\s*(?:{names}))", ",", text, flags=re.IGNORECASE)
    total = 0
    for item in re.findall(r"(?:[^,;()]|\([^()]*\))+", "" if fold(text) == "none" else text):
        found = re.fullmatch(r"\s*(?:([0-9]{1,3})\s*[x×]?\s+)?([^()]*)(?:\((.*)\))?\s*", item, re.DOTALL)
        if not found:
            raise Malformed(f"Put a comma after the brackets in “{item.strip()[:40]}”.")
        if not item.strip():
            continue
        copies = int(found[1] or 1)
        total += copies
        if total > most:
            raise Refusal(f"A ship has at most {most} {what}.")
        yield from [(tidy_name(found[2]), split_details(found[3] or ""))] * copies


def known(models: Mapping[str, T], name: str) -> tuple[str, T] | None:
    """The book's entry of that name, in the singular or the plural."""
    stem = fold(name).rstrip("s")
    return next(((n, model) for n, model in models.items() if fold(n).rstrip("s") == stem), None)


def _choose(models: Mapping[str, T], name: str, what: str) -> tuple[str, T]:
    return known(models, name) or find([Choice(item, item[0], item[0]) for item in models.items()], name, what).value


def new_weapon(ship: Ship, name: str) -> Weapon:
    try:
        name, model = _choose(catalogue_of(ship).weapons, name, "weapon in the book")
    except Refusal as refusal:
        raise Refusal(f"{refusal} For one of your own, give its dice, as in {name} (2d6).") from None
    weapon = model.weapon()
    weapon.charges = weapon.charges and magazine_size(ship, name)
    return weapon


def set_weapons(ship: Ship, text: str) -> None:
    book = catalogue_of(ship)
    ship.weapons = []
    for name, details in _items(book, text, MAX_WEAPONS, "weapons"):
        own = not known(book.weapons, name) and any(re.search(r"d[0-9]", detail.lower()) for detail in details)
        weapon = Weapon(name=name) if own else new_weapon(ship, name)
        for detail in details:
            read_weapon_detail(weapon, detail)
        ship.weapons.append(weapon)


def _fitting(ship: Ship, name: str, model: FittingModel, details: list[str]) -> Fitting:
    charges = model.charges or model.rounds(ship.hull_class)
    fitting = Fitting(name=name, gear=model.gear, structural=model.structural, charges=charges)
    subject = []
    for detail in details:
        if isinstance(model, ModModel) and model.has_subject and fold(detail) not in (*Condition, fold(JURY_RIGGED)):
            subject.append(detail)
        else:
            read_system_detail(fitting, detail)
    # A slash parts details, and also stands in the names of ship bays.
    fitting.subject = tidy_words("/".join(subject), MAX_NAME).removeprefix("on ")
    return fitting


def _armor(fitting: Fitting, model: FittingModel) -> int:
    if isinstance(model, ModModel) and model.tweak is Tweak.REINFORCED and (fix := re.search("[1-5]", fitting.subject)):
        return model.armor * int(fix[0])
    return model.armor


def _exchange(ship: Ship, old: list[Fitting], new: list[Fitting], models: Mapping[str, FittingModel]) -> None:
    """Plating, compartments and some mods change the ship's own figures as they come and go."""
    signed = [(-1, fitting) for fitting in old] + [(1, fitting) for fitting in new]
    changes = [(sign, fitting, models[fitting.name]) for sign, fitting in signed if fitting.name in models]
    hp = sum(sign * model.hp for sign, _, model in changes)
    ship.max_hp = max(1, ship.max_hp + hp)
    ship.hp = ship.hp and max(1, ship.hp + hp)
    ship.ac += sum(sign * model.ac for sign, _, model in changes)
    if armor := sum(sign * _armor(fitting, model) for sign, fitting, model in changes):
        ship.armor = max(0, ship.armor + armor)
    if ship.speed is not None:
        ship.speed += sum(sign * model.speed for sign, _, model in changes)


def set_defenses(ship: Ship, text: str) -> None:
    book = catalogue_of(ship)
    items = _items(book, text, MAX_FITTINGS, "defenses")
    defenses = [_fitting(ship, *_choose(book.defenses, typed, "defense"), details) for typed, details in items]
    _exchange(ship, ship.defenses, defenses, book.defenses)
    ship.defenses = defenses


def is_rating_only(model: FittingModel) -> bool:
    """One of the book's drives, which a ship keeps as its rating and not as a fitting."""
    return model.name == f"Drive-{model.drive}"


def set_fittings(ship: Ship, text: str) -> None:
    book = catalogue_of(ship)
    models = book.fittings_and_mods
    had = {fitting.name for fitting in ship.fittings}
    fittings = []
    for typed, details in _items(book, text, MAX_FITTINGS, "fittings and mods"):
        name, model = _choose(models, typed, "fitting or mod")
        if model.drive and name not in had:
            ship.drive = ship.max_drive = model.drive
        if not is_rating_only(model):
            fittings.append(_fitting(ship, name, model, details))
    _exchange(ship, ship.fittings, fittings, models)
    ship.fittings = fittings


def mods_with(ship: Ship, tweak: Tweak) -> list[Fitting]:
    mods = catalogue_of(ship).mods
    return [fitting for fitting in ship.fittings if fitting.name in mods and mods[fitting.name].tweak is tweak]


def magazine_size(ship: Ship, weapon: str) -> int:
    """The rounds that its mount holds, as does each further point of mass. 0 for a weapon that needs none."""
    model = catalogue_of(ship).weapons.get(weapon)
    rounds = (model and model.rounds(ship.hull_class)) or 0
    return 2 * rounds if rounds and mods_with(ship, Tweak.MAGAZINES) else rounds


def listing(entries: Iterable[tuple[str, list[str]]]) -> str:
    """Keeps their order, by which crises and kept orders know them. A name that starts with a digit gets its count."""
    runs = groupby(f"{name} ({', '.join(details)})" if details else name for name, details in entries)
    copies = ((entry, len(list(run))) for entry, run in runs)
    return ", ".join(f"{n} {entry}" if n > 1 or entry[0].isdigit() else entry for entry, n in copies) or "none"


def _state(system: System) -> list[str]:
    ammo = [] if system.charges is None else [f"ammo {system.charges}"]
    rigged = [JURY_RIGGED] if system.jury_rigged else []
    return ammo + rigged + ([system.condition.value] if system.condition is not Condition.WORKING else [])


def weapon_details(weapon: Weapon, book: SwnCatalogue = BOOK) -> list[str]:
    model = book.weapons.get(weapon.name)
    details = (
        weapon.hit is not None and f"{weapon.hit:+}",
        weapon.damage and str(weapon.damage),
        (weapon.ap or (model and model.weapon().ap)) and f"AP {weapon.ap}",
        *(quality.title() for quality in ("clumsy", "flak", "cloud") if getattr(weapon, quality)),
        weapon.range and f"range {weapon.range}",
        weapon.arc and weapon.arc.value,
    )
    return [detail for detail in details if isinstance(detail, str)] + _state(weapon)


def list_fittings(fittings: list[Fitting]) -> str:
    return listing((fitting.name, [*filter(None, [fitting.subject]), *_state(fitting)]) for fitting in fittings)
