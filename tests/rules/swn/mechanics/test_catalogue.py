"""The book's tables, written out again to check the data files against."""

import pytest

from voidpost_rules.swn.mechanics.catalogue import BOOK
from voidpost_rules.swn.mechanics.outfitting import build, set_weapons, weapon_details
from voidpost_rules.swn.mechanics.ships import FittingEffect

HULLS = {  # Speed, Armor, HP, most crew, AC, class
    "Strike Fighter": (5, 5, 8, 1, 16, "fighter"),
    "Shuttle": (3, 0, 15, 10, 11, "fighter"),
    "Free Merchant": (3, 2, 20, 6, 14, "frigate"),
    "Patrol Boat": (4, 5, 25, 20, 14, "frigate"),
    "Corvette": (2, 10, 40, 40, 13, "frigate"),
    "Heavy Frigate": (1, 10, 50, 120, 15, "frigate"),
    "Bulk Freighter": (0, 0, 40, 40, 11, "cruiser"),
    "Fleet Cruiser": (1, 15, 60, 200, 14, "cruiser"),
    "Battleship": (0, 20, 100, 1000, 16, "capital"),
    "Carrier": (0, 10, 75, 1500, 14, "capital"),
    "Small Station": (None, 5, 120, 200, 11, "cruiser"),
    "Large Station": (None, 20, 120, 1000, 17, "capital"),
}
STOCK = {  # HP, AC, skill, drive, crew aboard, weapons, hardened, boarding tubes
    "Strike Fighter": (8, 16, 2, 1, 1, 1, False, False),
    "Shuttle": (15, 11, 1, 1, 1, 0, False, False),
    "Free Merchant": (20, 14, 1, 1, 3, 2, False, False),
    "Patrol Boat": (25, 14, 2, 2, 15, 1, False, True),
    "Corvette": (40, 13, 2, 2, 30, 3, True, True),
    "Heavy Frigate": (50, 15, 2, 2, 90, 3, True, True),
    "Bulk Freighter": (40, 11, 1, 2, 15, 1, False, False),
    "Fleet Cruiser": (60, 14, 2, 3, 150, 4, True, True),
    "Battleship": (120, 17, 3, 3, 800, 5, True, True),
    "Carrier": (95, 14, 3, 3, 1000, 1, True, False),
}
WEAPONS = {
    "Multifocal Laser": "1d4, AP 20",
    "Reaper Battery": "3d4, Clumsy",
    "Fractal Impact Charge": "2d6, AP 15, ammo 4",
    "Polyspectral MES Beam": "2d4, AP 25",
    "Sandthrower": "2d4, Flak",
    "Flak Emitter Battery": "2d6, AP 10, Flak",
    "Torpedo Launcher": "3d8, AP 20, ammo 4",
    "Charged Particle Caster": "3d6, AP 15, Clumsy",
    "Plasma Beam": "3d6, AP 10",
    "Mag Spike Array": "2d6+2, AP 10, Flak, ammo 5",
    "Nuclear Missiles": "ammo 5",
    "Spinal Beam Cannon": "3d10, AP 15, Clumsy",
    "Smart Cloud": "3d10, Clumsy, Cloud",
    "Gravcannon": "4d6, AP 20",
    "Spike Inversion Projector": "3d8, AP 15",
    "Vortex Tunnel Inductor": "3d20, AP 20, Clumsy",
    "Mass Cannon": "2d20, AP 20, ammo 4",
    "Lightning Charge Mantle": "1d20, AP 5, Cloud",
    "Singularity Gun": "5d20, AP 25",
}


def test_the_twelve_hulls_are_the_books():
    hulls = {name: design.hull for name, design in BOOK.hulls.items()}
    assert {n: (h.speed, h.armor, h.hp, h.complement, h.ac, h.hull_class) for n, h in hulls.items()} == HULLS


@pytest.mark.parametrize("name", STOCK)
def test_the_ten_stock_ships_are_the_books(name):
    ship = build(name)
    gear = (bool(ship.working(kind)) for kind in (FittingEffect.HARDENED, FittingEffect.TUBES))
    assert (ship.hp, ship.ac, ship.skill, ship.drive, ship.aboard, len(ship.weapons), *gear) == STOCK[name]


def test_the_nineteen_weapons_are_the_books():
    ship = build("Shuttle")
    set_weapons(ship, ", ".join(BOOK.weapons))
    assert {weapon.name: ", ".join(weapon_details(weapon)) for weapon in ship.weapons} == WEAPONS
