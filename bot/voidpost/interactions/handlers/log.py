"""Paging through the log."""

from voidpost.interactions.handlers.responses import show_view
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import ShowDice
from voidpost.presentation.custom_id import UnknownButton
from voidpost.presentation.screens import lookups
from voidpost.storage import battles
from voidpost.storage.steps import LogEntry, Step

LOG_STEPS = 40


async def recent(request: Request, step: Step, last: int = 0) -> list[LogEntry]:
    """The entries that lead up to step `last`, or to this one."""
    last = min(last, step.number) if last > 0 else step.number
    return await battles.log(request.bot.database, step.battle_id, last - LOG_STEPS, last)


async def show_log(request: Request, last: int = 0) -> None:
    step = await request.step()
    entries = await recent(request, step, last)
    await show_view(request, lambda view: lookups.log(view, entries, step.number), step)


async def show_dice(request: Request, at: ShowDice) -> None:
    step = await request.step()
    is_known = 0 < at.step <= step.number
    entries = await battles.log(request.bot.database, step.battle_id, at.step, at.step) if is_known else []
    if not entries:
        raise UnknownButton
    await show_view(request, lambda view: lookups.dice(view, entries[0], at), step)
