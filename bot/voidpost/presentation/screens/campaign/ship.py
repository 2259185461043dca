"""One ship of a campaign."""

from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign.card import back_button
from voidpost.presentation.screens.campaign.entries import ship_lines
from voidpost.presentation.screens.parts import BLUE, Screen
from voidpost_rules.api.basics import Stale
from voidpost_rules.api.campaigns import Vessel


def vessel_in(view: CampaignView, key: str) -> Vessel:
    if key not in view.campaign.ships:
        raise Stale("That ship is no longer in the campaign. /campaign show has those that are.")
    return view.campaign.ships[key]


def ship_page(view: CampaignView, key: str) -> Screen:
    return Screen([ship_lines(view, vessel_in(view, key)), [back_button(view)]], BLUE)
