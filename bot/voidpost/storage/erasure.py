"""Deleting for good: a person's data, a departed server's, and the undo snapshots of battles that are long over."""

from sqlalchemy import Text, bindparam, cast, delete, func, insert, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.storage.database import Database
from voidpost.storage.steps import Step
from voidpost.storage.tables import battles, departures, outbox, saved, sheets, steps, visits

GRACE = 30 * 86400
_OF_A_SERVER = (battles, sheets, saved)


async def battles_of(database: Database, user: int) -> list[tuple[int, int]]:
    """Each one's id and channel, oldest first."""
    theirs = select(battles.c.id, battles.c.channel).join(visits).where(visits.c.user == user)
    rows = await database.rows(theirs.order_by(battles.c.id))
    return [(row.id, row.channel) for row in rows]


async def every_step(database: Database, battle_id: int) -> list[Step]:
    rows = await database.rows(select(steps).filter_by(battle=battle_id).order_by(steps.c.number))
    return [Step(battle_id, row.number, row.snapshot or b"", row.events) for row in rows]


async def rewrite(connection: AsyncConnection, battle_id: int, user: int, scrubbed: list[Step]) -> None:
    if scrubbed:
        await connection.execute(
            update(steps).where(steps.c.battle == battle_id, steps.c.number == bindparam("step")),
            [{"step": s.number, "snapshot": s.packed_snapshot or None, "events": s.packed_events} for s in scrubbed],
        )
    await connection.execute(delete(visits).filter_by(battle=battle_id, user=user))


async def erase_battle(database: Database, battle_id: int) -> None:
    await database.write(delete(battles).filter_by(id=battle_id))


async def erase_belongings(database: Database, user: int) -> None:
    """What they saved stays with its server as nobody's, unless only they could use it."""
    private = func.json_extract(cast(saved.c.data, Text), "$.private") == 1
    async with database.transaction() as connection:
        await connection.execute(delete(sheets).filter_by(user=user))
        await connection.execute(delete(saved).where(saved.c.owner == user, private))
        await connection.execute(update(saved).filter_by(owner=user).values(owner=None))


async def purge_departed(database: Database, present: set[int], now: float) -> None:
    """Judged by the servers that the bot is in, and not by events, since it may have been down when it was removed."""
    known = {row.guild for row in await database.rows(union(*(select(table.c.guild) for table in _OF_A_SERVER)))}
    left_at = {row.guild: row.at for row in await database.rows(select(departures))}
    for guild in known - present - left_at.keys():
        await database.write(insert(departures).values(guild=guild, at=now))
    for guild, at in left_at.items():
        if guild in present or now - at >= GRACE:
            async with database.transaction() as connection:
                for table in (departures,) if guild in present else (departures, *_OF_A_SERVER):
                    await connection.execute(delete(table).filter_by(guild=guild))


async def shed_snapshots(database: Database, now: float) -> None:
    """The log and the final state stay."""
    unshed = select(battles.c.id, battles.c.step).join(steps)
    unshed = unshed.where(steps.c.number == battles.c.step - 1, steps.c.snapshot.is_not(None))
    for battle_id, last in await database.rows(unshed.where(battles.c.ended_at <= now - GRACE)):
        async with database.transaction() as connection:
            # It may have been reopened since it was listed.
            if await connection.scalar(select(battles.c.step).filter_by(id=battle_id)) == last:
                earlier = update(steps).where(steps.c.battle == battle_id, steps.c.number < last)
                await connection.execute(earlier.values(snapshot=None))
                await connection.execute(delete(outbox).where(outbox.c.battle == battle_id, outbox.c.step < last))
