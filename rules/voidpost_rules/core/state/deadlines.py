"""Deadline arithmetic. The time always comes in from outside."""

import re

from voidpost_rules.core.basics.names import counted
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.state.battle import Battle, Phase, Wait
from voidpost_rules.core.state.settings import HOUR, Settings

DAY = 24 * HOUR
CLOCK_DRIFT = 60
"""A clock that goes back by less than this many seconds has not jumped."""
NOTICED_WITHIN = 120
"""A jump of the clock is noticed within this many seconds."""
REMINDER = 2 / 3
"""The share of a deadline after which its reminder is sent."""
_UNITS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": 60}
_SPAN = r"([0-9]{1,5}(?:[.,][0-9]{1,2})?)\s*(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?)"


def parse_deadline(text: str) -> int | None:
    """Seconds, from `36h`, `2 days` or `1d 12h`; None from `off`. A bare number is hours."""
    plain = re.sub(r"\ban?\b", "1", text.lower()[:60].replace(" and ", " ")).strip().rstrip(".")
    if plain in ("off", "none", "no", "never", "0"):
        return None
    plain += "h" if re.fullmatch(r"[0-9.,]+", plain) else ""
    spans = re.findall(_SPAN, plain) if re.fullmatch(rf"(?:{_SPAN}[\s,]*)+", plain) else []
    seconds = round(sum(float(amount.replace(",", ".")) * _UNITS[unit[0]] for amount, unit in spans))
    if not 60 <= seconds <= 365 * DAY:
        raise Malformed("A deadline is from 1 minute to 365 days, such as 36h, 2 days or 90m; or off.")
    return seconds


def deadline_words(seconds: int | None) -> str:
    if seconds is None:
        return "off"
    if seconds % DAY == 0:
        return counted(seconds // DAY, "day")
    return counted(seconds // HOUR, "hour") if seconds % HOUR == 0 else counted(seconds // 60, "minute")


def _is_weekday(moment: float) -> bool:
    # Day 0 of Unix time was a Thursday.
    return (moment // DAY + 3) % 7 < 5


def _between(start: float, end: float, settings: Settings) -> float:
    """How much of that time a deadline counts."""
    if not settings.skip_weekends:
        return max(0, end - start)
    days = (day * DAY for day in range(int(start // DAY), int(end // DAY) + 1))
    return sum(max(0, min(end, day + DAY) - max(start, day)) for day in days if _is_weekday(day))


def _after(start: float, seconds: float, settings: Settings) -> float:
    """That much later, not counting Saturdays and Sundays (UTC) where the table skips them."""
    while settings.skip_weekends:
        midnight = (start // DAY + 1) * DAY
        counts = _is_weekday(start)
        if counts and start + seconds <= midnight:
            break
        seconds -= midnight - start if counts else 0
        start = midnight
    return start + seconds


def start_wait(settings: Settings, now: float) -> Wait | None:
    if settings.deadline is None:
        return None
    return Wait(now, _after(now, settings.deadline, settings), _after(now, settings.deadline * REMINDER, settings))


def restart_waits(battle: Battle, now: float) -> None:
    if battle.turn:
        battle.turn.wait = None if battle.turn.released else start_wait(battle.settings, now)
    for card in battle.cards:
        card.wait = start_wait(battle.settings, now) if card.blocks or card.wait else None
    if battle.paused_at is not None:
        battle.paused_at = now


def waits(battle: Battle) -> list[Wait]:
    holders = [*battle.cards, battle.turn]
    return [holder.wait for holder in holders if holder and holder.wait]


def add_back(battle: Battle, start: float, end: float) -> None:
    """The time from `start` to `end` does not count against anyone."""
    for wait in waits(battle):
        lost = _between(max(start, wait.since), end, battle.settings)
        wait.due = _after(wait.due, lost, battle.settings)
        wait.remind = wait.remind and _after(wait.remind, lost, battle.settings)


def set_back(battle: Battle, was: float, now: float) -> None:
    """The clock has jumped from `was` back to `now`. Each wait keeps the time that it had left."""
    settings = battle.settings
    whole = settings.deadline or 0
    for wait in waits(battle):
        # A wait that began or resumed between the jump and its being noticed already goes by the new clock.
        is_new = any(0 <= now - moment < NOTICED_WITHIN for moment in (wait.since, battle.downtime_until))
        start = battle.paused_at or (now if is_new else was)
        wait.since = min(wait.since, now)
        wait.due = _after(now, min(whole, _between(start, wait.due, settings)), settings)
        if wait.remind:
            wait.remind = _after(now, min(whole * REMINDER, _between(start, wait.remind, settings)), settings)
    battle.downtime_until = now
    if battle.paused_at is not None:
        battle.paused_at = now


def is_ahead(battle: Battle, now: float) -> bool:
    """It holds a time that only a clock which has since gone back could have given it."""
    latest = now + CLOCK_DRIFT
    longest = start_wait(battle.settings, latest)
    is_overlong = longest is not None and any(wait.due > longest.due for wait in waits(battle))
    return is_overlong or battle.downtime_until > latest


def next_alarm(battle: Battle) -> float | None:
    """When the battle next needs a look at the clock."""
    if battle.phase is not Phase.RUNNING:
        return None
    return min((wait.remind or wait.due for wait in waits(battle)), default=None)
