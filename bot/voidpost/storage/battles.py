"""Reads and writes battles. Each command adds a step, and the log that these make is never replayed."""

import secrets

from sqlalchemy import bindparam, func, insert, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from voidpost.storage import inbox, rewinds
from voidpost.storage.database import LARGEST_ID, Database
from voidpost.storage.steps import LogEntry, Step
from voidpost.storage.tables import battles, participants, steps
from voidpost_rules.api.events import Rewound
from voidpost_rules.api.state import Phase, next_alarm

_IDS_SKIPPED = 100_000
_STEP = select(steps.c.battle, steps.c.number, steps.c.snapshot, steps.c.events)
_NEWEST = select(func.max(battles.c.id)).where(battles.c.channel == bindparam("channel")).scalar_subquery()
_LAST = _STEP.join(battles, (battles.c.id == steps.c.battle) & (battles.c.step == steps.c.number))
_LATEST = _LAST.where(battles.c.id == _NEWEST)
_NUMBERED = _STEP.where(
    steps.c.battle == bindparam("battle"), steps.c.number == bindparam("number"), steps.c.snapshot.is_not(None)
)
_LOG = (
    select(steps.c.number, steps.c.at, steps.c.undone_by, steps.c.events)
    .where(steps.c.battle == bindparam("battle"), steps.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(steps.c.number)
)
_ADD = insert(steps)
_ADVANCE = update(battles).where(battles.c.id == bindparam("battle"))
_ADD_PARTICIPANT = insert(participants).prefix_with("OR IGNORE")


async def latest(database: Database, channel: int) -> Step | None:
    return await Step.read(database, _LATEST, channel=channel)


async def last_step(database: Database, guild: int, channel: int, battle_id: int) -> Step | None:
    """A battle's last step, but only if it was played in this channel: the ids may come from a file or a button."""
    if not (0 <= channel <= LARGEST_ID and 0 <= battle_id <= LARGEST_ID):
        return None
    here = (battles.c.id == battle_id, battles.c.guild == guild, battles.c.channel == channel)
    return await Step.read(database, _LAST.where(*here, steps.c.snapshot.is_not(None)))


async def last_step_on_server(database: Database, guild: int, battle_id: int) -> Step | None:
    """For an id that the bot itself has stored."""
    return await Step.read(
        database, _LAST.where(battles.c.id == battle_id, battles.c.guild == guild, steps.c.snapshot.is_not(None))
    )


async def numbered(database: Database, battle_id: int, number: int) -> Step | None:
    return await Step.read(database, _NUMBERED, battle=battle_id, number=number)


async def log(database: Database, battle_id: int, first: int, last: int) -> list[LogEntry]:
    rows = await database.rows(_LOG, battle=battle_id, first=first, last=last)
    return [LogEntry(number, at, by is not None, events) for number, at, by, events in rows]


async def due(database: Database, now: float) -> list[int]:
    """The channels whose battles need a look at the clock."""
    rows = await database.rows(select(battles.c.channel).where(battles.c.alarm <= now).order_by(battles.c.alarm))
    return [row.channel for row in rows]


async def unfinished(database: Database) -> list[int]:
    """The channels whose battles have not ended."""
    newest = select(func.max(battles.c.id)).group_by(battles.c.channel)
    rows = await database.rows(select(battles.c.channel).where(battles.c.id.in_(newest), battles.c.ended_at.is_(None)))
    return [row.channel for row in rows]


async def ended_at(database: Database, battle_id: int) -> float | None:
    row = await database.row(select(battles.c.ended_at).filter_by(id=battle_id))
    return row.ended_at if row else None


async def postpone(database: Database, channel: int, now: float, until: float) -> None:
    overdue = (battles.c.channel == channel) & (battles.c.alarm <= now)
    await database.write(update(battles).where(overdue).values(alarm=until))


async def create(connection: AsyncConnection, guild: int, channel: int) -> int:
    await connection.execute(update(battles).where(battles.c.channel == channel).values(alarm=None))
    await inbox.clear(connection, channel)
    added = await connection.execute(insert(battles).values(guild=guild, channel=channel, step=0))
    return added.lastrowid


async def skip_ids(database: Database) -> None:
    """Buttons and exports of battles and campaigns that began after a backup must not be taken for new ones'."""
    # A table that has never had a row has no counter yet.
    start = "INSERT INTO sqlite_sequence SELECT :name, 0 WHERE :name NOT IN (SELECT name FROM sqlite_sequence)"
    skip = "UPDATE sqlite_sequence SET seq = seq + :gap WHERE name = :name"
    # The gap is random, so that the ids are new even if one backup is restored twice.
    gap = _IDS_SKIPPED + secrets.randbelow(10 * _IDS_SKIPPED)
    counters = [{"name": name, "gap": gap} for name in ("battles", "campaigns")]
    async with database.transaction() as connection:
        await connection.execute(text(start), counters)
        await connection.execute(text(skip), counters)


async def append(connection: AsyncConnection, step: Step, now: float, interaction: int | None = None) -> None:
    """Stores the step, the battle's next alarm, and whom it waits for."""
    battle, key = step.battle, {"battle": step.battle_id}
    packed = {"snapshot": step.packed_snapshot, "events": step.packed_events}
    await connection.execute(_ADD, {**key, **packed, "number": step.number, "at": now, "interaction": interaction})
    ended_at = now if battle.phase is Phase.ENDED else None
    await connection.execute(_ADVANCE, {**key, "step": step.number, "alarm": next_alarm(battle), "ended_at": ended_at})
    await inbox.update(connection, step)
    # By these rows a person's battles are found, when they ask to be erased.
    if people := [{**key, "user": person.user} for person in battle.people if person.user]:
        await connection.execute(_ADD_PARTICIPANT, people)
    for event in step.events:
        if isinstance(event, Rewound):
            await rewinds.record(connection, step.battle_id, step.number, event.to_step)
