"""Lost ships, pods and rescue; the stakes before the battle, and the aftermath."""

import json

import pytest

from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from tests.support.table import actor
from voidpost_rules.core.commands.conduct import End
from voidpost_rules.core.commands.overruling import Place, SetSight, SetStatus
from voidpost_rules.core.commands.seating import Leave, SetSheet
from voidpost_rules.core.commands.terms import AcceptStakes, SetStakes
from voidpost_rules.core.events import Moved
from voidpost_rules.core.orders import on_offer
from voidpost_rules.core.units import Sight, Status
from voidpost_rules.core.views import PUBLIC, view
from voidpost_rules.exports.inspection import inspected


def with_a_friend(ours="fighter", friend="corvette"):
    table = Sortie(ours, "corvette")
    table.add(friend, "Blue", "Haven", at="B16", edit={"move": 0})
    return table


def aftermath(table):
    table.gm(End())
    return " ".join(table.game.space.aftermath(table.battle))


def test_r19_a_subcapital_at_0_hp_is_destroyed_and_its_pilot_ejects():
    table = with_a_friend().go("Red")
    table.dice(8, 8).npc("attack", target="Kestrel")
    ejection = next(event for event in table.events if "ejects" in getattr(event, "text", ""))
    assert (table["Kestrel"].status, ejection.who.name) == (Status.DESTROYED, "Kestrel pod")


def test_r20_the_next_turn_is_a_rescue_that_cannot_fail_and_waits_for_nobody():
    table = with_a_friend().go("Red").set_hp("Kestrel", 0)
    with refused("Nobody aboard"):
        table.ann("attack", target="Warden")
    table.next_turn()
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


def test_a_pod_is_a_target_only_if_the_stakes_say_so():
    table = with_a_friend().go("Red").set_hp("Kestrel", 0)
    with refused("do not make pods targets"):
        table.npc("attack", target="Kestrel pod")
    table.edit("Warden", hunts_pods="yes")
    assert "pods" in table.notes
    assert table.called == ["Ann"]
    table.dice(8).npc("attack", target="Kestrel pod")
    assert table["Kestrel pod"].status is Status.DESTROYED


def test_r21_a_players_corvette_at_0_hp_bars_their_corvettes():
    table = with_a_friend("corvette")
    table.gm(SetStakes("A ban lasts two weeks."))
    table.do("Ann", AcceptStakes())
    report = aftermath(table.go().set_hp("Kestrel", 0))
    assert "Ann may bring no corvette" in report
    assert "two weeks" in report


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
    assert aftermath(table) == "Red holds the field, and may claim the hulk of Kestrel at E5."
    table.answer("salvage", "nobody")
    assert table.game.space.aftermath(table.battle) == ["The hulk of Kestrel drifts at E5, unclaimed."]


def test_r53_a_hostile_unit_and_its_special_rules_may_be_secret():
    table = Sortie().edit("Warden", weapons="Doom Ray (range 9, damage 9)", dc=15)
    table.add("interdictor", "Red", "Trap", hidden=True)
    table.gm(SetSight("Warden", Sight.VAGUE))
    seen = view(table.game, table.battle, PUBLIC)
    assert [(unit.name, unit.dc, unit.weapons) for unit in seen.units[1:]] == [("Warden", 8, [])]


def test_r53_a_unit_that_is_both_hidden_and_vague_is_still_vague_when_it_shows_itself():
    table = Sortie()
    table.add("corvette", "Red", "Trap", at="G6", hidden=True, vague=True)
    table.go("Red").npc("attack", "Trap", target="Kestrel")
    assert table["Trap"].sight is Sight.VAGUE


def test_r54_an_exception_is_in_the_stakes_and_must_be_accepted_without_naming_its_unit():
    open_table, table = Sortie().edit("Warden", one_shot="yes"), Sortie()
    usual = table.game.space.stakes(table.battle)
    table.add("cruiser", "Red", "Boss", hidden=True, edit={"one-shot": "yes"})
    assert usual != table.game.space.stakes(table.battle) == table.game.space.stakes(open_table.battle)
    with refused("stakes changed"):
        table.go()
    table.do("Ann", AcceptStakes())
    assert table.go().owing == ["Ann"]


def test_r55_ship_role_and_masteries_are_declared_before_play():
    table = Sortie(piloting=1)
    with refused("has not started"):
        table.ann("attack", target="Warden")
    table.go().ann("attack", target="Warden")
    with refused("only the GM can change your sheet"):
        table.do("Ann", SetSheet(actor("Ann").user, {"piloting": 5}))


def test_r21_the_ban_falls_on_the_owner_whoever_has_the_helm():
    table = with_a_friend("corvette").go("Red")
    table.do("Ann", Leave())
    table.join("Bob", "Kestrel", "pilot")
    assert "Ann may bring no corvette" in aftermath(table.set_hp("Kestrel", 0))


def test_r21_a_corvette_joined_during_the_battle_is_its_first_pilots():
    table = with_a_friend().go("Red")
    table.add("corvette", "Blue", "Late", at="B2", crew="players")
    table.join("Bob", "Late")
    assert "Bob may bring no corvette" in aftermath(table.set_hp("Late", 0))


def test_r21_a_rescued_pilot_does_not_come_to_own_the_rescuer():
    table = with_a_friend().go("Red").set_hp("Kestrel", 0)
    table.ann("rescue", place="pilot")
    assert table.next_turn()["Haven"].pilot.player == 1
    assert "no corvette" not in aftermath(table.set_hp("Haven", 0))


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


def test_a_loaded_corvettes_owner_must_be_someone_in_the_battle():
    data = json.loads(with_a_friend("corvette").go().snapshot)
    assert inspected(data).units[0].proprietor == 1
    data["units"][0]["proprietor"] = 7
    with refused("proprietor: it names nobody"):
        inspected(data)


def test_a_pod_is_offered_no_boarding_of_a_ship_that_has_surrendered():
    table = with_a_friend()
    table.add("corvette", "Red", "Prize", at="E6")
    table.go("Red").gm(SetStatus("Prize", "surrendered"))
    pod = table.set_hp("Kestrel", 0)["Kestrel pod"]
    offered = on_offer(table.game, table.battle, pod, pod.pilot, later=True)
    assert "board attempt" not in [option.act.action.id for option in offered]
