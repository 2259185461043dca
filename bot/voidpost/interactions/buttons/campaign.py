"""What each of a campaign's buttons does."""

from voidpost.interactions.handlers import shipyard
from voidpost.interactions.handlers.campaign import ledger_file, next_battle, purchases, reading, running, tour
from voidpost.interactions.request import Request
from voidpost.presentation import campaign_button_ids


async def handle(button_id: campaign_button_ids.InCampaign, request: Request) -> None:
    match button_id:
        case campaign_button_ids.ShowCampaign():
            await reading.show(request, button_id)
        case campaign_button_ids.ShowVessel(campaign, vessel):
            await purchases.show_ship(request, vessel, await request.campaign(campaign))
        case campaign_button_ids.BuyingJob():
            await purchases.buy_job(request, button_id)
        case campaign_button_ids.RepairingAll():
            await purchases.repair_all(request, button_id)
        case campaign_button_ids.OrderingShip():
            await purchases.order_ship(request, button_id)
        case campaign_button_ids.RefittingVessel(campaign, vessel):
            await shipyard.open_vessel(request, await request.campaign(campaign), vessel)
        case campaign_button_ids.BuyingRefit():
            await purchases.buy_refit(request, button_id)
        case campaign_button_ids.ShowChapter():
            await reading.send_chapter(request, button_id)
        case campaign_button_ids.DownloadingLedger(campaign):
            await ledger_file.send_ledger(request, campaign)
        case campaign_button_ids.OpeningNext():
            await next_battle.open_picked(request, button_id)
        case campaign_button_ids.BuildingNext(campaign):
            await next_battle.build_next(request, campaign)
        case campaign_button_ids.OnTour():
            await tour.act(request, button_id)
        case campaign_button_ids.UndoingEntry():
            await running.undo(request, button_id)
        case campaign_button_ids.CountingBattle():
            await running.count_battle(request, button_id)
        case campaign_button_ids.EndingCampaign(campaign):
            await running.end(request, campaign)
