"""Keeps a tour's ships to the number that its crew can fly."""

from math import ceil

from voidpost_rules.campaigns.fleets import new_vessel, store
from voidpost_rules.campaigns.port import design_of
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.core.deployment.launching import fitted_unit
from voidpost_rules.generator.draft import Draft
from voidpost_rules.generator.verge import verge
from voidpost_rules.registry import roster_of
from voidpost_rules.tours.refits import fit, tour_of


def resize_squadron(campaign: Campaign, is_replacing: bool = False) -> None:
    """Consorts are added or laid up as people come and go. One that replaces a lost ship comes with half its HP."""
    tour = tour_of(campaign)
    wanted = roster_of(campaign.rules).ships_for(len(tour.crew))
    while len(campaign.ships) < wanted:
        _add_consort(campaign, is_replacing)
    vessels = sorted(campaign.ships.values(), key=lambda vessel: vessel.id != tour.flagship)
    crewed_first = sorted(vessels[1:], key=lambda vessel: set(vessel.seats.values()).isdisjoint(tour.crew))
    for place, vessel in enumerate([vessels[0], *crewed_first]):
        vessel.laid_up = place >= wanted


def _add_consort(campaign: Campaign, is_damaged: bool) -> None:
    """It has the upgrades that the others have."""
    tour, game = tour_of(campaign), campaign.rules
    number = len(tour.designs)
    draft = Draft(game, number, {})
    draft.reserve_names([vessel.name for vessel in campaign.ships.values()])
    draft.reserve_names(design.name for design in tour.designs.values())
    entry = draft.players_ship(draft.pick.one(draft.roster.consorts), verge().side)
    unit = fitted_unit(game, entry, {})
    if is_damaged:
        unit.hp = ceil(unit.max_hp / 2)
    vessel = new_vessel(campaign, f"consort {number}", unit)
    store(campaign, vessel, unit, entry.name)
    tour.designs[vessel.id] = design_of(vessel)
    upgrades = {upgrade.name: upgrade for upgrade in draft.roster.upgrades}
    for name in tour.log.upgrades:
        fit(campaign, vessel, upgrades[name])
