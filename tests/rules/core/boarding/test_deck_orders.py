"""The fight on foot: what a squad can do in its turn."""

import pytest

from tests.rules.core.boarding.raid import Raid, leading
from tests.support.refusals import refused
from voidpost_rules.core.commands.overrides import SetSight
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.events import Shot
from voidpost_rules.core.state.units import Sight


def test_r48_inside_a_unit_moves_2_and_attacks_its_own_square():
    table = leading().put("Warden crew 1", "D2")
    with refused("cannot walk"):
        table.ann("board advance", to="D2")
    with refused("cannot get at"):
        table.ann("board attack")
    table.put("Warden crew 1", "C2").ann("board attack")
    assert (str(table["Kestrel platoon 1"].square), table.shot.defense, table.turn[1]) == ("C2", 8, "Red")


def test_the_gm_can_lengthen_the_range_inside():
    table = leading().put("Warden crew 1", "D2").edit("Warden", range_inside=3)
    table.ann("board attack")
    assert (str(table["Kestrel platoon 1"].square), len(table.every(Shot))) == ("A2", 1)


def test_r49_hostile_infantry_blocks_the_way_through_its_square():
    table = leading("fighter").put("Warden crew 1", "B1")
    with refused("never through hostile infantry"):
        table.ann("board advance", to="bridge")
    table.put("Warden crew 1", "A1").ann("board advance", to="bridge")
    assert table["Kestrel platoon 1"].square == table.deck.bridge


def test_r50_attacking_a_leader_needs_the_gms_ruling():
    table = leading()
    table.ann("board attack", leader=True)
    assert not table.every(Shot)
    table.dice(15).answer("ruling", "hard")
    assert (table.shot.defense, table["Warden crew 1"].modifiers(Stat.ATTACK)) == (15, [("Leaderless", -2)])


@pytest.mark.parametrize(("corridors", "attacks"), [("narrow", 2), ("wide", 4)])
def test_r51_in_narrow_corridors_two_npc_units_at_most_attack_one_players_unit(corridors, attacks):
    table = Raid().edit("Warden", troops=3, corridors=corridors, weapons="none").aboard(go=True)
    for squad in table.deck.defenders:
        table.put(squad.name, "B2")
    table.skip()
    assert len(table.every(Shot)) == attacks


def test_the_worked_example_of_infantry_with_combat_mastery_4():
    table = leading(combat=4)
    table.dice(6).ann("board attack")
    assert (table.shot.hit, table.shot.roll.total) == (True, 8)
    table.dice(9).npc("board attack", "Warden crew 1")
    assert (table.shot.hit, table.shot.defense) == (False, 10)


def test_a_crew_games_leader_adds_their_shoot_or_stab_level():
    table = Raid("Patrol Boat", "Corvette", rules="swn", shoot=1, stab=3).edit("Warden", drive=0).go()
    table.ann("board attempt", go=True)
    assert next(shot for shot in table.every(Shot) if shot.weapon == "Small-arms fire").roll.modifiers == [("Stab", 3)]


def test_boarders_withdraw_by_the_airlock_to_their_own_ship():
    table = leading().put("Kestrel platoon 1", "E2")
    with refused("cannot reach the airlock"):
        table.ann("board withdraw")
    table.put("Kestrel platoon 1", "C2").ann("board withdraw")
    assert (table["Kestrel"].troops, table["Kestrel"].players, table.names) == (1, [1], ["Kestrel", "Warden"])


def test_a_squad_can_try_a_stunt():
    table = leading(combat=2)
    table.ann("special", what="GroundAttack the bulkhead")
    table.dice(9).answer("stunt", "usual")
    table.answer("stunt effect", "aim")
    assert table["Kestrel platoon 1"].modifiers(Stat.ATTACK) == [("Stunt", 2)]


def test_boarders_on_a_vague_ship_have_its_range_inside():
    table = Raid().edit("Warden", weapons="none", range_inside=3)
    table.gm(SetSight("Warden", Sight.VAGUE))
    table.aboard(go=True).next_turn().put("Warden crew 1", "D2").ann("board attack")
    assert [shot.other.name for shot in table.every(Shot)] == ["Warden crew 1"]
