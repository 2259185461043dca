import pytest

from tests.support.openings import duel, set_up
from voidpost_rules.core.basics.refusals import Ambiguous, Forbidden, Stale
from voidpost_rules.core.commands.lifecycle import RunNpcTurn
from voidpost_rules.core.commands.ordering import GiveOrder, Moment


def moment(table, seat):
    return Moment.of(table.battle, [table["Kestrel"].seat(seat)])


def test_a_crewmates_order_leaves_a_button_good_and_a_second_tap_does_nothing():
    table = duel(Ann="gunnery", Bob="captain")
    fire = GiveOrder("gunnery fire-one", now=True, moment=moment(table, "gunnery"))
    table.order("Bob", "captain support", department="gunnery")
    table.do("Ann", fire)
    with pytest.raises(Stale, match="came first"):
        table.do("Ann", fire)


def test_a_button_pressed_after_the_deadline_is_out_of_date():
    table = duel(Ann="gunnery")
    fire = GiveOrder("gunnery fire-all", moment=moment(table, "gunnery"))
    table.wait(36)
    with pytest.raises(Stale, match="its turn is over"):
        table.do("Ann", fire)


def test_the_gms_button_runs_only_its_own_npc_turn():
    table = duel(first="Red", Ann="all")
    run = RunNpcTurn(turn=table.battle.turn.id)
    table.gm(run)
    table.passes("Ann")
    with pytest.raises(Stale):
        table.gm(run)


def test_whoever_controls_two_ships_must_say_which_and_passes_in_both():
    table = set_up(Ann="all")
    table.add("Free Merchant", "Blue", "Heron")
    table.join("Ann", "Heron", "all")
    table.start("Blue")
    with pytest.raises(Ambiguous, match="Kestrel or Heron"):
        table.order("Ann", "bridge evade")
    table.order("Ann", "bridge evade", ship="heron")
    table.passes("Ann")
    assert table.turn == (1, "Red")


@pytest.mark.parametrize(("who", "ship", "reason"), [("Cy", "", "/join"), ("Ann", "Warden", "not aboard")])
def test_only_the_crew_and_the_gm_order_a_ship(who, ship, reason):
    with pytest.raises(Forbidden, match=reason):
        duel(Ann="all").order(who, "bridge evade", ship=ship)
