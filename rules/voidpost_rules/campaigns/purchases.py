"""What a crew or its GM orders between battles: jobs, refits, sales and pay."""

from msgspec.structs import replace

from voidpost_rules.campaigns import port
from voidpost_rules.campaigns.commands import CampaignCommand, CampaignContext, fighting, is_gm
from voidpost_rules.campaigns.fleets import check_name_is_free, remove_vessel
from voidpost_rules.campaigns.own_battles import accepts_sailing_ships
from voidpost_rules.campaigns.port import WorkOrder
from voidpost_rules.campaigns.state import Campaign, Vessel
from voidpost_rules.campaigns.views import visible_campaign
from voidpost_rules.campaigns.wages import accrue_wages, changing_crew, lay_up, pay_wages, wages_owed
from voidpost_rules.core.basics.names import listed, tidy_name
from voidpost_rules.core.basics.refusals import Forbidden, Refusal, Stale
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.hangar import Blueprint, edits_of
from voidpost_rules.shipyard import over_limits, quote


def check_may_spend(campaign: Campaign, user: int, battle: Battle | None) -> None:
    if not port.may_spend(campaign, user, battle):
        raise Forbidden(f"Only the crew of {campaign.name} and its GM can do that. Take a seat in its next battle.")


def vessel_to_work_on(campaign: Campaign, key: str, user: int, battle: Battle | None) -> Vessel:
    check_may_spend(campaign, user, battle)
    if key not in visible_campaign(campaign, user).ships:
        raise Stale("That ship is no longer in the campaign. /campaign show has those that are.")
    vessel = campaign.ships[key]
    if vessel.fleet != PLAYERS_FLEET and not is_gm(campaign, user):
        raise Forbidden(f"{vessel.name} belongs to {vessel.fleet}, so only the GM can do that.")
    return vessel


def refittable(campaign: Campaign, user: int, battle: Battle | None) -> list[Vessel]:
    """Those that sail come first."""
    if not port.may_spend(campaign, user, battle):
        return []
    away = {vessel.id for vessel in fighting(campaign, battle)}
    may_refit_any = is_gm(campaign, user)
    seen = (vessel for vessel in visible_campaign(campaign, user).ships.values() if vessel.id not in away)
    return sorted((v for v in seen if may_refit_any or v.fleet == PLAYERS_FLEET), key=lambda v: (v.fleet, v.laid_up))


def _check_funds(campaign: Campaign, price: int) -> None:
    if price > port.spendable_credits(campaign):
        held = f"{campaign.purse:,}".replace("-", "−")
        raise Refusal(f"That costs {price:,} {campaign.upkeep.currency}, and the purse holds {held}.")


def _keep_busy(campaign: Campaign, vessel: Vessel, days: int) -> None:
    """Books days of work on a ship. Nobody could plan to work beside a secret ship, so its days pass for all."""
    start = max(campaign.day, vessel.ready_on)
    if days:
        if vessel.laid_up:
            # It has had no crew since it was last worked on.
            accrue_wages(campaign, vessel)
            vessel.paid_until = max(vessel.paid_until, start)
        vessel.ready_on = start + days
    if vessel.secret:
        campaign.day = max(campaign.day, vessel.ready_on)


def _carry_out(ctx: CampaignContext, orders: list[WorkOrder]) -> None:
    """The calendar moves first, since whoever is hired joins when all the work is done."""
    for order in orders:
        _keep_busy(ctx.campaign, order.vessel, sum(job.days for job in order.jobs))
    for order in orders:
        with changing_crew(ctx.campaign, order.vessel):
            _do_jobs(ctx, order)


def _do_jobs(ctx: CampaignContext, order: WorkOrder) -> None:
    game = ctx.campaign.rules
    vessel, docked, jobs = order
    for job in jobs:
        job.do()
        docked.free_on += job.days
        ctx.book(f"{vessel.name}: {job.title}", -job.price)
    vessel.marks = docked.marks
    if docked.ship == docked.as_new:
        vessel.make_new()
        return
    vessel.ship = replace(vessel.ship, edit=edits_of(game, docked.ship))
    if docked.ship.troops > docked.as_new.troops:
        vessel.as_new = edits_of(game, replace(docked.as_new, troops=docked.ship.troops))


class ShipCommand(CampaignCommand, frozen=True):
    vessel: str
    """Its id."""

    def ship(self, ctx: CampaignContext, actor: Actor) -> Vessel:
        return vessel_to_work_on(ctx.campaign, self.vessel, actor.user, ctx.battle)


class BuyJob(ShipCommand, frozen=True):
    job: str
    """Its key."""

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        campaign, vessel = ctx.campaign, self.ship(ctx, actor)
        docked = port.dock(campaign, vessel)
        job = next((job for job in port.jobs_for(campaign, vessel, docked) if job.key == self.job), None)
        if job is None:
            raise Stale(f"{vessel.name} no longer needs that. Nothing was bought.")
        _check_funds(campaign, job.price)
        _carry_out(ctx, [WorkOrder(vessel, docked, [job])])
        return f"{vessel.name}: {job.title}"


class RepairAll(CampaignCommand, frozen=True):
    """Buys what `estimate` lists: every routine job, as far as the purse goes."""

    vessel: str = ""
    """One ship's id; by default, all that are `in_port`."""

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        campaign = ctx.campaign
        check_may_spend(campaign, actor.user, ctx.battle)
        if self.vessel:
            vessels = [vessel_to_work_on(campaign, self.vessel, actor.user, ctx.battle)]
        else:
            vessels = port.in_port(campaign, ctx.battle)
        estimate = port.estimate(campaign, vessels)
        if not estimate.orders:
            _check_funds(campaign, estimate.full_price)
            raise Stale("Nothing needs repairing or rearming.")
        _carry_out(ctx, estimate.orders)
        done = "Repaired and rearmed" if estimate.price == estimate.full_price else "Partly repaired"
        return f"{done} {listed((order.vessel.name for order in estimate.orders), 'and', most=3)}"


