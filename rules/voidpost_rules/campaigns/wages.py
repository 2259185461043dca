"""The wages of the players' crews, which run with the calendar and are owed until they fall due."""

from voidpost_rules.campaigns.commands import CampaignContext
from voidpost_rules.campaigns.state import Campaign, Vessel
from voidpost_rules.core.basics.names import counted
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET
from voidpost_rules.core.state.units import Unit


def daily_wages(campaign: Campaign, vessel: Vessel, ship: Unit | None = None) -> int:
    """`ship` is the vessel's unit, if that has been built already."""
    if campaign.tour or not campaign.money or vessel.fleet != PLAYERS_FLEET:
        return 0
    return campaign.upkeep.daily_wages(ship or vessel.unit(campaign.rules), len(set(vessel.seats.values())))


def unpaid_days(vessel: Vessel, today: int) -> int:
    """A ship that is laid up has a crew only while it is being worked on."""
    return max(0, (vessel.ready_on if vessel.laid_up else today) - vessel.paid_until)


def wages_owed(campaign: Campaign, vessel: Vessel, today: int, ship: Unit | None = None) -> int:
    days = unpaid_days(vessel, today)
    return days and days * daily_wages(campaign, vessel, ship)


def pay_wages(ctx: CampaignContext, vessel: Vessel, today: int) -> None:
    """Even if that puts the purse in debt. A battle's entry is public, so the line does not name a secret ship."""
    days = counted(unpaid_days(vessel, today), "day")
    text = "Other wages" if vessel.secret else f"{vessel.name}: wages for {days}"
    ctx.book(text, -wages_owed(ctx.campaign, vessel, today))
    vessel.paid_until = max(vessel.paid_until, today)


def lay_up(ctx: CampaignContext, vessel: Vessel, laid_up: bool) -> str:
    """Its wages fall due either way, since they are counted differently from then on."""
    pay_wages(ctx, vessel, ctx.campaign.today)
    vessel.laid_up = laid_up
    return f"{vessel.name} {'is laid up' if laid_up else 'will sail'}"
