"""Pausing, resuming and ending a battle: by its GM's word, or with no GM by the players' agreement."""

from voidpost.interactions.handlers.responses import confirm, show_panel, show_view, submit_and_confirm
from voidpost.interactions.request import Request
from voidpost.presentation.screens.votes import table_screen, voted_screen
from voidpost_rules.api.basics import Refusal
from voidpost_rules.api.commands import (
    CallVote,
    CastVote,
    Command,
    End,
    EndAsModerator,
    Leave,
    Pause,
    Resume,
    ResumeTogether,
)
from voidpost_rules.api.events import CardClosed
from voidpost_rules.api.state import Motion, Phase


async def pause_or_resume(request: Request, resume: bool, with_panel: bool = False) -> None:
    command: Command = Resume() if resume else Pause()
    if not (await request.step()).battle.has_gm:
        if not resume:
            await vote(request, CallVote(Motion.PAUSE))
            return
        command = ResumeTogether()
        with_panel = True
    step = await request.submit(command)
    await (show_panel(request, step=step) if with_panel else confirm(request, step))


async def end(request: Request, epilogue: str, winner: str) -> None:
    battle = (await request.step()).battle
    if battle.has_gm:
        await submit_and_confirm(request, End(epilogue, winner), "The battle is over.")
    elif epilogue or winner:
        raise Refusal("With no GM, nobody names a winner or has the last word. Leave those options out.")
    elif request.actor.moderator:
        await submit_and_confirm(request, EndAsModerator(), "The battle is over.")
    elif battle.quick_play and battle.quick_play.tour_mission and battle.players == [battle.person(request.user)]:
        # Nobody else would be asked, and more is at stake than this battle.
        await show_view(request, table_screen)
    elif battle.phase is not Phase.SETUP:
        await vote(request, CallVote(Motion.END))
    elif battle.players == [battle.person(request.user)]:
        await submit_and_confirm(request, Leave(), "It is called off.")
    else:
        raise Refusal("Others wait for this mission. It is called off when the last of them presses Leave.")


async def vote(request: Request, command: CallVote | CastVote) -> None:
    step = await request.submit(command)
    closed = next((event for event in step.events if isinstance(event, CardClosed)), None)
    if step.battle.phase is Phase.ENDED:
        notice = "The battle is over. Its report is in the channel."
    elif closed is None:
        notice = "Your Yes is counted."
    else:
        notice = "The battle is paused." if step.battle.phase is Phase.PAUSED else closed.outcome
    screen = voted_screen if isinstance(command, CastVote) else table_screen
    await show_view(request, lambda view: screen(view, notice), step)
