"""Paging through the log."""

from voidpost.screens import lookups
from voidpost.storage import battles
from voidpost.storage.steps import Entry, Step
from voidpost.visit import Visit

LOG_STEPS = 40


async def recent(visit: Visit, step: Step, last: int = 0) -> list[Entry]:
    """The entries that lead up to step `last`, or to this one."""
    last = min(last, step.number) if last > 0 else step.number
    return await battles.log(visit.bot.database, step.battle_id, last - LOG_STEPS, last)


async def show_log(visit: Visit, last: int = 0) -> None:
    step = await visit.step()
    entries = await recent(visit, step, last)
    await visit.draw(lambda look: lookups.log(look, entries, step.number), step)
