"""Players who leave their seats to fight on foot, and the seats that they come back to."""

import pytest

from tests.rules.core.boarding.raid import Raid, boarded_by_npcs, seats_of_ann, under_threat
from tests.support.refusals import refused
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.units import Crew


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
    assert table["Kestrel"].players == [1]


def test_a_player_who_has_acted_cannot_also_fight_on_foot_that_turn():
    table = under_threat()
    table.join("Bob", "Kestrel", "gunner")
    table.go("Red").npc("board attempt")
    table.next_turn().ann("repair")
    with refused("already acted"):
        table.ann("board defend")


def test_r36_a_meditation_lasts_while_its_user_defends_their_own_deck():
    table = under_threat(battle_meditation=1).edit("Kestrel", move=0).go()
    table.dice(15).ann("meditate", target="Kestrel")
    table.npc("board attempt")
    table.next_turn().ann("board defend", alone=True)
    assert table["Kestrel"].modifiers(Stat.ATTACK) == [("Battle Meditation", 1)]
    assert not table.set_hp("Kestrel party 1", 0)["Kestrel"].effects


def test_r21_a_corvette_is_still_its_owners_while_they_fight_on_foot():
    table = boarded_by_npcs()
    table.ann("board defend", alone=True)
    table.set_hp("Kestrel", 0)
    assert "Ann may bring no corvette" in table.game.space.aftermath(table.battle)[0]


@pytest.mark.parametrize("seat", ["pilot", "engineer"])
def test_a_player_who_boards_by_shuttle_falls_back_to_the_seat_that_they_left(seat):
    table = Raid("corvette").edit("Warden", weapons="none").edit("Kestrel", weapons="none").set_hp("Warden", 4)
    table.join("Bob", "Kestrel", "engineer")
    rider = {"pilot": "Ann", "engineer": "Bob"}[seat]
    table.go().order(rider, "board launch", go=True)
    table.next_turn(2).skip()
    table.next_turn().order(rider, "board withdraw")
    assert table["Kestrel"].seat(seat).player == table.person(rider).id


def test_boarders_who_fall_back_do_not_take_command_of_an_npc_ship():
    table = Raid().edit("Warden", weapons="none").aboard(go=True).next_turn()
    table.add("frigate", "Blue", "Far", at="X18", crew="elite")
    table.set_hp("Kestrel", 0).ann("board withdraw")
    assert (table["Far"].crew, table["Far"].players, table["Far"].troops) == (Crew.ELITE, [], 1)
    assert table["Warden pod"].players == [1]


def defending():
    """Ann has left every seat of her ship to fight, and her next turn has opened."""
    table = Raid("Corvette", "Patrol Boat", rules="swn", troops=0).edit("Warden", troops=1).edit("Kestrel", drive=0)
    table.go("Red").npc("board attempt")
    table.next_turn().ann("board defend")
    assert table.next_turn(2).turn == (2, "Blue")
    return table


def test_a_defender_who_has_yet_to_act_when_the_fight_ends_is_waited_for_in_their_seats():
    table = defending()
    table.answer("boarding", "play")
    table.answer("boarding", "repel")
    assert (table.turn, table.owing, table.orders_run) == ((2, "Blue"), ["Ann"], [])
    assert len(seats_of_ann(table)) == len(table["Kestrel"].seats)


def test_a_defender_whose_attack_ends_the_fight_has_had_their_turn():
    table = defending().set_hp("Warden platoon 1", 1)
    table.dice(20).ann("board attack")
    assert (table.deck, table.turn) == (None, (3, "Red"))


def test_falling_back_is_a_boarders_whole_turn():
    table = Raid().edit("Warden", weapons="none").aboard(go=True).next_turn()
    table.ann("board withdraw")
    assert table.turn == (2, "Red")


def test_players_ride_a_shuttle_and_go_in_with_its_platoon():
    table = Raid("corvette").set_hp("Warden", 4)
    table.join("Bob", "Kestrel", "gunner", combat=4)
    table.join("Cy", "Kestrel", "gunner")
    table.go().order("Bob", "board launch", go=True)
    table.order("Cy", "board follow")
    table.next_turn(2).skip()
    assert [(squad.hull, squad.players) for squad in table.deck.boarders] == [("platoon", [2]), ("character", [3])]
    assert (table["Kestrel"].players, "Kestrel shuttle" in table.names) == ([1], False)


def test_a_player_can_follow_their_troops_in():
    table = Raid().aboard()
    table.ann("board follow")
    assert table["Kestrel platoon 1"].players == [1]
