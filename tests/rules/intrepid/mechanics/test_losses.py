"""Lost ships, ejection and salvage."""

import pytest

from tests.rules.intrepid.sortie import Sortie, aftermath, with_a_friend
from voidpost_rules.core.commands.overrides import Place, SetStatus
from voidpost_rules.core.commands.settings import AcceptStakes
from voidpost_rules.core.state.events import Moved
from voidpost_rules.core.state.units import Status
from voidpost_rules.intrepid.mechanics.notes import PodFate


def test_r19_a_subcapital_at_0_hp_is_destroyed_and_its_pilot_ejects():
    table = with_a_friend().go("Red")
    table.dice(8, 8).npc("attack", target="Kestrel")
    ejection = table.last(PodFate)
    assert (table["Kestrel"].status, ejection.who.name) == (Status.DESTROYED, "Kestrel pod")


def test_r22_a_corvettes_players_eject_in_pods_that_move_2_at_once():
    table = with_a_friend("corvette")
    table.join("Bob", "Kestrel", "gunner")
    table.gm(Place("Warden", "B5"))
    table.go("Red").set_hp("Kestrel", 0)
    assert [move.to.square.distance(table["Kestrel"].square) for move in table.every(Moved)] == [2, 2]
    table.next_turn()
    assert sorted(player for unit in table.battle.units if unit.active for player in unit.players) == [1, 2]


@pytest.mark.parametrize(("die", "fate"), [(40, Status.DESTROYED), (41, Status.HULK)])
def test_r23_a_factions_capital_ship_is_destroyed_40_percent_of_the_time(die, fate):
    table = with_a_friend("frigate").go("Red")
    table.dice(die).set_hp("Kestrel", 0)
    assert (table["Kestrel"].status, str(table["Kestrel"].square), table["Kestrel pod"].players) == (fate, "E5", [1])


def test_the_gm_may_overrule_the_loss_roll_or_the_ownership():
    table = with_a_friend("corvette").edit("Kestrel", owner="faction")
    table.do("Ann", AcceptStakes())
    table.go("Red").dice(40).set_hp("Kestrel", 0).answer("fate", "hulk")
    assert table["Kestrel"].status is Status.HULK
    assert "no corvette" not in aftermath(table)


@pytest.mark.parametrize(("die", "fate"), [(70, Status.DESTROYED), (71, Status.HULK)])
def test_r24_an_npc_ship_is_likelier_to_be_a_total_loss(die, fate):
    assert Sortie().go().dice(die).set_hp("Warden", 0)["Warden"].status is fate


def test_r24_whoever_holds_the_field_may_claim_the_hulks():
    table = Sortie("frigate").go().dice(99).set_hp("Kestrel", 0)
    assert aftermath(table) == "The field falls to Red, who may claim the hulk of Kestrel at E5."
    table.answer("salvage", "nobody")
    assert table.game.space.aftermath(table.battle) == ["The hulk of Kestrel drifts at E5, unclaimed."]


def test_players_eject_from_a_ship_that_the_gm_destroys_and_return_if_it_is_brought_back():
    table = Sortie("corvette").go()
    table.add("freighter", "Blue", "Haven", at="B2")
    table.next_turn()
    table.gm(SetStatus("Kestrel", "destroyed"))
    assert table["Kestrel pod"].players
    table.set_hp("Kestrel", 2)
    assert "Kestrel pod" not in table.names
