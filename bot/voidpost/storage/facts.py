"""What the bot remembers about itself: the commands that it has synced, its starts, and when it was down."""

from sqlalchemy import select, update

from voidpost.storage.database import Database, upsert
from voidpost.storage.tables import battles, facts, outages

HEARTBEAT = "heartbeat"


async def recall(database: Database, name: str) -> str | None:
    row = await database.row(select(facts.c.value).filter_by(name=name))
    return str(row.value) if row else None


async def remember(database: Database, name: str, value: str) -> None:
    await database.write(upsert(facts, name=name, value=value))


async def beat(database: Database, now: float, longest_gap: float) -> None:
    """Notes that the bot is up. A longer gap since the last beat was an outage."""
    last = float(await recall(database, HEARTBEAT) or now)
    async with database.transaction() as connection:
        if now - last > longest_gap:
            await connection.execute(upsert(outages, start=last, end=now))
            # Every running clock is put right at once, so that panels show the true deadline.
            await connection.execute(update(battles).where(battles.c.alarm > now).values(alarm=now))
        await connection.execute(upsert(facts, name=HEARTBEAT, value=str(now)))


async def downtime(database: Database, since: float) -> tuple[tuple[float, float], ...]:
    rows = await database.rows(select(outages).where(outages.c.end > since).order_by(outages.c.start))
    return tuple((row.start, row.end) for row in rows)
