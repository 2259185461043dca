"""How long work takes in each kind of port (pp. 108 and 113). The GM says which kind the ships are in."""

from math import ceil

from voidpost_rules.core.plugin.upkeep import Docked
from voidpost_rules.swn.mechanics.ships import Ship

DAILY_WORK = 25_000
"""In credits, what a yard gets through in a day."""
_NO_YARD, _URGENT, _EMERGENCY = "no yard", "urgent", "emergency"
PORTS = {
    "usual": "",
    _NO_YARD: "away from a yard, where work takes four times as long without a Mobile Factory",
    _URGENT: "at a yard that mends systems and refits twice as fast",
    _EMERGENCY: "at a yard that mends systems and refits four times as fast",
}
_HASTE = {_URGENT: 2, _EMERGENCY: 4}
_SLOWNESS_AWAY = 4


def slowness(docked: Docked[Ship]) -> int:
    """By how much the days of any repair, refit or maintenance are multiplied."""
    has_factory = any(fitting.name == "Mobile Factory" and fitting.ready for fitting in docked.ship.fittings)
    return _SLOWNESS_AWAY if docked.port == _NO_YARD and not has_factory else 1


def yard_days(docked: Docked[Ship], price: int) -> int:
    """For work of that price on its systems."""
    return ceil(price / (DAILY_WORK * _HASTE.get(docked.port, 1))) * slowness(docked)


def jury_rig_days(price: int) -> int:
    """The crew does it, so it takes as long in any port."""
    return ceil(price / DAILY_WORK)
