"""A lost ship costs its players exactly one turn, in which they choose their rescue."""

import pytest

from tests.rules.intrepid.sortie import with_a_friend
from tests.support.refusals import refused
from voidpost_rules.core.commands.overrides import Place
from voidpost_rules.core.commands.seating import Leave
from voidpost_rules.core.commands.settings import Configure


def shot_down(friend="corvette", bob="pilot", **settings):
    """Ann has lost her fighter on Red's turn, and Bob is aboard Haven."""
    table = with_a_friend(friend=friend)
    table.join("Bob", "Haven", bob)
    table.gm(Configure(**settings))
    return table.go("Red").set_hp("Kestrel", 0)


def test_a_pod_is_waited_for_and_its_suggestion_is_the_rescue():
    table = shot_down().next_turn()
    assert sorted(table.owing) == ["Ann", "Bob"]
    table.follow("Ann", "Kestrel pod")
    assert (table["Kestrel 2"].players, table.owing) == ([1], ["Bob"])


def test_a_rescue_that_was_kept_runs_with_no_second_visit():
    table = shot_down()
    table.ann("rescue", place="gunner")
    assert table.next_turn().owing == ["Bob"]


def test_a_pilot_who_misses_the_deadline_is_picked_up():
    table = shot_down().next_turn()
    table.wait(37)
    assert table["Kestrel 2"].players == [1]


@pytest.mark.parametrize("place", ["new", "gunner"])
def test_whoever_was_picked_up_joins_no_ship_until_that_turn_is_over(place):
    table = shot_down().next_turn()
    table.ann("rescue", place=place)
    table.do("Ann", Leave())
    with refused("Join when that turn is over"):
        table.join("Ann", "Haven", "gunner")
    table.next_turn().join("Ann", "Haven", "gunner")
    assert "Ann" in table.next_turn().owing


@pytest.mark.parametrize("place", ["pilot", "gunner"])
def test_whoever_was_picked_up_orders_neither_their_new_seat_nor_an_empty_one(place):
    table = shot_down(bob="engineer").set_hp("Haven", 2).next_turn()
    table.ann("rescue", place=place)
    with refused("cost you your turn"):
        table.ann("repair", seat="pilot")
    table.ann("repair", keep=True)
    assert [order.later for order in table["Haven"].kept] == [True]


def test_a_pilot_with_no_rescuer_who_joins_a_ship_misses_the_turn_there():
    table = shot_down("gunship")
    table.join("Ann", "Haven", "gunner")
    assert table.next_turn().owing == ["Bob"]
    assert "Ann" in table.next_turn(2).owing


def test_a_pod_cannot_withdraw_to_shed_the_missed_turn():
    table = shot_down().next_turn()
    table.gm(Place("Kestrel pod", "A5", "W"))
    with refused("Use /rescue"):
        table.ann("withdraw", confirm=True)


def test_where_each_ship_has_its_own_turn_the_pod_takes_its_ships():
    table = shot_down(turn_order="ships")
    assert table.next_turn().turn == (1, "Kestrel pod")
    table.ann("rescue", place="gunner")
    assert (table.turn, table.owing) == ((1, "Haven"), ["Bob"])
