"""Looking at a campaign: its card, its pages, its ledger and its battles' chronicles."""

import math
from collections.abc import Callable
from contextlib import suppress

from voidpost.interactions.handlers.chronicle import send_chronicle
from voidpost.interactions.request import Request
from voidpost.presentation.campaign_button_ids import CampaignPage, ShowCampaign, ShowChapter
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign.card import campaign_card, list_page
from voidpost.presentation.screens.campaign.ledger import ENTRIES_ON_A_PAGE, ledger_page
from voidpost.presentation.screens.campaign.moving import records_notice
from voidpost.presentation.screens.campaign.tour import tour_card
from voidpost.presentation.screens.parts import Screen
from voidpost.refereeing.referee import NoBattle
from voidpost.storage import battles, campaigns
from voidpost.storage.campaigns import StoredCampaign
from voidpost_rules.api.basics import Stale
from voidpost_rules.api.campaigns import is_gm
from voidpost_rules.api.engine import Unreadable


async def show_campaign_view(request: Request, stored: StoredCampaign, draw: Callable[[CampaignView], Screen]) -> None:
    await request.show(await request.run_in_worker(lambda: draw(CampaignView.of(stored, request.user))))


async def show_card(request: Request, stored: StoredCampaign, notice: str = "") -> None:
    earlier = await campaigns.earlier(request.bot.database, request.channel, stored.id) or 0
    if stored.campaign.tour:
        await show_campaign_view(request, stored, lambda view: tour_card(view, notice, earlier))
        return
    battle = None
    with suppress(NoBattle, Unreadable):
        last = await request.bot.referee.latest(request.channel)
        battle, request.battle_id = last.battle, last.battle_id

    def draw(view: CampaignView) -> Screen:
        return campaign_card(view, notice or records_notice(view), earlier, battle, request.battle_id or 0)

    await show_campaign_view(request, stored, draw)


async def show(request: Request, at: ShowCampaign) -> None:
    stored = await request.campaign(at.campaign)
    if at.page is CampaignPage.CARD:
        await show_card(request, stored)
    elif at.page is CampaignPage.LEDGER:
        await show_ledger(request, stored, at.number)
    else:
        await show_campaign_view(request, stored, lambda view: list_page(view, at))


async def show_ledger(request: Request, stored: StoredCampaign, page: int = 0) -> None:
    """The newest entries come first. Only those that the reader can see are counted, or a short page would tell."""
    database = request.bot.database
    if is_gm(stored.campaign, request.user):
        numbers = list(range(1, stored.campaign.revision + 1))
    else:
        # No entry has the number 0, so a ledger with nothing to show has one empty page.
        numbers = await campaigns.public_numbers(database, stored.id) or [0]
    pages = math.ceil(len(numbers) / ENTRIES_ON_A_PAGE)
    page %= pages
    shown = numbers[::-1][page * ENTRIES_ON_A_PAGE :][:ENTRIES_ON_A_PAGE]
    entries = await campaigns.entries(database, stored.id, shown[-1], shown[0])
    await show_campaign_view(request, stored, lambda view: ledger_page(view, entries, page, pages))


async def send_chapter(request: Request, at: ShowChapter) -> None:
    chapter = (await request.campaign(at.campaign)).campaign.chapters.get(at.number)
    last = chapter and await battles.last_step_on_server(request.bot.database, request.guild, chapter.battle)
    if not last:
        raise Stale("That battle's chronicle is not kept here.")
    request.battle_id = last.battle_id
    await send_chronicle(request, last, at.public, ShowChapter(at.campaign, at.number, public=True))
