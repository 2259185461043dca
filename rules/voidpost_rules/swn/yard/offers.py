"""The yard's lists: what a ship has, and what it could be given, each with its figures."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from voidpost_rules.core.basics.names import NOTE, Choice, counted
from voidpost_rules.core.plugin.yard import Part
from voidpost_rules.swn.mechanics.catalogue import FittingModel, Model, ModModel, Tweak, WeaponModel
from voidpost_rules.swn.mechanics.outfitting import CARGO_SPACE, catalogue_of, magazine_size
from voidpost_rules.swn.mechanics.ships import Ship
from voidpost_rules.swn.yard.inventory import (
    AMMO,
    DEFENSES,
    FITTINGS,
    MODS,
    WEAPONS,
    Item,
    ammo_item,
    inventory,
    item_for,
    tons_per_space,
)
from voidpost_rules.swn.yard.pricing import MASS, budgets, unsuited

FILL_WITH_CARGO = f"{CARGO_SPACE} in all free mass"
_BEST_FIX = 4
_PRICE = re.compile(r"^(no price|free|-?[0-9,]*[0-9])(, |$)")


def parts(ship: Ship) -> list[Part]:
    items = inventory(ship)
    copies = Counter((item.section, item.name) for item in items)
    firsts = {(item.section, item.name): item for item in reversed(items)}
    return [Part(*key, count, _note(ship, firsts[key])) for key, count in copies.items()]


def offers(ship: Ship, section: str) -> list[Choice[str]]:
    """What the ship has and cannot repeat is left out. A server's own entries come before the book's."""
    aboard = inventory(ship)
    taken = {item.model.name for item in aboard if item.model and not item.model.repeatable}
    own = {entry["name"] for entries in ship.overlay.values() for entry in entries}
    models = sorted(models_in(ship, section).values(), key=lambda model: model.name not in own)
    items = list(_extras(ship, section, aboard))
    for model in (model for model in models if model.name not in taken):
        subjects = _subjects(ship, model, aboard) if isinstance(model, ModModel) and model.has_subject else None
        names = [model.name] if subjects is None else [f"{model.name} ({subject})" for subject in subjects]
        items += [item_for(ship, section, model, name) for name in names]
    items.sort(key=lambda item: bool(unsuited(ship, item)))
    return [Choice(item.name, item.name, item.name, _note(ship, item, unsuited(ship, item))) for item in items]


def models_in(ship: Ship, section: str) -> Mapping[str, Model]:
    book = catalogue_of(ship)
    sections: dict[str, Mapping[str, Model]] = {
        WEAPONS: book.weapons,
        DEFENSES: book.defenses,
        FITTINGS: book.fittings,
        MODS: book.mods,
    }
    return sections[section]


def free_mass(ship: Ship, aboard: list[Item]) -> int:
    return next((limit - used for name, used, limit in budgets(ship, aboard) if name == MASS), 0)


def _extras(ship: Ship, section: str, aboard: list[Item]) -> Iterator[Item]:
    if section == WEAPONS:
        names = dict.fromkeys(weapon.name for weapon in ship.weapons)
        yield from (ammo_item(name) for name in names if magazine_size(ship, name))
    if section == FITTINGS and (mass := free_mass(ship, aboard)) > 1:
        yield Item(FITTINGS, FILL_WITH_CARGO, cost=0, mass=mass)


def _subjects(ship: Ship, mod: ModModel, aboard: list[Item]) -> list[str]:
    """What the mod could be made to, or for armor, the Fix of whoever installs it."""
    if mod.tweak is Tweak.REINFORCED:
        return [f"Fix {level}" for level in range(max(1, mod.fix), _BEST_FIX + 1)]
    if mod.tweak is Tweak.OVERCHARGE:
        return list(dict.fromkeys(weapon.name for weapon in ship.weapons if weapon.damage))
    fitted = [(item, item.model) for item in aboard if item.model and item.section != MODS]
    if mod.tweak is Tweak.OVERSIZED:
        names = [item.name for item, model in fitted if model.least_class.rank == ship.hull_class.rank + 1]
    else:
        names = [item.name for item, _ in fitted if max(item.power, item.mass) > 1]
    return list(dict.fromkeys(names))


def _note(ship: Ship, item: Item, warning: str = "") -> str:
    takes = [f"{name} {amount}" for name, amount in (("power", item.power), ("mass", item.mass)) if amount]
    takes += [counted(item.hardpoints, "hardpoint")] if item.hardpoints else []
    price = "no price" if item.cost is None else f"{item.cost:,}" if item.cost else "free"
    return NOTE.join(filter(None, (warning, ", ".join([price, *takes]), _effect(ship, item))))


def without_price(note: str) -> str:
    return NOTE.join(filter(None, (_PRICE.sub("", part) for part in note.split(NOTE))))


def _effect(ship: Ship, item: Item) -> str:
    if item.name in (CARGO_SPACE, FILL_WITH_CARGO):
        return f"{tons_per_space(ship) * item.mass:,} tons"
    if isinstance(item.model, WeaponModel):
        return ", ".join(filter(None, (item.model.damage, item.model.qualities)))
    if isinstance(item.model, FittingModel):
        return item.model.effect
    size = magazine_size(ship, item.name.removeprefix(AMMO))
    return counted(size, "more round") if size else ""
