"""How each person wants to be notified, and the pings that wait to reach them by DM or after their quiet hours."""

import hashlib
from collections.abc import Iterable
from datetime import time
from typing import Any, NamedTuple

from sqlalchemy import Row, delete, exists, select, update

from voidpost.common.quiet_hours import QuietHours
from voidpost.storage.database import Database, upsert
from voidpost.storage.inbox import Place
from voidpost.storage.tables import awaited, battles, outbox, preferences, reminders

_LONGEST_WARNING = 30 * 3600
"""No last call comes longer than this before its deadline."""


class Preferences(NamedTuple):
    dm_channel: int | None = None
    """Set while they want reminders by DM."""
    dms_closed: bool = False
    """Their reminders went back to the channel, because Discord refused a DM."""
    quiet: QuietHours | None = None


class Deadline(NamedTuple):
    """The soonest that one battle has for one person."""

    since: float | None
    due: float | None
    reminded_at: float | None


class Reminder(NamedTuple):
    place: Place
    user: int
    nonce: str
    is_news: bool
    """It is sent even if the battle does not wait for them."""
    tried_in: int | None
    """The channel that an earlier try may have reached."""
    tried_at: float | None
    preferences: Preferences
    deadline: Deadline | None
    """None if the battle does not wait for them."""


def _preferences(row: Row[*tuple[Any, ...]]) -> Preferences:
    if row.zone is None:
        return Preferences(row.dm_channel, bool(row.dms_closed))
    quiet = QuietHours(time.fromisoformat(row.quiet_from), time.fromisoformat(row.quiet_until), row.zone)
    return Preferences(row.dm_channel, row.dms_closed, quiet)


async def preferences_among(database: Database, users: Iterable[int]) -> dict[int, Preferences]:
    """Only for those who have chosen any."""
    rows = await database.rows(select(preferences).where(preferences.c.user.in_(users)))
    return {row.user: _preferences(row) for row in rows}


async def preferences_of(database: Database, user: int) -> Preferences:
    return (await preferences_among(database, [user])).get(user, Preferences())


async def set_dm_channel(database: Database, user: int, channel: int | None) -> None:
    await _change(database, user, dm_channel=channel, dms_closed=False)


async def close_dms(database: Database, user: int) -> None:
    await database.write(update(preferences).filter_by(user=user).values(dm_channel=None, dms_closed=True))


async def set_quiet_hours(database: Database, user: int, quiet: QuietHours | None) -> None:
    if quiet is None:
        await _change(database, user, quiet_from=None, quiet_until=None, zone=None)
    else:
        await _change(database, user, quiet_from=str(quiet.start), quiet_until=str(quiet.end), zone=quiet.zone)


async def _change(database: Database, user: int, **values: object) -> None:
    """Nothing is kept about a person who has turned everything off."""
    async with database.transaction() as connection:
        await connection.execute(upsert(preferences, user=user, **values))
        await connection.execute(delete(preferences).filter_by(user=user, dm_channel=None, dms_closed=False, zone=None))


async def deadlines(database: Database, battle_id: int) -> dict[int, Deadline]:
    rows = await database.rows(select(awaited).filter_by(battle=battle_id))
    return {row.user: Deadline(row.since, row.due, row.reminded_at) for row in rows}


async def add(database: Database, battle_id: int, user: int, cause: str, is_news: bool = False) -> None:
    """`cause` is the nonce of the post that would have pinged them, or any other text that is unique to the occasion.

    A person has one reminder waiting for each battle, so a night's pings become one.
    """
    key = {"battle": battle_id, "user": user}
    nonce = hashlib.sha256(f"{cause} {battle_id} {user}".encode()).hexdigest()[:24]
    news = {"is_news": True} if is_news else {}
    await database.write(upsert(reminders, **key, **news, cause=cause, nonce=nonce, tried_in=None, tried_at=None))


async def pending(database: Database) -> list[Reminder]:
    """A reminder waits for the post that caused it, since it links to that."""
    same = (awaited.c.battle == reminders.c.battle) & (awaited.c.user == reminders.c.user)
    chosen = [column for column in preferences.c if column.name != "user"]
    deadline = [awaited.c.user.label("awaited"), awaited.c.since, awaited.c.due, awaited.c.reminded_at]
    query = (
        select(reminders, battles.c.guild, battles.c.channel, *chosen, *deadline)
        .join(battles, battles.c.id == reminders.c.battle)
        .outerjoin(preferences, preferences.c.user == reminders.c.user)
        .outerjoin(awaited, same)
        .where(~exists().where(outbox.c.channel == battles.c.channel, outbox.c.nonce == reminders.c.cause))
    )
    return [
        Reminder(
            Place(row.battle, row.guild, row.channel),
            row.user,
            row.nonce,
            row.is_news,
            row.tried_in,
            row.tried_at,
            _preferences(row),
            Deadline(row.since, row.due, row.reminded_at) if row.awaited else None,
        )
        for row in await database.rows(query)
    ]


async def near_deadlines(database: Database, now: float) -> list[tuple[int, int, QuietHours, Deadline]]:
    """The battle and user of each deadline that is near, for people who have quiet hours and no reminder waiting."""
    has_reminder = exists().where(reminders.c.battle == awaited.c.battle, reminders.c.user == awaited.c.user)
    query = (
        select(preferences, awaited.c.battle, awaited.c.since, awaited.c.due, awaited.c.reminded_at)
        .join(awaited, awaited.c.user == preferences.c.user)
        .where(preferences.c.zone.is_not(None), awaited.c.due.between(now, now + _LONGEST_WARNING), ~has_reminder)
    )
    return [
        (row.battle, row.user, quiet, Deadline(row.since, row.due, row.reminded_at))
        for row in await database.rows(query)
        if (quiet := _preferences(row).quiet)
    ]


async def record_try(database: Database, reminder: Reminder, channel: int, now: float) -> None:
    key = {"battle": reminder.place.battle_id, "nonce": reminder.nonce}
    await database.write(update(reminders).filter_by(**key).values(tried_in=channel, tried_at=now))


async def finish(database: Database, reminder: Reminder, now: float) -> None:
    key = {"battle": reminder.place.battle_id, "user": reminder.user}
    async with database.transaction() as connection:
        await connection.execute(delete(reminders).filter_by(**key, nonce=reminder.nonce))
        await connection.execute(update(awaited).filter_by(**key).values(reminded_at=now))


async def discard_all(database: Database) -> None:
    await database.write(delete(reminders))
