"""A server's packs of house rules. They belong to the server, so who uploaded one is not kept."""

import msgspec
from sqlalchemy import Select, delete, select

from voidpost.common.workers import run_in_worker
from voidpost.storage.database import Database, upsert
from voidpost.storage.tables import packs
from voidpost_rules.api.basics import fold
from voidpost_rules.api.ships import Pack, check_together


def _of_server(guild: int) -> Select[bytes]:
    return select(packs.c.data).filter_by(guild=guild).order_by(packs.c.key)


async def entries(database: Database, guild: int) -> list[Pack]:
    return [msgspec.json.decode(row.data, type=Pack) for row in await database.rows(_of_server(guild))]


async def put(database: Database, guild: int, pack: Pack) -> None:
    """It takes the place of one of the same name. Nothing changes if it cannot stand with the others."""
    await _change(database, guild, fold(pack.name), [pack])


async def remove(database: Database, guild: int, pack: Pack) -> None:
    await _change(database, guild, fold(pack.name), [])


async def _change(database: Database, guild: int, key: str, new: list[Pack]) -> None:
    async with database.transaction() as connection:
        stored = await connection.scalars(_of_server(guild).where(packs.c.key != key))
        await run_in_worker(check_together, [*(msgspec.json.decode(data, type=Pack) for data in stored), *new])
        await connection.execute(delete(packs).filter_by(guild=guild, key=key))
        for pack in new:
            await connection.execute(upsert(packs, guild=guild, key=key, data=msgspec.json.encode(pack)))
