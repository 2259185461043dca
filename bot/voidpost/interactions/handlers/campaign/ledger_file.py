"""Downloading a campaign's ledger."""

from functools import partial
from itertools import count

from voidpost.interactions.handlers.downloads import LONG_LOG, file_name, free_sent_files, queued
from voidpost.interactions.request import Request
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign.ledger_file import CsvParts, csv_rows
from voidpost.presentation.screens.parts import Attachment, Screen
from voidpost.presentation.text.markup import bold
from voidpost.storage import campaigns
from voidpost_rules.api.basics import Refusal

MAX_PARTS = 25


async def send_ledger(request: Request, campaign_id: int) -> None:
    """Each part is sent as soon as it is full, and then let go."""
    stored, database = await request.campaign(campaign_id), request.bot.database
    view, parts = CampaignView.of(stored, request.user), CsvParts()
    is_long = await campaigns.ledger_size(database, stored.id) > LONG_LOG
    number = 1
    entry_numbers = count(1)
    ticker = request.start_ticker("Writing the ledger")
    async with queued(is_long):
        async for page in campaigns.pages(database, stored):
            rows = csv_rows(view, page, entry_numbers)
            while full := await request.run_in_worker(partial(parts.add, rows)):
                await _send(request, view, full, number, is_last=False)
                number += 1
                free_sent_files()
            ticker.share = page[-1].entry.number / stored.campaign.revision
        await _send(request, view, parts.last(), number, is_last=True)


async def _send(request: Request, view: CampaignView, data: bytes, number: int, is_last: bool) -> None:
    if number > MAX_PARTS:
        raise Refusal(f"A ledger comes in at most {MAX_PARTS} files. Its pages have the latest entries.")
    name, is_whole = view.campaign.name, is_last and number == 1
    place = "" if is_whole else f": part {number}, {'the last' if is_last else 'with more to come'}"
    file = Attachment(file_name(name, "ledger.csv" if is_whole else f"ledger.part{number:02}.csv"), data)
    screen = Screen([f"The ledger of {bold(name)}{place}.", file])
    if number == 1:
        await request.show_beside(screen)
    elif not await request.follow_up(screen):
        raise Refusal(f"Discord would not take part {number} of that file. Ask for it again.")
