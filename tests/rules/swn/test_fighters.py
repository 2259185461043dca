"""Fighters: command points, second seats, and crises in a cockpit."""

import pytest

from tests.rules.swn.skirmish import WIN, Skirmish, modifiers
from tests.support.refusals import refused
from voidpost_rules.core.state.events import Shot
from voidpost_rules.core.state.units import Status


def fighter(cockpit="single", theirs="Patrol Boat", **sheet):
    """A second player sits in a ship of their own, so that the turn stays open once the fighter is spent."""
    table = Skirmish("swn")
    table.add("Strike Fighter", "Blue", "Kestrel", edit={"cockpit": cockpit})
    table.add("Free Merchant", "Blue", "Mule")
    table.add(theirs, "Red", "Warden")
    table.join("Ann", "Kestrel", "all", **sheet)
    table.join("Bo", "Mule", "all")
    table.start(first="Blue")
    return table


@pytest.mark.parametrize(
    ("action", "cost"),
    [
        ("bridge escape", 4),
        ("bridge evade", 2),
        ("bridge pursue", 3),
        ("bridge dogfight", 4),
        ("gunnery fire-one", 2),
        ("gunnery target-systems", 3),
    ],
)
def test_each_of_the_six_actions_has_its_cost_in_cp(action, cost):
    table = fighter().next_turn()
    table.dice(*WIN).npc("bridge escape")
    table.next_turn().ann(action)
    assert table["Kestrel"].points == 4 - cost


def test_a_pilot_may_fire_twice_but_evade_only_once():
    table = fighter(ace=1)
    table.ann("bridge evade")
    with refused("only once a round"):
        table.ann("bridge evade")
    table.ann("gunnery fire-one")
    with refused("takes 3 CP, and Kestrel has 2 left"):
        table.ann("gunnery target-systems")
    table.ann("gunnery fire-one")
    assert table["Kestrel"].points == 0


@pytest.mark.parametrize("action", ["comms sensor-ghost", "captain gambit", "gunnery fire-all", "crew duty"])
def test_a_lone_pilot_has_no_departments(action):
    with refused("Nobody aboard Kestrel"):
        fighter().ann(action)


def test_only_a_fighter_can_dogfight():
    with refused("Nobody aboard Mule"):
        fighter().order("Bo", "bridge dogfight")


def test_a_won_dogfight_is_a_shot_at_plus_pilot_and_2_off_the_targets_aim_at_you():
    table = fighter(pilot=2)
    table.add("Corvette", "Red", "Other")
    table.dice(*WIN).ann("bridge dogfight", target="Warden")
    assert modifiers(table.shot.roll) == {"Pilot": 2, "Dogfight": 2}
    table.next_turn().npc("gunnery fire-one", target="Kestrel")
    assert modifiers(table.shot.roll) == {"crew": 4, "Dogfight": -2}
    table.npc("gunnery fire-one", "Other", target="Kestrel")
    assert modifiers(table.shot.roll) == {"crew": 4}
    table.next_turn(2).npc("gunnery fire-one", target="Kestrel")
    assert modifiers(table.shot.roll) == {"crew": 4}


def test_a_lost_dogfight_spends_the_points_and_fires_nothing():
    table = fighter()
    table.dice(6, 6, 1, 1).ann("bridge dogfight")
    assert (table["Kestrel"].points, table.every(Shot)) == (0, [])


def test_aiming_a_dogfights_shot_costs_1_cp_more():
    with refused("takes 5 CP"):
        fighter().ann("bridge dogfight", system="drive")
    table = fighter(ace=1, pilot=1)
    table.dice(*WIN, 20, 4, 4, 4).ann("bridge dogfight", system="drive")
    assert (table["Kestrel"].points, table["Warden"].drive) == (1, 1)


def test_an_npc_fighter_has_two_actions_and_a_dogfight_takes_both():
    table = fighter(theirs="Strike Fighter").next_turn()
    table.npc("bridge evade")
    with refused("takes 2 actions, and Warden has 1 left"):
        table.npc("bridge dogfight", target="Kestrel")
    table.next_turn(2).npc("bridge dogfight", target="Kestrel")
    assert table["Warden"].points == 0


