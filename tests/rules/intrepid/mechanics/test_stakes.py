"""What players put at risk and accept before the battle, and what it costs them after."""

import json

from tests.rules.intrepid.sortie import Sortie, aftermath, with_a_friend
from tests.support.refusals import refused
from tests.support.table import actor
from voidpost_rules.core.commands.seating import Leave, SetSheet
from voidpost_rules.core.commands.settings import AcceptStakes, SetStakes
from voidpost_rules.core.state.units import Status
from voidpost_rules.exports.validation import validated_battle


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


def test_a_loaded_corvettes_owner_must_be_someone_in_the_battle():
    data = json.loads(with_a_friend("corvette").go().snapshot)
    assert validated_battle(data).units[0].proprietor == 1
    data["units"][0]["proprietor"] = 7
    with refused("proprietor: it names nobody"):
        validated_battle(data)
