"""Puts parts on a ship and takes them off, with all that follows for its figures."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from voidpost_rules.core.basics.names import find, plain
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.swn.mechanics.outfitting import (
    CARGO_SPACE,
    catalogue_of,
    list_fittings,
    magazine_size,
    new_weapon,
    set_defenses,
    set_fittings,
)
from voidpost_rules.swn.mechanics.ships import Fitting, Ship
from voidpost_rules.swn.yard.inventory import (
    AMMO,
    DEFENSES,
    ENDLESS,
    WEAPONS,
    cargo_spaces,
    extra_magazines,
    inventory,
    title,
    tons_per_space,
)
from voidpost_rules.swn.yard.offers import FILL_WITH_CARGO, free_mass, models_in, offers, parts


def strip(ship: Ship) -> None:
    design = catalogue_of(ship).hulls[ship.hull]
    set_defenses(ship, "none")
    set_fittings(ship, "none")
    ship.weapons = []
    ship.cargo = 0
    ship.drive = ship.max_drive = 1
    if design.stock.ac:
        ship.ac = design.hull.ac


def add(ship: Ship, section: str, name: str) -> None:
    name = find(offers(ship, section), name, "part on offer").value
    model = models_in(ship, section).get(name)
    if section == WEAPONS and model:
        ship.weapons.append(new_weapon(ship, name))
    elif section == WEAPONS:
        _add_magazine(ship, name.removeprefix(AMMO))
    elif section == DEFENSES:
        set_defenses(ship, _with(ship.defenses, name))
    elif name in (CARGO_SPACE, FILL_WITH_CARGO):
        more = 1 if model else free_mass(ship, inventory(ship))
        ship.cargo = (cargo_spaces(ship) + more) * tons_per_space(ship)
    else:
        if _is_drive(ship, name):
            _remove_drive(ship)
        with _keeping_room(ship):
            set_fittings(ship, _with(ship.fittings, name))


def remove(ship: Ship, section: str, name: str) -> None:
    name = find(plain(part.name for part in parts(ship) if part.section == section), name, "part aboard").value
    if section == WEAPONS and (mounts := [index for index, own in enumerate(ship.weapons) if own.name == name]):
        del ship.weapons[mounts[-1]]
    elif section == WEAPONS:
        _remove_magazine(ship, name.removeprefix(AMMO))
    elif section == DEFENSES:
        set_defenses(ship, _without(ship.defenses, name))
    elif name == CARGO_SPACE:
        _remove_cargo_space(ship)
    elif _is_drive(ship, name) or all(title(fitting) != name for fitting in ship.fittings):
        _remove_drive(ship)
    else:
        with _keeping_room(ship):
            set_fittings(ship, _without(ship.fittings, name))


def _with(fittings: list[Fitting], name: str) -> str:
    return f"{list_fittings(fittings)}, {name}" if fittings else name


def _without(fittings: list[Fitting], name: str) -> str:
    last = max(index for index, fitting in enumerate(fittings) if title(fitting) == name)
    return list_fittings(fittings[:last] + fittings[last + 1 :])


def _is_drive(ship: Ship, name: str) -> bool:
    model = catalogue_of(ship).fitting(name)
    return bool(model and model.drive)


def _remove_drive(ship: Ship) -> None:
    set_fittings(ship, list_fittings([fitting for fitting in ship.fittings if not _is_drive(ship, fitting.name)]))
    ship.drive = ship.max_drive = 1


def _remove_cargo_space(ship: Ship) -> None:
    left = cargo_spaces(ship) - 1
    ship.cargo = min(ship.cargo, left * tons_per_space(ship))
    if cargo_spaces(ship) > left:
        set_fittings(ship, _without(ship.fittings, CARGO_SPACE))


def _add_magazine(ship: Ship, name: str) -> None:
    """It goes to the mount that has the fewest rounds."""
    weapon = min((weapon for weapon in ship.weapons if weapon.name == name), key=lambda weapon: weapon.charges or 0)
    weapon.charges = (extra_magazines(ship, weapon) + 2) * magazine_size(ship, name)
    if weapon.charges >= ENDLESS:
        raise Refusal(f"The {name} can hold no more.")


def _remove_magazine(ship: Ship, name: str) -> None:
    mounts = (weapon for weapon in ship.weapons if weapon.name == name)
    weapon = max(mounts, key=lambda weapon: extra_magazines(ship, weapon))
    weapon.charges = extra_magazines(ship, weapon) * magazine_size(ship, name)


@contextmanager
def _keeping_room(ship: Ship) -> Iterator[None]:
    """Where a mod changes what a point of mass holds, the cargo and the rounds change, and their mass does not."""
    tons = tons_per_space(ship)
    sizes = [magazine_size(ship, weapon.name) for weapon in ship.weapons]
    yield
    ship.cargo = ceil(ship.cargo * tons_per_space(ship) / tons)
    for weapon, size in zip(ship.weapons, sizes, strict=True):
        if size and weapon.charges and weapon.charges < ENDLESS:
            weapon.charges = ceil(weapon.charges * magazine_size(ship, weapon.name) / size)
