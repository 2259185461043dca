from tests.support.openings import duel
from tests.support.refusals import refused
from voidpost_rules.core.commands.lifecycle import Resume
from voidpost_rules.core.state.events import Shot


def talking():
    table = duel(Ann="gunnery", Bob="comms")
    table.order("Ann", "gunnery fire-all")
    table.order("Bob", "hail", target="Warden", message="Stand down")
    return table


def test_hailing_is_free_and_holds_nothing_up():
    table = talking()
    assert table.owing == ["Bob"]
    table.passes("Bob")
    assert table.turn == (1, "Red")


def test_a_ship_cannot_hail_itself():
    with refused("your own ship"):
        talking().order("Bob", "hail", target="Kestrel")


def test_a_ceasefire_stops_the_clock_and_holds_kept_shots():
    table = talking()
    table.answer("hail", "ceasefire")
    assert table.passes("Bob") == table.wait(100) == []
    table.answer("hail", "fight")
    assert "gunnery Ann" in table.orders_run


def test_the_end_of_a_ceasefire_calls_those_who_owe():
    table = talking()
    table.answer("hail", "ceasefire")
    table.answer("hail", "fight")
    assert table.called == ["Bob"]


def test_resuming_ends_a_ceasefire():
    table = talking()
    table.answer("hail", "ceasefire")
    table.gm(Resume())
    assert not table.card("hail")


def test_the_autopilot_never_targets_a_ship_that_has_surrendered():
    table = duel(Ann="comms")
    table.add("Corvette", "Red", "Mastiff")
    table.order("Ann", "hail", target="Warden")
    table.answer("hail", "Warden surrenders")
    table.passes("Ann")
    assert {shot.other.name for shot in table.every(Shot)} == {"Mastiff"}
