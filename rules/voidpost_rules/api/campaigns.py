"""Campaigns: their state, their ledger, and all that changes them."""

from voidpost_rules.campaigns.adjustments import ADDITIONS, MAX_REASON, Adjust, adjustments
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
    check_can_lead_on,
    check_can_open,
    check_can_start,
    check_up_to_date,
    party_entries,
    update_set_up,
)
from voidpost_rules.campaigns.documents import load_campaign, load_entry
from voidpost_rules.campaigns.erasure import answers_for, changes_without, erase_member
from voidpost_rules.campaigns.ledger import Change, Entry, Revision, Undoable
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
    check_can_bring,
    may_part_with,
    objection_to,
    refittable,
    vessel_to_work_on,
)
from voidpost_rules.campaigns.settlement import CountBattle, amend, announcement, can_count, settle, unsettle
from voidpost_rules.campaigns.state import MAX_BATTLES, MAX_SHIPS, Campaign, Career, Chapter, Member, Vessel
from voidpost_rules.campaigns.views import visible_campaign, visible_entries
from voidpost_rules.campaigns.wages import daily_wages, wages_owed
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET, Docked, Job, Line, Refit
from voidpost_rules.core.state.events import ResultApplied
