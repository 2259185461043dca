import pytest

from tests.support.openings import duel, set_up
from tests.support.refusals import refused
from tests.support.table import GM, actor
from voidpost_rules.core.basics.refusals import Forbidden
from voidpost_rules.core.commands.lifecycle import Narrate
from voidpost_rules.core.commands.seating import Assign, Away, Leave, SetSheet
from voidpost_rules.core.commands.staging import RemoveShip
from voidpost_rules.hangar import Blueprint, BringShip


def seats(table, who):
    return [seat.name for unit in table.battle.units for seat in unit.seats if seat.player == table.person(who).id]


def test_joining_takes_the_helm_first_and_a_second_tap_takes_nothing_more():
    table = set_up(Ann="")
    table.join("Ann", "Kestrel")
    assert seats(table, "Ann") == ["bridge"]


def test_a_player_may_hold_several_seats_by_any_common_name():
    table = set_up(Ann="Pilot", Bob="gunner")
    table.join("Ann", "Kestrel", "all")
    assert seats(table, "Ann") == ["captain", "engineering", "comms", "bridge"]


def test_a_taken_seat_is_refused_with_the_free_ones():
    with refused("Free on Kestrel: captain"):
        set_up(Ann="bridge", Bob="bridge")


def test_a_full_ship_has_room_for_another_hand():
    assert seats(set_up(Ann="all", Bob=""), "Bob") == ["crew"]


def test_neither_a_player_nor_their_deputy_may_join_the_other_side():
    table = set_up(Ann="all")
    table.do("Ann", Away(actor("Cy")))
    for who in ("Ann", "Cy"):
        with refused("You fly for Blue"):
            table.join(who, "Warden")


def test_an_enemy_cannot_be_a_deputy():
    table = set_up(Ann="all")
    table.join("Cy", "Warden")
    with refused("another side"):
        table.do("Ann", Away(actor("Cy")))


def test_a_late_joiner_plays_this_turn_but_only_on_a_players_ship():
    table = duel(Ann="comms")
    with refused("Try Kestrel"):
        table.join("Bob", "Warden")
    table.join("Bob", "Kestrel", "gunnery")
    assert table.owing == ["Ann", "Bob"]


def test_a_player_may_bring_their_own_ship_to_the_set_up():
    table = set_up(Ann="all")
    bring = BringShip(Blueprint("Strike Fighter", "Strike Fighter"))
    table.do("Bob", bring)
    assert (table["Strike Fighter"].side, seats(table, "Bob")) == ("Blue", ["pilot"])
    table.start()
    with refused("under way"):
        table.do("Cy", bring)


def test_when_the_last_who_owes_leaves_the_turn_goes_on():
    table = duel(Ann="comms", Bob="gunnery")
    table.passes("Ann")
    table.do("Bob", Leave())
    assert table.turn == (1, "Red")


def test_the_gm_can_give_a_vanished_players_seat_to_another_who_is_called():
    table = duel(Ann="comms")
    table.gm(Assign("Kestrel", "comms", actor("Bob")))
    assert table.called == table.owing == ["Bob"]


def test_after_a_players_first_roll_only_the_gm_changes_their_sheet():
    table = duel(Ann="all")
    table.do("Ann", SetSheet(actor("Ann").user, {"pilot": 1}))
    table.order("Ann", "bridge evade")
    with pytest.raises(Forbidden):
        table.do("Ann", SetSheet(actor("Ann").user, {"pilot": 2}))
    table.gm(SetSheet(actor("Ann").user, {"pilot": 2}))
    assert table.person("Ann").sheet == {"pilot": 2}


def test_a_deputy_who_was_named_before_the_start_has_flown_for_that_side():
    table = set_up(Ann="all")
    table.add("Patrol Boat", "Red", "Raven", crew="players")
    table.do("Ann", Away(actor("Cy")))
    table.start("Blue")
    table.do("Ann", Away(back=True))
    with refused("You have flown for Blue"):
        table.join("Cy", "Raven")


def test_an_enemy_who_has_lost_their_ship_cannot_be_a_deputy():
    table = set_up(Ann="all")
    table.add("Patrol Boat", "Red", "Raven")
    table.join("Cy", "Raven")
    table.start("Blue")
    table.gm(RemoveShip("Raven"))
    with refused("another side"):
        table.do("Ann", Away(actor("Cy")))


def test_a_gm_who_is_back_has_no_deputy_at_the_next_missed_deadline():
    table = duel(Gwen="all")
    table.do(GM, Away(actor("Cy")))
    table.gm(Narrate("I am back."))
    table.wait(36)
    assert table.person(GM).away and table.person(GM).deputy is None
