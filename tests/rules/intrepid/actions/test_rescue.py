"""Search and rescue: how someone in a pod gets back into the battle."""

from tests.rules.intrepid.sortie import Sortie, with_a_friend
from tests.support.refusals import refused
from voidpost_rules.core.commands.overrides import SetStatus
from voidpost_rules.core.commands.seating import Leave
from voidpost_rules.core.flow.giving import legal_options


def test_r20_the_next_turn_is_a_rescue_that_cannot_fail_and_that_a_pass_does_not_cancel():
    table = with_a_friend().go("Red").set_hp("Kestrel", 0)
    with refused("Nobody aboard"):
        table.ann("attack", target="Warden")
    assert table.next_turn().owing == ["Ann"]
    table.passes("Ann")
    fresh = table["Kestrel 2"]
    assert (fresh.hp, fresh.players, fresh.square) == (2, [1], table["Haven"].square)
    assert (table.turn, "Kestrel pod" in table.names) == ((2, "Red"), False)
    assert table.next_turn().owing == ["Ann"]


def test_r20_the_pilot_may_join_the_rescuers_crew_and_still_misses_the_turn():
    table = with_a_friend().edit("Haven", crew="elite").go("Red").set_hp("Kestrel", 0)
    table.ann("rescue", by="Haven", place="gunner")
    table.next_turn()
    assert (table["Haven"].seat("gunner").player, table.turn) == (1, (2, "Red"))
    assert table["Haven"].masteries == {"piloting": 4}


def test_with_no_capital_ship_left_the_gm_decides():
    table = with_a_friend(friend="fighter").go("Red").set_hp("Kestrel", 0).next_turn()
    table.answer("adrift", "wait")
    assert table["Kestrel pod"].players == [1]


def test_a_pilot_adrift_gets_a_new_ship_if_the_gm_does_not_answer():
    table = with_a_friend(friend="fighter").go("Red").set_hp("Kestrel", 0).next_turn()
    table.wait(37)
    assert table["Kestrel 2"].players == [1]


def ejected_beside_bob(friend):
    table = with_a_friend(friend=friend)
    table.join("Bob", "Haven")
    return table.go("Red").set_hp("Kestrel", 0)


def test_r20_joining_a_ship_is_no_way_round_the_missed_turn():
    table = ejected_beside_bob("corvette")
    with refused("use /rescue"):
        table.join("Ann", "Haven", "gunner")
    table.do("Ann", Leave())
    with refused("when that turn is over"):
        table.next_turn().join("Ann", "Haven", "gunner")
    table.next_turn().join("Ann", "Haven", "gunner")
    assert table["Haven"].players == [2, 1]


def test_a_pilot_whom_nobody_can_rescue_may_join_a_ship_and_leaves_the_pod_behind():
    table = ejected_beside_bob("gunship").next_turn()
    table.join("Ann", "Haven", "gunner")
    assert ("Kestrel pod" in table.names, table.card("adrift")) == (False, None)


def test_a_pilot_whom_nobody_can_rescue_is_promised_no_rescue():
    def prompt():
        return table.game.space.prompts(table.battle, table["Kestrel pod"])[0]

    table = ejected_beside_bob("gunship")
    assert "ejects, with no ship to pick them up" in table.notes
    assert "when your turn opens" in prompt() and "GM" in prompt()
    table.next_turn()
    assert "The GM is being asked" in prompt()
    table.answer("adrift", "wait")
    assert "You are adrift" in prompt()
    assert "will be picked up" in ejected_beside_bob("corvette").notes


def test_a_pod_is_offered_no_boarding_of_a_ship_that_has_surrendered():
    table = with_a_friend()
    table.add("corvette", "Red", "Prize", at="E6")
    table.go("Red").gm(SetStatus("Prize", "surrendered"))
    pod = table.set_hp("Kestrel", 0)["Kestrel pod"]
    offered = legal_options(table.game, table.battle, pod, pod.pilot, later=True)
    assert "board attempt" not in [option.act.action.id for option in offered]


def test_a_pass_does_not_cancel_a_rescue():
    table = Sortie()
    table.add("freighter", "Blue", "Haven", at="B2")
    table.go("Red").set_hp("Kestrel", 0).passes("Ann")
    table.skip()
    assert "Kestrel pod" not in table.names
