"""Frees the snapshots of a battle that has lain idle for a month, except those that its table could come back for."""

from itertools import pairwise

from sqlalchemy import bindparam, select, update

from voidpost.common.workers import run_in_worker
from voidpost.storage import erasure
from voidpost.storage.database import Database
from voidpost.storage.steps import Step
from voidpost.storage.tables import battles, outbox, steps
from voidpost_rules.api.engine import Unreadable, load
from voidpost_rules.api.events import TurnOpened
from voidpost_rules.api.state import Phase

IDLE_FOR = 30 * 86400
LATEST_KEPT = 10
"""This many of its people's last commands, and all that followed, can still be rewound one by one."""

Outline = tuple[bool, frozenset[int]]
"""Whether the battle is being set up, and its units."""


async def thin_idle_battles(database: Database, now: float) -> None:
    last = (steps.c.battle == battles.c.id) & (steps.c.number == battles.c.step)
    idle = select(battles.c.id, battles.c.step).join(steps, last).where(steps.c.at <= now - IDLE_FOR)
    unthinned = idle.where(
        battles.c.ended_at.is_(None) | erasure.IS_CHAPTER, battles.c.thinned_at_step < battles.c.step
    )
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
