"""What the bot remembers about itself: the commands that it has synced, its starts, and when it was down."""

import json
from collections.abc import Iterable

from sqlalchemy import delete, select, update

from voidpost.storage.database import Database, upsert
from voidpost.storage.health import BLOCKED, HEARTBEAT
from voidpost.storage.tables import battles, departures, facts, outages, outbox, steps
from voidpost_rules.core.state.deadlines import CLOCK_DRIFT


async def recall(database: Database, name: str) -> str | None:
    row = await database.row(select(facts.c.value).filter_by(name=name))
    return str(row.value) if row else None


async def remember(database: Database, name: str, value: str) -> None:
    await database.write(upsert(facts, name=name, value=value))


async def forget(database: Database, name: str) -> None:
    await database.write(delete(facts).filter_by(name=name))


async def beat(database: Database, now: float, longest_gap: float, blocked: Iterable[int] = ()) -> float:
    """Notes that the bot is up, and returns by how many seconds the clock has jumped back since the last beat.

    A longer gap than `longest_gap` was an outage or a jump forwards, and no deadline counts either.
    `blocked` are the channels that Discord does not let the bot post in.
    """
    last = float(await recall(database, HEARTBEAT) or now)
    jump = last - now if last - now > CLOCK_DRIFT else 0
    async with database.transaction() as connection:
        if now - last > longest_gap:
            await connection.execute(upsert(outages, start=last, end=now))
        if jump:
            for moment in (outbox.c.at, departures.c.at, battles.c.ended_at, steps.c.at):
                await connection.execute(update(moment.table).where(moment > now).values({moment: moment - jump}))
        impossible = await connection.execute(delete(outages).where(outages.c.end > now + CLOCK_DRIFT))
        if now - last > longest_gap or jump or impossible.rowcount:
            # Every running clock is put right at once, so that panels show the true deadline.
            await connection.execute(update(battles).where(battles.c.alarm > now).values(alarm=now))
        await connection.execute(upsert(facts, name=HEARTBEAT, value=str(now)))
        await connection.execute(upsert(facts, name=BLOCKED, value=json.dumps(sorted(blocked))))
    return jump


async def downtime(database: Database, since: float) -> tuple[tuple[float, float], ...]:
    rows = await database.rows(select(outages).where(outages.c.end > since).order_by(outages.c.start))
    return tuple((row.start, row.end) for row in rows)
