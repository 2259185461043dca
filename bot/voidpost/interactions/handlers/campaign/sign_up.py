"""What the buttons of an event's sign-up do."""

from voidpost.interactions.handlers import packs
from voidpost.interactions.handlers.responses import show_view
from voidpost.interactions.request import Request
from voidpost.presentation import campaign_button_ids
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign import sign_up as screens
from voidpost.presentation.screens.campaign.ship import vessel_in
from voidpost.presentation.screens.campaign.sign_up_card import balanced
from voidpost_rules.api.campaigns import BalanceSides, RetireShip, SignUpAboard, SignUpWithShip, sign_up_of
from voidpost_rules.api.commands import Command, named_unit
from voidpost_rules.api.queries import seat_choices
from voidpost_rules.api.state import Overlay


async def handle(pressed: campaign_button_ids.OnSignUp, request: Request) -> None:
    # A button of an earlier battle is refused as such, before its campaign is looked at.
    await request.step()
    match pressed:
        case campaign_button_ids.SigningUp():
            await _offer_ships(request, pressed)
        case campaign_button_ids.SigningUpWith(side, vessel, hull):
            campaign, name = (await request.campaign()).campaign, request.form_values.get("name", "")
            await _sign_up(request, SignUpWithShip(campaign, side, vessel, hull, name, await _overlay(request)), side)
        case campaign_button_ids.SigningUpAboard():
            await _take_seat(request, pressed)
        case campaign_button_ids.RetiringShip():
            await _retire(request, pressed)
        case campaign_button_ids.Balancing():
            await show_view(request, balanced, await request.submit(BalanceSides(await _overlay(request))))


async def _overlay(request: Request) -> Overlay:
    """A sign-up names only stock hulls, so it needs only the house entries that replace shipped ones."""
    return (await packs.house_rules(request, await request.game())).needed()


async def _offer_ships(request: Request, at: campaign_button_ids.SigningUp) -> None:
    step, stored = await request.step(), await request.campaign()
    campaign = CampaignView.of(stored, request.user).campaign
    overlay = await _overlay(request)
    await show_view(request, lambda view: screens.ship_choice(view, campaign, request.user, at, overlay), step)


async def _sign_up(request: Request, command: Command, side: int) -> None:
    request.actor = await request.with_sheet(request.actor)
    await show_view(request, lambda view: screens.signed_up(view, side), await request.submit(command))


async def _take_seat(request: Request, pressed: campaign_button_ids.SigningUpAboard) -> None:
    """A ship with one seat needs no question."""
    view = await request.view()
    sign_up_of(view.battle)
    unit = named_unit(view.battle, pressed.ship)
    if pressed.seat or len(seat_choices(view.game, unit)) == 1:
        await _sign_up(request, SignUpAboard(pressed.ship, pressed.seat), pressed.side)
    else:
        await request.show(screens.seat_choice(view, unit, pressed.side))


async def _retire(request: Request, pressed: campaign_button_ids.RetiringShip) -> None:
    stored = await request.campaign()
    vessel = vessel_in(CampaignView.of(stored, request.user), pressed.vessel)
    if pressed.sure:
        await request.submit_to_campaign(stored.id, RetireShip(vessel.id))
        await _offer_ships(request, campaign_button_ids.SigningUp(pressed.side))
    else:
        await request.show(screens.retire_question(vessel, pressed.side))
