"""Adding a campaign's ships, naming them, storing them as they now are, and removing them."""

from collections.abc import Iterable
from itertools import count

from voidpost_rules.campaigns.state import MAX_SHIPS, Campaign, Vessel
from voidpost_rules.core.basics.names import MAX_NAME, fold
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET
from voidpost_rules.core.state.units import Status, Unit
from voidpost_rules.hangar import Blueprint, as_it_is, edits_of, repaired


def check_room(campaign: Campaign, more: int) -> None:
    if more and len(campaign.ships) + more > MAX_SHIPS:
        raise Refusal(
            f"A campaign has at most {MAX_SHIPS} ships, and {campaign.name} has {len(campaign.ships)}. "
            "Remove some with /campaign adjust."
        )


def check_unchanged(campaign: Campaign, units: Iterable[Unit]) -> None:
    """Before a battle's own copies of ships count again, which would lose the work done since, or undo a sale."""
    for unit in filter(campaign.has_changed, units):
        raise Refusal(f"{unit.name} has changed in the campaign since then. Undo that first, in its ledger.")


def free_name(campaign: Campaign, name: str, vessel: Vessel | None = None) -> str:
    """The name, with a number if another of the campaign's ships has it. A secret ship's name is free to all."""
    taken = {fold(other.name) for other in campaign.ships.values() if other is not vessel and not other.secret}
    numbered = (f"{name[: MAX_NAME - 4]} {number}" for number in count(2))
    return name if fold(name) not in taken else next(other for other in numbered if fold(other) not in taken)


def check_name_is_free(campaign: Campaign, name: str, vessel: Vessel) -> None:
    if free_name(campaign, name, vessel) != name:
        raise Refusal(f"The campaign already has a ship called {name}. Pick another name.")


def new_vessel(campaign: Campaign, source: str, unit: Unit) -> Vessel:
    """An empty record for the unit, which `store` is to fill."""
    vessel = Vessel(campaign.new_id(source), Blueprint(unit.hull, ""), {}, paid_until=campaign.today)
    campaign.ships[vessel.id] = vessel
    return vessel


def remove_vessel(campaign: Campaign, vessel: Vessel) -> None:
    """The days of the work on it have passed, though it is no longer there to show them."""
    campaign.day = max(campaign.day, vessel.ready_on)
    del campaign.ships[vessel.id]


def move_to_fleet(vessel: Vessel, fleet: str) -> None:
    """Other sides look after their own ships, so one that passes to the players starts with no marks."""
    if fleet == PLAYERS_FLEET and vessel.fleet != PLAYERS_FLEET:
        vessel.marks = {}
    vessel.fleet = fleet


def store(campaign: Campaign, vessel: Vessel, unit: Unit, name: str) -> None:
    """The vessel becomes the unit. It remembers how full its magazines and its berths once were."""
    game = campaign.rules
    at_first = vessel.unit_as_new(game) if vessel.name and vessel.ship.hull == unit.hull else None
    unit = unit.copy()
    unit.status = Status.ACTIVE
    whole = repaired(game, unit, at_first)
    campaign.upkeep.restock(whole, unit, at_first)
    vessel.as_new = edits_of(game, whole)
    vessel.ship = as_it_is(game, unit, name)
