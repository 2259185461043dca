"""Ships that join or leave an open set-up, as they are sent out, laid up or moved between fleets."""

from voidpost_rules.campaigns.deployment import add_vessel, set_up_context
from voidpost_rules.campaigns.line_up import line_up
from voidpost_rules.campaigns.own_battles import accepts_sailing_ships, is_own
from voidpost_rules.campaigns.recasting import recast
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.commands.staging import minding_stakes
from voidpost_rules.core.deployment.sides import drop_unused_sides
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.sign_ups import SignUp
from voidpost_rules.core.state.units import Crew
from voidpost_rules.hangar import PLAYERS_SIDE


def follow_sailing(before: Campaign, campaign: Campaign, battle: Battle) -> bool:
    """Adds the ships that a change has sent out, and takes out those that it has laid up. True if there were any.

    Only the change counts, so a ship that the GM has removed from the set-up stays out.
    """
    if battle.sign_up and is_own(campaign, battle) and not campaign.ended:
        return _follow_fleets(before, campaign, battle, battle.sign_up)
    if not accepts_sailing_ships(campaign, battle):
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


def _due(campaign: Campaign, sign_up: SignUp) -> dict[str, str]:
    """By vessel, the side for which it comes to the event without being asked."""
    sides = {fold(side.name): side.name for side in sign_up.sides}
    sides[PLAYERS_FLEET] = next((side.name for side in sign_up.sides if side.open), "")
    ready = (vessel for vessel in campaign.ships.values() if vessel.owner is None and not vessel.laid_up)
    return {vessel.id: side for vessel in ready if (side := sides.get(fold(vessel.fleet)))}


def _follow_fleets(before: Campaign, campaign: Campaign, battle: Battle, sign_up: SignUp) -> bool:
    """A ship that players have signed up aboard stays where it is."""
    was, due = _due(before, sign_up), _due(campaign, sign_up)
    changed = {key for key in was | due if was.get(key) != due.get(key)}
    going = [u for u in battle.units if u.vessel in changed and u.side != due.get(u.vessel) and not u.players]
    for unit in going:
        battle.units.remove(unit)
    absent = changed - {unit.vessel for unit in battle.units}
    ctx = set_up_context(battle)
    with minding_stakes(ctx):
        added = [add_vessel(ctx, campaign, campaign.ships[key], side) for key, side in due.items() if key in absent]
    for unit in added:
        unit.joinable &= any(side.open for side in sign_up.sides if side.name == unit.side)
    if going or added:
        line_up(ctx, sign_up, added)
    return bool(going or added)
