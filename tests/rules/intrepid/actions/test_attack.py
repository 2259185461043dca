"""Attacks, damage, the squadron bonus, and the one order that is a pilot's whole turn."""

from unittest.mock import patch

import pytest

from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from voidpost_rules.core.basics.dice import D20
from voidpost_rules.core.basics.grid import Facing, Square
from voidpost_rules.core.commands.overrides import Place
from voidpost_rules.core.commands.suggestions import suggest
from voidpost_rules.core.flow.giving import legal_options
from voidpost_rules.core.movement.helm import Helm
from voidpost_rules.core.state.events import Moved, Shot, Told
from voidpost_rules.core.state.units import Status
from voidpost_rules.intrepid.display import SHIELDS
from voidpost_rules.intrepid.mechanics.gunnery import dc_of


def test_r01_a_unit_has_a_square_and_a_facing_and_attacks_with_a_d20_against_a_dc():
    table = Sortie().go()
    assert str(table["Kestrel"].pose) == "E5 facing E"
    table.ann("attack", target="Warden")
    assert (table.shot.roll.formula, table.shot.defense) == (D20, 8)


def test_r02_the_upper_half_of_hp_is_shields():
    table = Sortie()
    rules = table.game.space
    assert SHIELDS.count(table.battle, table["Warden"])
    assert rules.conditions(table.set_hp("Warden", 6).battle, table["Warden"]) == []
    assert rules.conditions(table.set_hp("Warden", 5).battle, table["Warden"]) == ["shields down"]
    assert rules.conditions(table.edit("Warden", shields=8).battle, table["Warden"]) == []


def test_r03_a_unit_at_0_hp_takes_no_turns():
    table = Sortie(theirs="fighter").set_hp("Warden", 1)
    table.add("freighter", "Red", "Mule")
    table.go().dice(8).ann("attack", target="Warden")
    assert [unit.name for unit in table.battle.acting] == ["Mule"]
    with refused("takes no orders"):
        table.npc("attack", target="Kestrel")


@pytest.mark.parametrize(("die", "hit"), [(7, False), (8, True)])
def test_r04_meeting_dc_8_hits(die, hit):
    table = Sortie().go()
    table.dice(die).ann("attack", target="Warden")
    assert table.shot.hit is hit


def test_r05_no_aim_and_no_natural_20_adds_anything():
    table = Sortie().go()
    table.dice(20).ann("attack", target="Warden", say="Aim for the reactor!")
    assert (table.shot.roll.modifiers, table.shot.lost) == ([], 1)


def test_r06_a_hit_deals_1_unless_the_weapon_says_otherwise():
    table = Sortie("cruiser").go()
    table.dice(8, 8, 8).ann("attack", target="Warden", guns="laser turret")
    assert [shot.lost for shot in table.every(Shot)] == [2, 1, 1]
    assert table["Warden"].hp == 6


def test_r07_one_shot_leaves_a_players_ship_on_1_hp_and_the_next_can_kill():
    table = Sortie(theirs="cruiser").go("Red")
    table.dice(20, 20).npc("attack", target="Kestrel", guns="forward")
    assert [shot.left for shot in table.every(Shot)] == [1, 0]


def test_r07_does_not_protect_npcs_or_hold_against_a_declared_exception():
    table = Sortie("cruiser", "fighter").go()
    table.dice(20).ann("attack", target="Warden", guns="forward")
    assert [shot.left for shot in table.every(Shot)] == [0]
    table = Sortie(theirs="cruiser").edit("Warden", one_shot="yes")
    table.join("Ann", "Kestrel")
    table.go("Red").dice(20).npc("attack", target="Kestrel", guns="forward")
    assert table["Kestrel"].status is Status.DESTROYED


@pytest.mark.parametrize(("die", "hit"), [(12, False), (13, True)])
def test_a_turbolaser_is_at_minus_5_against_a_subcapital(die, hit):
    table = Sortie("frigate", "fighter").go()
    table.dice(die).ann("attack", target="Warden")
    assert table.every(Shot)[0].hit is hit


