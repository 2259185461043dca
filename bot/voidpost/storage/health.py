"""Whether a running bot is doing its work, judged from another process by its database alone."""

import json
from pathlib import Path

from voidpost.storage.checks import Unusable, check_integrity, check_write_access, read_only

HEARTBEAT = "heartbeat"
BLOCKED = "blocked channels"
HEALTHY_FOR = 120
STUCK_AFTER = 300


def check_health(database: Path, now: float) -> None:
    """Posts that wait for a channel's own moderators to let the bot in are no fault of the bot's."""
    check_write_access(database)
    check_integrity(database)
    with read_only(database) as connection:
        metadata = dict(connection.execute("SELECT name, value FROM facts"))
        waiting = connection.execute("SELECT DISTINCT channel FROM outbox WHERE at < ?", [now - STUCK_AFTER]).fetchall()
    if abs(now - float(metadata.get(HEARTBEAT, 0))) > HEALTHY_FOR:
        raise Unusable(f"The bot has not been connected and able to save in the last {HEALTHY_FOR} s.")
    blocked = json.loads(metadata.get(BLOCKED, "[]"))
    if stuck := [channel for (channel,) in waiting if channel not in blocked]:
        others = f" and {len(stuck) - 1} more" if len(stuck) > 1 else ""
        raise Unusable(
            f"Posts have been stuck for over {STUCK_AFTER // 60} minutes in channel {stuck[0]}{others}. "
            "The bot's log says why. If Discord is up, restart the bot."
        )
