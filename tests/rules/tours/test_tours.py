"""A tour with no GM, from its prologue to each way in which it ends."""

from itertools import count

import msgspec
import pytest

from scripts.tours import CREWS, play_tour, prologue
from tests.support.table import actor
from tests.support.tours import Voyage, finish, played_mission, seats_in
from voidpost_rules.campaigns import port
from voidpost_rules.campaigns.commands import EndCampaign
from voidpost_rules.campaigns.erasure import erase_member
from voidpost_rules.campaigns.files.writing import portable
from voidpost_rules.campaigns.purchases import BuyRefit, LayUp, RepairAll, SellShip
from voidpost_rules.campaigns.views import visible_campaign
from voidpost_rules.core.basics.refusals import Forbidden, Refusal, Stale
from voidpost_rules.core.commands.quick_play import LIVE_DEADLINE, CallVote, JoinTable
from voidpost_rules.core.state.missions import Goal, Objective, State
from voidpost_rules.core.state.quick_play import Motion
from voidpost_rules.core.state.tours import MISSIONS, TourEnd
from voidpost_rules.core.state.units import Crew, Status
from voidpost_rules.packs import HouseRules
from voidpost_rules.registry import GAMES
from voidpost_rules.shipyard import Shipyard
from voidpost_rules.tours.commands import BuyRepairs, BuyUpgrade, JoinTour, LeaveTour, SetTourPace, TakeOffer
from voidpost_rules.tours.missions import commanders
from voidpost_rules.tours.progress import begin_tour, can_begin_tour
from voidpost_rules.tours.refits import funds, suggested_work, upgrades_on_offer


def enemies(battle):
    foes = battle.hostile(battle.units[0].side)
    return [unit for unit in battle.units if unit.side in foes]


@pytest.mark.parametrize("rules", GAMES)
def test_five_victories_win_a_tour_against_the_commander_who_was_named_at_its_start(rules):
    voyage = Voyage(rules)
    nemesis, faced = voyage.tour.log.nemesis, []
    for _ in range(MISSIONS):
        safer, bolder = voyage.tour.offers
        assert safer.kind != bolder.kind
        assert safer.difficulty.shifted(1) is bolder.difficulty
        assert safer.reward < bolder.reward or safer.honor != bolder.honor
        voyage.fly(work=True)
        assert voyage.battle.name == safer.name
        faced += [unit.commander.name for unit in voyage.battle.units if unit.commander]
    assert voyage.campaign.ended and voyage.tour.log.end is TourEnd.WON
    assert faced[-1] == nemesis and len(set(faced)) == MISSIONS
    assert len(voyage.tour.log.upgrades) >= 4


def test_the_commander_of_the_prologue_does_not_come_back():
    voyage = Voyage()
    [met] = (unit.commander.name for unit in voyage.prologue.units if unit.commander)
    key = next(key for key in map(str, count()) if commanders(key, [])[0] == met)
    assert Voyage(key=key).tour.log.nemesis != met


def test_a_simulated_crew_plays_a_tour_to_an_end():
    people = [actor("Ann")]
    campaign = play_tour(prologue("swn", 3, people), 3, people, CREWS["suggested"])
    assert campaign.tour.log.end not in (None, TourEnd.GIVEN_UP)
    assert len(campaign.chapters) == len(campaign.tour.log.sorties) + 1


def test_only_those_who_flew_a_mission_and_kept_its_ship_can_go_on():
    assert not can_begin_tour(played_mission("swn", "Ann", won=False, status=Status.DISABLED))
    escaped = played_mission("swn", "Ann", won=False, status=Status.LEFT)
    assert can_begin_tour(escaped)
    with pytest.raises(Forbidden):
        begin_tour(escaped, 1, "a key", actor("Bob"))
    voyage = Voyage()
    voyage.fly()
    assert not can_begin_tour(voyage.battle)


def test_a_prize_that_a_player_flew_in_the_prologue_adds_nothing_to_the_advance():
    battle = played_mission("swn", "Ann")
    flagship = battle.units[0]
    prize = next(unit for unit in battle.units if unit.side in battle.hostile(flagship.side))
    prize.hold.taken_from, prize.side, prize.crew = prize.side, flagship.side, Crew.PLAYERS
    assert begin_tour(battle, 1, "a key", actor("Ann"))[-1].campaign.purse == Voyage().campaign.purse


