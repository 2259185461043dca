"""The posts that wait to be delivered, and the messages that will be edited."""

import secrets
from typing import NamedTuple

from sqlalchemy import bindparam, delete, exists, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.storage import rewinds
from voidpost.storage.database import Database, upsert
from voidpost.storage.posts import Post, PostKind, opens, rewind_in, tells_story
from voidpost.storage.steps import Step, unpack_events
from voidpost.storage.tables import messages, outbox, posts, steps
from voidpost_rules.api.events import Event


class PendingPost(NamedTuple):
    channel: int
    step: Step
    post: Post
    nonce: str
    at: float
    message: int | None
    """The message that the post replaces."""
    superseded: bool
    """The post is an edit, and a later edit of the same message is waiting."""


class PendingSummary(NamedTuple):
    """The last summary of a campaign that has been ended."""

    channel: int
    campaign_id: int
    nonce: str
    at: float


Pending = PendingPost | PendingSummary


class CardOpening(NamedTuple):
    """The step at which a card was first posted."""

    events: list[Event]
    is_carried: bool
    """No other post told that step's story."""


_LATER = outbox.alias()
_HAS_LATER_EDIT = exists().where(
    _LATER.c.id > outbox.c.id, *(_LATER.c[name] == outbox.c[name] for name in ("channel", "battle", "kind", "subject"))
)
_FIRST = (
    select(
        outbox,
        messages.c.message,
        steps.c.snapshot,
        steps.c.events,
        (messages.c.message.is_not(None) & _HAS_LATER_EDIT).label("superseded"),
    )
    .outerjoin(steps, (steps.c.battle == outbox.c.battle) & (steps.c.number == outbox.c.step))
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


async def add(connection: AsyncConnection, channel: int, step: Step, new: list[Post], now: float) -> None:
    """Call it in the transaction that stores the step."""
    common = {"battle": step.battle_id, "channel": channel, "step": step.number, "at": now}
    if rows := [{**common, **post._asdict(), "nonce": new_nonce()} for post in new]:
        await connection.execute(insert(outbox), rows)


async def add_summary(connection: AsyncConnection, channel: int, campaign_id: int, now: float) -> None:
    """Call it in the transaction that ends the campaign."""
    await connection.execute(insert(outbox).values(channel=channel, campaign=campaign_id, nonce=new_nonce(), at=now))


def new_nonce() -> str:
    return secrets.token_hex(12)


async def first(database: Database, channel: int) -> Pending | None:
    row = await database.row(_FIRST, channel=channel)
    if row is None:
        return None
    if row.campaign:
        return PendingSummary(channel, row.campaign, row.nonce, row.at)
    step = Step(row.battle, row.step, row.snapshot, row.events, database)
    return PendingPost(
        channel, step, Post(PostKind(row.kind), row.subject), row.nonce, row.at, row.message, row.superseded
    )


async def card_opening(database: Database, battle_id: int, card: int) -> CardOpening | None:
    """None if the card has not been posted, or if a rewind has undone that step."""
    other = posts.alias()
    is_told = exists().where(
        other.c.battle == posts.c.battle,
        other.c.step == posts.c.step,
        other.c.kind.in_([PostKind.ACCOUNT, PostKind.BOARD, PostKind.REPORT]),
    )
    query = (
        select(steps.c.events, is_told.label("is_told"))
        .join(posts, (posts.c.battle == steps.c.battle) & (posts.c.step == steps.c.number))
        .where(posts.c.battle == battle_id, posts.c.kind == PostKind.CARD, posts.c.subject == card)
        .where(steps.c.undone_by.is_(None))
    )
    row = await database.row(query.order_by(steps.c.number).limit(1))
    events = unpack_events(row.events) if row else []
    return CardOpening(events, not row.is_told) if row and opens(events, card) else None


async def pending_nonces(database: Database) -> dict[str, int]:
    """The nonce of each waiting post, and its channel."""
    return {row.nonce: row.channel for row in await database.rows(select(outbox.c.nonce, outbox.c.channel))}


async def delivered(database: Database, pending: Pending, message: int | None) -> None:
    async with database.transaction() as connection:
        await connection.execute(delete(outbox).filter_by(channel=pending.channel, nonce=pending.nonce))
        if isinstance(pending, PendingSummary):
            return
        kind, subject = pending.post
        if kind.is_edited and message not in (None, pending.message):
            battle = pending.step.battle_id
            await connection.execute(upsert(messages, battle=battle, kind=kind, subject=subject, message=message))
        if message is not None and tells_story(pending.post, pending.step.events):
            told = {"battle": pending.step.battle_id, "step": pending.step.number, **pending.post._asdict()}
            await connection.execute(upsert(posts, message=message, struck=False, edit_due=False, **told))
        if rewind_in(pending.step.events):
            await rewinds.schedule_edits(connection, pending.step.battle_id)
