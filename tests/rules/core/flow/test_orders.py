import pytest

from tests.support.openings import duel
from tests.support.refusals import refused
from tests.support.table import Table
from voidpost_rules.core.basics.refusals import Spent
from voidpost_rules.core.commands.ordering import WithdrawOrder
from voidpost_rules.core.commands.overrides import Place, SetHp, SetStatus
from voidpost_rules.core.state.events import Ordered, Shot, Told
from voidpost_rules.swn.mechanics.crises import ImposeCrisis

FIRE = "gunnery fire-all"


def test_an_order_on_your_own_turn_runs_at_once():
    table = duel(Ann="comms", Bob="gunnery")
    table.order("Ann", "comms sensor-ghost")
    assert table.orders_run == ["comms Ann"]
    assert table.owing == ["Bob"]


def test_kept_orders_run_in_the_order_of_the_departments_and_nobody_is_asked_again():
    table = duel(first="Red", Ann="gunnery", Bob="bridge", Cy="comms", Di="engineering", Ed="captain")
    orders = (FIRE, "bridge evade", "comms sensor-ghost", "engineering boost", "captain gambit")
    for who, action in zip(("Ann", "Bob", "Cy", "Di", "Ed"), orders, strict=True):
        assert table.order(who, action) == []
    table.skip()
    assert table.orders_run[-5:] == ["captain Ed", "engineering Di", "comms Cy", "bridge Bob", "gunnery Ann"]
    assert table.turn == (2, "Red")


def test_a_new_order_replaces_the_kept_one():
    table = duel(first="Red", Ann="bridge")
    table.order("Ann", "bridge evade")
    table.order("Ann", "bridge escape")
    assert [order.action for order in table["Kestrel"].kept] == ["bridge escape"]


def test_a_new_move_replaces_the_kept_move_and_leaves_the_kept_action():
    table = duel("combined", first="Red", Ann="bridge")
    table.order("Ann", "move", to="G9")
    table.order("Ann", "bridge evade")
    table.order("Ann", "move", to="H9")
    assert [(order.action, order.args.get("to")) for order in table["Kestrel"].kept] == [
        ("bridge evade", None),
        ("move", "H9"),
    ]


def test_a_withdrawn_shot_is_owed_again():
    table = duel(Ann="gunnery", Bob="comms")
    table.order("Ann", FIRE)
    assert table.owing == ["Bob"]
    table.do("Ann", WithdrawOrder())
    assert sorted(table.owing) == ["Ann", "Bob"]


def test_a_kept_order_that_is_no_longer_legal_is_handed_back_and_its_giver_told():
    table = duel(first="Red", Ann="gunnery")
    table.add("Shuttle", "Red", "Mule")
    table.order("Ann", FIRE, target="Mule")
    table.gm(SetHp("Mule", "0"))
    table.skip()
    assert "Mule is destroyed" in table.said(table.last(Told))
    assert table.last(Told).person == table.person("Ann").id
    assert (table.turn, table.owing) == ((1, "Blue"), ["Ann"])


def test_a_pilot_whose_kept_withdrawal_has_become_impossible_still_has_the_move():
    table = duel("combined", first="Red", Ann="bridge")
    table.gm(Place("Kestrel", "A1", "N"))
    table.order("Ann", "withdraw", confirm=True)
    table.order("Ann", "bridge evade")
    table.gm(Place("Kestrel", "L9"))
    table.skip()
    assert "can still act this turn" in table.said(table.last(Told))
    assert (table.owing, table["Kestrel"].moved) == (["Ann"], False)


def test_a_shot_waits_for_the_move_and_the_crew_so_it_may_name_an_enemy_out_of_range():
    table = duel("combined", Ann="gunnery", Bob="bridge")
    assert table.order("Ann", FIRE, target="Warden") == []
    table.order("Bob", "move", to="H9")
    assert not table.every(Shot)
    table.order("Bob", "bridge evade")
    assert table.orders_run[0] == "bridge Bob"
    assert table.orders_run.index("gunnery Ann") > table.orders_run.index("comms")


def test_a_shot_given_with_now_does_not_wait():
    table = duel(Ann="gunnery", Bob="comms")
    table.order("Ann", FIRE, now=True)
    assert table.orders_run == ["gunnery Ann"]


def test_a_shot_given_with_now_must_be_in_range():
    table = duel("combined", Ann="gunnery", Bob="bridge")
    with refused("range 6"):
        table.order("Ann", FIRE, now=True)


def test_a_finished_seats_next_order_is_refused_and_can_be_kept_for_the_next_turn():
    table = duel(Ann="comms", Bob="gunnery")
    table.order("Ann", "comms sensor-ghost")
    with pytest.raises(Spent):
        table.order("Ann", "comms crash-systems")
    table.order("Ann", "comms crash-systems", keep=True)
    table.passes("Bob")
    assert "comms Ann" not in table.orders_run
    table.skip()
    assert table.orders_run[-1] == "comms Ann"
    assert table.owing == ["Bob"]


