"""What a shipyard does between battles."""

from voidpost_rules.swn.mechanics.outfitting import build, catalogue_of, magazine_size
from voidpost_rules.swn.mechanics.ships import Condition, Ship


def mend(ship: Ship, at_first: Ship) -> None:
    """A magazine's size is not recorded, so it is filled to the most that the book, the hull or `at_first` gave it."""
    book = catalogue_of(ship)
    stock = build(ship.hull, ship.overlay)
    loads = [(system.name, system.charges) for system in at_first.equipment + stock.equipment]
    loads += [(weapon.name, magazine_size(ship, weapon.name)) for weapon in ship.weapons]
    models = book.defenses | book.fittings_and_mods
    loads += [(name, model.charges or model.rounds(ship.hull_class)) for name, model in models.items()]
    for system in ship.equipment:
        system.condition = Condition.WORKING
        system.jury_rigged = False
        if system.charges is not None:
            system.charges = max([system.charges, *(load for name, load in loads if load and name == system.name)])
    ship.drive = ship.max_drive
    ship.aboard = max(ship.aboard, at_first.aboard) if ship.dead or ship.injured or not ship.aboard else ship.aboard
    ship.cargo = at_first.cargo if ship.cargo_lost else ship.cargo


def recharge(ship: Ship) -> None:
    """Gives back the uses of whatever works so many times a battle."""
    book = catalogue_of(ship)
    for fitting in (*ship.defenses, *ship.fittings):
        model = book.defenses.get(fitting.name) or book.fitting(fitting.name)
        if model and model.charges:
            fitting.charges = model.charges
        elif model and not model.ammo and fitting.charges == 0:
            fitting.charges = None
