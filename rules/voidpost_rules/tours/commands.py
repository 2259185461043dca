"""What a tour's crew can do between its missions."""

from voidpost_rules.campaigns.commands import CampaignCommand, CampaignContext, check_running, enrol
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.core.basics.refusals import Refusal, Stale
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.commands.quick_play import LIVE_DEADLINE, MAX_JOINED
from voidpost_rules.core.state.settings import Settings
from voidpost_rules.tours import refits
from voidpost_rules.tours.refits import tour_of
from voidpost_rules.tours.squadron import resize_squadron


class TourCommand(CampaignCommand, frozen=True):
    def admit(self, campaign: Campaign, actor: Actor) -> None:
        tour_of(campaign)
        super().admit(campaign, actor)
        _check_in_port(campaign)


def _check_in_port(campaign: Campaign) -> None:
    check_running(campaign)
    if tour_of(campaign).flying is not None:
        raise Stale("A mission of the tour is under way. /turn shows it, and has Join.")


class JoinTour(CampaignCommand, frozen=True):
    """They get a seat in the next mission, and a say once they have flown it."""

    def admit(self, campaign: Campaign, actor: Actor) -> None:
        _check_in_port(campaign)

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        campaign, tour = ctx.campaign, tour_of(ctx.campaign)
        member = enrol(campaign, actor.user, actor.name)
        if member.id in tour.crew:
            raise Stale("You are in the crew already.")
        if len(tour.crew) >= MAX_JOINED:
            raise Refusal(f"A tour is made for at most {MAX_JOINED}. Press Join after the launch for any seat left.")
        if not any(career.member == member.id for career in campaign.careers.values()):
            tour.newcomers.append(member.id)
        tour.crew.append(member.id)
        resize_squadron(campaign)
        return "Someone joins the crew"


class LeaveTour(CampaignCommand, frozen=True):
    def admit(self, campaign: Campaign, actor: Actor) -> None:
        _check_in_port(campaign)

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        campaign, tour = ctx.campaign, tour_of(ctx.campaign)
        member = campaign.member(actor.user)
        if not (member and member.id in tour.crew):
            raise Stale("You are not in the crew.")
        tour.crew.remove(member.id)
        tour.newcomers = [other for other in tour.newcomers if other != member.id]
        if set(tour.crew) <= set(tour.newcomers):
            raise Refusal("Nobody who has flown with the ship would be left. To end the tour, use /campaign end.")
        resize_squadron(campaign)
        return "Someone leaves the crew"


class SetTourPace(TourCommand, frozen=True):
    live: bool

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        ctx.campaign.settings.deadline = LIVE_DEADLINE if self.live else Settings().deadline
        return "The crew plays in one sitting" if self.live else "The crew plays over days"


class BuyRepairs(TourCommand, frozen=True):
    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        if not refits.repairs_on_offer(ctx.campaign):
            raise Stale("There is no repair to be had for what you hold. Nothing was bought.")
        refits.buy_repairs(ctx, actor)
        return "Repairs"


class BuyUpgrade(TourCommand, frozen=True):
    name: str

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        for upgrade in refits.upgrades_on_offer(ctx.campaign):
            if upgrade.name == self.name:
                refits.buy_upgrade(ctx, upgrade)
                return upgrade.name
        raise Stale("That upgrade is not to be had. Nothing was bought.")


class TakeOffer(TourCommand, frozen=True):
    """The referee opens the mission in the same transaction."""

    choice: int
    with_suggested_work: bool = True

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        campaign, tour = ctx.campaign, tour_of(ctx.campaign)
        if self.choice not in range(len(tour.offers)):
            raise Stale("There is no such offer. /campaign show has those that there are.")
        if self.with_suggested_work:
            work = refits.suggested_work(campaign)
            if work.repairs:
                refits.buy_repairs(ctx, actor)
            for upgrade in work.upgrades:
                refits.buy_upgrade(ctx, upgrade)
        tour.flying, tour.settled_through = self.choice, campaign.revision + 1
        return f"Setting out for {tour.offers[self.choice].name}"