def test_the_bridge_is_finished_only_after_both_a_move_and_an_action():
    table = duel("combined", Ann="bridge")
    table.order("Ann", "bridge evade")
    assert table.owing == ["Ann"]
    table.order("Ann", "move", to="G9")
    assert table.turn == (1, "Red")


def test_a_crewmate_may_order_an_empty_seat_and_the_autopilot_plays_the_rest_before_the_guns():
    table = duel(Ann="gunnery")
    table.order("Ann", "comms sensor-ghost")
    assert table.orders_run == ["comms Ann"]
    table.order("Ann", "gunnery fire-one")
    assert table.orders_run[:4] == ["captain", "engineering", "bridge", "gunnery Ann"]


def test_an_extra_action_is_the_players_own_until_they_have_given_their_order():
    table = duel(Ann="captain", Bob="comms")
    table.order("Ann", "captain support", department="comms")
    table.order("Bob", "comms sensor-ghost")
    assert table.owing == ["Bob"]


def test_the_autopilot_plays_an_extra_action_that_comes_after_the_seats_order():
    table = duel(Ann="captain", Bob="comms")
    table.order("Bob", "comms sensor-ghost")
    table.order("Ann", "captain support", department="comms")
    assert "comms" in table.orders_run
    assert table.turn == (1, "Red")


def dying():
    table = duel(first="Red", Ann="gunnery", Bob="engineering")
    table.order("Ann", FIRE)
    table.order("Bob", "engineering boost")
    table.dice(2).gm(ImposeCrisis("Kestrel", "VIP"))
    table.skip()
    return table


def test_a_dying_character_holds_the_kept_orders_and_calls_the_crew():
    table = dying()
    assert sorted(table.owing) == ["Ann", "Bob"]
    assert [order.held for order in table["Kestrel"].kept] == [True, True]


def test_passing_lets_a_held_order_run():
    table = dying()
    table.passes("Bob")
    assert table.orders_run[0] == "engineering Bob"


def test_a_new_order_takes_the_place_of_a_held_one():
    table = dying()
    table.order("Bob", "crew duty")
    assert [event.title for event in table.every(Ordered)] == ["Do Your Duty: gunnery"]
    assert [order.seat for order in table["Kestrel"].kept] == ["gunnery"]


def test_a_line_in_character_is_kept_as_typed():
    table = duel(Ann="comms", Bob="gunnery")
    table.order("Ann", "comms sensor-ghost", say="`*Now* you see us`, @everyone")
    assert table.last(Ordered).say == "`*Now* you see us`, @everyone"


def test_the_autopilot_fires_no_gun_for_a_gunner_who_passed():
    table = duel(Ann="gunnery")
    table.passes("Ann")
    assert table.turn == (1, "Red")
    assert not table.every(Shot)


def test_a_seat_that_its_other_kept_order_uses_up_is_not_told_that_it_can_still_act():
    table = Table("swn")
    table.add("Fleet Cruiser", "Blue", "Kestrel", edit={"troops": 1})
    table.add("Corvette", "Red", "Warden")
    table.add("Corvette", "Red", "Magpie")
    table.join("Ann", "Kestrel", "captain")
    table.start("Red")
    table.order("Ann", "board launch", target="Warden")
    table.order("Ann", "captain keep-it-together")
    table.gm(SetStatus("Warden", "surrendered"))
    table.skip()
    assert "could not run. Warden has surrendered." in table.notes
    assert "can still act" not in table.notes


def test_a_seat_whose_ship_is_about_to_withdraw_is_not_told_that_it_can_still_act():
    table = duel("combined", first="Red", Ann="comms", Bob="bridge")
    table.add("Shuttle", "Red", "Mule")
    table.gm(Place("Kestrel", "A1", "N"))
    table.order("Ann", "comms crash-systems", target="Mule")
    table.order("Bob", "withdraw", confirm=True)
    table.gm(SetStatus("Mule", "destroyed"))
    table.skip()
    assert not table["Kestrel"].active and "could not run" in table.notes
    assert "can still act" not in table.notes


def test_whoever_ordered_a_seat_that_another_has_since_taken_is_not_told_that_it_can_still_act():
    table = duel(first="Red", Ann="captain")
    table.order("Ann", "bridge evade")
    table.join("Bob", "Kestrel", "bridge")
    table.skip()
    assert "no longer yours to order" in table.notes
    assert "can still act" not in table.notes


def test_a_newcomers_pass_outlives_the_failure_of_an_order_that_another_kept_for_the_seat():
    table = duel("combined", first="Red", Ann="captain")
    table.order("Ann", "bridge evade")
    table.join("Bob", "Kestrel", "bridge")
    table.passes("Bob")
    table.skip()
    assert table.orders_run.count("bridge Bob") == 1
    assert table.owing == ["Ann"]
