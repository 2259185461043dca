"""Taking a seat."""

from voidpost.presses import Joining
from voidpost.screens.setup import seat_picker, ship_picker
from voidpost.visit import Visit
from voidpost_rules.core.battle import Phase
from voidpost_rules.core.commands.base import named_unit
from voidpost_rules.core.commands.seating import Join
from voidpost_rules.core.seats import seat_choices


async def join(visit: Visit, ship: str, seat: str) -> None:
    visit.actor = await visit.with_sheet(visit.actor)
    step = await visit.submit(Join(ship, seat))
    await (
        visit.panel(step=step) if step.battle.phase is not Phase.SETUP else visit.confirm(step, "That seat is yours.")
    )


async def choose(visit: Visit, at: Joining) -> None:
    """The ship, then the seat; a step with one answer is left out."""
    look = await visit.look()
    Join(at.ship).admit(look.battle, visit.actor)
    if not at.ship:
        await visit.show(ship_picker(look, at.page))
        return
    unit = named_unit(look.battle, at.ship)
    if at.seat or len(seat_choices(look.game, unit)) == 1:
        await join(visit, at.ship, at.seat)
    else:
        await visit.show(seat_picker(look, unit))
