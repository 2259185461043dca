"""Which of a channel's battles are its campaign's own."""

from voidpost_rules.campaigns.commands import is_gm
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.people import Person
from voidpost_rules.registry import GAMES


def is_own(campaign: Campaign, battle: Battle) -> bool:
    """Whether the campaign's ships and rules come to the battle."""
    if GAMES[battle.game].space is not campaign.rules.space:
        return False
    if not campaign.gms:
        has_its_ships = any(unit.vessel in campaign.ships for unit in battle.units)
        return not battle.has_gm and (has_its_ships or not campaign.chapters)
    return bool(_gms_in_charge(campaign, battle))


def _gms_in_charge(campaign: Campaign, battle: Battle) -> list[Person]:
    return [person for person in battle.in_charge if person.user and is_gm(campaign, person.user)]


def is_aside(campaign: Campaign, battle: Battle) -> bool:
    """Its result moves no ships or money. Anyone can name a co-GM, so the campaign's must really have taken part."""
    is_run = not campaign.gms or any(not gm.only_named for gm in _gms_in_charge(campaign, battle))
    return not (is_own(campaign, battle) and is_run)


def accepts_sailing_ships(campaign: Campaign, battle: Battle) -> bool:
    """Whether it is a set-up that a ship joins when it is sent out, and leaves when it is laid up."""
    is_hosted = battle.phase is Phase.SETUP and battle.has_gm and not battle.sign_up
    return is_hosted and not campaign.ended and is_own(campaign, battle)
