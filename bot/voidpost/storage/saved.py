"""A server's saved ships and scenarios. Each belongs to whoever saved it."""

from enum import StrEnum
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct
from sqlalchemy import delete, select

from voidpost.storage.database import Database, upsert
from voidpost.storage.tables import saved
from voidpost_rules.api.basics import Forbidden, Refusal, fold

MAX_SAVED = 200
MAX_SAVED_EACH = 50
"""One member's limit, so that nobody can fill a server's places."""


class SavedKind(StrEnum):
    SHIP = "ship"
    SCENARIO = "scenario"


class SavePoint(NamedTuple):
    """When a ship was in the state that was saved. Later ones compare greater."""

    at: float
    battle: int
    step: int


class Contents(Struct, frozen=True, omit_defaults=True):
    rules: str
    note: str
    document: Raw
    """The item in the fields of a scenario file, which every later release reads."""
    private: bool = False
    """The item holds a secret, so only its owner is offered it."""
    for_players: bool = False
    point: SavePoint | None = None


class Saved(NamedTuple):
    name: str
    owner: int | None
    contents: Contents


async def entries(database: Database, guild: int, kind: SavedKind) -> list[Saved]:
    rows = await database.rows(select(saved).filter_by(guild=guild, kind=kind).order_by(saved.c.key))
    return [Saved(row.name, row.owner, msgspec.json.decode(row.data, type=Contents)) for row in rows]


async def put(database: Database, guild: int, kind: SavedKind, entry: Saved, moderator: bool = False) -> bool:
    """True if it took the place of its owner's earlier one. A moderator may use all the server's places."""
    key = {"guild": guild, "kind": kind, "key": fold(entry.name)}
    data = msgspec.json.encode(entry.contents)
    async with database.transaction() as connection:
        old = (await connection.execute(select(saved.c.owner).filter_by(**key))).first()
        if old and old.owner != entry.owner:
            raise Forbidden(f"Someone else has saved a {kind} as {entry.name}, and only they can replace it.")
        owners = (await connection.scalars(select(saved.c.owner).filter_by(guild=guild))).all()
        if not (old or moderator) and owners.count(entry.owner) >= MAX_SAVED_EACH:
            raise Refusal(
                f"A member keeps at most {MAX_SAVED_EACH} ships and scenarios on a server. "
                "Delete some of yours with /ship hangar or /battle scenarios."
            )
        if not old and len(owners) >= MAX_SAVED:
            raise Refusal(
                f"A server keeps at most {MAX_SAVED} ships and scenarios. "
                "Delete some with /ship hangar or /battle scenarios."
            )
        await connection.execute(upsert(saved, **key, name=entry.name, owner=entry.owner, data=data))
    return old is not None


async def remove(database: Database, guild: int, kind: SavedKind, entry: Saved) -> None:
    await database.write(delete(saved).filter_by(guild=guild, kind=kind, key=fold(entry.name), owner=entry.owner))
