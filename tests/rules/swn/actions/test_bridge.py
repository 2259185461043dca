"""Evading, escaping and pursuing."""

import pytest

from tests.rules.swn.skirmish import WIN, modifiers, skirmish
from tests.support.refusals import refused
from voidpost_rules.core.commands.overrides import SetHp, SetStatus
from voidpost_rules.core.state.units import Status


def test_evading_uses_the_better_attribute_and_says_so():
    table = skirmish(pilot=1, dex=2, int=0)
    table.ann("bridge evade")
    assert modifiers(table.check.roll) == {"Pilot": 1, "Dex": 2, "Speed": 3}


@pytest.mark.parametrize(("faces", "ac"), [((2, 2), 16), ((1, 2), 14)])
def test_evading_against_9_adds_pilot_to_ac_until_the_next_turn(faces, ac):
    table = skirmish(pilot=2)
    table.dice(*faces).ann("bridge evade")
    table.next_turn().npc("gunnery fire-one", target="Kestrel")
    assert table.shot.defense == ac
    table.next_turn(2).npc("gunnery fire-one", target="Kestrel")
    assert table.shot.defense == 14


def test_an_untrained_pilots_evasion_never_lowers_ac():
    table = skirmish(dex=0)
    table.dice(6, 6).ann("bridge evade")
    table.next_turn().npc("gunnery fire-one", target="Kestrel")
    assert table.shot.defense == 14


def test_an_extra_action_cannot_evade_again():
    table = skirmish()
    table.ann("captain support", department="bridge")
    table.ann("bridge evade")
    with refused("only once a round"):
        table.ann("bridge evade")


def test_escape_is_opposed_by_the_fastest_enemy_and_counts_against_all():
    table = skirmish()
    table.add("Strike Fighter", "Red", "Viper")
    table.dice(*WIN).ann("bridge escape")
    assert (table.check.other.name, modifiers(table.check.opposing)) == ("Viper", {"crew": 2, "Speed": 5})
    assert table.conditions("Kestrel") == ["Escape 1 of 3 from Warden and Viper"]


def escaped():
    table = skirmish()
    for _ in range(2):
        table.dice(*WIN).ann("bridge escape")
        table.next_turn(2)
    assert table["Kestrel"].active
    table.dice(*WIN).ann("bridge escape")
    return table


def test_three_escape_points_against_every_enemy_leave_the_battle():
    assert escaped()["Kestrel"].status is Status.LEFT


def test_a_ship_that_the_gm_brings_back_has_to_escape_afresh():
    table = escaped()
    table.gm(SetStatus("Kestrel", "active"))
    table.next_turn(2)
    assert table["Kestrel"].active
    assert table.battle.foes(table["Kestrel"]) == [table["Warden"]]


def test_escape_is_counted_for_each_pair_of_ships():
    table = skirmish()
    for _ in range(2):
        table.dice(*WIN).ann("bridge escape")
        table.next_turn(2)
    table.add("Corvette", "Red", "Latecomer")
    table.dice(*WIN).ann("bridge escape")
    assert table.conditions("Kestrel") == ["Escape 3 of 3 from Warden", "Escape 1 of 3 from Latecomer"]
    with refused("clear of each other"):
        table.ann("gunnery fire-one", target="Warden")
    with refused("clear of each other"):
        table.next_turn().npc("gunnery fire-one", target="Kestrel")
    table.gm(SetHp("Latecomer", "0"))
    assert table.next_turn()["Kestrel"].status is Status.LEFT


def test_pursuit_sheds_only_the_pursuers_own_escape_point():
    table = skirmish()
    table.add("Corvette", "Red", "Laggard")
    table.dice(*WIN).ann("bridge escape")
    table.next_turn().dice(*WIN).npc("bridge pursue")
    assert table.conditions("Kestrel") == ["Escape 1 of 3 from Laggard"]


def test_a_ship_that_is_not_getting_away_needs_no_pursuing():
    with refused("no Escape point against you"):
        skirmish().ann("bridge pursue", target="Warden")


@pytest.mark.parametrize("own", [{"drive": "destroyed"}, {"speed": "none"}])
def test_with_no_drive_there_are_no_bridge_actions(own):
    with refused("no working drive"):
        skirmish(own=own).ann("bridge evade")
