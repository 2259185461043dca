"""What each of a campaign's buttons does."""

from voidpost.interactions.handlers.campaign import next_battle, reading, running
from voidpost.interactions.request import Request
from voidpost.presentation import button_ids
from voidpost.presentation.screens.campaign.ship import ship_page


async def handle(button_id: button_ids.InCampaign, request: Request) -> None:
    match button_id:
        case button_ids.ShowCampaign():
            await reading.show(request, button_id)
        case button_ids.ShowVessel(campaign, vessel):
            stored = await request.campaign(campaign)
            await reading.show_campaign_view(request, stored, lambda view: ship_page(view, vessel))
        case button_ids.ShowChapter():
            await reading.send_chapter(request, button_id)
        case button_ids.DownloadingLedger(campaign):
            await reading.send_ledger(request, campaign)
        case button_ids.OpeningNext(campaign, difficulty, scenario):
            await next_battle.open_next(request, campaign, scenario, difficulty)
        case button_ids.UndoingEntry():
            await running.undo(request, button_id)
        case button_ids.CountingBattle():
            await running.count_battle(request, button_id)
        case button_ids.EndingCampaign(campaign):
            await running.end(request, campaign)
