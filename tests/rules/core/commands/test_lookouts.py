"""Nobody sits out: a player with no ship, no target or no action may keep a lookout."""

import pytest

from tests.support.table import Table
from voidpost_rules.core.basics.refusals import Refusal, Spent, Stale
from voidpost_rules.core.commands.lookouts import KeepLookout, lookouts
from voidpost_rules.core.commands.seating import Leave
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.events import Alerted
from voidpost_rules.swn.mechanics.crises import ImposeCrisis

HULLS = {"combined": "Strike Fighter", "swn": "Strike Fighter", "intrepid": "fighter"}


def offered(table, who):
    return [(ship.name, watch.value) for ship, watch in lookouts(table.game, table.battle, table.person(who))]


def wing(rules="combined"):
    """Ann flies Kestrel and Bob flies Osprey. It is their turn."""
    table = Table(rules)
    for side, name in (("Blue", "Kestrel"), ("Blue", "Osprey"), ("Red", "Warden")):
        table.add(HULLS[rules], side, name)
    table.join("Ann", "Kestrel", "all")
    table.join("Bob", "Osprey", "all")
    table.start("Blue")
    return table


def haywire():
    """Every department has a player, and Cy's comms loses its action as Blue's turn opens."""
    table = Table("swn")
    table.add("Free Merchant", "Blue", "Kestrel")
    table.add("Free Merchant", "Red", "Warden")
    for who, seat in (("Ann", "gunnery"), ("Ann", "captain"), ("Bob", "bridge"), ("Bob", "engineering")):
        table.join(who, "Kestrel", seat)
    table.join("Cy", "Kestrel", "comms")
    table.start("Red")
    table.gm(ImposeCrisis("Kestrel", "Haywire Systems"))
    return table.next_turn()


def gunner_with_no_target():
    table = Table("intrepid")
    table.add("corvette", "Blue", "Kestrel", at="B2", facing="E")
    table.add("corvette", "Red", "Warden", at="X18", facing="W")
    table.join("Ann", "Kestrel", "pilot")
    table.join("Bob", "Kestrel", "gunner")
    table.start("Blue")
    return table


@pytest.mark.parametrize("rules", ["combined", "swn"])
def test_a_player_whose_ship_is_lost_helps_once_a_round_and_is_never_waited_for(rules):
    table = wing(rules).set_hp("Kestrel", 0)
    table.do("Ann", KeepLookout("OSP", "warn"))
    assert table["Osprey"].modifiers(Stat.DEFENSE) == [("Lookout", 1)]
    assert not (table.called or table.every(Alerted))
    with pytest.raises(Stale):
        table.do("Ann", KeepLookout("OSP", "spot"))
    table.next_turn(2)
    assert table.owing == ["Bob"] and not table["Osprey"].effects
    assert sorted(offered(table, "Ann")) == [("Osprey", "spot"), ("Osprey", "warn")]


def test_a_pilot_adrift_in_a_pod_may_help():
    table = wing("intrepid").set_hp("Kestrel", 0).next_turn(2)
    table.answer("adrift", "wait")
    assert ("Osprey", "spot") in offered(table, "Ann")


def test_a_lost_action_stays_lost_and_the_spotter_adds_one_to_the_shot():
    def attack_roll(spots):
        table = haywire()
        assert table.owing == ["Ann", "Bob"]
        if spots:
            table.do("Cy", KeepLookout("KES", "spot"))
        with pytest.raises(Spent, match="lost its action"):
            table.order("Cy", "comms defeat-ecm")
        table.order("Ann", "gunnery fire-all", target="Warden", now=True)
        return table.shot.roll.total

    assert attack_roll(spots=True) == attack_roll(spots=False) + 1


def test_the_offer_outlasts_the_turn_that_did_not_wait_for_it():
    table = haywire().next_turn()
    assert table.turn[1] == "Red"
    table.do("Cy", KeepLookout("KES", "spot"))
    assert not offered(table, "Cy")
    assert table.next_turn()["Kestrel"].modifiers(Stat.ATTACK) == [("Spotter", 1)]


def test_from_a_seat_with_no_target_it_is_the_whole_turn():
    table = gunner_with_no_target()
    table.do("Bob", KeepLookout("KES", "warn"))
    assert table.owing == ["Ann"] and table["Kestrel"].modifiers(Stat.DEFENSE)


def test_it_is_not_for_those_who_can_act_have_left_or_would_help_the_enemy():
    table = wing()
    with pytest.raises(Stale):
        table.do("Ann", KeepLookout("KES", "spot"))
    with pytest.raises(Refusal, match="not in this battle"):
        table.do("Zed", KeepLookout("KES", "spot"))
    table.set_hp("Kestrel", 0)
    with pytest.raises(Stale):
        table.do("Ann", KeepLookout("WAR", "spot"))
    table.do("Ann", Leave())
    assert not offered(table, "Ann")


def test_a_hidden_friend_is_not_offered():
    table = wing().set_hp("Kestrel", 0)
    table.add("Corvette", "Blue", "Ghost", hidden=True)
    assert {name for name, _ in offered(table, "Ann")} == {"Osprey"}


def test_a_rewind_gives_the_lookout_back():
    table = haywire()
    before = table.step
    table.do("Cy", KeepLookout("KES", "warn"))
    table.rewind(before)
    assert not table["Kestrel"].modifiers(Stat.DEFENSE) and ("Kestrel", "warn") in offered(table, "Cy")
