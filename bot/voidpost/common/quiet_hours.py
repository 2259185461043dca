"""The hours of each day in which a person wants no notification, by their own clock."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta, tzinfo
from functools import cache
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo, available_timezones

from voidpost_rules.api.basics import Malformed, fold

NOTICE = 2 * 3600
"""The least waking time that quiet hours leave a person between being told of a deadline and meeting it."""

_CLOCK = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-9]{2}))?(?:([ap])\.?m?\.?|h)?")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(0?[0-9]|1[0-4])(?::?([0-5][0-9]))?")
_COMMON_NAMES = {
    "America/New_York": ("et", "est", "edt", "eastern"),
    "America/Chicago": ("ct", "cst", "cdt", "central"),
    "America/Denver": ("mt", "mst", "mdt", "mountain"),
    "America/Los_Angeles": ("pt", "pst", "pdt", "pacific"),
    "Europe/London": ("bst", "uk"),
    "Europe/Berlin": ("cet", "cest"),
    "Australia/Sydney": ("aest", "aedt"),
    "UTC": ("utc", "gmt"),
}
"""People who type these mean a place, with its summer time, and not a fixed offset."""


class QuietHours(NamedTuple):
    start: time
    end: time
    zone: str
    """A name from the time zone database, or a fixed offset such as `UTC+05:30`."""

    @classmethod
    def parse(cls, start: str, end: str, zone: str) -> Self:
        hours = cls(_parse_time(start), _parse_time(end), _parse_zone(zone))
        if hours.start == hours.end:
            raise Malformed("Quiet hours must end at another time than they begin, such as 22:00 and 07:00.")
        return hours

    def __str__(self) -> str:
        return f"{self.start:%H:%M} to {self.end:%H:%M}, {self.zone.replace('_', ' ')}"

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, _zone(self.zone))

    def covers(self, moment: float) -> bool:
        return any(start <= moment < end for start, end in self._periods(moment))

    def last_call(self, due: float) -> float | None:
        """When to warn of a deadline that falls in quiet hours or too soon after them. None for any other."""
        return next((start - NOTICE for start, end in self._periods(due) if start <= due < end + NOTICE), None)

    def _periods(self, moment: float) -> Iterator[tuple[float, float]]:
        """The start and end of the quiet hours that begin on that local day and the two before it, latest first."""
        local = self.local(moment)
        for days_back in range(3):
            first_day = local.date() - timedelta(days_back)
            last_day = first_day + timedelta(1) if self.end < self.start else first_day
            start = datetime.combine(first_day, self.start, local.tzinfo)
            end = datetime.combine(last_day, self.end, local.tzinfo)
            yield start.timestamp(), end.timestamp()


def _parse_time(text: str) -> time:
    plain = "".join(text.lower().split())
    plain = {"midnight": "0", "noon": "12", "24": "0", "24:00": "0"}.get(plain, plain)
    if clock := _CLOCK.fullmatch(plain):
        hour, minute, half = int(clock[1]), int(clock[2] or 0), clock[3]
        if minute < 60 and half and 1 <= hour <= 12:
            return time(hour % 12 + (12 if half == "p" else 0), minute)
        if minute < 60 and not half and hour < 24:
            return time(hour, minute)
    raise Malformed(f"“{text}” is not a time of day. Write one such as 22:00 or 10pm.")


def _parse_zone(text: str) -> str:
    plain = "".join(text.lower().replace("−", "-").split())
    if offset := _OFFSET.fullmatch(plain):
        return f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"
    for zone, names in _COMMON_NAMES.items():
        if plain in names:
            return zone
    for zone in _zones():
        if fold(text) in (fold(zone), fold(zone.rpartition("/")[2])):
            return zone
    raise Malformed(
        f"I do not know the time zone “{text}”. Name a large city in yours, such as Berlin or America/Chicago, "
        "or an offset such as UTC+2."
    )


@cache
def _zones() -> list[str]:
    """The zones under `Etc` have their signs reversed, so an offset is never looked up there."""
    return sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))


def _zone(name: str) -> tzinfo | None:
    return datetime.strptime(name, "UTC%z").tzinfo if name.startswith(("UTC+", "UTC-")) else ZoneInfo(name)
