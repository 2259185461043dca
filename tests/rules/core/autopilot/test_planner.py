"""The orders that the autopilot picks, for NPC ships and as suggestions."""

import pytest

from tests.rules.core.autopilot.watch import Watch, every_game
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.staging import SetStance
from voidpost_rules.snapshots import dump
from voidpost_rules.swn.mechanics.ships import Crisis


@every_game
def test_it_repairs_a_badly_damaged_ship(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "B9", "E")
    table.ship("Blue", "Hare", "W9", "W")
    table.gm(SetHp("Hound", "10"))
    table.start("Red")
    table.skip()
    assert ("Repair" if rules == "intrepid" else "Damage Control") in table.titles("Hound")


@pytest.mark.parametrize("rules", ["combined", "swn"])
def test_it_deals_with_a_crisis(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", edit={})
    table.ship("Blue", "Hare")
    table["Hound"].crises.append(Crisis("Target Decalibration", card=99))
    table.snapshot = dump(table.battle)
    table.start("Red")
    table.skip()
    assert "Deal With a Crisis: Target Decalibration" in table.titles("Hound")


def crewed(rules, seat, enemy_at="N9", hull=""):
    table = Watch(rules)
    table.ship("Blue", "Kestrel", "H9", "E", hull, edit={})
    table.ship("Red", "Hound", enemy_at, "W", edit={})
    table.join("Ann", "Kestrel", seat)
    return table


@pytest.mark.parametrize("rules", ["combined", "swn"])
@pytest.mark.parametrize("seat", ["captain", "engineering", "comms", "bridge", "gunnery"])
@pytest.mark.parametrize("first", ["Blue", "Red"])
def test_a_player_is_suggested_their_own_job(rules, seat, first):
    table = crewed(rules, seat)
    table.gm(Configure(options={"tactics": "off"}))
    table.start(first)
    assert [action.split()[0] for action in table.suggested("Ann", "Kestrel") if action != "move"] == [seat]


@pytest.mark.parametrize("first", ["Blue", "Red"])
def test_a_gunner_with_nothing_in_range_is_suggested_something_else(first):
    table = crewed("combined", "gunnery", enemy_at="X9")
    table.start(first)
    assert table.suggested("Ann", "Kestrel") == ["crew duty"]


@pytest.mark.parametrize("first", ["Blue", "Red"])
def test_a_suggestion_finishes_the_seat_without_a_step_to_pass(first):
    table = crewed("intrepid", "pilot", enemy_at="X9", hull="fighter")
    table.start(first)
    assert table.suggested("Ann", "Kestrel") == ["move"]
    table.follow("Ann", "Kestrel")
    if first == "Red":
        table.skip()
    assert table.turn == (1 + (first == "Red"), "Red")


def test_the_move_suggested_to_a_pilot_keeps_the_gunners_shot():
    table = crewed("combined", "bridge", enemy_at="I9")
    table.join("Bob", "Kestrel", "gunnery")
    table.start("Blue")
    table.order("Bob", "gunnery fire-all", target="Hound")
    table.follow("Ann", "Kestrel")
    assert table.targets("Kestrel") and "gunnery Bob" in table.orders_run


def test_a_kept_shot_is_fired_before_a_move_that_would_lose_it():
    table = Watch("combined")
    table.ship("Blue", "Kestrel", "H9", "E", "Battleship")
    table.ship("Red", "Hound", "H2", "W")
    table.join("Bob", "Kestrel", "gunnery")
    table.gm(SetStance("flee", "Kestrel"))
    table.start("Blue")
    table.order("Bob", "gunnery fire-all", target="Hound")
    assert "gunnery Bob" in table.orders_run and table["Kestrel"].square.distance(table["Hound"].square) > 7
