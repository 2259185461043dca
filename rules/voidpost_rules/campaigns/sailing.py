"""Sail and Lay up, while a set-up is open."""

from voidpost_rules.campaigns.deployment import add_vessel, set_up_context
from voidpost_rules.campaigns.recasting import recast
from voidpost_rules.campaigns.settlement import follows_sailing
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.core.deployment.sides import drop_unused_sides
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Crew
from voidpost_rules.hangar import PLAYERS_SIDE


def follow_sailing(before: Campaign, campaign: Campaign, battle: Battle) -> bool:
    """Adds the ships that a change has sent out, and takes out those that it has laid up. True if there were any.

    Only the change counts, so a ship that the GM has removed from the set-up stays out.
    """
    if not follows_sailing(campaign, battle):
        return False
    sailed, sails = ({vessel.id for vessel in each.sailing} for each in (before, campaign))
    present = {unit.vessel for unit in battle.units}
    coming = [vessel for vessel in campaign.sailing if vessel.id not in sailed | present]
    going = [unit for unit in battle.units if unit.vessel in sailed - sails]
    if not (coming or going):
        return False
    crewed = [unit for unit in battle.units if unit.crew is Crew.PLAYERS]
    lead = next((unit for unit in crewed if unit.vessel in sailed), crewed[0] if crewed else None)
    side = lead.side if lead else PLAYERS_SIDE
    old = [unit for unit in crewed if unit.side == side]
    ctx = set_up_context(battle)
    added = [add_vessel(ctx, campaign, vessel, side, lead) for vessel in coming]
    for unit in going:
        battle.units.remove(unit)
    party = [unit for unit in old if unit not in going] + added
    if party:
        recast(battle, old, party)
    drop_unused_sides(battle)
    return True
