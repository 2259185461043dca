"""Character sheets, classes and foci."""

import pytest

from tests.rules.swn.skirmish import modifiers, skirmish
from tests.support.refusals import refused
from tests.support.table import actor
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.core.commands.seating import Assign, Leave, SetSheet
from voidpost_rules.core.state.events import Checked, Shot


@pytest.mark.parametrize(
    ("sheet", "bonus"),
    [
        ({"class_": 2, "level": 5}, 5),
        ({"class_": 1, "level": 5}, 2),
        ({"class_": 3, "level": 4}, 3),
        ({"class_": 3, "level": 5}, 4),
        ({"class_": 2, "level": 5, "attack": 7}, 7),
    ],
)
def test_the_attack_bonus_follows_class_and_level_unless_it_is_given(sheet, bonus):
    table = skirmish(shoot=0, **sheet)
    table.ann("gunnery fire-one", target="Warden")
    assert modifiers(table.shot.roll) == {"attack bonus": bonus}


def test_the_better_of_int_and_dex_adds_to_hit_and_to_damage():
    table = skirmish(shoot=1, int=2, dex=1)
    table.dice(11, 1).ann("gunnery fire-one", target="Warden", weapon="laser")
    assert (modifiers(table.shot.roll), table.shot.lost) == ({"Shoot": 1, "Int": 2}, 3)


def test_the_untrained_are_at_minus_1_on_a_check_and_minus_2_to_hit():
    table = skirmish(pilot=3)
    table.ann("engineering boost")
    table.ann("gunnery fire-one", target="Warden")
    assert (modifiers(table.check.roll), modifiers(table.shot.roll)) == ({"Fix": -1}, {"untrained": -2})


def test_pilot_may_replace_shoot_on_a_fighter_class_hull():
    table = skirmish("Strike Fighter", pilot=3, shoot=1)
    table.ann("gunnery fire-one")
    assert modifiers(table.shot.roll) == {"Pilot": 3}


def test_a_player_with_no_sheet_has_the_crews_figures():
    table = skirmish()
    table.ann("engineering boost")
    table.ann("gunnery fire-one", target="Warden")
    assert (modifiers(table.check.roll), modifiers(table.shot.roll)) == ({"crew": 1}, {"crew": 3})


def test_initiative_is_1d8_and_the_pilots_better_of_int_and_dex():
    roll = next(e.roll for e in skirmish(dex=2, int=1).log if isinstance(e, Checked) and e.who.name == "Kestrel")
    assert (str(roll.formula), modifiers(roll)) == ("1d8", {"Dex": 2})


@pytest.mark.parametrize(("crew", "mine", "theirs"), [("military", True, False), ("players", False, False)])
def test_an_opposed_tie_goes_to_the_player_ship_and_between_equals_to_the_defender(crew, mine, theirs):
    table = skirmish(crew=crew, own={"skill": 2})
    table.ann("captain gambit", target="Warden")
    assert table.check.success is mine
    table.next_turn().npc("captain gambit", target="Kestrel")
    assert table.check.success is theirs


@pytest.mark.parametrize(("focus", "faces"), [("specialist", (1, 3, 5)), ("master", (1, 3, 2, 5))])
def test_a_specialist_keeps_the_best_two_of_three_or_four_dice_in_that_skill(focus, faces):
    table = skirmish(fix=0, **{focus: 4})
    table.dice(*faces).ann("engineering boost")
    assert table.check.roll.total == 8
    table.ann("comms sensor-ghost")
    assert len(table.check.roll.faces) == 2


def test_an_experts_reroll_is_spent_only_on_a_failure_and_only_once():
    table = skirmish(class_=1)
    table.dice(6, 6).ann("comms sensor-ghost", reroll=True)
    table.dice(1, 1, 6, 6).ann("engineering boost", reroll=True)
    assert table.check.success
    with refused("only one a battle"):
        table.ann("bridge evade", reroll=True)


def test_a_warriors_sure_hit_is_spent_only_on_a_miss_and_only_once():
    table = skirmish(class_=2, own={"weapons": "3 Multifocal Lasers"})
    table.dice(20, 1, 1, 1, 1).ann("gunnery fire-all", target="Warden", sure_hit=True)
    assert [shot.hit for shot in table.every(Shot)] == [True, True, False]
    with refused("only one a battle"):
        table.next_turn(2).ann("gunnery fire-one", target="Warden", sure_hit=True)


def test_other_classes_have_neither():
    with refused("Only an Expert"):
        skirmish(class_=2).ann("bridge evade", reroll=True)
    with refused("Only a Warrior"):
        skirmish(class_=3).ann("gunnery fire-one", target="Warden", sure_hit=True)