@pytest.mark.parametrize("rules", ["swn", "intrepid"])
def test_the_enemy_is_the_same_whatever_state_the_ship_is_in(rules):
    damaged, refitted = Voyage(rules, hp=1), Voyage(rules)
    refitted.do("Ann", BuyUpgrade("Braced hull"))
    first, second = damaged.launch(), refitted.launch()
    assert [(foe.name, foe.hp, foe.weapons) for foe in enemies(first)] == [
        (foe.name, foe.hp, foe.weapons) for foe in enemies(second)
    ]
    assert first.units[0].hp == first.units[0].max_hp / 2
    assert second.units[0].hp > first.units[0].max_hp


@pytest.mark.parametrize("rules", ["swn", "intrepid"])
def test_every_upgrade_changes_the_ship_and_outlasts_a_battle_and_its_repairs(rules):
    for upgrade in upgrades_on_offer(Voyage(rules).campaign):
        voyage = Voyage(rules)
        plain = voyage.flagship
        voyage.do("Ann", BuyUpgrade(upgrade.name))
        upgraded = voyage.flagship
        voyage.fly(hp=7)
        voyage.do("Ann", BuyRepairs())
        assert voyage.flagship == upgraded != plain


@pytest.mark.parametrize("rules", ["swn", "intrepid"])
def test_the_suggested_work_repairs_first_and_costs_what_it_said(rules):
    voyage = Voyage(rules, hp=1)
    work, before = suggested_work(voyage.campaign), funds(voyage.campaign)
    ship = voyage.launch(work=True).units[0]
    assert work.repairs and len(work.upgrades) == 1
    assert ship.hp == ship.max_hp
    assert funds(voyage.campaign) == before - work.price >= 0


def test_nothing_is_bought_on_credit():
    voyage = Voyage("intrepid")
    voyage.do("Ann", BuyUpgrade("Jammers"))
    with pytest.raises(Refusal, match="costs 3 favors, and you have 1 favor"):
        voyage.do("Ann", BuyUpgrade("Jammers"))


def test_an_optional_objective_adds_to_the_reward():
    voyage = Voyage()
    battle = finish(voyage.launch(1))
    battle.objectives.append(Objective(kind=Goal.SURVIVE, side=battle.units[0].side, optional=True, state=State.MET))
    voyage.settle()
    assert voyage.tour.log.sorties[0].earned == 280_000
    assert voyage.campaign.purse == 440_000


def test_an_escape_pays_nothing_and_uses_up_the_mission_and_a_second_ends_the_tour():
    voyage = Voyage()
    offers, purse = voyage.tour.offers, voyage.campaign.purse
    voyage.fly(won=False, status=Status.LEFT)
    assert voyage.campaign.purse == purse and not voyage.campaign.ended
    assert {offer.kind for offer in offers}.isdisjoint(offer.kind for offer in voyage.tour.offers)
    voyage.fly(won=False)
    assert voyage.tour.log.end is TourEnd.RECALLED


@pytest.mark.parametrize("rules", ["swn", "intrepid"])
@pytest.mark.parametrize("status", [Status.DESTROYED, Status.HULK])
def test_losing_the_ship_ends_it(rules, status):
    voyage = Voyage(rules)
    voyage.fly(won=False, hp=0, status=status)
    assert voyage.tour.log.end is TourEnd.SHIP_LOST
    with pytest.raises(Refusal, match="has ended"):
        voyage.launch()


@pytest.mark.parametrize(("motion", "end"), [(Motion.SURRENDER, TourEnd.SHIP_LOST), (Motion.END, TourEnd.GIVEN_UP)])
def test_no_vote_gets_a_crew_out_of_a_mission(motion, end):
    voyage = Voyage()
    voyage.launch()
    voyage.order("Ann", CallVote(motion))
    voyage.settle()
    assert voyage.campaign.ended and voyage.tour.log.end is end


def test_the_finale_has_one_try():
    voyage = Voyage()
    for _ in range(MISSIONS - 1):
        voyage.fly()
    voyage.fly(won=False, status=Status.LEFT)
    assert voyage.tour.log.end is TourEnd.FINALE_LOST


def test_a_purchase_can_be_undone_until_the_launch_and_the_launch_never():
    voyage = Voyage("intrepid")
    plain = voyage.flagship
    voyage.do("Ann", BuyUpgrade("Jammers"))
    voyage.undo("Ann")
    assert (voyage.flagship, voyage.tour.favors, voyage.tour.log.upgrades) == (plain, 4, [])
    voyage.launch()
    with pytest.raises(Refusal, match="since the last mission"):
        voyage.undo("Ann")
    with pytest.raises(Stale, match="under way"):
        voyage.launch(1)


