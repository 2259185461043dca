"""The bot's heartbeat, and the outages that gaps in it reveal."""

import json
from collections.abc import Iterable

from sqlalchemy import delete, select, update

from voidpost.storage import metadata
from voidpost.storage.database import Database, upsert
from voidpost.storage.health import BLOCKED, HEARTBEAT
from voidpost.storage.tables import battles, departures, ledger, metadata_entries, outages, outbox, steps
from voidpost_rules.api.state import CLOCK_DRIFT


async def record_heartbeat(database: Database, now: float, longest_gap: float, blocked: Iterable[int] = ()) -> float:
    """Records that the bot is up, and returns by how many seconds the clock has jumped back since the last heartbeat.

    A longer gap than `longest_gap` was an outage or a jump forwards, and no deadline counts either.
    `blocked` are the channels that Discord does not let the bot post in.
    """
    last = float(await metadata.get(database, HEARTBEAT) or now)
    jump = last - now if last - now > CLOCK_DRIFT else 0
    was_down = now - last > longest_gap
    async with database.transaction() as connection:
        if was_down:
            await connection.execute(upsert(outages, start=last, end=now))
        if jump:
            for moment in (outbox.c.at, departures.c.at, battles.c.ended_at, steps.c.at, ledger.c.at):
                await connection.execute(update(moment.table).where(moment > now).values({moment: moment - jump}))
        impossible = await connection.execute(delete(outages).where(outages.c.end > now + CLOCK_DRIFT))
        if was_down or jump or impossible.rowcount:
            # Every running clock is put right at once, so that panels show the true deadline.
            await connection.execute(update(battles).where(battles.c.alarm > now).values(alarm=now))
        await connection.execute(upsert(metadata_entries, name=HEARTBEAT, value=str(now)))
        await connection.execute(upsert(metadata_entries, name=BLOCKED, value=json.dumps(sorted(blocked))))
    return jump


async def ending_after(database: Database, moment: float) -> tuple[tuple[float, float], ...]:
    rows = await database.rows(select(outages).where(outages.c.end > moment).order_by(outages.c.start))
    return tuple((row.start, row.end) for row in rows)
