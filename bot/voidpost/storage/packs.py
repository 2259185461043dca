"""A server's packs of house rules. They belong to the server, so who uploaded one is not kept."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import Select, delete, insert, select
from sqlalchemy.exc import IntegrityError

from voidpost.common.workers import run_in_worker
from voidpost.storage.database import Database
from voidpost.storage.tables import packs
from voidpost_rules.api.basics import Refusal, fold
from voidpost_rules.api.ships import Pack, check_together


def _of_server(guild: int) -> Select[bytes]:
    return select(packs.c.data).filter_by(guild=guild).order_by(packs.c.key)


async def entries(database: Database, guild: int) -> list[Pack]:
    return [msgspec.json.decode(row.data, type=Pack) for row in await database.rows(_of_server(guild))]


async def put(database: Database, guild: int, *new: Pack) -> None:
    """Each takes the place of one of the same name. Nothing changes if they cannot stand with the others."""
    await _change(database, guild, [fold(pack.name) for pack in new], new)


async def add(database: Database, guild: int, pack: Pack) -> bool:
    """False, with nothing changed, if the server has one of that name or it cannot stand with the others."""
    try:
        await _change(database, guild, [], [pack])
    except (Refusal, IntegrityError):
        return False
    return True


async def remove(database: Database, guild: int, pack: Pack) -> None:
    await _change(database, guild, [fold(pack.name)], [])


async def _change(database: Database, guild: int, old_keys: list[str], new: Sequence[Pack]) -> None:
    async with database.transaction() as connection:
        stored = await connection.scalars(_of_server(guild).where(packs.c.key.not_in(old_keys)))
        await run_in_worker(check_together, [*(msgspec.json.decode(data, type=Pack) for data in stored), *new])
        await connection.execute(delete(packs).where(packs.c.guild == guild, packs.c.key.in_(old_keys)))
        for pack in new:
            row = {"guild": guild, "key": fold(pack.name), "data": msgspec.json.encode(pack)}
            await connection.execute(insert(packs), row)
