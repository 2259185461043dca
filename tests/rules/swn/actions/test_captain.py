"""The captain's actions, and extra actions."""

import pytest

from tests.rules.swn.skirmish import modifiers, skirmish
from tests.support.refusals import refused
from voidpost_rules.core.state.events import Ordered


def test_support_lets_a_department_act_twice_but_not_three_times():
    table = skirmish()
    table.ann("captain support", department="comms")
    table.ann("comms sensor-ghost")
    table.ann("comms defeat-ecm", target="Warden")
    with refused("comms has had its action"):
        table.ann("comms crash-systems", target="Warden")


def test_the_captain_never_gets_an_extra_action():
    with refused("captain never gets an extra action. Try gunnery, engineering, comms or bridge"):
        skirmish().ann("captain support", department="captain")


def test_no_department_gets_two_extra_actions():
    with refused("gunnery already has its extra action this turn. Try engineering, comms or bridge"):
        skirmish(star_captain=1).ann("captain support", department="gunnery")


def test_the_autopilot_plays_the_extra_action_of_a_seat_that_has_given_its_order():
    table = skirmish(seat="captain")
    table.join("Bo", "Kestrel", "gunnery")
    table.order("Bo", "gunnery fire-one", target="Warden")
    table.ann("captain support", department="gunnery")
    givers = [event.by for event in table.every(Ordered) if event.seat == "gunnery"]
    assert givers == [table["Kestrel"].seat("gunnery").player, None]


@pytest.mark.parametrize(("faces", "actions"), [((3, 3, 2, 2), 2), ((3, 3, 1, 2), 3)])
def test_a_won_gambit_costs_the_enemy_an_action_on_its_next_turn_only(faces, actions):
    table = skirmish(lead=2, cha=2)
    table.dice(*faces).ann("captain gambit", target="Warden")
    assert modifiers(table.check.roll) == {"Lead": 2, "Cha": 2}
    assert table.next_turn()["Warden"].points == actions
    assert table.next_turn(2)["Warden"].points == 3


def test_into_the_fire_gives_two_extra_actions_for_a_crew_lost_crisis():
    table = skirmish()
    table.ann("captain into-the-fire", department="gunnery", second="bridge")
    assert [table.left("Kestrel", seat) for seat in ("gunnery", "bridge", "comms")] == ["2 actions"] * 2 + ["1 action"]
    assert table.crises("Kestrel") == ["Crew Lost"]


def test_into_the_fire_names_two_different_departments():
    with refused("two different"):
        skirmish().ann("captain into-the-fire", department="gunnery", second="gunnery")


def test_keep_it_together_allows_exactly_one_more_trade():
    table = skirmish(foe={"weapons": "3 Multifocal Lasers"})
    table.ann("captain keep-it-together")
    table.next_turn().dice(20, 1, 20, 2, 20, 3).npc("gunnery fire-all", target="Kestrel")
    table.ann("crisis trade")
    table.ann("crisis trade")
    assert table["Kestrel"].hp == 19
    with refused("No hit can be traded"):
        table.ann("crisis trade")


def test_keep_it_together_ends_with_the_ships_next_turn():
    table = skirmish()
    table.ann("captain keep-it-together")
    assert table.next_turn().conditions("Kestrel") == ["keeping it together"]
    assert table.next_turn(2).conditions("Kestrel") == []


@pytest.mark.parametrize("action", ["captain into-the-fire", "captain keep-it-together"])
def test_an_npc_captain_takes_no_risks_with_crises(action):
    with refused("Try /captain support"):
        skirmish().next_turn().npc(action)
