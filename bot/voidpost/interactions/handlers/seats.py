"""Taking a seat."""

from voidpost.interactions.handlers.responses import confirm, show_panel
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import Joining
from voidpost.presentation.screens.setup import seat_picker, ship_picker
from voidpost_rules.core.commands.base import named_unit
from voidpost_rules.core.commands.seating import Join
from voidpost_rules.core.flow.seats import seat_choices
from voidpost_rules.core.state.battle import Phase


async def join(request: Request, ship: str, seat: str) -> None:
    request.actor = await request.with_sheet(request.actor)
    step = await request.submit(Join(ship, seat))
    if step.battle.phase is not Phase.SETUP:
        await show_panel(request, step=step)
    else:
        await confirm(request, step, "That seat is yours.")


async def choose(request: Request, at: Joining) -> None:
    """The ship, then the seat; a step with one answer is left out."""
    view = await request.view()
    Join(at.ship).admit(view.battle, request.actor)
    if not at.ship:
        await request.show(ship_picker(view, at.page))
        return
    unit = named_unit(view.battle, at.ship)
    if at.seat or len(seat_choices(view.game, unit)) == 1:
        await join(request, at.ship, at.seat)
    else:
        await request.show(seat_picker(view, unit))