def test_a_stranger_can_join_but_has_no_say_until_they_have_flown():
    voyage = Voyage(hp=30)
    commands = (TakeOffer(0), BuyUpgrade("Jammers"), BuyRepairs(), RepairAll(), SetTourPace(True), EndCampaign())
    for has_joined in (False, True):
        if has_joined:
            voyage.do("Bob", JoinTour())
        for command in commands:
            with pytest.raises(Forbidden):
                voyage.do("Bob", command)
    with pytest.raises(Refusal, match="Nobody who has flown"):
        voyage.do("Ann", LeaveTour())
    voyage.fly()
    assert set(seats_in(voyage.battle).values()) == {"Ann", "Bob"}
    voyage.do("Bob", BuyUpgrade("Jammers"))


def test_people_keep_their_seats_and_their_pace_and_a_leavers_seats_go_to_the_rest():
    voyage = Voyage("swn", "Ann", "Bob", "Cat")
    voyage.do("Bob", SetTourPace(True))
    voyage.launch(who="Cat")
    seats = seats_in(voyage.battle)
    assert seats == seats_in(voyage.prologue)
    finish(voyage.battle)
    voyage.settle()
    voyage.do("Bob", LeaveTour())
    after = seats_in(voyage.launch())
    assert after.keys() == seats.keys() and set(after.values()) == {"Ann", "Cat"}
    assert all(after[seat] == name for seat, name in seats.items() if name != "Bob")
    assert voyage.battle.settings.deadline == LIVE_DEADLINE


def test_consorts_come_and_go_with_their_pilots_and_a_lost_one_is_replaced():
    voyage = Voyage("intrepid")
    voyage.do("Ann", BuyUpgrade("Jammers"))
    voyage.launch()
    voyage.order("Bob", JoinTable())
    finish(voyage.battle)
    voyage.settle()
    voyage.do("Cat", JoinTour())
    seats = seats_in(voyage.launch())
    assert len({ship for ship, _ in seats}) == len(set(seats.values())) == 3
    lost = voyage.battle.units[1]
    assert lost.dc == voyage.flagship.dc
    lost.status = Status.DESTROYED
    finish(voyage.battle)
    voyage.settle()
    assert len(voyage.campaign.sailing) == 3 and lost.vessel not in voyage.campaign.ships
    voyage.do("Ann", LeaveTour())
    seats = seats_in(voyage.launch(who="Bob"))
    assert sorted(seats.values()) == ["Bob", "Cat"] and voyage.flagship.name in {ship for ship, _ in seats}


def test_no_money_is_made_from_prizes_or_from_the_ship_itself():
    voyage = Voyage()
    battle = voyage.launch()
    for foe in enemies(battle):
        foe.status = Status.SURRENDERED
    finish(battle)
    voyage.settle()
    assert voyage.campaign.purse == 240_000
    [vessel] = voyage.campaign.ships.values()
    for command in (SellShip(vessel.id), LayUp(vessel.id)):
        with pytest.raises(Refusal, match="the Wardens'"):
            voyage.do("Ann", command)
    design = port.design_of(vessel)
    stripped = Shipyard(HouseRules("swn")).remove(design, "Weapons", "Plasma Beam")
    voyage.do("Ann", BuyRefit(vessel.id, design, stripped))
    assert voyage.campaign.purse == 240_000


def test_the_offers_tell_only_what_the_briefing_will():
    voyage = Voyage(key="swordfish")
    seen = msgspec.json.encode(visible_campaign(voyage.campaign, actor("Ann").user)).decode()
    story = voyage.tour.offers[0].story
    battle = voyage.launch()
    assert "swordfish" not in seen
    assert not any(foe.name in seen for foe in enemies(battle) if foe.hidden)
    assert story.endswith(".") and voyage.tour.offers != Voyage(key="another").tour.offers


def test_the_rest_go_on_after_one_of_the_crew_is_erased():
    voyage = Voyage("intrepid", "Ann", "Bob")
    voyage.revisions.append(erase_member(voyage.campaign, voyage.campaign.member(actor("Ann").user).id))
    assert set(seats_in(voyage.launch(who="Bob")).values()) == {"Bob"}


def test_a_file_of_a_tour_holds_no_tour_that_could_be_flown_again():
    file = portable(Voyage().campaign)
    assert file.ships and not (file.tour or file.key)


def test_a_tour_ends_when_the_last_who_has_a_say_is_erased():
    voyage = Voyage()
    voyage.do("Bob", JoinTour())
    campaign = erase_member(voyage.campaign, voyage.campaign.member(actor("Ann").user).id).campaign
    assert campaign.ended and campaign.tour.log.end is TourEnd.GIVEN_UP
