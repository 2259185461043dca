"""A server's saved ships and scenarios. Each belongs to whoever saved it."""

from enum import StrEnum
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct
from sqlalchemy import delete, func, select

from voidpost.storage.database import Database, upsert
from voidpost.storage.tables import saved
from voidpost_rules.core.names import fold
from voidpost_rules.core.refusals import Forbidden, Refusal

MAX_SAVED = 200


class Shelf(StrEnum):
    SHIP = "ship"
    SCENARIO = "scenario"


class Contents(Struct, frozen=True, omit_defaults=True):
    rules: str
    note: str
    document: Raw
    """In the fields of a scenario file, which every later release reads."""
    private: bool = False
    """It holds a secret, so only its owner is offered it."""
    for_players: bool = False


class Saved(NamedTuple):
    name: str
    owner: int | None
    contents: Contents


async def entries(database: Database, guild: int, shelf: Shelf) -> list[Saved]:
    rows = await database.rows(select(saved).filter_by(guild=guild, kind=shelf).order_by(saved.c.key))
    return [Saved(row.name, row.owner, msgspec.json.decode(row.data, type=Contents)) for row in rows]


async def named(database: Database, guild: int, shelf: Shelf, name: str) -> Saved | None:
    return next((entry for entry in await entries(database, guild, shelf) if fold(entry.name) == fold(name)), None)


async def put(database: Database, guild: int, shelf: Shelf, entry: Saved) -> bool:
    """True if it took the place of its owner's earlier one."""
    key = {"guild": guild, "kind": shelf, "key": fold(entry.name)}
    data = msgspec.json.encode(entry.contents)
    async with database.transaction() as connection:
        old = (await connection.execute(select(saved.c.owner).filter_by(**key))).first()
        if old and old.owner != entry.owner:
            raise Forbidden(f"Someone else has saved a {shelf} as {entry.name}, and only they can replace it.")
        count = await connection.scalar(select(func.count()).select_from(saved).filter_by(guild=guild))
        if not old and (count or 0) >= MAX_SAVED:
            raise Refusal(
                f"A server keeps at most {MAX_SAVED} ships and scenarios. "
                "Delete some with /ship hangar or /battle scenarios."
            )
        await connection.execute(upsert(saved, **key, name=entry.name, owner=entry.owner, data=data))
    return old is not None


async def remove(database: Database, guild: int, shelf: Shelf, entry: Saved) -> None:
    await database.write(delete(saved).filter_by(guild=guild, kind=shelf, key=fold(entry.name), owner=entry.owner))
