"""Intrepid's events: signing up, balancing the sides, and what lasts from one event to the next."""

import pytest

from tests.support.league import BLUE, RED, League
from tests.support.refusals import refused
from voidpost_rules.campaigns.balance import CLOSE, BalanceSides, standings, strengths
from voidpost_rules.campaigns.bans import check_bans
from voidpost_rules.campaigns.deployment import update_set_up
from voidpost_rules.campaigns.erasure import erase_member
from voidpost_rules.campaigns.sailing import follow_sailing
from voidpost_rules.campaigns.settlement import amend, announcement, unsettle
from voidpost_rules.campaigns.sign_ups import RetireShip, SignUpAboard
from voidpost_rules.core.commands.overrides import Place, SetStatus
from voidpost_rules.core.commands.seating import Leave
from voidpost_rules.core.commands.staging import RemoveShip
from voidpost_rules.core.state.units import Crew, Status
from voidpost_rules.generator import generate
from voidpost_rules.hangar import Blueprint, BringShip
from voidpost_rules.snapshots import dump


def names(table):
    return [unit.name for unit in table.battle.units]


def imbalance(table):
    weaker, stronger = sorted(standings(table.battle.sign_up, strengths(table.battle)).values())
    return stronger / weaker


def lost_corvette():
    league = League()
    table = league.open()
    league.sign("Ann", "corvette", "Kestrel")
    table.start()
    table.set_hp("Kestrel", 0)
    league.end()
    return league


def lost_frigate(winner):
    """The Haven, with Ann aboard, is left a hulk."""
    league = League()
    table = league.open()
    league.sign("Bob", "fighter", "Dart")
    table.do("Ann", SignUpAboard("Haven", "pilot"))
    table.start()
    table.dice(41).set_hp("Haven", 0)
    league.end(winner)
    return league


def test_a_player_keeps_the_ship_that_they_brought_and_it_comes_back_as_new():
    league = League()
    table = league.open()
    league.sign("Ann", "corvette", "Kestrel")
    table.do("Bob", SignUpAboard("Kestrel", "gunner"))
    table.start()
    table.set_hp("Kestrel", 1)
    league.end()
    assert (league.own("Ann"), league.own("Bob"), league["Kestrel"].battles) == (["Kestrel"], [], 1)
    assert names(league.open()) == ["Haven", "Warden"]
    with refused("not yours"):
        league.sign("Bob", name="Kestrel")
    league.sign("Ann", name="Kestrel", side=RED)
    assert (league.table["Kestrel"].hp, league.table["Kestrel"].side) == (8, "Red")


def test_r20_a_lost_subcapital_costs_nothing_lasting_and_the_loan_is_not_kept():
    league = League()
    table = league.open()
    league.sign("Ann", "gunship", "Dart")
    table.start("Red")
    table.set_hp("Dart", 0).next_turn(2)
    assert table["Dart 2"].players
    league.end()
    assert league.own("Ann") == ["Dart"]
    assert league.fleets == {"Haven": "Blue", "Warden": "Red"}
    assert (league.unit("Dart").hp, league.ban("Ann"), league.campaign.story[-1].lost) == (2, 0, [])


def test_r21_a_lost_corvette_bars_all_its_owners_corvettes_until_they_have_sat_out_the_ban():
    league = lost_corvette()
    assert "Ann may bring no corvette to the next event." in league.table.game.space.aftermath(league.table.battle)[0]
    for choice in ({"name": "Kestrel"}, {"hull": "corvette"}):
        table = league.open()
        league.sign("Ann", **choice)
        with refused("Ann is barred from bringing corvettes for 1 more event"):
            check_bans(league.campaign, table.battle)
    league.sign("Ann", "fighter")
    league.sign("Bob", "corvette")
    check_bans(league.campaign, table.battle)
    table.start()
    league.end()
    assert league.campaign.bans == {}
    assert league.unit("Kestrel").hp == 8
    assert [chapter.unbarred for chapter in league.campaign.story] == [[], ["Kestrel"]]
    assert announcement(league.campaign).unbarred == ["Kestrel"]


