"""Which steps a rewind undoes or brings back, and which posts in the channel must change with them."""

from typing import NamedTuple

from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.storage.database import Database
from voidpost.storage.posts import Post, PostKind
from voidpost.storage.steps import LogEntry
from voidpost.storage.tables import battles, messages, posts, steps
from voidpost_rules.api.queries import standing_steps

SUMMARY_STEPS, SUMMARY_BYTES = 40, 12 * 2**10
"""A summary stops at so many steps, or so many bytes of compressed events: all of them are unpacked to draw it."""
MAX_STRIKEOUTS = 10
"""Discord limits edits of old messages, so one rewind strikes out only so many. Its notice covers the rest."""

_REWINDS = select(steps.c.number, steps.c.back_to).where(
    steps.c.battle == bindparam("battle"), steps.c.back_to.is_not(None)
)
_POSTS = posts.join(steps, (steps.c.battle == posts.c.battle) & (steps.c.number == posts.c.step))
_IS_UNDONE = steps.c.undone_by.is_not(None)


class Change(NamedTuple):
    """The numbers of the steps that a rewind undoes, and of those that it restores."""

    undone: set[int]
    restored: set[int]


class RewindSummary(NamedTuple):
    """The latest of the steps that a rewind changed, and the address of the last post that stands."""

    undone: list[LogEntry]
    restored: list[LogEntry]
    is_whole: bool
    link: str


class DueEdit(NamedTuple):
    battle_id: int
    message: int
    step: int
    post: Post
    strike: bool
    """Whether the post is to be struck out, or else put back as it was."""


def _change(rewinds: dict[int, int], last: int, back_to: int) -> Change:
    before, after = standing_steps(rewinds, last), standing_steps(rewinds, back_to)
    return Change(before - after, after - before)


async def change(database: Database, battle_id: int, last: int, back_to: int) -> Change:
    """What going back from one step to another does."""
    rows = await database.rows(_REWINDS, battle=battle_id)
    return _change({row.number: row.back_to for row in rows}, last, back_to)


async def record(connection: AsyncConnection, battle_id: int, number: int, back_to: int) -> None:
    """Marks the steps that a rewind undoes or restores. Call it in the transaction that stores it as `number`."""
    rows = await connection.execute(_REWINDS, {"battle": battle_id})
    undone, restored = _change({row.number: row.back_to for row in rows}, number - 1, back_to)
    one = update(steps).where(steps.c.battle == battle_id, steps.c.number == bindparam("step"))
    await connection.execute(one.values(back_to=back_to), {"step": number})
    marks = [{"step": step, "undone_by": number if step in undone else None} for step in undone | restored]
    if marks:
        await connection.execute(one, marks)


async def summary(database: Database, battle_id: int, number: int, back_to: int) -> RewindSummary:
    """Summarises the rewind that is step `number`."""
    undone, restored = await change(database, battle_id, number - 1, back_to)
    latest_undone = await _latest(database, battle_id, undone)
    latest_restored = await _latest(database, battle_id, restored)
    is_whole = len(latest_undone) == len(undone) and len(latest_restored) == len(restored)
    link = await _last_standing_post(database, battle_id, number, back_to)
    return RewindSummary(latest_undone, latest_restored, is_whole, link)


async def _latest(database: Database, battle_id: int, numbers: set[int]) -> list[LogEntry]:
    """The last of these steps that fit in a summary, oldest first."""
    wanted = steps.c.number.in_(sorted(numbers)[-SUMMARY_STEPS:])
    query = select(steps.c.number, steps.c.at, steps.c.events).where(steps.c.battle == battle_id, wanted)
    entries: list[LogEntry] = []
    size = 0
    for row in await database.rows(query.order_by(steps.c.number.desc())):
        entries.insert(0, LogEntry(row.number, row.at, False, row.events))
        size += len(row.events)
        if size >= SUMMARY_BYTES:
            break
    return entries


async def _last_standing_post(database: Database, battle_id: int, number: int, back_to: int) -> str:
    """A link to the last post that the rewind leaves standing, or else to the set-up card."""
    standing = (await change(database, battle_id, 0, back_to)).restored
    earlier = select(posts.c.step, posts.c.message).where(posts.c.battle == battle_id, posts.c.step < number)
    found = [row.message for row in await database.rows(earlier) if row.step in standing]
    if not found:
        card = select(messages.c.message).filter_by(battle=battle_id, kind=PostKind.SET_UP)
        found = [row.message for row in await database.rows(card)]
    place = await database.row(select(battles.c.guild, battles.c.channel).filter_by(id=battle_id))
    return f"https://discord.com/channels/{place.guild}/{place.channel}/{max(found)}" if place and found else ""


async def schedule_edits(connection: AsyncConnection, battle_id: int) -> None:
    """Once a rewind is posted, every earlier post is out too. All that it brought back is put back."""
    own = posts.c.battle == battle_id
    wrong = select(posts.c.message).select_from(_POSTS).where(own, posts.c.struck != _IS_UNDONE)
    to_strike = await connection.scalars(wrong.where(_IS_UNDONE).order_by(posts.c.message.desc()).limit(MAX_STRIKEOUTS))
    to_restore = await connection.scalars(wrong.where(~_IS_UNDONE))
    await connection.execute(
        update(posts).where(own, posts.c.message.in_([*to_strike, *to_restore])).values(edit_due=True)
    )


async def channels_with_edits(database: Database) -> list[int]:
    rows = await database.rows(select(battles.c.channel).join(posts).where(posts.c.edit_due).distinct())
    return [row.channel for row in rows]


async def next_edit(database: Database, channel: int) -> DueEdit | None:
    """The newest first, since that is what a reader meets first."""
    due = (
        select(posts, _IS_UNDONE.label("strike"))
        .select_from(_POSTS.join(battles, battles.c.id == posts.c.battle))
        .where(battles.c.channel == channel, posts.c.edit_due)
    )
    row = await database.row(due.order_by(posts.c.message.desc()).limit(1))
    if row is None:
        return None
    return DueEdit(row.battle, row.message, row.step, Post(PostKind(row.kind), row.subject), row.strike)


async def edited(database: Database, edit: DueEdit) -> None:
    """Records the edit as made. It stays due if another rewind has changed its step while the edit was on its way."""
    is_undone = select(_IS_UNDONE).where(steps.c.battle == edit.battle_id, steps.c.number == edit.step)
    one = update(posts).filter_by(battle=edit.battle_id, message=edit.message)
    await database.write(one.values(struck=edit.strike, edit_due=is_undone.scalar_subquery() != edit.strike))
