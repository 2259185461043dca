"""What is remembered about people: their sheets on a server, and their place in a battle."""

from typing import NamedTuple

import msgspec
from sqlalchemy import bindparam, delete, select

from voidpost.storage.database import Database, upsert
from voidpost.storage.tables import participants, sheets
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.game import Game

_PARTICIPANT = select(participants).where(
    participants.c.battle == bindparam("battle"), participants.c.user == bindparam("user")
)


def _family(game: Game) -> str:
    """Games that play the same ships share a sheet."""
    return str(game.space.kind.__struct_config__.tag)


async def sheet(database: Database, guild: int, user: int, game: Game) -> dict[str, int] | None:
    row = await database.row(select(sheets.c.traits).filter_by(guild=guild, user=user, rules=_family(game)))
    return dict(row.traits) if row else None


async def save_sheet(database: Database, guild: int, user: int, game: Game, traits: dict[str, int] | None) -> None:
    key = {"guild": guild, "user": user, "rules": _family(game)}
    await database.write(delete(sheets).filter_by(**key) if traits is None else upsert(sheets, **key, traits=traits))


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
