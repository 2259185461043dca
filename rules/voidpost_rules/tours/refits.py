"""A tour's funds, and the repairs and upgrades that they buy."""

from math import ceil
from typing import NamedTuple

from voidpost_rules.campaigns import port
from voidpost_rules.campaigns.commands import CampaignContext
from voidpost_rules.campaigns.fleets import store
from voidpost_rules.campaigns.purchases import RepairAll
from voidpost_rules.campaigns.state import Campaign, Tour, Vessel
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.plugin.roster import Upgrade
from voidpost_rules.registry import roster_of

UPGRADE_PRICE, OVERHAUL_PRICE = 3, 1
"""In favors. A game with money has its own prices for repairs."""
MOST_COPIES = 3
"""Of one upgrade."""
_SCRATCH = 0.2
"""An overhaul is not suggested for the loss of less than this share of the ships' HP."""


def tour_of(campaign: Campaign) -> Tour:
    if campaign.tour is None:
        raise Refusal(f"{campaign.name} is a GM's campaign, and not a tour.")
    return campaign.tour


def funds(campaign: Campaign) -> int:
    return campaign.purse if campaign.money else tour_of(campaign).favors


def earn(ctx: CampaignContext, text: str, amount: int) -> None:
    """Less than 0 for what is spent."""
    campaign, tour = ctx.campaign, tour_of(ctx.campaign)
    if funds(campaign) + amount < 0:
        raise Refusal(f"That costs {tour.log.amount(-amount)}, and you have {tour.log.amount(funds(campaign))}.")
    if campaign.money:
        ctx.book(text, amount)
    else:
        tour.favors += amount


def upgrade_price(campaign: Campaign) -> int:
    return UPGRADE_PRICE * tour_of(campaign).favor


def upgrades_on_offer(campaign: Campaign) -> list[Upgrade]:
    bought = tour_of(campaign).log.upgrades
    return [upgrade for upgrade in roster_of(campaign.rules).upgrades if bought.count(upgrade.name) < MOST_COPIES]


def suggested_order(campaign: Campaign) -> list[Upgrade]:
    return [upgrade for upgrade in roster_of(campaign.rules).upgrades if upgrade.is_suggested] * MOST_COPIES


def fit(campaign: Campaign, vessel: Vessel, upgrade: Upgrade) -> None:
    unit = vessel.unit(campaign.rules)
    upgrade.fit(unit)
    store(campaign, vessel, unit, vessel.name)


def buy_upgrade(ctx: CampaignContext, upgrade: Upgrade) -> None:
    """Every ship gets it."""
    campaign = ctx.campaign
    earn(ctx, upgrade.name, -upgrade_price(campaign))
    tour_of(campaign).log.upgrades.append(upgrade.name)
    for vessel in campaign.ships.values():
        fit(campaign, vessel, upgrade)


def patch_up(campaign: Campaign, vessel: Vessel) -> None:
    """The Wardens see to its maintenance, its wounded and half its HP, so that no mission is hopeless."""
    unit = vessel.unit(campaign.rules)
    vessel.marks = {}
    campaign.upkeep.come_home(unit, vessel.marks, campaign.today)
    if 2 * unit.hp < unit.max_hp:
        unit.hp = ceil(unit.max_hp / 2)
        store(campaign, vessel, unit, vessel.name)


class Repairs(NamedTuple):
    """As much as the funds will pay for."""

    price: int
    is_whole: bool = True


def repairs_on_offer(campaign: Campaign) -> Repairs | None:
    if campaign.money:
        estimate = port.estimate(campaign, campaign.sailing)
        return Repairs(estimate.price, estimate.price == estimate.full_price) if estimate.orders else None
    is_damaged = any(vessel.ship.edit != vessel.as_new for vessel in campaign.sailing)
    return Repairs(OVERHAUL_PRICE) if is_damaged and funds(campaign) >= OVERHAUL_PRICE else None


def buy_repairs(ctx: CampaignContext, actor: Actor) -> None:
    if ctx.campaign.money:
        RepairAll().run(ctx, actor)
        return
    earn(ctx, "Repairs", -OVERHAUL_PRICE)
    for vessel in ctx.campaign.sailing:
        vessel.ship = port.design_of(vessel)


class Work(NamedTuple):
    repairs: Repairs | None
    upgrades: list[Upgrade]
    price: int
    """Of it all."""


def _is_scratched(campaign: Campaign) -> bool:
    units = [vessel.unit(campaign.rules) for vessel in campaign.sailing]
    return all(unit.max_hp - unit.hp < _SCRATCH * unit.max_hp for unit in units)


def suggested_work(campaign: Campaign) -> Work:
    """Repairs come first, and then as many upgrades as the rest will buy."""
    repairs = repairs_on_offer(campaign) if campaign.money or not _is_scratched(campaign) else None
    spent, each = repairs.price if repairs else 0, upgrade_price(campaign)
    wanted = suggested_order(campaign)
    for name in tour_of(campaign).log.upgrades:
        if bought := next((upgrade for upgrade in wanted if upgrade.name == name), None):
            wanted.remove(bought)
    upgrades = wanted[: max(0, funds(campaign) - spent) // each]
    return Work(repairs, upgrades, spent + each * len(upgrades))
