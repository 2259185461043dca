"""Who is advised to deal with a crisis."""

from tests.support.openings import set_up
from tests.support.table import Table
from voidpost_rules.core.commands.suggestions import suggest
from voidpost_rules.core.state.events import Ordered
from voidpost_rules.swn.mechanics.crises import ImposeCrisis


def in_crisis(table, kind="Hull Breach"):
    table.start("Blue")
    table.gm(ImposeCrisis("Kestrel", kind))
    return table


def attempts(table, who):
    steps = suggest(table.game, table.battle, table.person(who), table["Kestrel"]).steps
    return [step.order.seat for step in steps if step.order.action == "crisis deal"]


def test_the_best_hand_is_sent_and_a_weaker_one_is_not():
    table = set_up()
    table.join("Ann", "Kestrel", "comms", fix=1, program=2)
    table.join("Bob", "Kestrel", "engineering", fix=3)
    in_crisis(table)
    assert (attempts(table, "Ann"), attempts(table, "Bob")) == ([], ["engineering"])


def test_someone_who_holds_every_seat_sends_one_and_keeps_the_guns_firing():
    seats = attempts(in_crisis(set_up(Ann="all")), "Ann")
    assert len(seats) == 1 and seats != ["gunnery"]


def test_nobody_is_sent_after_a_crewmate_whose_attempt_awaits_its_ruling():
    table = in_crisis(set_up(Ann="comms", Bob="engineering"))
    assert attempts(table, "Ann") == ["comms"]
    table.follow("Bob", "Kestrel")
    assert attempts(table, "Ann") == []


def test_a_pilot_spends_no_turn_on_a_hopeless_roll_nor_does_the_autopilot_after_them():
    table = Table("swn")
    table.add("Strike Fighter", "Blue", "Kestrel")
    table.add("Strike Fighter", "Red", "Warden")
    table.join("Ann", "Kestrel", pilot=1)
    in_crisis(table, "Target Decalibration").follow("Ann", "Kestrel")
    assert [event.title for event in table.every(Ordered)] == ["Evasive Maneuvers"]
