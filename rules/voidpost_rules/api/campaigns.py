"""Campaigns, hosted events and tours: their state, their ledger, their files and all that changes them."""

from voidpost_rules.campaigns.adjustments import ADDITIONS, SET_PORT, Adjust, adjustments, port_choices
from voidpost_rules.campaigns.balance import CLOSE, BalanceSides, standings, strengths
from voidpost_rules.campaigns.bans import check_bans
from voidpost_rules.campaigns.battle_checks import (
    check_can_bring,
    check_can_open,
    check_can_open_next,
    check_can_start,
    check_up_to_date,
)
from voidpost_rules.campaigns.commands import (
    CampaignCommand,
    EndCampaign,
    UndoEntry,
    apply_to_campaign,
    fighting,
    is_gm,
    new_campaign,
    require_campaign_gm,
)
from voidpost_rules.campaigns.deployment import (
    People,
    bring_campaign,
    party_entries,
    update_set_up,
)
from voidpost_rules.campaigns.documents import load_campaign, load_entry
from voidpost_rules.campaigns.erasure import answers_for, changes_without, erase_member
from voidpost_rules.campaigns.files.loading import CampaignLoader
from voidpost_rules.campaigns.files.reading import read_campaign_file
from voidpost_rules.campaigns.files.validation import validated_packs
from voidpost_rules.campaigns.files.writing import MAX_FILE, MAX_LEDGER, CampaignOrigin, CampaignWriter
from voidpost_rules.campaigns.ledger import Change, Entry, Revision, Undoable
from voidpost_rules.campaigns.own_battles import accepts_sailing_ships
from voidpost_rules.campaigns.port import (
    Estimate,
    design_of,
    dock,
    estimate,
    in_port,
    is_charged,
    jobs_for,
    may_spend,
    refit_for,
    sale_price,
)
from voidpost_rules.campaigns.purchases import (
    BuyJob,
    BuyRefit,
    LayUp,
    PayWages,
    RepairAll,
    SellShip,
    may_part_with,
    objection_to,
    refittable,
    vessel_to_work_on,
)
from voidpost_rules.campaigns.records import GIVE_RECORD, unclaimed_records
from voidpost_rules.campaigns.sailing import follow_sailing
from voidpost_rules.campaigns.settlement import (
    CountBattle,
    amend,
    announcement,
    can_count,
    settle,
    unsettle,
)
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
from voidpost_rules.campaigns.state import MAX_OWN_SHIPS, Campaign, Career, Chapter, Member, Vessel
from voidpost_rules.campaigns.views import visible_campaign, visible_entries
from voidpost_rules.campaigns.wages import daily_wages, wages_owed
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET, Docked, Job, Line, Refit
from voidpost_rules.core.state.events import ResultApplied
from voidpost_rules.core.state.sign_ups import SignUp, SignUpSide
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
