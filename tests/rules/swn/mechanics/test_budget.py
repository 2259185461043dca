"""NPC tiers, and lost actions."""

import pytest

from tests.rules.swn.skirmish import WIN, skirmish
from tests.support.refusals import refused
from voidpost_rules.core.state.events import Ordered

ORDERS = [
    ("comms sensor-ghost", {}),
    ("bridge evade", {}),
    ("engineering boost", {}),
    ("captain gambit", {"target": "Kestrel"}),
    ("gunnery fire-one", {"target": "Kestrel"}),
]


@pytest.mark.parametrize(("crew", "actions"), [("civilian", 2), ("military", 3), ("veteran", 4), ("elite", 5)])
def test_an_npc_crew_has_its_tiers_number_of_actions(crew, actions):
    table = skirmish(crew=crew).next_turn()
    for action, args in ORDERS[:actions]:
        table.npc(action, **args)
    with refused("no action left|has had its action"):
        table.npc("crew duty")


@pytest.mark.parametrize(("crew", "actions"), [("civilian", 2), ("military", 3), ("veteran", 4), ("elite", 5)])
def test_the_autopilot_spends_them_all_and_support_only_passes_one_on(crew, actions):
    table = skirmish(crew=crew).next_turn()
    table.skip()
    titles = [order.title for order in table.every(Ordered)]
    assert len([title for title in titles if not title.startswith("Support")]) == actions


def test_an_npc_ship_takes_one_action_for_each_department():
    table = skirmish().next_turn()
    table.npc("comms sensor-ghost")
    with refused("comms has had its action"):
        table.npc("comms defeat-ecm", target="Kestrel")


@pytest.mark.parametrize(
    ("hull", "crew", "first", "second"),
    [
        ("Patrol Boat", "civilian", 1, 0),
        ("Patrol Boat", "military", 1, 0),
        ("Patrol Boat", "veteran", 1, 1),
        ("Patrol Boat", "elite", 2, 2),
        ("Patrol Boat", "players", 1, 1),
        ("Strike Fighter", "elite", 1, 0),
    ],
)
def test_each_tier_accepts_its_own_number_of_crises(hull, crew, first, second):
    own = {"weapons": "3 Heavy Gun (1d1+24, AP 20)", "hit": 30}
    table = skirmish(theirs=hull, crew=crew, own=own, foe={"max-hp": 100, "policy": "heavy"})
    table.ann("gunnery fire-all", target="Warden")
    assert len(table.crises("Warden")) == first
    table.next_turn(2).edit("Warden", hp=100)
    table.ann("gunnery fire-all", target="Warden")
    assert len(table.crises("Warden")) == first + second


def test_an_elite_ship_can_be_crewed_as_a_player_ship():
    table = skirmish(crew="players").next_turn()
    table.npc("captain into-the-fire", department="gunnery", second="comms")
    for action, args in [*ORDERS[:3], ("comms defeat-ecm", {"target": "Kestrel"}), ORDERS[4], ORDERS[4]]:
        table.npc(action, **args)
    assert sum(isinstance(event, Ordered) and event.who.name == "Warden" for event in table.log) == 7


def test_an_npc_ship_never_has_under_one_action():
    table = skirmish(crew="civilian", program=4)
    table.dice(*WIN).ann("comms crash-systems", target="Warden")
    assert table.next_turn()["Warden"].points == 1


def test_lost_actions_go_round_the_players_and_are_announced():
    table, lost = skirmish(), []
    table.crisis("Kestrel", "Haywire")
    for _ in range(5):
        lost += table.next_turn(2)["Kestrel"].lost
    assert lost == ["comms", "engineering", "captain", "bridge", "comms"]
    assert "has no action at comms this turn, because of Haywire Systems" in table.notes
    with refused("comms has lost its action"):
        table.ann("comms sensor-ghost")


def test_empty_seats_lose_their_actions_first():
    table = skirmish(seat="comms")
    for seat in ("engineering", "bridge"):
        table.join("Ann", "Kestrel", seat)
    table.next_turn().dice(*WIN).npc("captain gambit", target="Kestrel")
    assert table.next_turn()["Kestrel"].lost == ["captain"]


def test_gunnery_never_loses_its_action():
    table = skirmish()
    for _ in range(5):
        table.crisis("Kestrel", "Haywire")
    table.next_turn(2)
    assert [seat.name for seat in table["Kestrel"].seats if table.left("Kestrel", seat.name)] == ["gunnery"]
