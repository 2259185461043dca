"""What can be bought for a campaign's ships between battles, and at what price. Nothing here changes the campaign."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from voidpost_rules.campaigns.commands import fighting, is_gm
from voidpost_rules.campaigns.state import Campaign, Vessel
from voidpost_rules.campaigns.wages import daily_wages, wages_owed
from voidpost_rules.core.deployment.launching import Deployment, fitted_unit
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET, Docked, Job, Refit
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.hangar import Blueprint


def is_crew(campaign: Campaign, user: int, battle: Battle | None = None) -> bool:
    """They have a seat in one of the players' ships, or have taken part and have none in another fleet's."""
    person = battle.person(user) if battle else None
    if battle and person:
        aboard = (campaign.ships.get(unit.vessel) for unit in battle.units if person.id in unit.players)
        if any(vessel and vessel.fleet == PLAYERS_FLEET for vessel in aboard):
            return True
    if not (user and (member := campaign.member(user))):
        return False
    fleets = {vessel.fleet for vessel in campaign.ships.values() if member.id in vessel.seats.values()}
    return not fleets or PLAYERS_FLEET in fleets


def may_spend(campaign: Campaign, user: int, battle: Battle | None = None) -> bool:
    """In a run of hosted events the ships are no one crew's, so only the GM may."""
    if campaign.ended:
        return False
    if campaign.tour:
        member = campaign.member(user)
        return member is not None and campaign.tour.has_a_say(member.id)
    return is_gm(campaign, user) or (not campaign.sign_ups and is_crew(campaign, user, battle))


def is_charged(campaign: Campaign, vessel: Vessel) -> bool:
    return campaign.money and vessel.fleet == PLAYERS_FLEET


def spendable_credits(campaign: Campaign) -> int:
    return max(0, campaign.purse)


def dock(campaign: Campaign, vessel: Vessel, today: int | None = None) -> Docked[Any]:
    """A copy of the ship, for jobs to be done to."""
    ship = vessel.unit(campaign.rules)
    as_new = ship.copy() if vessel.as_new == vessel.ship.edit else vessel.unit_as_new(campaign.rules)
    today = campaign.today if today is None else today
    return Docked(ship, as_new, dict(vessel.marks), today, max(campaign.day, vessel.ready_on), campaign.port)


def _priced(campaign: Campaign, vessel: Vessel, docked: Docked[Any]) -> list[Job]:
    """Another side's fleet is repaired at its own cost and in its own time."""
    jobs = campaign.upkeep.jobs(docked)
    if vessel.fleet != PLAYERS_FLEET:
        return [job._replace(price=0, days=0) for job in jobs]
    return jobs if campaign.money else [job._replace(price=0) for job in jobs]


def _affordable(job: Job, credits: int) -> Job | None:
    if job.price <= credits:
        return job
    return job.within(credits) if job.within else None


def jobs_for(campaign: Campaign, vessel: Vessel, docked: Docked[Any] | None = None) -> list[Job]:
    """Each has its own key. One that the purse is short for is followed by as much of it as can be had."""
    jobs = []
    for job in _priced(campaign, vessel, docked or dock(campaign, vessel)):
        jobs.append(job)
        part = _affordable(job, spendable_credits(campaign))
        if part and part is not job and part.key == job.key:
            jobs.append(part._replace(key=f"some-{job.key}", routine=False))
    return jobs


class WorkOrder(NamedTuple):
    vessel: Vessel
    docked: Docked[Any]
    jobs: list[Job]

    @property
    def ready_on(self) -> int:
        return self.docked.free_on + sum(job.days for job in self.jobs)


class Estimate(NamedTuple):
    """For repairing and rearming some ships, as far as the purse goes."""

    orders: list[WorkOrder]
    price: int
    days: int
    """By which the calendar moves on."""
    full_price: int
    """Of all that they need."""
    wages: int
    """What their crews are owed already."""
    more_wages: int
    """What those days would add to that."""


def in_port(campaign: Campaign, battle: Battle | None = None) -> list[Vessel]:
    """The ships that "everything" means: those that sail, unless they are fighting now or are a secret."""
    away = {vessel.id for vessel in fighting(campaign, battle)}
    return [vessel for vessel in campaign.sailing if vessel.id not in away and not vessel.secret]


def estimate(campaign: Campaign, vessels: Iterable[Vessel]) -> Estimate:
    today = campaign.today
    orders = [WorkOrder(vessel, dock(campaign, vessel, today), []) for vessel in vessels]
    wages = sum(wages_owed(campaign, order.vessel, today, order.docked.ship) for order in orders)
    daily = sum(daily_wages(campaign, order.vessel, order.docked.ship) for order in orders)
    full_price = _fill(campaign, orders)
    orders = [order for order in orders if order.jobs]
    price = sum(job.price for order in orders for job in order.jobs)
    days = max([today, *(order.ready_on for order in orders)]) - today
    return Estimate(orders, price, days, full_price, wages, days * daily)


def _fill(campaign: Campaign, orders: list[WorkOrder]) -> int:
    """Gives the orders their routine jobs, as far as the purse goes. Returns the price of all that the ships need.

    While a ship waits for the slowest, more may fall due on it, and so it is looked at again as of that day.
    """
    day, left, ageing = campaign.today, spendable_credits(campaign), campaign.upkeep.ageing
    needed: dict[tuple[str, str], int] = {}
    unchecked = orders
    while unchecked:
        for vessel, docked, jobs in unchecked:
            docked.today = day
            for job in _priced(campaign, vessel, docked):
                if job.routine and (vessel.id, job.key) not in needed:
                    needed[vessel.id, job.key] = job.price
                    if bought := _affordable(job, left):
                        jobs.append(bought)
                        left -= bought.price
        day = max(day, *(order.ready_on for order in orders))
        unchecked = [o for o in orders if ageing(o.docked.marks, day) != ageing(o.docked.marks, o.docked.today)]
    return sum(needed.values())


def sale_price(campaign: Campaign, vessel: Vessel) -> int:
    return campaign.upkeep.sale_price(dock(campaign, vessel), vessel.prize) if is_charged(campaign, vessel) else 0


def design_of(vessel: Vessel) -> Blueprint:
    """What the shipyard works on: the ship as it would be with nothing wrong, so that its magazines take their room."""
    return replace(vessel.ship, edit=vessel.as_new)


def refit_for(campaign: Campaign, vessel: Vessel, design: Blueprint) -> Refit[Any]:
    """`design` is `design_of(vessel)`, changed in the shipyard."""
    unit = fitted_unit(campaign.rules, Deployment(design.hull, "", edit=design.edit), design.overlay)
    refit = campaign.upkeep.refit(dock(campaign, vessel), unit)
    if not is_charged(campaign, vessel):
        refit = refit._replace(lines=[], unpriced=[])
    return refit if vessel.fleet == PLAYERS_FLEET else refit._replace(days=0)
