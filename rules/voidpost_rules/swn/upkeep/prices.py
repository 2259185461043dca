"""What things cost between battles: the book's prices (p. 113), and then ours where it has none."""

from voidpost_rules.swn.mechanics.outfitting import catalogue_of
from voidpost_rules.swn.mechanics.ships import Condition, Ship, System, Weapon
from voidpost_rules.swn.yard.inventory import ENDLESS, FITTINGS, MODS, item_for

HP = 1_000
REPAIR_PERCENT = 25
JURY_RIG_PERCENT = 10
FUEL_LOAD = 500
DAILY_PAY = 100
DAILY_STORES = 20
MAINTENANCE_DAYS = (1, 7, 7, 30)
"""By hull class."""
SCOOPING_DAYS = 4

# Ours.
OPENING_PURSE = 100_000
RECRUIT = 30 * DAILY_PAY
PLATOON_STRENGTH = 10
"""A platoon is hired and paid as so many crew."""
CARGO_TON = 100
RESALE_PERCENT = 50
PRIZE_PERCENT = 4
"""Of the bare hull, as are the next four."""
HULK_PERCENT = 2
WRECK_PERCENT = 1
FEE_PERCENT = 2
"""What a victory pays for each of the players' ships."""
BOUNTY_PERCENT = 2
"""What a victory pays for each enemy."""
OBJECTIVE_PERCENT = 25
"""Of the reward for a victory."""


def percent(amount: int, share: int) -> int:
    return amount * share // 100


def hull_price(ship: Ship) -> int:
    """For a hull that has no price or that the table cannot see into, that of a cheap one of its class."""
    design = catalogue_of(ship).hulls.get(ship.hull)
    return (design and design.hull.cost) or (200_000, 500_000, 5_000_000, 50_000_000)[ship.hull_class.rank]


def _unlisted_price(ship: Ship) -> int:
    return percent(hull_price(ship), 5)


def system_price(ship: Ship, system: System) -> int:
    book = catalogue_of(ship)
    fitting = book.defenses.get(system.name) or book.fitting(system.name)
    model = book.weapons.get(system.name) if isinstance(system, Weapon) else fitting
    cost = item_for(ship, FITTINGS, model).cost if model else None
    return _unlisted_price(ship) if cost is None else max(0, cost)


def drive_price(ship: Ship) -> int:
    """The book prices only drives 2 to 6, so the nearest of those stands for any other."""
    model = catalogue_of(ship).fittings[f"Drive-{min(6, max(2, ship.max_drive))}"]
    return item_for(ship, FITTINGS, model).cost or 0


def round_price(ship: Ship, system: System) -> int:
    model = catalogue_of(ship).weapons.get(system.name)
    return model.round_cost if model and (system.charges or 0) < ENDLESS else 0


def repair_price(price: int, condition: Condition, jury_rigged: bool = False) -> int:
    """To make something of that price as good as new."""
    if condition is Condition.DESTROYED:
        return price
    return percent(price, REPAIR_PERCENT) if jury_rigged or condition is Condition.DISABLED else 0


def drive_condition(ship: Ship) -> Condition:
    if ship.drive < 0:
        return Condition.DESTROYED
    return Condition.DISABLED if ship.drive < ship.max_drive else Condition.WORKING


def resale(section: str, price: int, condition: Condition = Condition.WORKING, jury_rigged: bool = False) -> int:
    """What a used part fetches. Its repair comes off that, so that mending it first gains nothing."""
    if section == MODS:
        return 0
    return max(0, percent(price, RESALE_PERCENT) - repair_price(price, condition, jury_rigged))
