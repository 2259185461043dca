"""What a campaign refuses of its channel's battles: opening, starting or rewinding one, and bringing a ship to it."""

from voidpost_rules.campaigns.commands import GmCampaignCommand, is_gm
from voidpost_rules.campaigns.fleets import check_room, check_unchanged
from voidpost_rules.campaigns.own_battles import is_own
from voidpost_rules.campaigns.state import MAX_BATTLES, Campaign
from voidpost_rules.campaigns.views import visible_campaign
from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.units import Crew


def check_can_open(campaign: Campaign) -> None:
    if len(campaign.chapters) >= MAX_BATTLES:
        raise Refusal(
            f"A campaign has at most {MAX_BATTLES} battles, and {campaign.name} has had them. "
            "Close it with /campaign end."
        )


def check_can_open_next(campaign: Campaign, actor: Actor) -> None:
    """Whether this person can open its next battle."""
    GmCampaignCommand().admit(campaign, actor)
    check_can_open(campaign)


def check_can_start(campaign: Campaign, battle: Battle) -> None:
    """There must be room for the players' new ships when they come home."""
    if is_own(campaign, battle):
        new = [unit for unit in battle.units if unit.crew is Crew.PLAYERS and unit.vessel not in campaign.ships]
        check_room(campaign, len(new))


def check_can_bring(campaign: Campaign, battle: Battle, user: int) -> None:
    """A ship from the hangar would join the campaign for nothing, as good as new and ready to be sold."""
    has_ships = any(vessel.fleet == PLAYERS_FLEET for vessel in visible_campaign(campaign, user).ships.values())
    if campaign.money and has_ships and is_own(campaign, battle) and not is_gm(campaign, user):
        raise Forbidden(
            f"{campaign.name} pays for its ships. Take a seat with /join, or ask the GM to /ship add yours."
        )


def check_up_to_date(campaign: Campaign, rewound: Battle) -> None:
    """A rewind that takes a ship back into the fight must not lose work that has been paid for, or undo its sale."""
    if rewound.phase is not Phase.SETUP:
        check_unchanged(campaign, rewound.units)