def test_two_kept_orders_may_both_declare_the_one_reroll():
    table = skirmish(class_=1).next_turn()
    table.ann("engineering boost", reroll=True)
    table.ann("comms sensor-ghost", reroll=True)
    assert [len(check.discarded) for check in table.next_turn().every(Checked)] == [1, 0]


def test_two_kept_shots_may_both_declare_the_one_sure_hit():
    table = skirmish("Strike Fighter", class_=2).next_turn()
    table.ann("gunnery fire-one", sure_hit=True)
    table.ann("gunnery fire-one", sure_hit=True)
    table.next_turn()
    assert [shot.hit for shot in table.every(Shot)] == [True, False]
    assert "could not run" not in table.notes


@pytest.mark.parametrize(
    ("cockpit", "focus", "points"), [("single", "ace", 6), ("single", "star_captain", 4), ("two-seater", "ace", 3)]
)
def test_ace_starfighter_1_gives_a_single_seater_2_cp_a_turn(cockpit, focus, points):
    table = skirmish("Strike Fighter", own={"cockpit": cockpit}, **{focus: 1})
    assert (table["Kestrel"].points, table["Kestrel"].temporary_hp) == (points, 0)
    assert table.next_turn(2)["Kestrel"].points == points


def test_a_focus_can_add_its_bonus_skill():
    table = skirmish(ace=1, ace_skill=1, pilot=1, star_captain=1, captain_skill=5, lead=1)
    table.ann("bridge evade")
    assert modifiers(table.check.roll)["Pilot"] == 2
    table.ann("captain gambit")
    assert modifiers(table.check.roll)["Lead"] == 2


@pytest.mark.parametrize("focus", ["ace", "star_captain"])
def test_a_gifted_captain_gives_gunnery_or_the_favoured_department_an_extra_action(focus):
    table = skirmish(**{focus: 1})
    assert table.left("Kestrel", "gunnery") == "2 actions"
    table.ann("captain favour", department="comms")
    table.next_turn(2)
    assert (table.left("Kestrel", "gunnery"), table.left("Kestrel", "comms")) == ("1 action", "2 actions")


@pytest.mark.parametrize("focus", ["ace", "star_captain"])
def test_these_foci_do_nothing_from_another_seat(focus):
    table = skirmish(seat="gunnery", **{focus: 2})
    assert (table.left("Kestrel", "gunnery"), table["Kestrel"].temporary_hp) == ("1 action", 0)


@pytest.mark.parametrize(("hull", "focus", "bonus"), [("Strike Fighter", "ace", 2), ("Corvette", "star_captain", 8)])
def test_level_2_gives_a_fifth_more_hp_which_vanish_after_the_battle(hull, focus, bonus):
    table = skirmish(hull, **{focus: 2})
    assert table["Kestrel"].temporary_hp == bonus
    table.gm(End())
    assert (table["Kestrel"].temporary_hp, table["Kestrel"].toughened) == (0, False)


def test_bonus_hp_are_lost_first_and_joining_again_does_not_renew_them():
    table = skirmish("Strike Fighter", ace=2).next_turn()
    table.dice(20).npc("gunnery fire-one", target="Kestrel")
    table.gm(Assign("Kestrel", "pilot", actor("Ann")))
    assert (table["Kestrel"].temporary_hp, table["Kestrel"].hp) == (0, 7)


@pytest.mark.parametrize(("hull", "focus"), [("Strike Fighter", "ace"), ("Corvette", "star_captain")])
def test_level_2_ends_one_crisis_a_battle_at_once_on_anyones_turn(hull, focus):
    table = skirmish(hull, **{focus: 2}).next_turn()
    table.crisis("Kestrel", "Hull Breach")
    with refused("how"):
        table.ann("crisis instant")
    table.ann("crisis instant", how="I seal it with my boot")
    assert table.crises("Kestrel") == []
    table.crisis("Kestrel", "Hull Breach")
    with refused("once a battle"):
        table.ann("crisis instant", how="The other boot")


def test_a_captain_brings_bonus_hp_to_no_second_ship():
    table = skirmish("Corvette", star_captain=2)
    table.add("Corvette", "Blue", "Haven", crew="players")
    table.do("Ann", Leave())
    table.join("Ann", "Haven", "captain")
    assert (table["Kestrel"].temporary_hp, table["Haven"].temporary_hp) == (8, 0)


def test_a_sheet_that_outlives_a_rewind_keeps_its_bonus_hp():
    table = skirmish("Corvette")
    before = table.step
    table.set_hp("Warden", 5)
    table.gm(SetSheet(actor("Ann").user, {"star-captain": 2}))
    table.rewind(before)
    assert table["Kestrel"].temporary_hp == 8
