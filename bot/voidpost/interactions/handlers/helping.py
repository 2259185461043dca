"""`/help`, and the buttons that turn its pages."""

from voidpost.interactions.handlers.responses import show_view
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import ShowHelp
from voidpost.presentation.screens.help import front_page, help_page
from voidpost.refereeing.referee import NoBattle
from voidpost_rules.api.engine import Unreadable


async def show_help(request: Request, at: ShowHelp) -> None:
    if at.topic:
        await request.show(help_page(await request.game(), await request.current_battle(), at))
        return
    try:
        await show_view(request, front_page)
    except (NoBattle, Unreadable):
        await request.show(front_page(None))