class PayWages(ShipCommand, frozen=True):
    """Before they fall due."""

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        campaign, vessel = ctx.campaign, self.ship(ctx, actor)
        if not wages_owed(campaign, vessel, campaign.today):
            raise Stale(f"The crew of {vessel.name} is owed nothing.")
        pay_wages(ctx, vessel)
        return f"{vessel.name}'s crew is paid"


def may_part_with(campaign: Campaign, vessel: Vessel, user: int) -> bool:
    """With no ship to sail, the crew would be given the next scenario's own for nothing."""
    if campaign.tour:
        return False
    return is_gm(campaign, user) or [other.id for other in campaign.sailing] != [vessel.id]


def _check_may_part_with(campaign: Campaign, vessel: Vessel, user: int) -> None:
    if campaign.tour:
        raise Refusal("A tour's ships are the Wardens', and sail as its crew comes and goes.")
    if not may_part_with(campaign, vessel, user):
        raise Refusal(f"{vessel.name} is the only ship that sails. Have another sail first.")


def _check_not_deployed(vessel: Vessel, battle: Battle | None) -> None:
    if battle and not battle.conclusion and any(unit.vessel == vessel.id for unit in battle.units):
        raise Refusal(f"{vessel.name} is in {battle.name}. The GM can take it out with /ship remove.")


def _check_can_leave(campaign: Campaign, vessel: Vessel, battle: Battle, user: int) -> None:
    if not accepts_sailing_ships(campaign, battle):
        _check_not_deployed(vessel, battle)
        return
    aboard = (battle.people[player] for unit in battle.units if unit.vessel == vessel.id for player in unit.players)
    if not is_gm(campaign, user) and any(person.user != user for person in aboard):
        raise Forbidden(f"Others are aboard {vessel.name} for {battle.name}, so only the GM can lay it up.")


class LayUp(ShipCommand, frozen=True):
    laid_up: bool = True

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        vessel = self.ship(ctx, actor)
        if vessel.laid_up == self.laid_up:
            raise Stale("That is so already. Nothing was changed.")
        if self.laid_up or ctx.campaign.tour:
            _check_may_part_with(ctx.campaign, vessel, actor.user)
        if self.laid_up and ctx.battle:
            _check_can_leave(ctx.campaign, vessel, ctx.battle, actor.user)
        return lay_up(ctx, vessel, self.laid_up)


class SellShip(ShipCommand, frozen=True):
    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        campaign, vessel = ctx.campaign, self.ship(ctx, actor)
        _check_may_part_with(campaign, vessel, actor.user)
        _check_not_deployed(vessel, ctx.battle)
        title = f"{vessel.name} is {'sold' if port.is_charged(campaign, vessel) else 'given up'}"
        ctx.book(title, port.sale_price(campaign, vessel))
        pay_wages(ctx, vessel)
        remove_vessel(campaign, vessel)
        return title


class BuyRefit(ShipCommand, frozen=True):
    """Turns the ship into `after`. Its damage stays."""

    before: Blueprint
    """`design_of` the ship when it went into the shipyard."""
    after: Blueprint

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        campaign, vessel, after = ctx.campaign, self.ship(ctx, actor), self.after
        if (vessel.ship.hull, vessel.as_new) != (self.before.hull, self.before.edit):
            raise Stale(f"{vessel.name} has been refitted since it went into the shipyard. Open it there again.")
        if after.hull != vessel.ship.hull:
            raise Refusal("A refit cannot change the hull. The GM can add another ship with /campaign adjust.")
        name = vessel.name if after.name == self.before.name else tidy_name(after.name)
        if (after.edit, name) == (vessel.as_new, vessel.name):
            raise Stale("That changes nothing. Add or remove something first.")
        if name != vessel.name:
            check_name_is_free(campaign, name, vessel)
        refit = port.refit_for(campaign, vessel, after)
        if not is_gm(campaign, actor.user) and (objection := objection_to(campaign, vessel, after)):
            raise Forbidden(objection)
        _check_funds(campaign, refit.price)
        for line in refit.lines:
            ctx.book(f"{name}: {line.text}", line.credits)
        _keep_busy(campaign, vessel, refit.days)
        title = f"{vessel.name} is renamed {name}" if after.edit == vessel.as_new else f"{name} is refitted"
        edit = edits_of(campaign.rules, refit.ship)
        with changing_crew(campaign, vessel):
            vessel.ship = replace(vessel.ship, name=name, edit=edit, overlay=after.overlay)
        vessel.as_new = after.edit
        return title


def objection_to(campaign: Campaign, vessel: Vessel, design: Blueprint) -> str:
    """Why only a GM can order this refit, if that is so."""
    refit = port.refit_for(campaign, vessel, design)
    was, now = quote(campaign.rules, port.design_of(vessel)), quote(campaign.rules, design)
    if refit.sets_figures:
        return "Only a GM can set a ship's figures."
    if refit.built_in:
        return f"{refit.built_in[0]} is built into a new hull, so only a GM can fit it now."
    if refit.unpriced:
        return f"{listed(dict.fromkeys(refit.unpriced), 'and', most=3)} has no price, so only a GM can fit it."
    return "" if now.is_within(was.violations) else f"{over_limits(now.violations)} Only a GM can allow that."
