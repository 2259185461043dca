"""Everything aboard a ship that takes power, mass or money, including what its figures only imply."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from voidpost_rules.swn.mechanics.catalogue import Model, Tweak
from voidpost_rules.swn.mechanics.outfitting import (
    CARGO_SPACE,
    TONS_PER_SPACE,
    catalogue_of,
    magazine_size,
    mods_with,
)
from voidpost_rules.swn.mechanics.ships import Fitting, Ship, Weapon

WEAPONS, DEFENSES, FITTINGS, MODS = "Weapons", "Defenses", "Fittings", "Mods"
AMMO = "Ammo for "
"""Before a weapon's name, it stands for a point of mass that is given to its rounds."""
ENDLESS = 9000
"""An import gives 9,999 rounds to a weapon that is never to run out. Those take no mass."""
_MOST_SPACES = 9999
_COST_SCALE = (1, 10, 25, 100)
_OVERCHARGE = 1.5


class Item(NamedTuple):
    """One copy of something, at its figures for this ship."""

    section: str
    name: str
    model: Model | None = None
    """None if no catalogue has it."""
    cost: int | None = None
    power: int = 0
    mass: int = 0
    hardpoints: int = 0


def item_for(ship: Ship, section: str, model: Model, name: str = "") -> Item:
    rank = ship.hull_class.rank
    cost = model.cost
    if model.hull_share:
        hull_cost = catalogue_of(ship).hulls[ship.hull].hull.cost
        cost = hull_cost and hull_cost * model.hull_share // 100
    elif cost and "cost" in model.scales:
        cost *= _COST_SCALE[rank]
    power = model.power * (rank + 1 if "power" in model.scales else 1)
    mass = ceil(model.mass * (rank + 1 if "mass" in model.scales else 1))
    return Item(section, name or model.name, model, cost, power, mass, model.hardpoints)


def ammo_item(weapon: str) -> Item:
    return Item(WEAPONS, AMMO + weapon, cost=0, mass=1)


def title(fitting: Fitting) -> str:
    return f"{fitting.name} ({fitting.subject})" if fitting.subject else fitting.name


def tons_per_space(ship: Ship) -> int:
    tons = TONS_PER_SPACE[ship.hull_class.rank]
    return 2 * tons if mods_with(ship, Tweak.CARGO_EFFICIENCY) else tons


def cargo_spaces(ship: Ship) -> int:
    """The cargo spaces that the ship lists, or as many as its cargo needs."""
    listed = sum(fitting.name == CARGO_SPACE for fitting in ship.fittings)
    return max(listed, ceil(ship.cargo / tons_per_space(ship)))


def extra_magazines(ship: Ship, weapon: Weapon) -> int:
    """The points of mass that its rounds take beyond the mount's own."""
    size = magazine_size(ship, weapon.name)
    return max(0, ceil(weapon.charges / size) - 1) if size and weapon.charges and weapon.charges < ENDLESS else 0


def inventory(ship: Ship) -> list[Item]:
    """The ship's items, each changed by any mod that is made to it."""
    items = list(_plain_items(ship))
    for tweak in (Tweak.OVERCHARGE, Tweak.SPECIALIZED):
        changed: set[int] = set()
        for mod in mods_with(ship, tweak):
            for index, item in enumerate(items):
                if index not in changed and item.section != MODS and mod.is_on(item.name):
                    items[index] = _overcharged(item) if tweak is Tweak.OVERCHARGE else _specialized(item)
                    changed.add(index)
                    break
    return items


def _overcharged(item: Item) -> Item:
    return item._replace(power=ceil(item.power * _OVERCHARGE))


def _specialized(item: Item) -> Item:
    """Half, rounded down; but what took any still takes 1."""
    return item._replace(power=min(item.power, max(1, item.power // 2)), mass=min(item.mass, max(1, item.mass // 2)))


def _plain_items(ship: Ship) -> Iterator[Item]:
    book = catalogue_of(ship)
    for weapon in ship.weapons:
        gun = book.weapons.get(weapon.name)
        yield item_for(ship, WEAPONS, gun) if gun else Item(WEAPONS, weapon.name, hardpoints=1)
        yield from [ammo_item(weapon.name)] * extra_magazines(ship, weapon)
    for defense in ship.defenses:
        model = book.defenses.get(defense.name)
        yield item_for(ship, DEFENSES, model) if model else Item(DEFENSES, defense.name)
    yield from _drive(ship)
    for fitting in (fitting for fitting in ship.fittings if fitting.name != CARGO_SPACE):
        model = book.fitting(fitting.name)
        section = MODS if fitting.name in book.mods else FITTINGS
        yield item_for(ship, section, model, title(fitting)) if model else Item(section, fitting.name)
    yield from [item_for(ship, FITTINGS, book.fittings[CARGO_SPACE])] * min(cargo_spaces(ship), _MOST_SPACES)


def _drive(ship: Ship) -> Iterator[Item]:
    """The book's drives are kept as the ship's rating alone. Only the final rating is bought."""
    book = catalogue_of(ship)
    has_own = any((model := book.fitting(fitting.name)) and model.drive for fitting in ship.fittings)
    if ship.max_drive > 1 and not has_own:
        name = f"Drive-{ship.max_drive}"
        yield item_for(ship, FITTINGS, book.fittings[name]) if name in book.fittings else Item(FITTINGS, name)
