"""Nobody is left out of the battle, or gets more than their share, because of a boarding or a lost ship."""

import pytest

from tests.rules.boarding.raid import Raid
from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from voidpost_rules.core.commands.overruling import SetSight, SetStatus
from voidpost_rules.core.commands.terms import Configure
from voidpost_rules.core.events import Shot
from voidpost_rules.core.units import Sight, Stat
from voidpost_rules.core.views import PUBLIC, view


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


def test_players_eject_from_a_ship_that_the_gm_destroys_and_return_if_it_is_brought_back():
    table = Sortie("corvette").go()
    table.add("freighter", "Blue", "Haven", at="B2")
    table.next_turn()
    table.gm(SetStatus("Kestrel", "destroyed"))
    assert table["Kestrel pod"].players
    table.set_hp("Kestrel", 2)
    assert "Kestrel pod" not in table.names


def test_a_pass_does_not_cancel_a_rescue():
    table = Sortie()
    table.add("freighter", "Blue", "Haven", at="B2")
    table.go("Red").set_hp("Kestrel", 0).passes("Ann")
    table.skip()
    assert "Kestrel pod" not in table.names


def test_a_player_in_two_seats_acts_once():
    table = Sortie("corvette")
    table.join("Ann", "Kestrel", "gunner")
    table.join("Bob", "Kestrel", "gunner")
    table.set_hp("Kestrel", 1).go().ann("repair", seat="gunner")
    with refused("already acted"):
        table.ann("repair", seat="pilot")


def test_a_boarded_ship_cannot_be_hidden():
    with refused("boarders on its deck"):
        Raid().aboard().gm(SetSight("Warden", Sight.HIDDEN))


def test_a_scene_can_be_played_out_again_after_fighting_on():
    table = Raid().aboard()
    for answer in ("play", "fight", "play"):
        table.answer("boarding", answer)
    assert table.battle.paused_at is not None


def test_squads_share_their_ships_turn():
    table = Raid()
    table.gm(Configure(turn_order="ships"))
    table.aboard().next_turn(4)
    assert table.deck and sorted(slot.unit for slot in table.battle.initiative) == [1, 2]


def test_a_vague_interdictor_below_half_hp_stops_nobody():
    table = Sortie(theirs="interdictor", at="T9").set_hp("Warden", 8)
    table.add("freighter", "Blue", "Haven", at="B2", facing="W")
    table.gm(SetSight("Warden", Sight.VAGUE))
    table.go().npc("withdraw", "Haven", confirm=True)
    assert not table["Haven"].active


def test_a_vague_ship_keeps_its_special_rules_to_itself():
    plain, special = Sortie(), Sortie().edit("Warden", hunts_pods="yes", full_repairs="yes", corridors="wide")
    for table in (plain, special):
        table.gm(SetSight("Warden", Sight.VAGUE))
    assert view(plain.game, plain.battle, PUBLIC).units == view(special.game, special.battle, PUBLIC).units


def test_boarders_on_a_vague_ship_have_its_range_inside():
    table = Raid().edit("Warden", weapons="none", range_inside=3)
    table.gm(SetSight("Warden", Sight.VAGUE))
    table.aboard(go=True).next_turn().put("Warden crew 1", "D2").ann("board attack")
    assert [shot.other.name for shot in table.every(Shot)] == ["Warden crew 1"]


def under_threat(**sheet):
    """Red's gunship is alongside Ann's corvette, with a platoon that needs no roll to board."""
    return Raid("corvette", "gunship", troops=0, at="E5", **sheet).edit("Warden", troops=1).set_hp("Kestrel", 4)


def test_a_player_who_has_acted_cannot_also_fight_on_foot_that_turn():
    table = under_threat()
    table.join("Bob", "Kestrel", "gunner")
    table.go("Red").npc("board attempt")
    table.next_turn().ann("repair")
    with refused("already acted"):
        table.ann("board defend")


def test_r36_a_meditation_lasts_while_its_user_defends_their_own_deck():
    table = under_threat(battle_meditation=1).edit("Kestrel", move=0).go()
    table.dice(15).ann("meditate", target="Kestrel")
    table.npc("board attempt")
    table.next_turn().ann("board defend", alone=True)
    assert table["Kestrel"].modifiers(Stat.ATTACK) == [("Battle Meditation", 1)]
    assert not table.set_hp("Kestrel party 1", 0)["Kestrel"].effects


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


def test_r21_a_corvette_is_still_its_owners_while_they_fight_on_foot():
    table = under_threat().go("Red")
    table.npc("board attempt")
    table.next_turn().ann("board defend", alone=True)
    table.set_hp("Kestrel", 0)
    assert "Ann may bring no corvette" in table.game.space.aftermath(table.battle)[0]


def test_a_squads_name_and_callsign_carry_the_same_number():
    table = Raid("corvette", troops=2).edit("Kestrel", boarding_pods=2).edit("Warden", troops=1).aboard()
    assert [(squad.name, squad.callsign) for squad in table.deck.squads] == [
        ("Kestrel platoon 2", "PLT2"),
        ("Kestrel platoon 3", "PLT3"),
        ("Warden platoon 1", "PLT1"),
        ("Warden crew 1", "CRW1"),
    ]
