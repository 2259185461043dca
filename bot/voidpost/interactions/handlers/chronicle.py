"""Downloading a finished battle as a story."""

from contextlib import suppress
from functools import partial

from voidpost.interactions.handlers.downloads import file_name, queued_if_long
from voidpost.interactions.progress import Ticker
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import ButtonId, ShowChronicle
from voidpost.presentation.chronicle.chronicler import Chronicler
from voidpost.presentation.chronicle.markdown import as_markdown
from voidpost.presentation.chronicle.page import as_page
from voidpost.presentation.screens.parts import Attachment, Button, Screen
from voidpost.presentation.text.markup import bold, lines, small
from voidpost.storage import battles, history
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import Refusal
from voidpost_rules.api.engine import Unreadable
from voidpost_rules.api.state import Phase

_READING = 0.8
"""The share of the work that reading the log is taken to be. The rest is drawing."""
_HAS_SECRETS = "⚠️ This is the GM's copy, with what you hid from the table. The button gives one that you can share."
_MAPS_GONE = "Only the last map of this battle is still kept."
_TABLE_COPY = ShowChronicle(public=True)


async def send_chronicle(
    request: Request, last: Step, public: bool = False, table_copy: ButtonId = _TABLE_COPY
) -> None:
    """`last` is the final step of any stored battle that the user may look at.

    `table_copy` asks for its chronicle with no secrets. The default finds only a battle of this channel.
    """
    battle = last.battle
    if battle.phase is not Phase.ENDED:
        raise Refusal("The chronicle comes when the battle is over. /battle log has it so far.")
    if not battle.round:
        raise Refusal("There is no story to tell: this battle never began.")
    ticker = request.start_ticker("Writing the chronicle")
    async with queued_if_long(request, last):
        chronicler = await _gather(request, last, None if public else request.user, ticker)
        chronicle = await request.run_in_worker(chronicler.chronicle)
        page = await request.run_in_worker(partial(as_page, chronicle))
        markdown = await request.run_in_worker(partial(as_markdown, chronicle))
        has_earlier = await history.last_before(request.bot.database, last.battle_id, last.number)
        told = lines(
            f"The chronicle of {bold(battle.name)}: a page to open in a browser, and the same story in Markdown.",
            _HAS_SECRETS if chronicler.has_secrets else None,
            None if has_earlier else small(_MAPS_GONE),
        )
        files = [
            Attachment(file_name(battle.name, "chronicle.html"), page),
            Attachment(file_name(battle.name, "chronicle.md"), markdown),
        ]
        shareable = Button("The table's copy", table_copy).only_if(chronicler.has_secrets)
        await request.show(Screen([told, *files, [shareable]]))


async def _gather(request: Request, last: Step, reader: int | None, ticker: Ticker) -> Chronicler:
    """Holds one page of the log, or one snapshot, at a time."""
    database = request.bot.database
    chronicler = await request.run_in_worker(partial(Chronicler, last, reader))
    async for page in history.pages(database, last):
        await request.run_in_worker(partial(chronicler.read, page))
        ticker.share = _READING * page[-1].number / last.number
    sources = chronicler.map_sources()
    for number, source in enumerate(sources):
        ticker.share = _READING + (1 - _READING) * number / len(sources)
        if step := await battles.numbered(database, last.battle_id, source.step):
            with suppress(Unreadable):
                await request.run_in_worker(partial(chronicler.draw, source, step))
    return chronicler