@pytest.mark.parametrize(("answer", "ships"), [(None, []), ("reship", ["Dart 2"])])
def test_a_pilot_whom_nobody_can_rescue_gets_a_new_ship_only_if_the_host_says_so(answer, ships):
    league = League(fleets=False)
    table = league.open()
    for who, name, side in (("Ann", "Dart", BLUE), ("Bob", "Wren", BLUE), ("Cat", "Rook", RED)):
        league.sign(who, "fighter", name, side)
    table.start("Red")
    table.set_hp("Dart", 0).skip()
    table.answer("adrift", answer) if answer else table.wait(37)
    assert table.card("adrift") is None
    assert [name for name in names(table) if name == "Dart 2"] == ships


def test_a_sign_up_follows_its_fleets_but_keeps_a_crewed_ship_and_the_gms_removal():
    def adjust(*change):
        before = league.campaign
        league.adjust(*change)
        follow_sailing(before, league.campaign, table.battle)
        table.snapshot = dump(table.battle)
        return {unit.name: unit.side for unit in table.battle.units}

    league = League()
    table = league.open()
    table.gm(RemoveShip("Warden"))
    table.do("Ann", SignUpAboard("Haven", "pilot"))
    assert adjust("add-ship", "corvette", "Osprey") == {"Haven": "Blue", "Osprey": "Blue"}
    assert adjust("fleet", "Red", "Osprey") == {"Haven": "Blue", "Osprey": "Red"}
    assert adjust("fleet", "Pirates", "Osprey") == {"Haven": "Blue"}
    assert adjust("fleet", "Red", "Haven") == {"Haven": "Blue"}


@pytest.mark.parametrize("edit", [{}, {"owner": "faction"}])
def test_r21_a_corvette_from_the_hangar_is_barred_too_whoever_it_says_owns_it(edit):
    league = lost_corvette()
    league.open().do("Ann", BringShip(Blueprint("corvette", "Sly", edit)))
    with refused("Sly cannot take part"):
        check_bans(league.campaign, league.table.battle)


def test_a_corvette_that_a_player_only_flies_is_the_factions_and_its_loss_bars_nobody():
    league = lost_corvette()
    table = league.open()
    for name, who in (("Lent", "Ann"), ("Spent", "Bob")):
        table.add("corvette", "Blue", name)
        table.join(who, name)
    check_bans(league.campaign, table.battle)
    table.start()
    table.dice(40).set_hp("Spent", 0)
    league.end()
    assert league.fleets == {"Haven": "Blue", "Warden": "Red", "Lent": "Blue"}
    assert (league.campaign.bans, league.campaign.story[-1].lost) == ({}, ["Spent"])
    assert league.open()["Lent"].crew is not Crew.PLAYERS
    assert not league.table.battle.seated


def test_r54_a_ban_is_as_long_as_the_stakes_said_and_a_longer_one_must_be_accepted():
    league = League()
    table = league.open()
    league.sign("Ann", "corvette", "Kestrel")
    league.adjust("ban-length", 3)
    update_set_up(league.campaign, table.battle, 0)
    table.snapshot = dump(table.battle)
    assert "from the next 3 events" in table.game.space.stakes(table.battle)[1]
    with refused("stakes changed"):
        table.start()
    league.sign("Ann", "corvette")
    table.start()
    league.adjust("ban-length", 9)
    table.gm(SetStatus("Kestrel", "destroyed"))
    league.end()
    assert league.ban("Ann") == 3
    league.quiet_event()
    assert league.ban("Ann") == 2
    league.adjust("ban", 0, player="Ann")
    assert league.ban("Ann") == 0


def test_r23_a_hulk_that_its_side_recovers_sits_out_one_event_and_is_then_whole():
    league = lost_frigate("Blue")
    table = league.open()
    assert names(table) == ["Warden"]
    league.sign("Bob", name="Dart")
    table.start()
    league.end()
    assert (league.open()["Haven"].hp, league.table["Haven"].side) == (12, "Blue")


def test_r24_a_hulk_goes_to_whoever_holds_the_field_and_the_gms_ruling_amends_that():
    league = lost_frigate("Red")
    assert league.fleets["Haven"] == "Red"
    assert league.campaign.story[-1].gained == ["Haven for Red"]
    was, applied = league.table.battle, [league.undoable(league.campaign.revision)]
    league.table.answer("salvage", "side-0")
    league.record(amend(league.campaign, applied, was, league.table.battle))
    assert (league.fleets["Haven"], league["Haven"].laid_up, league.campaign.story[-1].gained) == ("Blue", True, [])


