"""What a ship costs, and how it stands against its hull's power, mass and hardpoints."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from voidpost_rules.core.basics.names import counted, listed
from voidpost_rules.core.plugin.yard import Budget, Quote, Violation
from voidpost_rules.swn.mechanics.catalogue import FittingModel, Tweak
from voidpost_rules.swn.mechanics.outfitting import catalogue_of, mods_with
from voidpost_rules.swn.mechanics.ships import Ship
from voidpost_rules.swn.yard.inventory import ENDLESS, MODS, Item, inventory, title

MAINTENANCE_PERCENT = 5
POWER, MASS, HARDPOINTS = "Power", "Mass", "Hardpoints"
_TRADED_MASS = 5
"""What one mod can trade against twice as much power, either way."""
_MOD_ON_ONE_ITEM = (Tweak.OVERCHARGE, Tweak.SPECIALIZED, Tweak.OVERSIZED)


def quote(ship: Ship) -> Quote:
    items = inventory(ship)
    hull = catalogue_of(ship).hulls[ship.hull].hull
    price = (hull.cost or 0) + sum(item.cost or 0 for item in items)
    limits = budgets(ship, items)
    violations = [*_over_budget(limits), *_misfits(ship, items), *_repeats(items)]
    return Quote(price, price * MAINTENANCE_PERCENT // 100, limits, violations, list(_remarks(ship, items)))


def budgets(ship: Ship, items: list[Item]) -> list[Budget]:
    """A house hull may leave any of its limits unset."""
    hull = catalogue_of(ship).hulls[ship.hull].hull
    power, mass = sum(item.power for item in items), sum(item.mass for item in items)
    most_power, most_mass = hull.power, hull.mass
    if most_mass is not None and mods_with(ship, Tweak.CARGO_EFFICIENCY):
        most_mass -= ceil(most_mass / 10)
    if most_power is not None and most_mass is not None:
        bought = _mass_bought(ship, most_power - power, most_mass - mass)
        most_power -= 2 * bought
        most_mass += bought
    mounts = sum(item.hardpoints for item in items)
    found = ((POWER, power, most_power), (MASS, mass, most_mass), (HARDPOINTS, mounts, hull.hardpoints))
    return [Budget(name, used, limit) for name, used, limit in found if limit is not None]


def _mass_bought(ship: Ship, free_power: int, free_mass: int) -> int:
    """Mods trade just as much as the build needs. Mass that is sold for power counts as negative."""
    if free_mass < 0 < free_power:
        return min(-free_mass, free_power // 2, _TRADED_MASS * len(mods_with(ship, Tweak.MASS_SUPPORT)))
    if free_power < 0 < free_mass:
        return -min(ceil(-free_power / 2), free_mass, _TRADED_MASS * len(mods_with(ship, Tweak.POWER_TRUNK)))
    return 0


def _over_budget(limits: list[Budget]) -> Iterator[Violation]:
    for name, used, limit in limits:
        if used > limit:
            yield Violation(name, used - limit, f"{name}: {used - limit} over ({used} of {limit}).")


def unsuited(ship: Ship, item: Item) -> str:
    """Why this hull cannot take the item, if it cannot."""
    model, rank = item.model, ship.hull_class.rank
    if model and model.least_class.rank > rank:
        return f"needs a {model.least_class} hull"
    if model and model.most_class.rank < rank:
        return f"fits no hull above a {model.most_class}"
    if isinstance(model, FittingModel) and model.drive and ship.speed is None:
        return "does not fit a station"
    return ""


def _misfits(ship: Ship, items: list[Item]) -> Iterator[Violation]:
    mountings = mods_with(ship, Tweak.OVERSIZED)
    misfits: Counter[tuple[str, str]] = Counter()
    for item in items:
        is_one_up = item.model and item.model.least_class.rank == ship.hull_class.rank + 1
        if is_one_up and (mounting := next((mod for mod in mountings if mod.is_on(item.name)), None)):
            mountings.remove(mounting)
        elif reason := unsuited(ship, item):
            misfits[item.name, reason] += 1
    for (name, reason), copies in misfits.items():
        yield Violation(f"class of {name}", copies, f"{name} {reason}.")


def _repeats(items: list[Item]) -> Iterator[Violation]:
    single = Counter(item.model.name for item in items if item.model and not item.model.repeatable)
    for name, copies in single.items():
        if copies > 1:
            yield Violation(f"copies of {name}", copies - 1, f"{name}: {copies - 1} over (a ship takes one).")


def _remarks(ship: Ship, items: list[Item]) -> Iterator[str]:
    book = catalogue_of(ship)
    unpriced = [item.name for item in items if item.cost is None]
    if book.hulls[ship.hull].hull.cost is None:
        unpriced.insert(0, "its hull")
    if unpriced:
        yield f"No price is known for {listed(dict.fromkeys(unpriced), 'or', 5)}."
    loaded = ((weapon.charges or 0, book.weapons.get(weapon.name)) for weapon in ship.weapons)
    if rounds := sum(charges * model.round_cost for charges, model in loaded if model and charges < ENDLESS):
        yield f"The ship's ammunition costs {rounds:,} more."
    for mod in (mod for tweak in _MOD_ON_ONE_ITEM for mod in mods_with(ship, tweak)):
        if not any(item.section != MODS and mod.is_on(item.name) for item in items):
            yield f"{title(mod)} is on nothing that the ship has."
    if mods := [book.mods[fitting.name] for fitting in ship.fittings if fitting.name in book.mods]:
        yield f"Installing its {counted(len(mods), 'mod')} takes Fix-{max(mod.fix for mod in mods)}."
