"""Hosted events: opening a sign-up, taking part in it, and balancing its sides."""

from voidpost_rules.campaigns.balance import CLOSE, BalanceSides, standings, strengths
from voidpost_rules.campaigns.bans import check_bans
from voidpost_rules.campaigns.sign_ups import (
    NameSides,
    RetireShip,
    SignUpAboard,
    SignUpWithShip,
    new_event,
    open_side,
    open_sign_up,
    own_ships,
    sides_for_event,
    sign_up_of,
    sign_up_rules,
)
from voidpost_rules.campaigns.standing import IN_DOCK
from voidpost_rules.campaigns.state import MAX_OWN_SHIPS, Campaign, Vessel
from voidpost_rules.core.state.sign_ups import SignUp, SignUpSide
