"""Battle Meditation, and what ends it."""

import pytest

from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.core.commands.overrides import Place, SetEffect
from voidpost_rules.core.commands.seating import Leave
from voidpost_rules.core.commands.staging import RemoveShip
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.events import Checked, Shot
from voidpost_rules.core.state.units import Status


def meditating(rank=1):
    table = Sortie("corvette", "corvette", at="T5", battle_meditation=rank)
    table.add("corvette", "Blue", "Haven", at="B16", edit={"move": 0})
    table.add("fighter", "Blue", "Wren", at="B17", edit={"move": 0})
    return table.go()


def meditate(table, target, *dice):
    """One round's try. Returns the bonuses of Kestrel, Haven and Wren."""
    table.dice(*dice).ann("meditate", target=target)
    table.next_turn(2)
    return bonuses(table)


def bonuses(table):
    return [sum(m.amount for m in table[name].modifiers(Stat.ATTACK)) for name in ("Kestrel", "Haven", "Wren")]


def test_r34_battle_meditation_needs_a_rank_and_reaches_one_friend_anywhere():
    with refused("at least one rank"):
        meditating(0).ann("meditate")
    table = meditating(3)
    with refused("friendly"):
        table.ann("meditate", target="Warden")
    assert meditate(table, "Haven", 6) == [0, 0, 0]
    assert meditate(table, "Haven", 7) == [0, 1, 0]


def test_r35_15_raises_the_bonus_or_extends_it_to_a_second_unit():
    table = meditating()
    assert meditate(table, "Haven", 20) == [0, 1, 0]
    assert meditate(table, "Haven", 13) == [0, 1, 0]
    assert meditate(table, "Haven", 14) == [0, 2, 0]
    assert meditate(table, "Wren", 14) == [0, 2, 2]
    for target, reason in (("Kestrel", "its limit"), ("Wren", "the most")):
        with refused(reason):
            table.ann("meditate", target=target)


def test_the_bonus_is_added_to_attacks():
    table = Sortie("corvette", at="J5", battle_meditation=1).go()
    table.dice(9).ann("meditate")
    table.next_turn(2).dice(7).ann("attack", target="Warden")
    assert table.every(Shot)[0].hit


@pytest.mark.parametrize(
    "ending",
    [
        lambda table: table.gm(End()),
        lambda table: table.do("Ann", Leave()),
        lambda table: table.gm(SetEffect("Haven", "Battle Meditation", end=True)),
    ],
)
def test_r36_it_ends_with_the_battle_when_its_user_leaves_or_by_the_gms_word(ending):
    table = meditating()
    assert meditate(table, "Haven", 9) == [0, 1, 0]
    ending(table)
    assert (bonuses(table), table["Kestrel"].trances) == ([0, 0, 0], [])


def test_r36_it_ends_when_the_gm_removes_its_users_ship():
    table = meditating()
    meditate(table, "Haven", 9)
    table.gm(RemoveShip("Kestrel"))
    assert table["Haven"].effects == []


def test_r36_it_ends_when_its_users_shuttle_docks():
    table = meditating().edit("Kestrel", troops=1, move=0)
    table.ann("board launch", go=True)
    table.next_turn()
    table.dice(9).ann("meditate", target="Haven")
    assert bonuses(table) == [0, 1, 0]
    table.next_turn().gm(Place("Kestrel shuttle", "E5"))
    table.ann("board return")
    assert ("Kestrel shuttle" in table.names, bonuses(table)) == (False, [0, 0, 0])


@pytest.mark.parametrize(("die", "left"), [(11, 1), (12, 0)])
def test_r36_a_counter_rolls_against_the_meditators_ranks(die, left):
    table = meditating(2)
    table.dice(8).ann("meditate", target="Haven")
    table.next_turn().npc("counter", how="Broad-band ECM")
    table.dice(die).answer("ruling", "standard")
    assert bonuses(table) == [0, left, 0]


def test_the_bonus_ends_at_once_when_the_meditating_players_ship_is_destroyed():
    table = meditating().edit("Warden", weapons="Lance (range 30)").set_hp("Kestrel", 1)
    table.dice(9).ann("meditate", target="Haven")
    table.next_turn().dice(8).npc("attack", target="Kestrel")
    assert (table["Kestrel"].status, bonuses(table)) == (Status.DESTROYED, [0, 0, 0])


def test_rank_5_rerolls_a_failure_but_not_a_mere_miss_of_15():
    table = meditating(5)
    assert meditate(table, "Haven", 4, 5) == [0, 1, 0]
    table.dice(5).ann("meditate", target="Haven")
    assert not table.last(Checked).discarded
    table.edit("Kestrel", rerolls="no").next_turn(2).ann("meditate", target="Haven")
    assert not table.last(Checked).discarded
