"""`/inbox`, and the choice of DM reminders and quiet hours. Every reply is private, since it spans servers."""

from functools import partial

from voidpost.common.quiet_hours import QuietHours
from voidpost.delivery.reminders import open_dms
from voidpost.interactions.request import Request
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens import inbox as screens
from voidpost.presentation.screens.inbox import BATTLES_A_PAGE, InboxEntry
from voidpost.presentation.screens.parts import Form
from voidpost.storage import battles, inbox, reminders
from voidpost_rules.api.engine import Unreadable


async def show(request: Request, page: int = 0) -> None:
    """Reads the snapshots of one page of battles, and no others."""
    bot = request.bot
    places = [place for place in await inbox.waiting_for(bot.database, request.user) if bot.get_guild(place.guild)]
    page = max(0, min(page, (len(places) - 1) // BATTLES_A_PAGE))
    first = page * BATTLES_A_PAGE
    found = [await _entry(request, place) for place in places[first : first + BATTLES_A_PAGE]]
    entries = [entry for entry in found if entry]
    total = len(places) - found.count(None)
    chosen = await reminders.preferences_of(bot.database, request.user)
    await request.show(screens.inbox(entries, total, page, chosen, bot.now()))


async def _entry(request: Request, place: inbox.Place) -> InboxEntry | None:
    """None if the battle cannot be read, or has moved on since it was listed."""
    step = await battles.last_step(request.bot.database, place.guild, place.channel, place.battle_id)
    if step is None:
        return None
    try:
        view = await request.run_in_worker(partial(BattleView.at, step, request.user))
    except Unreadable:
        return None
    if owed := screens.own_duties(view):
        return InboxEntry(view, await inbox.link(request.bot.database, place, owed))
    return None


async def set_direct_messages(request: Request, wanted: bool) -> None:
    database = request.bot.database
    if not wanted:
        await reminders.set_dm_channel(database, request.user, None)
    elif not (await reminders.preferences_of(database, request.user)).dm_channel:
        await reminders.set_dm_channel(database, request.user, await open_dms(request.bot, request.interaction.user))
    await show(request)


async def quiet_hours_form(request: Request) -> Form:
    return screens.quiet_hours_form((await reminders.preferences_of(request.bot.database, request.user)).quiet)


async def set_quiet_hours(request: Request, off: bool) -> None:
    database = request.bot.database
    quiet = None
    if not off:
        chosen = await reminders.preferences_of(database, request.user)
        values = screens.quiet_hours_values(chosen.quiet) | request.form_values
        quiet = await request.run_in_worker(partial(QuietHours.parse, values["start"], values["end"], values["zone"]))
    await reminders.set_quiet_hours(database, request.user, quiet)
    await show(request)
