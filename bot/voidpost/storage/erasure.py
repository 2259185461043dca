"""Deleting a person's data for good."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable, Mapping

import msgspec
from sqlalchemy import Text, bindparam, case, cast, delete, func, insert, literal, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.storage import erasure_list, metadata
from voidpost.storage.authorship import Writing
from voidpost.storage.database import Database, DiskFull
from voidpost.storage.erasure_list import Erasure
from voidpost.storage.steps import Step
from voidpost.storage.tables import (
    awaited,
    battles,
    campaign_members,
    characters,
    designs,
    images,
    participants,
    preferences,
    reminders,
    saved,
    sheets,
    steps,
    writings,
)
from voidpost_rules.api.state import Occasion

log = logging.getLogger(__name__)

PAGE = 20
"""How many steps are in memory at a time."""


async def record_request(database: Database, user: int) -> Erasure:
    """Call it before anything is erased, so that the next start finishes an erasure which a crash cut short."""
    erasure = Erasure.of(user)
    try:
        await asyncio.to_thread(erasure_list.add, erasure_list.location(database.path), [erasure])
    except OSError as error:
        log.error("Could not write to the list of erasures: %s", error)
        raise DiskFull from error
    return erasure


async def mark_done(database: Database, erasure: Erasure) -> None:
    await metadata.put(database, f"erasure {erasure.salt}", "done")


async def pending(database: Database) -> list[Erasure]:
    """The listed erasures that this database has not been through, as when it is an older backup."""
    listed = erasure_list.read(erasure_list.location(database.path))
    return [erasure for erasure in listed if not await metadata.get(database, f"erasure {erasure.salt}")]


async def known_users(database: Database) -> list[int]:
    columns = (participants.c.user, characters.c.user, preferences.c.user, sheets.c.user, saved.c.owner, images.c.owner)
    rows = await database.rows(union(*map(select, (*columns, designs.c.user, campaign_members.c.user))))
    return [row.user for row in rows if row.user]


async def record_words(connection: AsyncConnection, battle_id: int, user: int, words: Iterable[Writing]) -> None:
    if rows := [{"battle": battle_id, "user": user, **writing._asdict()} for writing in words]:
        await connection.execute(insert(writings).prefix_with("OR IGNORE"), rows)


async def record_rewording(connection: AsyncConnection, battle_id: int, reworded: Mapping[str, str]) -> None:
    """Whoever wrote each old text has written the new one too."""
    for old, new in reworded.items():
        copies = select(writings.c.battle, writings.c.user, literal(new), writings.c.is_label)
        copying = insert(writings).from_select(writings.c.keys(), copies.filter_by(battle=battle_id, text=old))
        await connection.execute(copying.prefix_with("OR IGNORE"))


async def recorded_words(database: Database, battle_id: int, user: int) -> set[Writing]:
    rows = await database.rows(select(writings.c.text, writings.c.is_label).filter_by(battle=battle_id, user=user))
    return {Writing(*row) for row in rows}


async def unattributed_through(database: Database, battle_id: int) -> int:
    row = await database.row(select(battles.c.unattributed_through).filter_by(id=battle_id))
    return row.unattributed_through if row else 0


async def battles_of(database: Database, user: int) -> list[tuple[int, int]]:
    """The id and channel of each of the user's battles, oldest first."""
    theirs = select(battles.c.id, battles.c.channel).join(participants).where(participants.c.user == user)
    rows = await database.rows(theirs.order_by(battles.c.id))
    return [(row.id, row.channel) for row in rows]


async def last_step(database: Database, battle_id: int) -> Step | None:
    row = await database.row(select(steps).filter_by(battle=battle_id).order_by(steps.c.number.desc()).limit(1))
    return Step(battle_id, row.number, row.snapshot or b"", row.events) if row else None


async def pages(database: Database, battle_id: int, before: int = 2**62) -> AsyncIterator[list[Step]]:
    """Every step, undone or not, from the newest back."""
    own = select(steps).filter_by(battle=battle_id).order_by(steps.c.number.desc()).limit(PAGE)
    while rows := await database.rows(own.where(steps.c.number < before)):
        yield [Step(battle_id, row.number, row.snapshot or b"", row.events) for row in rows]
        before = rows[-1].number


async def rewrite(connection: AsyncConnection, scrubbed: list[Step]) -> None:
    """A snapshot that has been dropped since it was read is not written back."""
    stored = update(steps).filter_by(battle=bindparam("of"), number=bindparam("step"))
    snapshot = case((steps.c.snapshot.is_not(None), bindparam("state", type_=steps.c.snapshot.type)))
    rows = [
        {"of": step.battle_id, "step": step.number, "state": step.packed_snapshot or None, "events": step.packed_events}
        for step in scrubbed
    ]
    await connection.execute(stored.values(snapshot=snapshot), rows)


async def unlink(connection: AsyncConnection, battle_id: int, user: int) -> None:
    for table in (participants, awaited, reminders, writings):
        await connection.execute(delete(table).filter_by(battle=battle_id, user=user))


async def erase_battle(database: Database, battle_id: int) -> None:
    await database.write(delete(battles).filter_by(id=battle_id))


async def erase_belongings(database: Database, user: int) -> None:
    """What they saved stays with its server as nobody's and without its prose, unless only they could use it."""
    private = func.json_extract(cast(saved.c.data, Text), "$.private") == 1
    async with database.transaction() as connection:
        await connection.execute(delete(characters).filter_by(user=user))
        await connection.execute(delete(sheets).filter_by(user=user))
        await connection.execute(delete(designs).filter_by(user=user))
        await connection.execute(delete(images).filter_by(owner=user))
        await connection.execute(delete(preferences).filter_by(user=user))
        await connection.execute(delete(saved).where(saved.c.owner == user, private))
        for row in (await connection.execute(select(saved).filter_by(owner=user))).all():
            item = update(saved).filter_by(guild=row.guild, kind=row.kind, key=row.key)
            await connection.execute(item.values(owner=None, data=_without_prose(row.data)))


def _without_prose(data: bytes) -> bytes:
    """A scenario with triggers is private, and so never comes here."""
    contents = msgspec.json.decode(data)
    document = contents["document"]
    for field in ("summary", "stakes", "cues"):
        document.pop(field, None)
    for ship in document.get("ships", []):
        for occasion in Occasion if ship.get("commander") else ():
            ship["commander"].pop(occasion.value, None)
    return msgspec.json.encode(contents)
