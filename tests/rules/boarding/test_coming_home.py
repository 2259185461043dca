"""Shuttles that turn back, and the seats that players come back to."""

import pytest

from tests.rules.boarding.raid import Raid
from tests.support.refusals import refused
from voidpost_rules.core.commands.overruling import Place
from voidpost_rules.core.units import Crew


def seats_of_ann(table):
    return [seat.name for seat in table["Kestrel"].seats if seat.player == 1]


def launched(rules="intrepid", at="T5"):
    """Ann rides Kestrel's shuttle, and it is her turn."""
    table = Raid("corvette", "corvette", at=at, rules=rules).edit("Warden", weapons="none")
    seats = seats_of_ann(table)
    table.edit("Kestrel", weapons="none").go().ann("board launch", go=True)
    while "Ann" not in table.owing:
        table.skip()
    return table, seats


@pytest.mark.parametrize("rules", ["intrepid", "combined", "swn"])
def test_a_shuttle_takes_its_platoon_and_riders_home(rules):
    table, seats = launched(rules)
    table.ann("board return")
    while "Kestrel shuttle" in table.names:
        assert table.battle.round < 5
        table.passes("Ann") if "Ann" in table.owing else table.skip()
    assert (table["Kestrel"].troops, seats_of_ann(table)) == (1, seats)


def test_a_shuttle_far_from_home_flies_there_by_itself():
    table = Raid("corvette", at="T5").edit("Kestrel", move=0).go()
    table.ann("board launch")
    table.next_turn(2).gm(Place("Kestrel shuttle", "P5"))
    table.npc("board return", "Kestrel shuttle")
    assert (table["Kestrel"].troops, "turns back" in table.notes) == (0, True)
    while "Kestrel shuttle" in table.names:
        assert table.battle.round < 8
        table.passes("Ann", "Kestrel") if "Ann" in table.owing else table.skip()
    assert table["Kestrel"].troops == 1


def test_a_shuttle_needs_a_ship_with_room_to_return_to():
    table, _ = launched()
    with refused("can take Kestrel shuttle in"):
        table.edit("Kestrel", troops=4).ann("board return")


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
