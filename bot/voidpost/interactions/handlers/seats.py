"""Taking a seat."""

from voidpost.interactions.handlers.responses import confirm, show_panel, show_view
from voidpost.interactions.request import Request
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Joining
from voidpost.presentation.screens.lobby import briefing, joined_screen
from voidpost.presentation.screens.seats import seat_picker, ship_picker
from voidpost.presentation.screens.votes import asked_screen
from voidpost.storage.steps import Step
from voidpost_rules.api.commands import Join, JoinTable, named_unit
from voidpost_rules.api.queries import request_of, seat_choices
from voidpost_rules.api.state import Card, Phase


async def show_mission(request: Request, step: Step) -> None:
    """The turn panel, for someone who has yet to learn what they fly for."""
    await show_panel(request, step=step, notice=briefing(BattleView.at(step, request.user)))


def _admission_vote(request: Request, step: Step) -> Card | None:
    """The open vote on letting the user into a duel that has begun."""
    person = step.battle.person(request.user)
    return request_of(step.battle, person) if person else None


async def join_table(request: Request) -> None:
    """With no GM, the seats are shared out, and nobody has to pick one."""
    request.actor = await request.with_sheet(request.actor)
    step = await request.submit(JoinTable())
    if step.battle.phase is Phase.SETUP:
        await show_view(request, joined_screen, step)
    elif card := _admission_vote(request, step):
        await show_view(request, lambda view: asked_screen(view, card), step)
    else:
        await show_mission(request, step)


async def join(request: Request, ship: str, seat: str) -> None:
    battle = (await request.step()).battle
    if battle.phase is Phase.SETUP and not battle.has_gm:
        await join_table(request)
        return
    request.actor = await request.with_sheet(request.actor)
    step = await request.submit(Join(ship, seat))
    if card := _admission_vote(request, step):
        await show_view(request, lambda view: asked_screen(view, card), step)
    elif step.battle.phase is not Phase.SETUP:
        await show_panel(request, step=step)
    else:
        await confirm(request, step, "That seat is yours.")


async def choose(request: Request, at: Joining) -> None:
    """The ship, then the seat; a step with one answer is left out."""
    view = await request.view()
    if not (view.battle.has_gm or at.ship):
        await join_table(request)
        return
    Join(at.ship).admit(view.battle, request.actor)
    if not at.ship:
        await request.show(ship_picker(view, at.page))
        return
    unit = named_unit(view.battle, at.ship)
    if at.seat or len(seat_choices(view.game, unit)) == 1:
        await join(request, at.ship, at.seat)
    else:
        await request.show(seat_picker(view, unit))