def test_one_order_flies_a_path_that_brings_the_gun_to_bear_and_ends_the_turn():
    table = Sortie(at="F9").go()
    table.dice(8).ann("attack", target="Warden")
    assert table["Warden"].hp == 9
    assert not table.last(Moved).crash_stop
    assert table.turn == (1, "Red")


def test_a_shot_may_come_from_the_middle_of_the_path_and_the_map_shows_where():
    table = Sortie(at="H5").go()
    table.dice(8).ann("attack", target="Warden", to="I5", facing="S")
    assert str(table["Kestrel"].pose) == "I5 facing S"
    assert (table.said(table.shot), table.battle.told.flashes[0].origin) == ("from F5", Square.parse("F5"))


def test_a_longer_way_round_is_taken_if_only_it_passes_a_shot():
    table = Sortie(at="H3").go()
    table.ann("move", to="H5", facing="E")
    with refused("from no square that it has been in"):
        table.ann("attack", target="Warden")
    table = Sortie(at="H3").go()
    table.ann("attack", target="Warden", to="H5", facing="E")
    assert table.said(table.shot) == "from G4"


def test_a_path_can_be_spelled_out():
    table = Sortie(at="F8").go()
    with refused("no square of that path"):
        table.ann("attack", target="Warden", to="F5 G5")
    table.ann("attack", target="Warden", to="F5 F6")
    assert table.every(Shot)


@pytest.mark.parametrize(
    ("at", "args", "reason"),
    [
        ("T5", {}, "range 15 to the E.*Fighter Gun"),
        ("G5", {"to": "A1"}, "cannot reach A1"),
        ("F9", {"to": "I5"}, "no path that ends so"),
        ("G5", {"to": "F5"}, "stop: yes"),
    ],
)
def test_an_attack_that_cannot_be_flown_is_refused_with_the_reason(at, args, reason):
    with refused(reason):
        Sortie(at=at).go().ann("attack", target="Warden", **args)


def test_no_ship_fires_into_its_own_square():
    with refused("in the same square"):
        Sortie(theirs="corvette", at="E5").go("Red").npc("attack", target="Kestrel")


def test_the_suggestion_and_the_panel_show_the_path_and_the_odds():
    table = Sortie(at="H5", piloting=2).go()
    kestrel = table["Kestrel"]
    (step,) = suggest(table.game, table.battle, table.battle.people[1], kestrel).steps
    (offer,) = (o.act for o in legal_options(table.game, table.battle, kestrel, kestrel.pilot, False) if o.act.odds)
    assert (step.odds, offer.odds) == pytest.approx((0.7, 0.7))
    assert offer.action.title(offer) == step.title
    table.follow("Ann", "Kestrel")
    assert step.title == f"Attack Warden: fly to {table['Kestrel'].pose}"


def test_a_kept_attack_finds_its_path_when_the_turn_opens():
    table = Sortie(at="H7").go("Red")
    table.ann("attack", target="Warden")
    table.dice(8).skip()
    assert (table["Warden"].hp, table.turn) == (9, (2, "Red"))


def test_a_kept_attack_that_cannot_be_flown_is_told_to_its_giver():
    table = Sortie(at="T5").go("Red")
    table.ann("attack", target="Warden")
    assert "range 15" in table.said(table.next_turn().last(Told))


def test_a_move_replaces_a_kept_attack_since_that_includes_one():
    table = Sortie().go("Red")
    table.ann("attack", target="Warden")
    table.ann("move", to="H5")
    assert [order.action for order in table["Kestrel"].kept] == ["move"]


def test_a_frigate_turns_its_flank_to_the_enemy_rather_than_use_turrets_out_of_range():
    table = Sortie("frigate", at="I9").go()
    table.ann("attack", target="Warden")
    assert [shot.weapon for shot in table.every(Shot)] == ["Turbolaser", "Flank Turbolaser"]


def test_shots_may_go_to_two_targets_and_stray_from_one_that_is_destroyed():
    table = Sortie("corvette", "fighter")
    table.add("fighter", "Red", "Wasp", at="F6", edit={"move": 0})
    table.go().ann("attack", target="Warden", second="Wasp")
    assert [shot.other.name for shot in table.every(Shot)] == ["Warden", "Wasp"]
    table = Sortie("corvette", "fighter").set_hp("Warden", 1)
    table.add("fighter", "Red", "Wasp", at="F6")
    table.go().dice(8).ann("attack", target="Warden")
    assert [shot.other.name for shot in table.every(Shot)] == ["Warden", "Wasp"]


