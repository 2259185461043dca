"""Stunts and repairs."""

import pytest

from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.events import Checked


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


def test_a_player_in_two_seats_acts_once():
    table = Sortie("corvette")
    table.join("Ann", "Kestrel", "gunner")
    table.join("Bob", "Kestrel", "gunner")
    table.set_hp("Kestrel", 1).go().ann("repair", seat="gunner")
    with refused("already acted"):
        table.ann("repair", seat="pilot")
