"""How a tour begins, and what the end of each mission does to it."""

from msgspec.structs import replace

from voidpost_rules.campaigns.commands import CampaignContext, enrol, new_campaign
from voidpost_rules.campaigns.ledger import Revision
from voidpost_rules.campaigns.port import design_of
from voidpost_rules.campaigns.settlement import announcement, apply_result
from voidpost_rules.campaigns.state import Campaign, Tour
from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.flow.results import battle_result
from voidpost_rules.core.plugin.upkeep import Upkeep
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.conclusion import Finish
from voidpost_rules.core.state.events import ResultApplied
from voidpost_rules.core.state.missions import State
from voidpost_rules.core.state.tours import FAILURES_ALLOWED, MISSIONS, Offer, Sortie, TourEnd, TourLog
from voidpost_rules.core.state.units import Status, Unit
from voidpost_rules.core.views import PUBLIC, visible_battle
from voidpost_rules.registry import GAMES, roster_of
from voidpost_rules.tours.missions import commanders, offers_for
from voidpost_rules.tours.refits import earn, patch_up, tour_of
from voidpost_rules.tours.squadron import resize_squadron

ADVANCE, BONUS = 4, 1
"""In favors: what a tour begins with, and what each optional objective adds to a reward."""


def _own_ships(battle: Battle) -> list[Unit]:
    """Those that the players brought, the flagship first."""
    ships = GAMES[battle.game].ships(battle)
    return [ship for ship in ships if ship.came_as_players and ship.combatant and ship.mother is None]


def _is_still_theirs(battle: Battle, ship: Unit) -> bool:
    holder = Upkeep[Unit]().holder(battle, battle_result(GAMES[battle.game], battle), ship)
    return holder == ship.side and not ship.is_prize and ship.status is not Status.SURRENDERED


def can_begin_tour(battle: Battle) -> bool:
    """A crew's mission from `/play` is over, and they have their ship."""
    play = battle.quick_play
    if not (play and battle.phase is Phase.ENDED and battle.round) or battle.is_duel or play.tour_mission:
        return False
    ships = _own_ships(battle)
    return bool(ships and roster_of(GAMES[battle.game]).upgrades) and _is_still_theirs(battle, ships[0])


def begin_tour(battle: Battle, battle_id: int, key: str, actor: Actor) -> list[Revision]:
    """The first entries of its ledger. The battle is its prologue, and none of its missions."""
    if not can_begin_tour(battle):
        raise Refusal("A tour goes on from a crew's mission that has left them their ship. Fly one with /play.")
    if not any(person.user == actor.user for person in battle.players):
        raise Forbidden("Only those who flew this mission can take its ship on tour. Fly your own with /play.")
    ships = _own_ships(battle)
    first = new_campaign(None, key, f"{ships[0].name}'s tour", battle.game)
    ctx = CampaignContext(first.campaign.copy())
    campaign = ctx.campaign
    favor = roster_of(campaign.rules).favor * len(ships) if campaign.money else 1
    met = [unit.commander.name for unit in battle.units if unit.commander]
    log = TourLog(ships[0].name, commanders(key, met)[0], campaign.upkeep.currency)
    tour = campaign.tour = Tour(log, favor, met=met)
    apply_result(ctx, battle, battle_id)
    names = {ship.name for ship in ships if _is_still_theirs(battle, ship)}
    tour.designs = {vessel.id: design_of(vessel) for vessel in campaign.ships.values() if vessel.name in names}
    tour.flagship = next(iter(tour.designs))
    _come_home(campaign, battle)
    earn(ctx, "The Wardens' advance", ADVANCE * favor)
    _make_ready(campaign)
    return [first, ctx.revision(first.campaign, "The tour begins")]


def is_mission_of(campaign: Campaign, battle: Battle) -> bool:
    tour = tour_of(campaign)
    has_flagship = any(unit.vessel == tour.flagship for unit in battle.units)
    return tour.flying is not None and has_flagship and not battle.has_gm


def settle_mission(before: Campaign, battle: Battle, battle_id: int) -> Revision:
    """For one of the tour's missions that has just ended."""
    ctx = CampaignContext(before.copy())
    campaign, tour = ctx.campaign, tour_of(ctx.campaign)
    assert tour.flying is not None
    flagship = next(unit for unit in battle.units if unit.vessel == tour.flagship)
    apply_result(ctx, battle, battle_id)
    if not _is_still_theirs(battle, flagship):
        campaign.ships.pop(tour.flagship, None)
    _come_home(campaign, battle)
    sortie = _sortie(battle, tour, tour.offers[tour.flying], flagship)
    tour.log.ship = flagship.name
    tour.log.sorties.append(sortie)
    earn(ctx, f"Reward for {battle.name}", sortie.earned)
    campaign.story[-1].credits = ctx.entry.credits
    if end := _end_after(campaign, battle, sortie):
        campaign.close(end)
    else:
        _make_ready(campaign)
    return ctx.revision(before, battle.name)


def abandon_tour(before: Campaign) -> Revision:
    """Nobody has gone on with it, and its channel is wanted for another campaign."""
    ctx = CampaignContext(before.copy())
    ctx.campaign.close()
    return ctx.revision(before, "The tour is left unfinished")


def tour_announcement(campaign: Campaign) -> ResultApplied:
    return replace(announcement(campaign), tour=tour_of(campaign).log)


def _come_home(campaign: Campaign, battle: Battle) -> None:
    """The crew is whoever saw the battle out. Prizes go to the Wardens, since one would be worth many tours' pay."""
    tour = tour_of(campaign)
    tour.crew = [enrol(campaign, person.user, person.own_name).id for person in battle.players if person.user]
    tour.newcomers = []
    campaign.ships = {key: vessel for key, vessel in campaign.ships.items() if key in tour.designs}
    campaign.story[-1].gained = []


def _sortie(battle: Battle, tour: Tour, offer: Offer, flagship: Unit) -> Sortie:
    game, side = GAMES[battle.game], flagship.first_side
    seen = battle_result(game, visible_battle(game, battle, PUBLIC))
    won = side in seen.conclusion.winners
    extras = [o for o in seen.objectives if o.optional and o.side == side and o.state is State.MET and not o.hidden]
    earned = offer.reward + BONUS * tour.favor * len(extras) if won and offer.reward else 0
    defeated = sum(len(entry.deeds.defeated) for entry in seen.ships if entry.side == side)
    return Sortie(offer, won, battle.round, earned, defeated, max(0, flagship.hp))


def _end_after(campaign: Campaign, battle: Battle, sortie: Sortie) -> TourEnd | None:
    """A battle that is left undecided ends the tour, or a vote would save any ship and skip any mission."""
    tour = tour_of(campaign)
    is_finale = len(tour.log.sorties) == MISSIONS
    if is_finale and sortie.won:
        return TourEnd.WON
    if tour.flagship not in campaign.ships:
        return TourEnd.SHIP_LOST
    if not tour.crew or (battle.conclusion and battle.conclusion.finish is Finish.UNDECIDED):
        return TourEnd.GIVEN_UP
    if is_finale:
        return TourEnd.FINALE_LOST
    return TourEnd.RECALLED if tour.log.failures > FAILURES_ALLOWED else None


def _make_ready(campaign: Campaign) -> None:
    """For the next mission."""
    tour = tour_of(campaign)
    for vessel in campaign.ships.values():
        patch_up(campaign, vessel)
    resize_squadron(campaign, is_replacing=True)
    tour.flying, tour.offers = None, offers_for(campaign)
    tour.settled_through = campaign.revision + 1
