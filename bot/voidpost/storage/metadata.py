"""Named values about the bot itself, such as the commands that it has synced and its recent starts."""

from sqlalchemy import delete, select

from voidpost.storage.database import Database, upsert
from voidpost.storage.tables import metadata_entries


async def get(database: Database, name: str) -> str | None:
    row = await database.row(select(metadata_entries.c.value).filter_by(name=name))
    return str(row.value) if row else None


async def put(database: Database, name: str, value: str) -> None:
    await database.write(upsert(metadata_entries, name=name, value=value))


async def remove(database: Database, name: str) -> None:
    await database.write(delete(metadata_entries).filter_by(name=name))