def test_a_once_a_battle_shot_is_fired_only_on_request_and_only_once():
    table = Sortie("assault frigate", at="M5").edit("Warden", max_hp=50).go()
    table.ann("move", to="G5", facing="E")
    table.next_turn(2).ann("attack", target="Warden", to="I5", salvo=True)
    assert len(table.every(Shot)) == 3
    with refused("no once-a-battle shot left"):
        table.next_turn().ann("attack", target="Warden", salvo=True)


def test_a_gunners_shot_waits_for_the_move_and_uses_their_own_masteries():
    table = Sortie("gunship", at="H7", piloting=1)
    table.join("Bob", "Kestrel", "gunner", piloting=4)
    table.go().order("Bob", "attack", target="Warden")
    assert not table.every(Shot)
    table.ann("move", to="H5", facing=Facing.N.name)
    table.dice(6).passes("Ann")
    assert (table.shot.roll.total, table.shot.lost) == (8, 1)


def test_gunners_are_limited_and_a_passenger_makes_no_attack():
    table = Sortie("gunship")
    table.join("Bob", "Kestrel", "gunner")
    with refused("no seat called"):
        table.join("Cy", "Kestrel", "gunner")
    table.join("Cy", "Kestrel", "passenger")
    with refused("holds Kestrel's pilot seat"):
        table.go().order("Cy", "attack", target="Warden")


def squadron(facing="E"):
    table = Sortie(theirs="corvette")
    table.add("fighter", "Blue", "Ace", at="E5", facing=facing)
    table.add("freighter", "Red", "Mule", at="H6")
    table.join("Bob", "Ace", piloting=5)
    return table.go()


def test_r16_a_subcapital_borrows_the_rank_of_one_that_began_beside_it_and_attacked_first():
    table = squadron()
    table.order("Bob", "attack", target="Warden")
    table.dice(5).ann("attack", target="Warden")
    assert (table.shot.hit, table.shot.roll.modifiers) == (True, [("Ace's squadron", 3)])


@pytest.mark.parametrize(("facing", "first"), [("SE", "Warden"), ("E", "Mule"), ("E", None)])
def test_r16_needs_the_same_facing_the_same_target_square_and_an_earlier_attack(facing, first):
    table = squadron(facing)
    if first:
        table.order("Bob", "attack", target=first)
    with refused("The squadron bonus is for"):
        table.ann("attack", target="Warden", squadron=True)


def test_r16_an_attack_lends_no_rank_after_its_round_though_its_ship_is_lost():
    table = squadron()
    table.order("Bob", "attack", target="Warden")
    table.passes("Ann")
    table.set_hp("Ace", 0).gm(Place("Kestrel", "E5", "E"))
    table.next_turn().answer("adrift", "wait")
    with refused("The squadron bonus is for"):
        table.ann("attack", target="Warden", squadron=True)


@pytest.mark.parametrize(("args", "declared"), [({}, True), ({"squadron": "no"}, False)])
def test_r17_the_bonus_counts_only_when_the_order_declares_it(args, declared):
    table = squadron()
    table.order("Bob", "attack", target="Warden")
    ordered, *_ = table.ann("attack", target="Warden", **args)
    assert ("squadron bonus" in ordered.title, bool(table.shot.roll.modifiers)) == (declared, declared)


def test_r18_the_squadron_bonus_never_changes_defense():
    table = squadron()
    table.order("Bob", "attack", target="Warden")
    table.ann("attack", target="Warden", squadron=True)
    assert dc_of(table.battle, table["Kestrel"]) == 8


def test_an_attack_that_runs_as_it_is_given_has_its_course_chosen_once():
    table = Sortie().go()
    with patch.object(Helm, "ranked", autospec=True, side_effect=Helm.ranked) as ranked:
        table.ann("attack", target="Warden")
    assert [call.args[0].unit.name for call in ranked.call_args_list].count("Kestrel") == 1