@pytest.mark.parametrize("play", [lost_corvette, lambda: lost_frigate("Red")])
def test_a_rewound_ending_takes_back_ships_bans_and_hulks(play):
    league = play()
    before = league.revisions[-2].campaign
    league.record(unsettle(league.campaign, [league.undoable(league.campaign.revision)]))
    assert (league.campaign.ships, league.campaign.bans) == (before.ships, {})


def test_a_standing_ship_is_patched_to_two_thirds_and_made_whole_by_sitting_out():
    league = League()
    league.open().start()
    league.table.set_hp("Haven", 2).set_hp("Warden", 10)
    league.end()
    table = league.open()
    assert (table["Haven"].hp, table["Warden"].hp) == (8, 10)
    table.gm(RemoveShip("Haven"))
    league.sign("Ann", "fighter")
    table.start()
    league.end()
    assert (league.unit("Haven").hp, league.unit("Warden").hp) == (12, 10)


def test_r15_a_standing_wingman_that_is_shot_down_is_gone_and_the_flight_does_not_last():
    league = League()
    table = league.open()
    table.add("fighter", "Blue", "Wing", count=2, at="B2", edit={"owner": "faction"})
    table.add("fighter", "Blue", "Stray", at="B9")
    league.sign("Ann", "fighter", "Dart")
    for ship in ("Dart", "Wing 2"):
        table.gm(Place(ship, "B2"))
    table.start("Blue")
    table.order("Ann", "flight", wingman="Wing 1", now=True)
    table["Dart"].temporary_hp = 1
    table.snapshot = dump(table.battle)
    table.set_hp("Dart", 2)
    assert table["Wing 2"].status is Status.DESTROYED
    league.end()
    assert league.fleets == {"Haven": "Blue", "Warden": "Red", "Wing 1": "Blue"}
    assert league.unit("Dart").temporary_hp == 0


def test_r40_a_players_corvette_can_be_taken_as_a_prize_but_their_fighter_comes_back():
    league = League()
    for surrenders in (False, True):
        table = league.open()
        league.sign("Ann", "" if surrenders else "corvette", "Kestrel")
        league.sign("Bob", "" if surrenders else "fighter", "Dart")
        table.start()
        for ship in ("Kestrel", "Dart") if surrenders else ():
            table.gm(SetStatus(ship, "surrendered"))
        league.end("Red")
    assert (league.own("Ann"), league.own("Bob"), league.fleets["Kestrel"]) == ([], ["Dart"], "Red")


def test_a_new_choice_replaces_the_old_and_the_same_choice_again_keeps_the_crew():
    league = League()
    table = league.open()
    league.sign("Ann", "corvette", "Kestrel")
    table.do("Bob", SignUpAboard("Kestrel", "gunner"))
    table.do("Bob", SignUpAboard("Kestrel", "gunner"))
    league.sign("Ann", "corvette", "Kestrel")
    league.sign("Ann", "corvette", "Osprey")
    assert [seat.name for seat in table["Osprey"].seats] == ["pilot", "gunner"]
    with refused("already a ship called Osprey"):
        league.sign("Cat", "fighter", "Osprey")
    table.do("Ann", SignUpAboard("Warden", "pilot"))
    assert names(table) == ["Haven", "Warden"]
    assert table.person("Bob").stranded
    league.sign("Ann", "fighter", "Dart")
    assert not table["Warden"].players
    table.do("Ann", Leave())
    assert names(table) == ["Haven", "Warden"]


def test_a_player_owns_three_ships_at_most_and_only_kinds_that_a_player_may():
    league = League()
    with refused("No player may own"):
        league.adjust("give-ship", ship="Haven", player="Ann")
    for name in ("One", "Two", "Three"):
        league.adjust("add-ship", "fighter", name, player="Ann")
    league.open()
    with refused("at most 3 ships"):
        league.sign("Ann", "fighter")
    with refused("not yours"):
        league.do("Bob", RetireShip(league["One"].id))
    league.do("Ann", RetireShip(league["One"].id))
    with refused("frigate"):
        league.sign("Ann", "frigate")
    league.sign("Ann", "fighter", "One")


