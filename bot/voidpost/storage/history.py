"""Reads a battle's history a little at a time, since the whole of a long one does not fit in memory."""

from collections.abc import AsyncIterator
from dataclasses import replace

from sqlalchemy import func, select

from voidpost.storage import battles
from voidpost.storage.database import Database
from voidpost.storage.steps import LogEntry, Step
from voidpost.storage.tables import steps

PAGE_STEPS, PAGE_BYTES = 200, 32 * 2**10
"""A page ends at so many steps, or so many bytes of compressed events, which unpack to some fifty times that."""

_SIZE = func.length(steps.c.events)
_STANDING = (steps.c.undone_by.is_(None), steps.c.snapshot.is_not(None))
_STEP = select(steps.c.battle, steps.c.number, steps.c.snapshot, steps.c.events).where(*_STANDING).limit(1)


async def log_size(database: Database, battle_id: int) -> int:
    """The size of a battle's events, in compressed bytes."""
    rows = await database.rows(select(func.total(_SIZE)).where(steps.c.battle == battle_id))
    return int(rows[0][0])


async def pages(database: Database, last: Step, first: int = 1) -> AsyncIterator[list[LogEntry]]:
    """The log up to this step. A rewind that comes while it is being read marks nothing in it as undone."""
    index = select(steps.c.number, _SIZE, steps.c.undone_by).where(steps.c.battle == last.battle_id)
    index = index.order_by(steps.c.number).limit(PAGE_STEPS)
    while rows := await database.rows(index.where(steps.c.number.between(first, last.number))):
        end, size = first, 0
        for number, length, _ in rows:
            end = number
            size += length
            if size >= PAGE_BYTES:
                break
        undone = {number for number, _, by in rows if by is not None and by <= last.number}
        entries = await battles.log(database, last.battle_id, first, end)
        yield [replace(entry, undone=entry.number in undone) for entry in entries]
        first = end + 1


async def kept_among(database: Database, battle_id: int, first: int, last: int) -> set[int]:
    """The numbers of the steps in this range that stand, and whose snapshots are still kept."""
    within = (steps.c.battle == battle_id, steps.c.number.between(first, last))
    return {row.number for row in await database.rows(select(steps.c.number).where(*within, *_STANDING))}


async def first_from(database: Database, battle_id: int, number: int) -> Step | None:
    """The earliest step from this number on that stands, and whose snapshot is still kept."""
    later = _STEP.where(steps.c.battle == battle_id, steps.c.number >= number)
    return await Step.read(database, later.order_by(steps.c.number))


async def last_before(database: Database, battle_id: int, number: int) -> Step | None:
    """The latest step before this number that stands, and whose snapshot is still kept."""
    earlier = _STEP.where(steps.c.battle == battle_id, steps.c.number < number)
    return await Step.read(database, earlier.order_by(steps.c.number.desc()))
