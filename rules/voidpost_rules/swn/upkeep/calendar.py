"""What time does to a ship: its injured get well, and its maintenance falls due. Both are kept in its marks."""

from voidpost_rules.core.plugin.upkeep import Marks

RECOVERY_DAYS = 7
MAINTENANCE_PERIOD = 180
SERVICED = "serviced"
"""The day of its last maintenance, or on which it joined."""
NO_FUEL = "no fuel"
_INJURED = "injured until "


def _injured(marks: Marks) -> dict[int, int]:
    """How many are back on each day."""
    days = ((key.removeprefix(_INJURED), count) for key, count in marks.items() if key.startswith(_INJURED))
    return {int(day): count for day, count in days if day.isdecimal()}


def injured(marks: Marks, today: int) -> int:
    return sum(count for day, count in _injured(marks).items() if day > today)


def all_well_on(marks: Marks) -> int:
    return max(_injured(marks), default=0)


def record_injured(marks: Marks, count: int, today: int) -> None:
    """Those who have got well are forgotten."""
    for day in (day for day in _injured(marks) if day <= today):
        marks.pop(f"{_INJURED}{day}", None)
    if count:
        key = f"{_INJURED}{today + RECOVERY_DAYS}"
        marks[key] = marks.get(key, 0) + count


def maintenance_due_on(marks: Marks) -> int:
    return marks.get(SERVICED, 0) + MAINTENANCE_PERIOD


def missed_maintenance(marks: Marks, today: int) -> int:
    return max(0, today - marks.get(SERVICED, 0)) // MAINTENANCE_PERIOD
