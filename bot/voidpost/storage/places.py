"""Where battles are played: a channel's server, and a server's channels."""

import hashlib

from sqlalchemy import select, union

from voidpost.storage.database import Database
from voidpost.storage.tables import battles, campaigns, steps


async def channels_in(database: Database, place: int) -> list[int]:
    """The channels that have had a battle or a campaign. `place` is the id of a server, or of one channel."""
    here = (select(t.c.channel).where((t.c.guild == place) | (t.c.channel == place)) for t in (battles, campaigns))
    return [row.channel for row in await database.rows(union(*here))]


def channel_alias(channel: int) -> str:
    """Digits that stand for a channel in an export, which holds no Discord id."""
    return str(int.from_bytes(hashlib.sha256(str(channel).encode()).digest()[:6]))


async def find_channel(database: Database, guild: int, alias: str) -> int | None:
    """The channel that an export's alias stands for. Exports of format 1 may hold the id itself."""
    channels = await channels_in(database, guild)
    return next((channel for channel in channels if alias in (channel_alias(channel), str(channel))), None)


async def last_activity(database: Database, battle_id: int) -> tuple[int, float]:
    """A battle's server, and the time of its latest step."""
    latest = (steps.c.battle == battles.c.id) & (steps.c.number == battles.c.step)
    row = await database.row(select(battles.c.guild, steps.c.at).join(steps, latest).where(battles.c.id == battle_id))
    assert row
    return row.guild, row.at
