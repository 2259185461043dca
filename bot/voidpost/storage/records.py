"""Looks back over a battle, even one whose channel has gone on to another."""

from collections.abc import Sequence

from sqlalchemy import select

from voidpost.storage.battles import Step
from voidpost.storage.database import Database
from voidpost.storage.tables import battles, steps

_STEP = select(steps.c.battle, steps.c.number, steps.c.snapshot, steps.c.events).where(steps.c.snapshot.is_not(None))
_LARGEST_ID = 2**63 - 1


async def last_step(database: Database, guild: int, channel: int | str, battle_id: int) -> Step | None:
    """Only if it was fought in that channel of that server, since the ids may come from a file or a button."""
    if not (0 <= int(channel) <= _LARGEST_ID and 0 <= battle_id <= _LARGEST_ID):
        return None
    latest = _STEP.join(battles, (battles.c.id == steps.c.battle) & (battles.c.step == steps.c.number))
    row = await database.row(
        latest.where(battles.c.id == battle_id, battles.c.guild == guild, battles.c.channel == int(channel))
    )
    return Step(*row) if row else None


async def history(database: Database, battle_id: int) -> list[Step]:
    """The steps that stand, and whose snapshots are still kept. They stay packed until they are read."""
    query = _STEP.where(steps.c.battle == battle_id, steps.c.undone_by.is_(None)).order_by(steps.c.number)
    rows: Sequence[tuple[int, int, bytes, bytes]] = await database.rows(query)
    return [Step(*row) for row in rows if row[2]]
