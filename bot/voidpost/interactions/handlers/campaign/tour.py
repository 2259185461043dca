"""A tour with no GM: beginning it from a report, and all that its crew does between missions."""

from voidpost.interactions.handlers import opening, seats
from voidpost.interactions.handlers.campaign.next_battle import people_of
from voidpost.interactions.handlers.campaign.reading import show_campaign_view, show_card
from voidpost.interactions.handlers.campaign.running import undo_entry
from voidpost.interactions.handlers.responses import show_panel
from voidpost.interactions.request import Request
from voidpost.presentation.campaign_button_ids import OnTour, TourAction
from voidpost.presentation.screens.campaign.tour import refit_page
from voidpost.storage import campaigns
from voidpost.storage.campaigns import StoredCampaign
from voidpost_rules.api.basics import Refusal, Stale
from voidpost_rules.api.campaigns import (
    BuyRepairs,
    BuyUpgrade,
    CampaignCommand,
    JoinTour,
    LeaveTour,
    SetTourPace,
    TakeOffer,
    begin_tour,
    tour_of,
)

_OVERTAKEN = "Something else came first, so nothing was done. This is how the tour stands now."


async def _tour_from(request: Request, battle_id: int) -> StoredCampaign | None:
    """The channel's newest campaign, if it is the tour that went on from that battle."""
    stored = await campaigns.latest(request.bot.database, request.channel)
    return stored if stored and stored.campaign.tour and stored.campaign.story[0].battle == battle_id else None


async def begin(request: Request) -> None:
    """The first of a crew to press begins it, and the others are shown it."""
    last = await request.last_step()
    if not (stored := await _tour_from(request, last.battle_id)):
        opening.check_permissions(request)
        key = opening.new_secret()
        revisions = await request.run_in_worker(lambda: begin_tour(last.battle, last.battle_id, key, request.actor))
        try:
            stored = await request.bot.referee.open_campaign(request.guild, request.channel, revisions, request.actor)
        except Refusal:
            if not (stored := await _tour_from(request, last.battle_id)):
                raise
    await show_card(request, stored)


async def act(request: Request, pressed: OnTour) -> None:
    try:
        await _act(request, pressed)
    except Stale:
        stored = await request.campaign(pressed.campaign)
        if stored.campaign.revision == pressed.revision:
            raise
        if tour_of(stored.campaign).flying is None or stored.campaign.ended:
            await show_card(request, stored, _OVERTAKEN)
        else:
            await show_panel(request, notice="The next mission has been launched already, so nothing more was done.")


async def _act(request: Request, pressed: OnTour) -> None:
    match pressed.action:
        case TourAction.FLY | TourAction.FLY_AS_IT_IS:
            await _fly(request, pressed)
        case TourAction.SHOW_MISSION:
            await show_panel(request)
        case TourAction.SHOW_REFIT:
            stored = await request.campaign(pressed.campaign)
            BuyRepairs().admit(stored.campaign, request.actor)
            await show_campaign_view(request, stored, refit_page)
        case TourAction.REPAIR:
            await _buy(request, pressed, BuyRepairs())
        case TourAction.UPGRADE:
            await _buy(request, pressed, BuyUpgrade(pressed.key))
        case TourAction.UNDO:
            await _undo(request, pressed)
        case TourAction.JOIN:
            await _change(request, pressed, JoinTour(), "You are in. You get a seat when the next mission is launched.")
        case TourAction.LEAVE:
            await _change(request, pressed, LeaveTour(), "You have left the crew, and your seats go to the others.")
        case TourAction.PACE:
            is_live = pressed.key == str(True)
            done = "The next mission is played in one sitting." if is_live else "The next mission is played over days."
            await _change(request, pressed, SetTourPace(is_live), done)


async def _change(request: Request, pressed: OnTour, command: CampaignCommand, done: str) -> None:
    write = await request.submit_to_campaign(pressed.campaign, command)
    await show_card(request, write.stored, done)


async def _buy(request: Request, pressed: OnTour, command: CampaignCommand) -> None:
    write = await request.submit_to_campaign(pressed.campaign, command, pressed.revision)
    await show_campaign_view(request, write.stored, lambda view: refit_page(view, write.revision.entry))


async def _undo(request: Request, pressed: OnTour) -> None:
    """Its button was shown as the purchase was made, which is therefore the entry with its revision."""
    await show_campaign_view(request, await undo_entry(request, pressed.campaign, pressed.revision), refit_page)


async def _fly(request: Request, pressed: OnTour) -> None:
    stored = await request.campaign(pressed.campaign)
    if pressed.key not in ("0", "1"):
        raise Stale("There is no such offer. /campaign show has those that there are.")
    command = TakeOffer(int(pressed.key), with_suggested_work=pressed.action is TourAction.FLY)
    command.admit(stored.campaign, request.actor)
    opening.check_permissions(request)
    people = await people_of(request, stored.campaign)
    async with request.writing() as interaction:
        step = await request.bot.referee.open_tour_mission(
            request.guild,
            request.channel,
            stored.id,
            command,
            request.actor,
            people,
            opening.new_secret(),
            interaction,
            pressed.revision,
        )
    request.battle_id = step.battle_id
    await seats.show_mission(request, step)
