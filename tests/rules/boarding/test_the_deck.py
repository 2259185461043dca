"""The fight on foot, and how it ends."""

import pytest

from tests.rules.boarding.raid import Raid
from tests.support.refusals import refused
from tests.support.table import GM
from voidpost_rules.core.autopilot.tactics import priority
from voidpost_rules.core.battle import Phase
from voidpost_rules.core.boarding.squads import plan_for
from voidpost_rules.core.commands.overruling import SetStatus
from voidpost_rules.core.commands.terms import Configure
from voidpost_rules.core.events import Shot
from voidpost_rules.core.units import Stance, Stat, Status


def leading(theirs="corvette", **sheet):
    """Ann leads a platoon at the airlock, A2, where it meets the crew. It is her turn."""
    return Raid(theirs=theirs, **sheet).edit("Warden", weapons="none").aboard(go=True).next_turn()


@pytest.mark.parametrize("size", range(3))
def test_a_deck_plan_fits_9_by_3_and_is_all_one_piece(size):
    plan = plan_for(size)
    assert all(0 <= x < 9 and 0 <= y < 3 for x, y in plan.floor)
    assert set(plan.walks(plan.airlock)) == plan.floor


@pytest.mark.parametrize(
    ("hull", "troops", "hp"), [("fighter", 0, [2]), ("frigate", 1, [4, 4]), ("cruiser", 0, [4, 4])]
)
def test_the_defenders_are_the_platoons_aboard_and_the_crew(hull, troops, hp):
    table = Raid(theirs=hull).edit("Warden", troops=troops).aboard()
    assert ([squad.hp for squad in table.deck.defenders], table["Warden"].troops) == (hp, 0)


def test_r48_inside_a_unit_moves_2_and_attacks_its_own_square():
    table = leading().put("Warden crew 1", "D2")
    with refused("cannot walk"):
        table.ann("board advance", to="D2")
    with refused("cannot get at"):
        table.ann("board attack")
    table.put("Warden crew 1", "C2").ann("board attack")
    assert (str(table["Kestrel platoon 1"].square), table.shot.defense, table.turn[1]) == ("C2", 8, "Red")


def test_the_gm_can_lengthen_the_range_inside():
    table = leading().put("Warden crew 1", "D2").edit("Warden", range_inside=3)
    table.ann("board attack")
    assert (str(table["Kestrel platoon 1"].square), len(table.every(Shot))) == ("A2", 1)


def test_r49_hostile_infantry_blocks_the_way_through_its_square():
    table = leading("fighter").put("Warden crew 1", "B1")
    with refused("never through hostile infantry"):
        table.ann("board advance", to="bridge")
    table.put("Warden crew 1", "A1").ann("board advance", to="bridge")
    assert table["Kestrel platoon 1"].square == table.deck.bridge


def test_r50_attacking_a_leader_needs_the_gms_ruling():
    table = leading()
    table.ann("board attack", leader=True)
    assert not table.every(Shot)
    table.dice(15).answer("ruling", "hard")
    assert (table.shot.defense, table["Warden crew 1"].modifiers(Stat.ATTACK)) == (15, [("Leaderless", -2)])


@pytest.mark.parametrize(("corridors", "attacks"), [("narrow", 2), ("wide", 4)])
def test_r51_in_narrow_corridors_two_npc_units_at_most_attack_one_players_unit(corridors, attacks):
    table = Raid().edit("Warden", troops=3, corridors=corridors, weapons="none").aboard(go=True)
    for squad in table.deck.defenders:
        table.put(squad.name, "B2")
    table.skip()
    assert len(table.every(Shot)) == attacks


def test_the_worked_example_of_infantry_with_combat_mastery_4():
    table = leading(combat=4)
    table.dice(6).ann("board attack")
    assert (table.shot.hit, table.shot.roll.total) == (True, 8)
    table.dice(9).npc("board attack", "Warden crew 1")
    assert (table.shot.hit, table.shot.defense) == (False, 10)


def test_a_crew_games_leader_adds_their_shoot_or_stab_level():
    table = Raid("Patrol Boat", "Corvette", rules="swn", shoot=1, stab=3).edit("Warden", drive=0).go()
    table.ann("board attempt", go=True)
    assert next(shot for shot in table.every(Shot) if shot.weapon == "Small arms").roll.modifiers == [("Stab", 3)]


@pytest.mark.parametrize(
    ("rules", "ours", "theirs"),
    [("intrepid", "gunship", "corvette"), ("combined", "Shuttle", "Corvette"), ("swn", "Patrol Boat", "Corvette")],
)
def test_r40_a_boarding_ends_in_capture_and_the_boarders_man_the_prize(rules, ours, theirs):
    table = Raid(ours, theirs, rules=rules).edit("Kestrel", weapons="none").edit("Warden", weapons="none")
    table.edit("Warden", **{"hp": 4} if rules == "intrepid" else {"drive": 0}).go().ann("board attempt", go=True)
    table.fight_to_the_end().answer("capture", "capture")
    prize = table["Warden"]
    assert (prize.side, prize.troops, prize.players, table.deck) == ("Blue", 1, [1], None)
    table.answer("ending", "end")
    assert table.battle.outcome == "Victory for Blue."
    assert table.game.space.aftermath(table.battle) == ["Warden was captured from Red for Blue."]


def test_holding_the_bridge_for_a_full_round_asks_the_gm_once_a_round():
    table = leading().put("Kestrel platoon 1", "F2").next_turn()
    assert not table.card("capture")
    table.next_turn().answer("capture", "fight")
    assert not table.next_turn().card("capture")
    assert table.next_turn().card("capture")


