"""The wages of the players' crews, which run with the calendar and are owed until they fall due."""

from collections.abc import Iterator
from contextlib import contextmanager

from voidpost_rules.campaigns.commands import CampaignContext
from voidpost_rules.campaigns.state import Campaign, Vessel
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET
from voidpost_rules.core.state.units import Unit


def daily_wages(campaign: Campaign, vessel: Vessel, ship: Unit | None = None) -> int:
    """`ship` is the vessel's unit, if that has been built already."""
    if campaign.tour or not campaign.money or vessel.fleet != PLAYERS_FLEET:
        return 0
    return campaign.upkeep.daily_wages(ship or vessel.unit(campaign.rules), len(set(vessel.seats.values())))


def _crewed_until(vessel: Vessel, today: int) -> int:
    """A ship that is laid up has a crew only while it is being worked on."""
    return vessel.ready_on if vessel.laid_up else today


def wages_owed(campaign: Campaign, vessel: Vessel, today: int, ship: Unit | None = None) -> int:
    if not campaign.money:
        return 0
    days = _crewed_until(vessel, today) - max(vessel.paid_until, campaign.money_since)
    return vessel.back_wages + (days * daily_wages(campaign, vessel, ship) if days > 0 else 0)


def accrue_wages(campaign: Campaign, vessel: Vessel) -> None:
    """Moves what its crew is owed so far into `back_wages`."""
    vessel.back_wages = wages_owed(campaign, vessel, campaign.today)
    vessel.paid_until = max(vessel.paid_until, _crewed_until(vessel, campaign.today))


@contextmanager
def changing_crew(campaign: Campaign, vessel: Vessel) -> Iterator[None]:
    """Goes round any change to the vessel that may alter its daily wages, so that the new rate is not backdated."""
    before = vessel.copy()
    yield
    if daily_wages(campaign, vessel) != daily_wages(campaign, before):
        accrue_wages(campaign, before)
        vessel.back_wages = before.back_wages
        vessel.paid_until = before.paid_until


def pay_wages(ctx: CampaignContext, vessel: Vessel) -> None:
    """Even if that puts the purse in debt. A battle's entry is public, so the line does not name a secret ship."""
    today = ctx.campaign.today
    text = "Other wages" if vessel.secret else f"{vessel.name}: wages to day {today:,}"
    ctx.book(text, -wages_owed(ctx.campaign, vessel, today))
    vessel.back_wages = 0
    vessel.paid_until = max(vessel.paid_until, today)


def lay_up(ctx: CampaignContext, vessel: Vessel, laid_up: bool) -> str:
    """Its wages fall due either way, since they are counted differently from then on."""
    pay_wages(ctx, vessel)
    vessel.laid_up = laid_up
    return f"{vessel.name} {'is laid up' if laid_up else 'will sail'}"