def test_a_department_ships_gambit_costs_a_fighter_2_cp():
    table = fighter().next_turn()
    table.dice(*WIN).npc("captain gambit", target="Kestrel")
    assert table.next_turn().left("Kestrel", "pilot") == "2 CP"


def test_a_two_seater_has_3_cp_and_duty_makes_the_fourth():
    table = fighter("two-seater")
    with refused("has 3 left this turn. The second seat can add 1 with /crew duty"):
        table.ann("bridge dogfight")
    table.ann("crew duty")
    table.ann("bridge dogfight")
    assert table["Kestrel"].points == 0


@pytest.mark.parametrize(("faces", "points"), [((6, 6), 6), ((1, 1), 2)])
def test_above_and_beyond_in_the_second_seat_gains_skill_plus_1_or_loses_1(faces, points):
    table = fighter("two-seater", notice=2)
    table.dice(*faces).ann("crew above-and-beyond", skill="notice")
    assert table["Kestrel"].points == points


@pytest.mark.parametrize(
    ("cockpit", "allowed", "barred"),
    [("two-seater", "comms sensor-ghost", "engineering boost"), ("robot", "engineering boost", "comms sensor-ghost")],
)
def test_the_second_seat_is_comms_or_for_a_robot_engineering_at_the_books_cost(cockpit, allowed, barred):
    table = fighter(cockpit)
    with refused("Nobody aboard"):
        table.ann(barred)
    table.ann(allowed)
    assert table["Kestrel"].points == 1
    with refused("has had its action|has finished"):
        table.ann("crew duty")


def test_a_pilot_may_take_a_crisis_and_spends_a_whole_turn_on_it():
    table = fighter().next_turn()
    table.dice(20).npc("gunnery fire-one", target="Kestrel")
    table.ann("crisis trade")
    table.next_turn().ann("crisis deal")
    table.answer("ruling", "works")
    assert (table["Kestrel"].hp, table.crises("Kestrel"), table.left("Kestrel", "pilot")) == (8, [], "")


def test_a_pilot_who_has_acted_cannot_deal_with_a_crisis():
    table = fighter()
    table.crisis("Kestrel", "Armor Loss")
    table.ann("bridge evade")
    with refused("whole turn"):
        table.ann("crisis deal")


def test_the_gm_may_rule_a_crisis_impossible_from_the_seat():
    table = fighter()
    table.crisis("Kestrel", "Hull Breach")
    table.ann("crisis deal", how="I climb out on the wing")
    table.answer("ruling", "no")
    assert table.crises("Kestrel") == ["Hull Breach"]


def test_a_pilot_with_no_cp_can_still_deal_with_a_crisis():
    table = fighter()
    table.crisis("Kestrel", "Haywire")
    table.crisis("Kestrel", "Haywire")
    assert table.next_turn(2).left("Kestrel", "pilot") == "0 CP"
    table.ann("crisis deal")
    table.answer("ruling", "works")
    assert table.next_turn(2).left("Kestrel", "pilot") == "2 CP"


def test_a_crisis_takes_the_pilots_turn_but_not_the_second_seats():
    table = fighter("two-seater")
    table.crisis("Kestrel", "Armor Loss")
    table.ann("crisis deal", seat="pilot")
    table.answer("ruling", "works")
    with refused("whole turn to a crisis"):
        table.ann("bridge evade")
    table.ann("comms sensor-ghost")
    assert table["Kestrel"].points == 1


def test_stunts_are_no_endless_source_of_cp():
    table = fighter(pilot=4)
    table.ann("special", what="A barrel roll")
    table.dice(6, 6).answer("stunt", "usual")
    with refused("one stunt a turn"):
        table.ann("special", what="Another")


def test_a_fighter_whose_pilot_has_died_flies_no_more():
    table = fighter()
    table.crisis("Kestrel", "VIP")
    table.next_turn().answer("death", "die")
    assert table["Kestrel"].status is Status.DISABLED
