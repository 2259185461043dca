"""Gives a scenario what it names of a server's own: ships from the hangar, and the entries of packs."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from msgspec.structs import replace

from voidpost_rules.core.basics.names import find, fold, plain
from voidpost_rules.core.catalogue import extended
from voidpost_rules.core.state.units import Overlay
from voidpost_rules.hangar import Blueprint
from voidpost_rules.packs import HouseRules
from voidpost_rules.scenarios.entries import ShipEntry, blaming_entry
from voidpost_rules.scenarios.scenario import Scenario


def furnished(scenario: Scenario, house: HouseRules, hangar: Mapping[str, Blueprint] | None = None) -> Scenario:
    """The result stands alone. `hangar` holds the saved ships by name."""
    hangar = hangar or {}
    if not (house.packs or hangar):
        return scenario
    # Each search may go through thousands of entries, and a fleet has few kinds of ship.
    find_hull = cache(partial(_hull, hulls=house.hulls, hangar=hangar))
    needed = cache(house.needed)
    ships = []
    for index, ship in enumerate(scenario.ships):
        with blaming_entry("ships", index, ship.name or ship.hull):
            ships.append(_furnished_ship(ship, find_hull, needed))
    return replace(scenario, ships=ships)


def _furnished_ship(
    ship: ShipEntry, find_hull: Callable[[str], str | Blueprint], needed: Callable[..., Overlay]
) -> ShipEntry:
    if ship.overlay is not None:
        return ship
    hull = find_hull(ship.hull)
    if isinstance(hull, str):
        return replace(ship, hull=hull, overlay=needed(hull, *ship.edit.values()) or None)
    saved = hull.ordered(ship)
    return replace(
        saved,
        edit=hull.edit | ship.edit,
        callsign=ship.callsign or saved.callsign,
        art=ship.art or saved.art,
        overlay=extended(hull.overlay, needed(*ship.edit.values()) if ship.edit else {}),
    )


def _hull(text: str, hulls: list[str], hangar: Mapping[str, Blueprint]) -> str | Blueprint:
    """A saved ship is named in full, and never hides a hull, so that saving one changes no scenario."""
    if all(fold(hull) != fold(text) for hull in hulls):
        if saved := next((ship for name, ship in hangar.items() if fold(name) == fold(text)), None):
            return saved
        if not any(fold(text) in fold(hull) for hull in hulls):
            return _by_nearest(text, hulls, hangar)
    return find(plain(hulls), text, "hull").value


def _by_nearest(text: str, hulls: list[str], hangar: Mapping[str, Blueprint]) -> str | Blueprint:
    """No hull has this text in its name, so a refusal may suggest a saved ship."""
    name = find(plain(dict.fromkeys([*hulls, *hangar])), text, "hull or hangar ship").value
    return name if name in hulls else hangar[name]
