"""The plain text of a ping, which is all that a phone's notification shows."""

from collections.abc import Sequence
from datetime import UTC, datetime

from voidpost.presentation.screens.parts import Ping
from voidpost.presentation.text.markup import clip, escape, joined, mentions
from voidpost_rules.api.basics import counted

CONTENT_LIMIT = 2000
MAX_MENTIONS = 60
"""More would leave a message no room for its words."""


def within_limit(pings: Sequence[Ping]) -> list[Ping]:
    """The first people, up to as many as one message can mention."""
    kept, room = [], MAX_MENTIONS
    for ping in pings:
        if users := ping.users[:room]:
            kept.append(ping._replace(users=users))
            room -= len(users)
    return kept


def ping_text(battle_name: str, pings: Sequence[Ping], now: float) -> str:
    """A notification is cut short, so each line has its mentions last. A long reason gives way to them."""
    addressees = [mentions(ping.users) for ping in pings]
    room = (CONTENT_LIMIT - len("".join(addressees))) // len(pings) - 2
    headlines = [clip(f"{escape(battle_name)}: {_owed(ping, now)}", room) for ping in pings]
    return "\n".join(f"{headline} {people}" for headline, people in zip(headlines, addressees, strict=True))


def _owed(ping: Ping, now: float) -> str:
    """The time is spelled out, since a notification may show Discord's timestamp as its code."""
    reason = f"{escape(ping.reason).removesuffix('.')}."
    if ping.due is None:
        return reason
    moment = datetime.fromtimestamp(ping.due, UTC)
    return f"{reason} Due in {_time_left(ping.due - now)} ({moment:%a} {moment.day} {moment:%b %H:%M} UTC)."


def _time_left(seconds: float) -> str:
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    if hours >= 72:
        return counted(hours // 24, "day")
    if hours >= 3:
        return counted(hours, "hour")
    return joined(" ", counted(hours, "hour") if hours else "", counted(minutes, "minute") if minutes else "")
