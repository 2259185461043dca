"""What is remembered about a person's place in a battle."""

from typing import NamedTuple

import msgspec
from sqlalchemy import bindparam, select

from voidpost.storage.database import Database, upsert
from voidpost.storage.tables import participants
from voidpost_rules.api.commands import GiveOrder

_PARTICIPANT = select(participants).where(
    participants.c.battle == bindparam("battle"), participants.c.user == bindparam("user")
)


class Bookmark(NamedTuple):
    """A person's latest recap told the steps after `recap_after`, up to and including `seen`."""

    recap_after: int = 0
    seen: int = 0


async def bookmark(database: Database, battle: int, user: int) -> Bookmark:
    row = await database.row(_PARTICIPANT, battle=battle, user=user)
    return Bookmark(row.recap_after, row.seen) if row else Bookmark()


async def save_bookmark(database: Database, battle: int, user: int, mark: Bookmark) -> None:
    await database.write(upsert(participants, battle=battle, user=user, recap_after=mark.recap_after, seen=mark.seen))


async def draft(database: Database, battle: int, user: int) -> GiveOrder | None:
    row = await database.row(_PARTICIPANT, battle=battle, user=user)
    return msgspec.json.decode(row.draft, type=GiveOrder) if row and row.draft else None


async def save_draft(database: Database, battle: int, user: int, order: GiveOrder | None) -> None:
    await database.write(upsert(participants, battle=battle, user=user, draft=order and msgspec.json.encode(order)))
