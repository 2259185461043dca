"""Stunts, Battle Meditation, repairs, and talking."""

import pytest

from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from voidpost_rules.core.battle import Phase
from voidpost_rules.core.commands.conduct import End
from voidpost_rules.core.commands.overruling import SetEffect
from voidpost_rules.core.commands.seating import Leave
from voidpost_rules.core.commands.staging import SetSide
from voidpost_rules.core.events import Checked, Shot
from voidpost_rules.core.units import Stat, Status


def test_r32_a_special_action_replaces_the_attack_and_does_no_damage():
    table = Sortie("corvette").go()
    table.ann("special", what="Jam their sensors", target="Warden")
    table.answer("stunt", "works")
    table.answer("stunt effect", "expose")
    with refused("already acted"):
        table.ann("attack", target="Warden")
    assert (table["Warden"].hp, table["Warden"].modifiers(Stat.DEFENSE)) == (10, [("Stunt", -2)])


@pytest.mark.parametrize(("die", "works"), [(8, False), (9, True)])
def test_r33_it_rolls_full_ranks_against_10_plus_the_opponents_after_the_gms_ruling(die, works):
    table = Sortie(devices=3).edit("Warden", masteries="Devices 2").go()
    table.ann("special", what="Slice their helm", target="Warden")
    assert not table.every(Checked)
    table.dice(die).answer("stunt", "usual")
    assert (table.last(Checked).difficulty, bool(table.card("stunt effect"))) == (12, works)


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


def repaired(table, *dice, who="Ann"):
    before = table["Kestrel"].hp
    table.go().dice(*dice).order(who, "repair")
    return table["Kestrel"].hp - before


@pytest.mark.parametrize("mastery", ["engineering", "devices", "fabrication"])
def test_r37_a_captain_repairs_with_full_ranks(mastery):
    assert repaired(Sortie("heavy cruiser", **{mastery: 4}).set_hp("Kestrel", 1), 6) == 4


@pytest.mark.parametrize(("full_rate", "die", "restored"), [("no", 7, 0), ("no", 8, 1), ("no", 13, 4), ("yes", 11, 7)])
def test_r37_others_repair_with_half_ranks_and_a_tier_lower(full_rate, die, restored):
    table = Sortie("heavy cruiser").set_hp("Kestrel", 1).edit("Kestrel", full_repairs=full_rate)
    table.join("Bob", "Kestrel", "engineer", engineering=4)
    assert repaired(table, die, who="Bob") == restored


def test_r38_repairs_stop_at_two_thirds_of_full_hp():
    assert repaired(Sortie("heavy cruiser").set_hp("Kestrel", 15), 20) == 2
    for hull, hp in (("corvette", 5), ("fighter", 1)):
        with refused("two thirds"):
            repaired(Sortie(hull).set_hp("Kestrel", hp))


@pytest.mark.parametrize(("hull", "tiers"), [("corvette", [1, 1, 1, 2]), ("heavy cruiser", [1, 4, 4, 7])])
def test_r39_a_repair_restores_1_an_eighth_at_10_and_a_quarter_at_15(hull, tiers):
    assert [repaired(Sortie(hull).set_hp("Kestrel", 1), die) for die in (9, 10, 14, 15)] == tiers


def test_rank_5_rerolls_a_repair_under_10():
    assert repaired(Sortie("heavy cruiser", devices=5).set_hp("Kestrel", 1), 4, 10) == 7


def test_the_autopilot_repairs_when_it_has_no_shot_and_still_moves():
    table = Sortie("frigate", at="X18").set_hp("Kestrel", 3).go()
    table.follow("Ann", "Kestrel")
    assert (table["Kestrel"].hp, table["Kestrel"].crash_stopped, table.turn) == (4, False, (1, "Red"))


def test_a_hail_can_lead_to_a_ceasefire_and_a_surrender():
    table = Sortie().go()
    table.ann("hail", message="Stand down.")
    table.answer("hail", "ceasefire")
    assert table.battle.phase is Phase.PAUSED
    table.answer("hail", "Warden surrenders")
    assert (table["Warden"].status, bool(table.card("ending"))) == (Status.SURRENDERED, True)


@pytest.mark.parametrize("standing", [{"neutral": True}, {"ally": "Blue"}])
def test_the_autopilot_spares_neutrals_and_allies(standing):
    table = Sortie("corvette", at="X18")
    table.add("freighter", "Traders", "Mule", at="G5")
    table.gm(SetSide("Traders", **standing))
    table.go().skip()
    assert not table.every(Shot)


def test_r33_a_stunt_can_help_a_friend_who_does_not_oppose_it():
    table = Sortie(piloting=2)
    table.add("corvette", "Blue", "Haven", at="B16", crew="elite")
    table.go().ann("special", what="I fly cover for them", target="Haven")
    assert table.card("stunt").title == "Ruling: Stunt (Piloting) for Haven"
    table.dice(8).answer("stunt", "usual")
    answers = table.game.cards["stunt effect"].answers(table.game, table.battle, table.card("stunt effect"))
    assert [answer.id for answer in answers] == ["aim", "guard", "speed", "narrate"]
    table.answer("stunt effect", "guard")
    assert (table["Haven"].modifiers(Stat.DEFENSE), table["Kestrel"].effects) == ([("Stunt", 2)], [])
