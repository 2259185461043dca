"""How ships stand in a list."""

from voidpost_rules.api.basics import Silhouette
from voidpost_rules.api.queries import unnumbered
from voidpost_rules.api.state import Status, Unit


def is_pod(unit: Unit) -> bool:
    return unit.silhouette is Silhouette.POD and not unit.combatant


def hull_unless_named(name: str, hull: str) -> str:
    """Empty for a ship that was given no name, and so is called after its hull."""
    return "" if hull.casefold() in (name.casefold(), unnumbered(name).casefold()) else hull


def with_hull(name: str, hull: str, *notes: str) -> str:
    """Such as `Kestrel (frigate, laid up)`."""
    said = ", ".join(filter(None, (hull_unless_named(name, hull), *notes)))
    return f"{name} ({said})" if said else name


def way_out(unit: Unit) -> str:
    """How a unit that is no longer active went out of the fight."""
    return "got away" if unit.status is Status.LEFT else unit.status
