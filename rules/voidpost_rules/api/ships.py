"""Ships and house rules outside any battle."""

from voidpost_rules.core.deployment.building import build_unit
from voidpost_rules.hangar import PLAYERS_SIDE, AddSavedShip, Blueprint, BringShip, as_it_is, as_new
from voidpost_rules.packs import MAX_ENTRIES, MAX_PACKS, HouseRules, Pack, check_together, read_pack
from voidpost_rules.shipyard import RefitShip, Shipyard, Survey, can_refit, over_limits, quote, yard_of