def test_a_side_for_npcs_takes_no_players():
    league = League()
    league.adjust("sides", "Blue, Red (NPC)")
    table = league.open()
    with refused("not open to players"):
        league.sign("Ann", "fighter", side=RED)
    with refused("not open to players"):
        table.do("Ann", SignUpAboard("Warden", "pilot"))
    with refused("different sides"):
        league.adjust("sides", "Blue, blue")


def test_a_crowd_forms_ranks_on_a_larger_board_and_a_ship_that_the_gm_placed_stays():
    league = League()
    table = league.open()
    table.gm(Place("Warden", "A1"))
    for number in range(42):
        league.sign(f"Pilot {number}", "fighter", side=number % 2)
    blue, red = ([u.square.x for u in table.battle.units if u.side == side and u.players] for side in ("Blue", "Red"))
    assert (table.battle.size, str(table["Warden"].square)) == ((32, 24), "A1")
    assert len({unit.square for unit in table.battle.units}) == 44
    assert min(red) - max(blue) >= 7
    assert table["Haven"].square == (12, 11)


def test_balancing_again_replaces_its_npcs_and_they_join_no_fleet():
    league = League(fleets=False)
    table = league.open()
    with refused("No side has a ship"):
        table.gm(BalanceSides())
    for number in range(7):
        league.sign(f"Pilot {number}", "fighter" if number else "corvette")
    table.gm(BalanceSides())
    first = names(table)
    table.gm(BalanceSides())
    assert names(table) == first
    for number in range(3):
        league.sign(f"Rival {number}", "fighter", side=RED)
    table.gm(BalanceSides())
    assert imbalance(table) <= CLOSE
    assert len(table.battle.sign_up.fillers) < len(first) - 7
    table.start()
    league.end()
    assert league.fleets == {}


def test_strength_gives_away_neither_a_hidden_ship_nor_a_vague_ones_figures():
    plain, secret = League().open(), League().open()
    plain.add("corvette", "Red", "Shade", vague=True)
    secret.add("corvette", "Red", "Shade", vague=True, crew="elite", edit={"max-hp": 40, "weapons": "9 Turbolaser"})
    secret.add("cruiser", "Red", "Boss", hidden=True)
    for table in (plain, secret):
        table.gm(BalanceSides())
    assert strengths(plain.battle) == strengths(secret.battle)
    assert names(plain) == [name for name in names(secret) if name != "Boss"]


def test_a_mission_is_rebalanced_to_its_own_odds_and_its_ships_are_only_lent():
    league = League(fleets=False)
    table = league.open(generate("intrepid", "easy", effort=0))
    side = next(number for number, side in enumerate(table.battle.sign_up.sides) if side.open)
    table.gm(BalanceSides())
    assert not table.battle.sign_up.fillers
    for who in ("Ann", "Bob"):
        league.sign(who, "corvette", side=side)
    table.do("Cat", SignUpAboard(next(u.callsign for u in table.battle.units if u.crew is Crew.PLAYERS), "pilot"))
    assert imbalance(table) > 1.5
    table.gm(BalanceSides())
    assert imbalance(table) < 1.2
    table.start()
    league.end()
    assert (league.fleets, len(league.campaign.ships)) == ({}, 2)


def test_a_ship_that_a_rewind_leaves_without_its_owner_is_withdrawn():
    league = League()
    table = league.open()
    league.sign("Ann", "corvette", "Kestrel")
    signed = table.step
    league.sign("Ann", "fighter")
    table.rewind(signed)
    assert not table["Kestrel"].players
    update_set_up(league.campaign, table.battle, 0)
    assert names(table) == ["Haven", "Warden"]


def test_the_ship_of_a_player_who_is_erased_during_an_event_comes_to_no_other():
    league = League()
    league.adjust("add-ship", "corvette", "Kestrel", "Ann")
    table = league.open()
    league.sign("Ann", name="Kestrel")
    table.start()
    league.record(erase_member(league.campaign, league["Kestrel"].owner))
    table.person("Ann").user = 0
    table.snapshot = dump(table.battle)
    league.end()
    assert names(league.open()) == ["Haven", "Warden"]
