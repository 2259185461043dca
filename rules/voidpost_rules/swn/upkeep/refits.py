"""What a refit costs and what a ship sells for. Neither mends anything, and no refit pays out."""

from collections import Counter

from msgspec.structs import replace

from voidpost_rules.core.basics.names import counted, listed
from voidpost_rules.core.plugin.upkeep import Docked, Line, Refit
from voidpost_rules.swn.fields import FIELDS
from voidpost_rules.swn.mechanics.outfitting import catalogue_of, list_fittings, new_weapon, set_defenses, set_fittings
from voidpost_rules.swn.mechanics.ships import Condition, Fitting, Ship, System, Weapon
from voidpost_rules.swn.upkeep import ports, prices
from voidpost_rules.swn.yard.inventory import Item, inventory, title

_CHOSEN_IN_THE_YARD = ("weapons", "drive", "cargo")
"""Besides defenses and fittings, which change other figures as they come and go."""


def _name(system: System) -> str:
    return title(system) if isinstance(system, Fitting) else system.name


def _worst_first(system: System) -> tuple[int, bool]:
    return -list(Condition).index(system.condition), not system.jury_rigged


def _resale(ship: Ship, items: list[Item]) -> int:
    """Where the ship has several of a kind, the worst are the ones to go."""
    systems = sorted(ship.equipment, key=_worst_first)
    total = 0
    for item in (item for item in items if item.cost):
        system = next((system for system in systems if _name(system) == item.name), None)
        if system:
            systems.remove(system)
            total += prices.resale(item.section, item.cost or 0, system.condition, system.jury_rigged)
        else:
            total += prices.resale(item.section, item.cost or 0, prices.drive_condition(ship))
    return total


def sale_price(docked: Docked[Ship], is_prize: bool) -> int:
    ship = docked.ship
    hull = prices.hull_price(ship)
    damage = (ship.max_hp - ship.hp) * prices.HP
    if is_prize:
        price = prices.percent(hull, prices.PRIZE_PERCENT)
    else:
        items = inventory(ship)
        hull += sum(min(0, item.cost or 0) for item in items)
        price = prices.percent(hull, prices.RESALE_PERCENT) + _resale(ship, items)
    return max(price - damage, prices.percent(hull, prices.WRECK_PERCENT))


def _beyond(items: list[Item], others: list[Item]) -> list[Item]:
    """Those of `items` that `others` has no match for."""
    unmatched = Counter((item.section, item.name) for item in others)
    found = []
    for item in items:
        unmatched[item.section, item.name] -= 1
        if unmatched[item.section, item.name] < 0:
            found.append(item)
    return found


def refit(docked: Docked[Ship], design: Ship) -> Refit[Ship]:
    was, now = inventory(docked.as_new), inventory(design)
    added, removed = _beyond(now, was), _beyond(was, now)
    ship = design.copy()
    # A part with a negative price, such as a system drive, stands for something that is taken out of the hull.
    work = [Line(f"Fit {item.name}", -(item.cost or 0)) for item in added if (item.cost or 0) > 0]
    work += [Line(f"Take out {item.name}", item.cost or 0) for item in removed if (item.cost or 0) < 0]
    price = -sum(line.credits for line in work)
    owed = [*work, *_carry_systems(docked, ship), *_carry_losses(docked, ship)]
    trade_in = min(_resale(docked.ship, removed), price)
    names = listed(dict.fromkeys(item.name for item in removed if item.cost), "and", 3) if trade_in else ""
    lines = [line for line in (*owed, Line(f"Trade in {names}", trade_in)) if line.credits]
    unpriced = [item.name for item in added if item.cost is None]
    fittings = catalogue_of(design).fittings_and_mods
    built_in = [item.name for item in added if item.name in fittings and not fittings[item.name].retrofit]
    return Refit(ship, lines, ports.yard_days(docked, price), unpriced, built_in, _sets_figures(docked.as_new, design))


def _staying(docked: Docked[Ship], refitted: Ship) -> list[tuple[System, System]]:
    """The systems that stay aboard, each as it is and as new. Of several of a kind, the worst are the ones to go."""
    pairs = list(zip(docked.ship.equipment, docked.as_new.equipment, strict=False))
    leaving = Counter(_name(system) for system, _ in pairs) - Counter(map(_name, refitted.equipment))
    for pair in sorted(pairs, key=lambda pair: _worst_first(pair[0])):
        if leaving[_name(pair[0])]:
            leaving[_name(pair[0])] -= 1
            pairs.remove(pair)
    return pairs


def _carry_systems(docked: Docked[Ship], ship: Ship) -> list[Line]:
    """What stays aboard stays as it is. Rounds are bought for new mounts and new magazines."""
    staying = _staying(docked, ship)
    lines = []
    for system in ship.equipment:
        bought = system.charges or 0
        if pair := next((pair for pair in staying if _name(pair[0]) == _name(system)), None):
            staying.remove(pair)
            kept, full = pair
            system.condition, system.jury_rigged = kept.condition, kept.jury_rigged
            bought = max(0, bought - (full.charges or 0))
            system.charges = system.charges and min(system.charges, (kept.charges or 0) + bought)
        text = f"Load {counted(bought, 'round')} for the {system.name}"
        lines.append(Line(text, -bought * prices.round_price(ship, system)))
    return lines


def _carry_losses(docked: Docked[Ship], ship: Ship) -> list[Line]:
    """Only a better drive is a new one. Lost cargo that a smaller hold has no room for is made good at once."""
    old, whole = docked.ship, docked.as_new
    ship.hp = max(1, ship.hp - (whole.hp - old.hp))
    ship.aboard = max(0, ship.aboard - (whole.aboard - old.aboard))
    ship.troops = max(0, ship.troops - (whole.troops - old.troops))
    if ship.max_drive <= old.max_drive:
        ship.drive = -1 if old.drive < 0 else max(0, ship.max_drive - (old.max_drive - old.drive))
    left = ship.cargo - (whole.cargo - old.cargo)
    ship.cargo = max(0, left)
    return [Line("Make good lost cargo", min(0, left) * prices.CARGO_TON)]


def _sets_figures(was: Ship, design: Ship) -> bool:
    """Whether the design differs in some way that fitting and removing parts does not explain."""
    expected = replace(was.copy(), overlay=design.overlay)
    set_defenses(expected, list_fittings(design.defenses))
    set_fittings(expected, list_fittings(design.fittings))
    figures = (field for field in FIELDS if field.name not in _CHOSEN_IN_THE_YARD)
    if any(field.get(expected) != field.get(design) for field in figures):
        return True
    if any(getattr(expected, name) != getattr(design, name) for name in ("max_hp", "troops", "crew", "morale")):
        return True
    listed_guns = (new_weapon(design, gun.name) for gun in design.weapons if gun.name in catalogue_of(design).weapons)
    known = [_figures(gun) for gun in (*was.weapons, *listed_guns)]
    return any(_figures(gun) not in known for gun in design.weapons)


def _figures(weapon: Weapon) -> Weapon:
    return replace(weapon, charges=weapon.charges and 1)
