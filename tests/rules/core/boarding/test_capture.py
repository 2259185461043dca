"""How a boarding ends: captured, disabled, thrown back, or lost with the ship."""

import pytest

from tests.rules.core.boarding.raid import Raid, boarded_by_npcs, leading
from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from voidpost_rules.core.commands.overrides import SetStatus
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.units import Status


@pytest.mark.parametrize(
    ("rules", "ours", "theirs"),
    [("intrepid", "gunship", "corvette"), ("combined", "Shuttle", "Corvette"), ("swn", "Patrol Boat", "Corvette")],
)
def test_r40_a_boarding_ends_in_capture_and_the_boarders_man_the_prize(rules, ours, theirs):
    table = Raid(ours, theirs, rules=rules).edit("Kestrel", weapons="none").edit("Warden", weapons="none")
    table.edit("Warden", **{"hp": 4} if rules == "intrepid" else {"drive": 0}).go().ann("board attempt", go=True)
    table.fight_to_the_end().answer("capture", "capture")
    prize = table["Warden"]
    assert (prize.side, prize.troops, prize.players, table.deck) == ("Blue", 1, [1], None)
    table.answer("ending", "end")
    assert table.battle.conclusion.winners == ["Blue"]
    assert table.game.space.aftermath(table.battle) == ["Warden was captured from Red for Blue."]


def test_holding_the_bridge_for_a_full_round_asks_the_gm_once_a_round():
    table = leading().put("Kestrel platoon 1", "F2").next_turn()
    assert not table.card("capture")
    table.next_turn().answer("capture", "fight")
    assert not table.next_turn().card("capture")
    assert table.next_turn().card("capture")


def test_a_players_ship_is_disabled_by_default_and_captured_only_by_the_gms_press():
    table = boarded_by_npcs().set_hp("Kestrel crew 1", 0)
    table.gm(Configure(rulings="standard"))
    assert (table["Kestrel"].status, table["Kestrel"].side, table["Warden"].troops) == (Status.DISABLED, "Blue", 1)
    table = boarded_by_npcs().set_hp("Kestrel crew 1", 0)
    table.answer("capture players", "capture")
    assert (table["Kestrel"].side, table["Kestrel"].players) == ("Red", [])


def test_boarders_keep_their_side_in_the_battle():
    table = leading().set_hp("Kestrel", 0)
    assert (table.card("ending"), table.owing) == (None, ["Ann"])


def test_boarders_share_the_fate_of_a_destroyed_ship_and_players_eject():
    table = leading().set_hp("Warden", 0)
    assert (table["Kestrel platoon 1"].status, table["Warden pod"].side) == (Status.DESTROYED, "Blue")


def test_in_a_crew_game_only_the_gm_lets_a_boarding_player_die_with_the_ship():
    table = Raid("Patrol Boat", "Corvette", rules="swn").edit("Warden", drive=0).go()
    table.ann("board attempt", go=True)
    assert table.set_hp("Warden", 0).card("death").subject == 1


def test_boarders_are_carried_off_by_a_ship_that_leaves():
    table = leading()
    table.gm(SetStatus("Warden", Status.LEFT))
    assert table["Kestrel platoon 1"].status is Status.LEFT


@pytest.mark.parametrize(("result", "side", "troops"), [("capture", "Blue", 0), ("repel", "Red", 1)])
def test_play_it_out_pauses_the_battle_and_then_takes_the_scenes_result(result, side, troops):
    table = leading()
    table.answer("boarding", "play")
    assert table.battle.phase is Phase.PAUSED
    table.answer("boarding", result)
    assert (table.battle.phase, table["Warden"].side, table["Kestrel"].troops) == (Phase.RUNNING, side, troops)


def overrun():
    """Red's boarders have beaten the crew of Ann's corvette."""
    table = Sortie("corvette", "gunship", at="E5").edit("Warden", troops=1).set_hp("Kestrel", 4)
    table.add("freighter", "Blue", "Haven", at="B2")
    table.go("Red").npc("board attempt", target="Kestrel")
    return table.set_hp("Kestrel crew 1", 0)


@pytest.mark.parametrize("verdict", ["capture", "disable"])
def test_players_eject_from_a_ship_that_boarders_take(verdict):
    table = overrun()
    table.answer("capture players", verdict)
    assert [unit.side for unit in table.battle.units if unit.active and unit.players] == ["Blue"]


def test_a_ship_captured_by_npcs_is_closed_to_its_old_crew():
    table = overrun()
    table.answer("capture players", "capture")
    with refused("not open to players"):
        table.join("Ann", "Kestrel")


def test_a_scene_can_be_played_out_again_after_fighting_on():
    table = Raid().aboard()
    for answer in ("play", "fight", "play"):
        table.answer("boarding", answer)
    assert table.battle.paused_at is not None


def capture_warden(table):
    table.next_turn().ann("board attempt")
    table.set_hp("Warden crew 1", 0).answer("capture", "capture")
    return table


def test_r36_a_meditation_ends_when_its_ship_is_captured():
    table = Raid().edit("Warden", masteries="Battle Meditation 3", weapons="none").set_hp("Warden", 4)
    table.add("cruiser", "Red", "Big", at="T15", edit={"move": 0})
    table.go("Red").dice(15).npc("meditate", target="Big")
    assert table["Big"].effects
    assert not capture_warden(table)["Big"].effects


def test_the_wingmen_of_a_captured_leader_stay_on_their_own_side():
    table = Raid(theirs="fighter").set_hp("Warden", 1)
    table.add("fighter", "Red", "Wing", at="G5", edit={"move": 0})
    table.go("Red").npc("flight", wingman="Wing")
    prize, wingman = capture_warden(table)["Warden"], table["Wing"]
    assert (prize.side, prize.temporary_hp, wingman.side, wingman.active) == ("Blue", 0, "Red", True)
