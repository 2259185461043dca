"""An index of whom each battle waits for, so that a person's battles are found without reading any snapshot."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.storage.database import Database
from voidpost.storage.posts import PostKind
from voidpost.storage.steps import Step
from voidpost.storage.tables import awaited, battles, messages, posts
from voidpost_rules.api.games import GAMES
from voidpost_rules.api.queries import Duty, duties
from voidpost_rules.api.state import Wait

_NEW = insert(awaited)
_ADD = _NEW.on_conflict_do_update(
    index_elements=["battle", "user"], set_={"since": _NEW.excluded.since, "due": _NEW.excluded.due}
)
_RELEASE = delete(awaited).where(
    awaited.c.battle == bindparam("battle"), awaited.c.user.not_in(bindparam("users", expanding=True))
)


class Place(NamedTuple):
    battle_id: int
    guild: int
    channel: int


async def update(connection: AsyncConnection, step: Step) -> None:
    """Call it in the transaction that stores the step."""
    soonest: dict[int, Wait | None] = {}
    for duty in duties(GAMES[step.battle.game], step.battle):
        if duty.person.user:
            soonest.setdefault(duty.person.user, duty.wait)
    await connection.execute(_RELEASE, {"battle": step.battle_id, "users": list(soonest)})
    rows = [
        {"battle": step.battle_id, "user": user, "since": wait and wait.since, "due": wait and wait.due}
        for user, wait in soonest.items()
    ]
    if rows:
        await connection.execute(_ADD, rows)


async def clear(connection: AsyncConnection, channel: int) -> None:
    """A battle that has been replaced in its channel waits for nobody."""
    there = select(battles.c.id).where(battles.c.channel == channel)
    await connection.execute(delete(awaited).where(awaited.c.battle.in_(there)))


async def waiting_for(database: Database, user: int) -> list[Place]:
    """The battles that wait for this user, soonest deadline first."""
    theirs = select(battles.c.id, battles.c.guild, battles.c.channel).join(awaited).where(awaited.c.user == user)
    return [Place(*row) for row in await database.rows(theirs.order_by(awaited.c.due.nulls_last(), battles.c.id))]


async def link(database: Database, place: Place, owed: Sequence[Duty]) -> str:
    """The address of the card that is owed first, or else of the latest post of the story, or else of the channel."""
    if owed and owed[0].card:
        post = select(messages.c.message).filter_by(battle=place.battle_id, kind=PostKind.CARD, subject=owed[0].card.id)
    else:
        post = select(func.max(posts.c.message)).filter_by(battle=place.battle_id, struck=False)
        post = post.filter_by(kind=PostKind.BOARD) if owed else post
    row = await database.row(post)
    channel = f"https://discord.com/channels/{place.guild}/{place.channel}"
    return f"{channel}/{row[0]}" if row and row[0] else channel
