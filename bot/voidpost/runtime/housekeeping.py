"""The hourly chores: deleting what is no longer to be kept, and the daily backup."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from voidpost.storage import backups, departures, images, metadata, thinning
from voidpost.storage.checks import Unusable
from voidpost.storage.database import Database

log = logging.getLogger(__name__)

PERIOD = 3600
_APPLICATION = "application"


async def run_chores(database: Database, now: float, servers: set[int] | None, application: int | None = None) -> None:
    """`servers` are those that the bot is in, if that is known. One chore's failure does not stop the next."""
    if servers is not None:
        await _chore("purge departed servers", _purge_departed(database, now, servers, application))
    await _chore("drop old snapshots", thinning.drop_old_snapshots(database, now))
    await _chore("thin idle battles", thinning.thin_idle_battles(database, now))
    await _chore("delete unused images", images.delete_unused(database, now))
    await _chore("take the daily backup", asyncio.to_thread(backups.rotate, database.path, now))
    await _chore("empty the write-ahead log", database.wipe_log())


async def _chore(what: str, work: Awaitable[None]) -> None:
    try:
        await work
    except Unusable as error:
        log.error("Could not %s: %s", what, error)
    except Exception:
        log.exception("Could not %s", what)


async def _purge_departed(database: Database, now: float, servers: set[int], application: int | None) -> None:
    if await _is_own(database, application, servers):
        await departures.purge_departed(database, servers, now)


async def _is_own(database: Database, application: int | None, servers: set[int]) -> bool:
    """Under a wrong token every server looks as if it had removed the bot, and none must be purged for that.

    Another application takes the database over once one of its servers has invited it.
    """
    owner = await metadata.get(database, _APPLICATION)
    if owner == str(application):
        return True
    known = await departures.known_servers(database)
    if owner and known and not known & servers:
        log.warning("This database belongs to the Discord application %s. Check DISCORD_TOKEN", owner)
        return False
    await metadata.put(database, _APPLICATION, str(application))
    return True


async def run_housekeeping(
    database: Database, clock: Callable[[], float], servers: Callable[[], set[int] | None], application: int | None
) -> None:
    """Runs until cancelled."""
    while True:
        await run_chores(database, clock(), servers(), application)
        await asyncio.sleep(PERIOD)
