"""Opens the mission that a tour's crew has chosen, with its ships as they are and its people in their seats."""

from collections.abc import Sequence

from voidpost_rules.campaigns.deployment import People, bring_campaign
from voidpost_rules.campaigns.state import Campaign
from voidpost_rules.core.commands.base import CLOCK, Actor
from voidpost_rules.core.commands.quick_play import MAX_JOINED, JoinTable, Launch
from voidpost_rules.core.flow.seat_sharing import FormerSeat
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.quick_play import QuickPlay
from voidpost_rules.engine import Outcome, apply, new_lobby
from voidpost_rules.packs import HouseRules, Pack
from voidpost_rules.snapshots import dump
from voidpost_rules.tours.missions import scenario_for
from voidpost_rules.tours.refits import tour_of


def _places(campaign: Campaign, set_up: Battle) -> list[FormerSeat]:
    return [
        FormerSeat(unit.id, seat, campaign.members[member].user)
        for unit in set_up.units
        if unit.vessel
        for seat, member in campaign.ships[unit.vessel].seats.items()
    ]


def launch_mission(
    campaign: Campaign, people: People, launcher: Actor, secret: str, now: float, packs: Sequence[Pack] = ()
) -> tuple[Battle, Outcome]:
    """Its first two steps, as in any battle with no GM: the table gathered, and the launch."""
    tour = tour_of(campaign)
    assert tour.flying is not None
    users = dict.fromkeys([launcher.user, *(campaign.members[member].user for member in tour.crew)])
    first, *others = [people[user] for user in users][:MAX_JOINED]
    play = QuickPlay(difficulty=tour.offers[tour.flying].difficulty, opened_at=now)
    play.tour_mission = len(tour.log.sorties) + 1
    lobby = new_lobby(first, secret, play, campaign.game)
    lobby.settings.deadline = campaign.settings.deadline
    for actor in others:
        lobby = apply(dump(lobby), JoinTable(), actor, now).battle
    set_up = scenario_for(campaign, tour.flying).stage(CLOCK, secret)
    bring_campaign(campaign, set_up, {})
    set_up.overlay = HouseRules.of(campaign.rules, packs).standing(set_up)
    return lobby, apply(dump(lobby), Launch(set_up, _places(campaign, set_up)), launcher, now)
