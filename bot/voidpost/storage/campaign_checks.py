"""Whether every stored campaign can be read, and agrees with its ledger. For `voidpost doctor`."""

import sqlite3
from collections import Counter
from pathlib import Path

from voidpost.storage.checks import Unusable, read_only
from voidpost_rules.api.basics import counted
from voidpost_rules.api.campaigns import load_campaign, load_entry
from voidpost_rules.api.engine import Unreadable

_MOST_NAMED = 5
_ADVICE = "Its channel's battles go on. Put a backup in place with voidpost restore, or have its GM load an export."


def check_campaigns(path: Path) -> str:
    """It may run beside the bot."""
    with read_only(path) as connection:
        # One transaction, so that a campaign and its ledger are read as they stood together.
        connection.execute("BEGIN")
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'campaigns'").fetchone():
            return ""
        stored = connection.execute("SELECT id, channel FROM campaigns").fetchall()
        faults = [
            f"The campaign in channel {channel} {fault}."
            for campaign_id, channel in stored
            if (fault := _fault(connection, campaign_id))
        ]
    if faults:
        more = [f"So it is with {len(faults) - _MOST_NAMED} more."] if len(faults) > _MOST_NAMED else []
        raise Unusable(" ".join([*faults[:_MOST_NAMED], *more, _ADVICE]))
    return f"The ledger adds up in {counted(len(stored), 'campaign')}." if stored else ""


def _fault(connection: sqlite3.Connection, campaign_id: int) -> str:
    (document,) = connection.execute("SELECT data FROM campaigns WHERE id = ?", [campaign_id]).fetchone()
    rows = connection.execute("SELECT data, format FROM ledger WHERE campaign = ? ORDER BY number", [campaign_id])
    count = balance = 0
    try:
        campaign = load_campaign(document)
        for count, row in enumerate(rows, 1):
            entry = load_entry(*row)
            balance += entry.credits
            if (entry.number, entry.balance) != (count, balance):
                return f"has a ledger that does not add up at entry {count}"
    except Unreadable:
        return "cannot be read"
    if (count, balance) != (campaign.revision, campaign.purse):
        return "does not agree with its ledger"
    results = Counter(chapter.battle for chapter in campaign.chapters.values() if chapter.battle)
    return "has counted a battle twice" if any(times > 1 for times in results.values()) else ""
