"""The servers that have removed the bot, whose data is deleted after a month."""

from sqlalchemy import delete, insert, select, union

from voidpost.storage.database import Database
from voidpost.storage.tables import battles, campaigns, characters, departures, designs, images, packs, saved, sheets

GRACE = 30 * 86400
_OF_A_SERVER = (battles, characters, sheets, saved, images, packs, designs, campaigns)


async def known_servers(database: Database) -> set[int]:
    return {row.guild for row in await database.rows(union(*(select(table.c.guild) for table in _OF_A_SERVER)))}


async def purge_departed(database: Database, present: set[int], now: float) -> None:
    """Judged by the servers that the bot is in, and not by events, since it may have been down when it was removed."""
    known = await known_servers(database)
    left_at = {row.guild: row.at for row in await database.rows(select(departures))}
    for guild in known - present - left_at.keys():
        await database.write(insert(departures).values(guild=guild, at=now))
    for guild, at in left_at.items():
        if guild in present or now - at >= GRACE:
            async with database.transaction() as connection:
                for table in (departures,) if guild in present else (departures, *_OF_A_SERVER):
                    await connection.execute(delete(table).filter_by(guild=guild))