def boarded_by_npcs():
    """Red's platoon is on the deck of Ann's corvette, and it is her turn."""
    table = Raid("corvette", "gunship", troops=0, at="E5").edit("Warden", troops=1).set_hp("Kestrel", 4).go("Red")
    table.npc("board attempt")
    return table.next_turn()


def test_a_players_ship_is_disabled_by_default_and_captured_only_by_the_gms_press():
    table = boarded_by_npcs().set_hp("Kestrel crew 1", 0)
    table.gm(Configure(rulings="standard"))
    assert (table["Kestrel"].status, table["Kestrel"].side, table["Warden"].troops) == (Status.DISABLED, "Blue", 1)
    table = boarded_by_npcs().set_hp("Kestrel crew 1", 0)
    table.answer("capture players", "capture")
    assert (table["Kestrel"].side, table["Kestrel"].players) == ("Red", [])


def test_a_player_leaves_their_seat_to_defend_and_returns_when_the_boarders_fall():
    table = boarded_by_npcs()
    table.ann("board defend", alone=True)
    assert (table["Kestrel"].players, table["Kestrel party 1"].hp) == ([], 2)
    table.set_hp("Warden platoon 1", 0)
    assert (table["Kestrel"].pilot.player, table.deck, table["Kestrel"].hold.boarded) == (1, None, False)


def test_a_defending_player_can_go_back_to_their_seat_and_leave_the_crew_to_fight():
    table = boarded_by_npcs()
    table.ann("board defend")
    table.ann("board withdraw")
    assert (table["Kestrel"].players, table["Kestrel crew 1"].players, table["Kestrel crew 1"].active) == (
        [1],
        [],
        True,
    )


def test_a_player_at_0_hp_is_out_of_the_fight_and_not_dead():
    table = boarded_by_npcs()
    table.ann("board defend", alone=True)
    assert "out of the fight, but alive" in table.set_hp("Kestrel party 1", 0).notes
    table.join("Ann", "Kestrel")


def test_boarders_withdraw_by_the_airlock_to_their_own_ship():
    table = leading().put("Kestrel platoon 1", "E2")
    with refused("cannot reach the airlock"):
        table.ann("board withdraw")
    table.put("Kestrel platoon 1", "C2").ann("board withdraw")
    assert (table["Kestrel"].troops, table["Kestrel"].players, table.names) == (1, [1], ["Kestrel", "Warden"])


def test_a_squad_can_try_a_stunt():
    table = leading(combat=2)
    table.ann("special", what="Blow the bulkhead")
    table.dice(9).answer("stunt", "usual")
    table.answer("stunt effect", "aim")
    assert table["Kestrel platoon 1"].modifiers(Stat.ATTACK) == [("Stunt", 2)]


def test_boarders_keep_their_side_in_the_battle():
    table = leading().set_hp("Kestrel", 0)
    assert (table.card("ending"), table.owing) == (None, ["Ann"])


def test_boarders_share_the_fate_of_a_destroyed_ship_and_players_eject():
    table = leading().set_hp("Warden", 0)
    assert (table["Kestrel platoon 1"].status, table["Warden pod"].side) == (Status.DESTROYED, "Blue")


def test_in_a_crew_game_only_the_gm_lets_a_boarding_player_die_with_the_ship():
    table = Raid("Patrol Boat", "Corvette", rules="swn").edit("Warden", drive=0).go()
    table.ann("board attempt", go=True)
    assert table.set_hp("Warden", 0).card("death").subject == 1


def test_boarders_are_carried_off_by_a_ship_that_leaves():
    table = leading()
    table.gm(SetStatus("Warden", Status.LEFT))
    assert table["Kestrel platoon 1"].status is Status.LEFT


def test_the_autopilot_does_not_finish_off_a_ship_with_boarders_on_it():
    table = Raid().edit("Warden", weapons="none").aboard().next_turn(2)
    table.skip()
    assert [shot.other.name for shot in table.every(Shot)] == ["Warden crew 1"]


def test_squads_are_no_targets_for_ships_nor_ships_for_squads():
    table = leading()
    with refused("no ship called"):
        table.order(GM, "attack", ship="Kestrel", target="Warden crew 1")
    table.ann("board attack", target="Warden")
    assert table.shot.other.name == "Warden crew 1"


@pytest.mark.parametrize(("result", "side", "troops"), [("capture", "Blue", 0), ("repel", "Red", 1)])
def test_play_it_out_pauses_the_battle_and_then_takes_the_scenes_result(result, side, troops):
    table = leading()
    table.answer("boarding", "play")
    assert table.battle.phase is Phase.PAUSED
    table.answer("boarding", result)
    assert (table.battle.phase, table["Warden"].side, table["Kestrel"].troops) == (Phase.RUNNING, side, troops)


def test_the_gm_can_place_a_squad_in_a_game_with_no_grid():
    table = Raid("Shuttle", "Corvette", rules="swn").edit("Warden", weapons="none", drive="destroyed").go()
    table.ann("board attempt", target="Warden", go=True)
    assert str(table.put("Kestrel platoon 1", "bridge")["Kestrel platoon 1"].square) == "F2"


def test_the_autopilot_holds_its_fire_on_a_boarded_ship():
    table = Raid().aboard()
    table.set_hp("Warden", table["Warden"].max_hp)
    assert priority(table.battle, Stance(), table["Warden"], 1) == 0
