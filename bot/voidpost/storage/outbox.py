"""The posts that channels are owed, and the messages that will be edited."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from voidpost.posts import Kind, Post
from voidpost.storage.battles import Step
from voidpost.storage.database import Database, upsert
from voidpost.storage.tables import messages, outbox, steps


class Letter(NamedTuple):
    id: int
    post: Post
    nonce: str
    at: float
    message: int | None
    """The message that it replaces."""
    step: Step


_FIRST = (
    select(outbox, messages.c.message, steps.c.snapshot, steps.c.events)
    .join(steps, (steps.c.battle == outbox.c.battle) & (steps.c.number == outbox.c.step))
    .outerjoin(
        messages,
        (messages.c.battle == outbox.c.battle)
        & (messages.c.kind == outbox.c.kind)
        & (messages.c.subject == outbox.c.subject),
    )
    .where(outbox.c.channel == bindparam("channel"))
    .order_by(outbox.c.id)
    .limit(1)
)
_DONE = delete(outbox).where(outbox.c.id == bindparam("letter"))


async def first(database: Database, channel: int) -> Letter | None:
    row = await database.row(_FIRST, channel=channel)
    if row is None:
        return None
    step = Step(row.battle, row.step, row.snapshot, row.events)
    return Letter(row.id, Post(Kind(row.kind), row.subject), row.nonce, row.at, row.message, step)


async def waiting_channels(database: Database) -> list[int]:
    return [row.channel for row in await database.rows(select(outbox.c.channel).distinct())]


async def delivered(database: Database, letter: Letter, message: int | None) -> None:
    async with database.transaction() as connection:
        await connection.execute(_DONE, {"letter": letter.id})
        kind, subject = letter.post
        if kind.is_edited and message not in (None, letter.message):
            battle = letter.step.battle_id
            await connection.execute(upsert(messages, battle=battle, kind=kind, subject=subject, message=message))
