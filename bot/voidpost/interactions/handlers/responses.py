"""The replies that handlers share: a screen of the battle, the turn panel, and a command's confirmation."""

from collections.abc import Callable
from contextlib import suppress

from voidpost.interactions.bot import Interaction
from voidpost.interactions.request import Request, handle_request
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import MyTurn
from voidpost.presentation.screens.panel import turn_panel
from voidpost.presentation.screens.parts import Screen
from voidpost.presentation.screens.recap import confirmation
from voidpost.storage import battles, people
from voidpost.storage.database import DiskFull
from voidpost.storage.steps import Step
from voidpost_rules.api.commands import Command

RECAP_STEPS = 40
"""How far back a panel looks for what its reader has missed."""


async def show_view(request: Request, draw: Callable[[BattleView], Screen], step: Step | None = None) -> bool:
    """Draws the user's view of the step, by default the latest. Returns whether the reply was shown."""
    step = step or await request.step()
    screen = await request.run_in_worker(lambda: draw(BattleView.at(step, request.user)))
    return await request.show(screen)


async def show_panel(
    request: Request, at: MyTurn | None = None, step: Step | None = None, notice: str = "", ordered: bool = False
) -> None:
    """Shows the turn panel with a recap of what the user has missed, and records how far they have read."""
    step = step or await request.step()
    database = request.bot.database
    bookmark = await people.bookmark(database, step.battle_id, request.user)
    # A recap stays while its reader only moves about their panel, or opens it again with nothing new to see.
    keeps_recap = not ordered and (request.in_place or bookmark.seen == step.number)
    after = bookmark.recap_after if keeps_recap else bookmark.seen
    entries = await battles.log(database, step.battle_id, max(after + 1, step.number - RECAP_STEPS), step.number)

    def draw(view: BattleView) -> Screen:
        missed = [entry.events for entry in entries if not entry.undone]
        return turn_panel(view, missed, at or MyTurn(), notice, ordered)

    shown = await show_view(request, draw, step)
    if shown and step.number > bookmark.seen:
        with suppress(DiskFull):
            await people.save_bookmark(database, step.battle_id, request.user, people.Bookmark(after, step.number))


async def confirm(request: Request, step: Step, done: str = "Done.") -> None:
    await show_view(request, lambda view: confirmation(view, done), step)


async def submit_and_confirm(request: Request, command: Command, done: str = "Done.") -> None:
    step = await request.submit(command)
    await confirm(request, step, done)


async def handle_command(interaction: Interaction, command: Command, done: str = "Done.") -> None:
    """The whole handler of a slash command that only submits one engine command."""
    async with handle_request(interaction) as request:
        await submit_and_confirm(request, command, done)
