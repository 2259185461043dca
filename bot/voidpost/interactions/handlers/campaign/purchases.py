"""A campaign ship's page, and all that is bought or sold there."""

from collections.abc import Awaitable, Callable
from functools import partial

from voidpost.interactions.handlers import shipyard
from voidpost.interactions.handlers.campaign.reading import show_campaign_view, show_card
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import Designing
from voidpost.presentation.campaign_button_ids import (
    BuyingJob,
    BuyingRefit,
    OrderingShip,
    Purchase,
    RepairingAll,
    ShipOrder,
)
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign.ledger import entry_lines
from voidpost.presentation.screens.campaign.ship import sale_question, ship_page
from voidpost.storage.campaigns import StoredCampaign
from voidpost_rules.api.basics import Stale
from voidpost_rules.api.campaigns import (
    BuyJob,
    BuyRefit,
    CampaignCommand,
    LayUp,
    PayWages,
    RepairAll,
    SellShip,
    vessel_to_work_on,
)

_OVERTAKEN = "⚠️ The campaign has changed since that was shown, so nothing was done. This is how it stands."
Page = Callable[[StoredCampaign, str], Awaitable[None]]
"""Shows the campaign under a notice."""


async def show_ship(request: Request, key: str, stored: StoredCampaign, notice: str = "") -> None:
    seen = await request.current_battle() and (await request.view()).battle
    await show_campaign_view(request, stored, lambda view: ship_page(view, key, seen, notice))


async def _submit(
    request: Request, pressed: Purchase, command: CampaignCommand, page: Page, again: Page | None = None
) -> None:
    """If the prices that were shown may be out of date, `again` shows them afresh; by default `page` does."""
    try:
        write = await request.submit_to_campaign(pressed.campaign, command, pressed.revision)
    except Stale:
        stored = await request.campaign(pressed.campaign)
        if stored.campaign.revision == pressed.revision:
            raise
        await (again or page)(stored, _OVERTAKEN)
        return
    await page(write.stored, f"✅ {entry_lines(CampaignView.of(write.stored, request.user), write.revision.entry)}")


def _page_of(request: Request, key: str) -> Page:
    """The ship's page, or the card if the user knows of no such ship."""

    async def show(stored: StoredCampaign, notice: str) -> None:
        if key in CampaignView.of(stored, request.user).campaign.ships:
            await show_ship(request, key, stored, notice)
        else:
            await show_card(request, stored, notice)

    return show


async def buy_job(request: Request, pressed: BuyingJob) -> None:
    await _submit(request, pressed, BuyJob(pressed.vessel, pressed.job), _page_of(request, pressed.vessel))


async def repair_all(request: Request, pressed: RepairingAll) -> None:
    await _submit(request, pressed, RepairAll(pressed.vessel), _page_of(request, pressed.vessel))


async def order_ship(request: Request, pressed: OrderingShip) -> None:
    key = pressed.vessel
    if pressed.order is ShipOrder.ASK_TO_SELL:
        stored = await request.campaign(pressed.campaign)
        vessel_to_work_on(stored.campaign, key, request.user, await request.current_battle())
        await show_campaign_view(request, stored, lambda view: sale_question(view, key))
        return
    commands = {
        ShipOrder.SAIL: LayUp(key, laid_up=False),
        ShipOrder.LAY_UP: LayUp(key),
        ShipOrder.PAY: PayWages(key),
        ShipOrder.SELL: SellShip(key),
    }
    await _submit(request, pressed, commands[pressed.order], _page_of(request, key))


async def buy_refit(request: Request, pressed: BuyingRefit) -> None:
    design = await shipyard.stored_design(request, pressed.design)
    if design.campaign_ship is None:
        raise Stale("That design is of no ship of the campaign. Press Refit on the ship's page.")
    key, again = design.campaign_ship.vessel, partial(shipyard.show_design, request, design, Designing(pressed.design))
    command = BuyRefit(key, design.campaign_ship.ship, design.ship)
    await _submit(request, pressed, command, _page_of(request, key), lambda _, notice: again(notice))
