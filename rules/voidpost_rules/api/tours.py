"""Tours: campaigns with no GM."""

from voidpost_rules.core.state.tours import FAILURES_ALLOWED, MISSIONS, Offer, Sortie, TourEnd, TourLog
from voidpost_rules.tours.commands import BuyRepairs, BuyUpgrade, JoinTour, LeaveTour, SetTourPace, TakeOffer
from voidpost_rules.tours.launching import launch_mission
from voidpost_rules.tours.progress import (
    abandon_tour,
    begin_tour,
    can_begin_tour,
    is_mission_of,
    settle_mission,
    tour_announcement,
)
from voidpost_rules.tours.refits import (
    funds,
    repairs_on_offer,
    suggested_work,
    tour_of,
    upgrade_price,
    upgrades_on_offer,
)
