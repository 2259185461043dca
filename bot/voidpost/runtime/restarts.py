"""Slows a crash loop. Discord resets the token of a bot that logs in 1,000 times in a day."""

from voidpost.storage import metadata
from voidpost.storage.database import Database, DiskFull

FREE_STARTS = 5
LONGEST_WAIT = 300
RECENT_SECONDS = 3600
_STARTS = "starts"


async def record_start(database: Database, now: float) -> float:
    """Returns how long to wait before logging in. It doubles with each recent start that had no clean stop."""
    noted = (await metadata.get(database, _STARTS) or "").split()
    starts = [start for start in noted if 0 <= now - int(start) < RECENT_SECONDS]
    try:
        await metadata.put(database, _STARTS, " ".join([*starts, str(int(now))]))
    except DiskFull:
        return LONGEST_WAIT
    return 0 if len(starts) < FREE_STARTS else min(LONGEST_WAIT, 2 << (len(starts) - FREE_STARTS))


async def record_clean_stop(database: Database) -> None:
    await metadata.put(database, _STARTS, "")
