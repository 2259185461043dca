"""Finds the moment at which something came about in a battle, by reading only a few of its snapshots."""

from collections.abc import Callable
from functools import partial

from voidpost.interactions.request import Request
from voidpost.storage import history
from voidpost.storage.steps import Step
from voidpost_rules.api.state import Battle


async def earliest(request: Request, last: Step, holds: Callable[[Battle], object]) -> Step:
    """The first kept step for which `holds` is true, or else `last`. It bisects, so once true it must stay true."""

    def check(step: Step) -> bool:
        return bool(holds(step.battle))

    found, low, high = last, 1, last.number
    while low < high:
        middle = (low + high) // 2
        step = await history.first_from(request.bot.database, last.battle_id, middle)
        if step is None or step.number >= high:
            high = middle
        elif await request.run_in_worker(partial(check, step)):
            found, high = step, middle
        else:
            low = step.number + 1
    return found
