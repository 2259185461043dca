"""Frees the snapshots of battles that ended or fell idle a month ago, except those that a table could still want."""

from itertools import pairwise

from sqlalchemy import bindparam, delete, exists, select, update

from voidpost.common.workers import run_in_worker
from voidpost.storage import erasure
from voidpost.storage.database import Database
from voidpost.storage.steps import Step
from voidpost.storage.tables import battles, ledger, outbox, steps
from voidpost_rules.api.engine import Unreadable, load
from voidpost_rules.api.events import TurnOpened
from voidpost_rules.api.state import Phase

IDLE_FOR = 30 * 86400
LATEST_KEPT = 10
"""This many of its people's last commands, and all that followed, can still be rewound one by one."""

_IS_CHAPTER = exists().where(ledger.c.battle == battles.c.id, ledger.c.undone_by.is_(None))
"""Of a battle: a campaign's story links to its chronicle."""
Outline = tuple[bool, frozenset[int]]
"""Whether the battle is being set up, and its units."""


async def drop_old_snapshots(database: Database, now: float) -> None:
    """Drops the snapshots of battles that are long over. The log and the final state stay.

    A campaign's battles are thinned instead, since their chronicles need a map of each round.
    """
    with_snapshots = select(battles.c.id, battles.c.step).join(steps)
    with_snapshots = with_snapshots.where(steps.c.number == battles.c.step - 1, steps.c.snapshot.is_not(None))
    for battle_id, last in await database.rows(
        with_snapshots.where(battles.c.ended_at <= now - IDLE_FOR, ~_IS_CHAPTER)
    ):
        async with database.transaction() as connection:
            # The battle may have been reopened since it was listed.
            if await connection.scalar(select(battles.c.step).filter_by(id=battle_id)) == last:
                earlier = update(steps).where(steps.c.battle == battle_id, steps.c.number < last)
                await connection.execute(earlier.values(snapshot=None))
                await connection.execute(delete(outbox).where(outbox.c.battle == battle_id, outbox.c.step < last))


async def thin_idle_battles(database: Database, now: float) -> None:
    last = (steps.c.battle == battles.c.id) & (steps.c.number == battles.c.step)
    idle = select(battles.c.id, battles.c.step).join(steps, last).where(steps.c.at <= now - IDLE_FOR)
    unthinned = idle.where(battles.c.ended_at.is_(None) | _IS_CHAPTER, battles.c.thinned_at_step < battles.c.step)
    for battle_id, number in await database.rows(unthinned):
        await _thin(database, battle_id, number)


async def _thin(database: Database, battle_id: int, last: int) -> None:
    """Each turn's opening stays, for the replay and for rewinds; so do the set-up and each ship as it arrived."""
    outlines: dict[int, Outline | None] = {}
    by_people = select(steps.c.number).where(steps.c.battle == battle_id, steps.c.interaction.is_not(None))
    latest = await database.rows(by_people.order_by(steps.c.number.desc()).limit(LATEST_KEPT))
    first_kept = latest[-1].number - 1 if latest else last - LATEST_KEPT
    needed = {1, *range(first_kept, last + 1)}
    async for page in erasure.pages(database, battle_id, before=last + 1):
        for number, outline, opens_turn in await run_in_worker(_outlines, page):
            outlines[number] = outline
            if opens_turn:
                needed.add(number)
    numbers = sorted(outlines)
    for before, after in pairwise(numbers):
        if outlines[before] != outlines[after]:
            needed |= {before, after}
    async with database.transaction() as connection:
        # The battle may have been played again since it was listed.
        if await connection.scalar(select(battles.c.step).filter_by(id=battle_id)) != last:
            return
        needed.update(await connection.scalars(select(outbox.c.step).filter_by(battle=battle_id)))
        if spare := [{"spare": number} for number in numbers if number not in needed]:
            one = update(steps).where(steps.c.battle == battle_id, steps.c.number == bindparam("spare"))
            await connection.execute(one.values(snapshot=None), spare)
        await connection.execute(update(battles).filter_by(id=battle_id).values(thinned_at_step=last))


def _outlines(page: list[Step]) -> list[tuple[int, Outline | None, bool]]:
    return [
        (step.number, _outline(step), any(isinstance(event, TurnOpened) for event in step.events))
        for step in page
        if step.packed_snapshot
    ]


def _outline(step: Step) -> Outline | None:
    try:
        battle = load(step.snapshot)
    except Unreadable:
        return None
    return battle.phase is Phase.SETUP, frozenset(unit.id for unit in battle.units)
