"""The hourly chores: deleting what is no longer to be kept, and the daily backup."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from voidpost.storage import backups, erasure, thinning
from voidpost.storage.checks import Unusable
from voidpost.storage.database import Database

log = logging.getLogger(__name__)

PERIOD = 3600


async def tidy(database: Database, now: float, servers: set[int] | None) -> None:
    """`servers` are those that the bot is in, if that is known. One chore's failure does not stop the next."""
    if servers is not None:
        await _chore("purge departed servers", erasure.purge_departed(database, servers, now))
    await _chore("shed old snapshots", erasure.shed_snapshots(database, now))
    await _chore("thin idle battles", thinning.thin_idle_battles(database, now))
    await _chore("take the daily backup", asyncio.to_thread(backups.rotate, database.path, now))
    await _chore("empty the write-ahead log", database.wipe_log())


async def _chore(what: str, work: Awaitable[None]) -> None:
    try:
        await work
    except Unusable as error:
        log.error("Could not %s: %s", what, error)
    except Exception:
        log.exception("Could not %s", what)


async def keep_house(database: Database, clock: Callable[[], float], servers: Callable[[], set[int] | None]) -> None:
    """Runs until cancelled."""
    while True:
        await tidy(database, clock(), servers())
        await asyncio.sleep(PERIOD)
