"""Troops, shuttles and the boarding attempt, in each game."""

import pytest

from tests.rules.core.boarding.raid import Raid
from tests.support.refusals import refused
from tests.support.table import Table
from voidpost_rules.core.commands.overrides import SetStatus
from voidpost_rules.core.commands.staging import SetStance
from voidpost_rules.core.state.events import Checked, Shot
from voidpost_rules.core.state.units import Crew
from voidpost_rules.simulation import fight


def boarding_rolls(table):
    return [event for event in table.every(Checked) if event.label in ("Boarding", "Pilot")]


def test_r41_boarding_takes_troops_or_else_the_gms_leave():
    table = Raid(troops=0).go()
    with refused("takes troops"):
        table.ann("board attempt", target="Warden")
    table.ann("board attempt", target="Warden", go=True)
    assert table.deck is None
    table.answer("ruling", "works")
    assert [(squad.players, squad.hp) for squad in table.deck.boarders] == [([1], 2)]


def test_r42_launching_is_free_and_the_npc_shuttles_first_move_next_turn():
    table = Raid("corvette", at="L5", troops=3).go()
    table.ann("board launch", shuttles=2)
    assert table.game.space.left(table["Kestrel"], table["Kestrel"].pilot) == "an action"
    shuttle = table.next_turn()["Kestrel shuttle 2"]
    assert (shuttle.crew, shuttle.troops, str(shuttle.square)) == (Crew.MILITARY, 1, "E5")
    table.next_turn().skip()
    assert (table["Kestrel"].troops, table["Kestrel shuttle 2"].square.x > 5) == (1, True)


def test_shuttles_make_for_a_capital_ship_rather_than_a_nearer_fighter_whatever_their_side_is_told():
    table = Raid("corvette", at="L5")
    table.add("fighter", "Red", "Wasp", at="F5")
    table.go().ann("board launch")
    table.gm(SetStance("attack", side="Blue", target="Wasp"))
    assert table["Kestrel shuttle"].stance.other == table["Warden"].id


def test_r43_a_craft_that_enters_its_targets_square_boards_for_free_once_a_turn():
    with refused("must be in its square"):
        Raid(at="M5").go().ann("board attempt")
    table = Raid().go()
    table.ann("board attempt")
    assert (str(table["Kestrel"].square), table["Kestrel"].troops, table.deck) == ("G5", 1, None)
    with refused("one boarding attempt"):
        table.ann("board attempt")
    table.ann("attack", target="Warden")


@pytest.mark.parametrize(("hp", "rolls"), [(4, 0), (5, 1)])
def test_r44_at_half_hp_or_less_boarding_needs_no_roll(hp, rolls):
    table = Raid().set_hp("Warden", hp).go()
    table.ann("board attempt")
    assert (len(boarding_rolls(table)), table.deck is None) == (rolls, bool(rolls))


@pytest.mark.parametrize("mastery", ["piloting", "power_armor", "telekinesis", "vacuum"])
@pytest.mark.parametrize(("die", "aboard"), [(8, False), (9, True)])
def test_r45_otherwise_it_is_full_ranks_against_10_plus_the_targets(mastery, die, aboard):
    table = Raid(**{mastery: 3}).edit("Warden", crew="veteran").go()
    table.dice(die).ann("board attempt")
    assert (boarding_rolls(table)[0].difficulty, bool(table.deck)) == (12, aboard)


def test_rank_5_in_telekinesis_rerolls_a_failed_boarding():
    table = Raid(telekinesis=5).go()
    table.dice(4, 5).ann("board attempt")
    assert table.deck


def test_r46_getting_aboard_grants_one_attack():
    table = Raid().aboard(8)
    assert [(shot.who.name, shot.other.name, shot.left) for shot in table.every(Shot)] == [
        ("Kestrel platoon 1", "Warden crew 1", 3)
    ]


def test_r47_a_capital_ship_boards_only_by_shuttle_unless_it_has_boarding_pods():
    table = Raid("frigate", at="K5").set_hp("Warden", 1).go()
    with refused("no boarding pods"):
        table.ann("board attempt")
    table.edit("Kestrel", boarding_pods=3).ann("board attempt")
    assert (len(table.deck.boarders), table["Kestrel"].square.distance(table["Warden"].square)) == (1, 3)


@pytest.mark.parametrize(("hull", "room"), [("fighter", 0), ("gunship", 1), ("corvette", 4), ("frigate", 8)])
def test_r52_a_gunship_carries_1_platoon_a_corvette_4_and_a_frigate_8(hull, room):
    table = Raid(hull, troops=room)
    with refused("has room for"):
        table.edit("Kestrel", troops=room + 1)


def test_a_kept_attempt_is_flown_when_the_turn_opens():
    table = Raid().set_hp("Warden", 4).go("Red")
    table.ann("board attempt")
    assert table.next_turn().deck


def test_on_the_grid_tubes_board_after_an_opposed_pilot_check():
    table = Raid("Patrol Boat", "Corvette", rules="combined").go()
    table.dice(3, 3, 3, 3).ann("board attempt")
    (roll,) = boarding_rolls(table)
    assert (roll.roll.total, roll.opposing.total, bool(table.deck)) == (6 + 2 + 4, 6 + 2 + 2, True)


@pytest.mark.parametrize("weakness", [{"hp": 20}, {"drive": 0}])
def test_on_the_grid_a_weakened_ship_is_boarded_with_no_roll(weakness):
    table = Raid("Shuttle", "Corvette", rules="combined").edit("Warden", **weakness).go()
    table.ann("board attempt")
    assert (boarding_rolls(table), bool(table.deck)) == ([], True)


def test_on_the_grid_a_ship_with_no_tubes_needs_its_shuttles():
    with refused("no working tubes"):
        Raid("Free Merchant", "Corvette", rules="combined").go().ann("board attempt")


def test_with_no_grid_tubes_need_the_drive_at_0():
    table = Raid("Patrol Boat", "Corvette", rules="swn").go()
    with refused("drive at 0"):
        table.ann("board attempt")
    table.edit("Warden", drive=0).ann("board attempt")
    assert (boarding_rolls(table), bool(table.deck)) == ([], True)


def test_with_no_grid_and_no_tubes_the_target_must_be_helpless():
    table = Raid("Free Merchant", "Small Station", rules="swn").edit("Warden", weapons="Plasma Beam").go()
    with refused("no working gun"):
        table.ann("board attempt")
    table.edit("Warden", weapons="Plasma Beam (disabled)").ann("board attempt")
    assert [squad.hp for squad in table.deck.defenders] == [4, 4]


def test_countermeasures_keep_out_shuttles_and_hinder_those_who_come_by_tube():
    warded = {"defenses": "Boarding Countermeasures", "drive": 0}
    with refused("Countermeasures"):
        Raid("Shuttle", "Corvette", rules="combined").edit("Warden", **warded).go().ann("board attempt")
    table = Raid("Patrol Boat", "Corvette", rules="combined").edit("Warden", **warded).go()
    table.dice(9).ann("board attempt")
    assert (table.shot.hit, table.shot.roll.total) == (False, 7)


@pytest.mark.parametrize(("rules", "hull"), [("intrepid", "frigate"), ("combined", "Corvette"), ("swn", "Corvette")])
def test_any_ship_can_dock_with_one_that_has_surrendered(rules, hull):
    table = Raid(hull, hull, troops=0, rules=rules)
    table.add(hull, "Red", "Escort")
    table.go().gm(SetStatus("Warden", "surrendered"))
    table.ann("board attempt")
    table.answer("capture", "capture")
    assert (table["Warden"].side, table["Warden"].active) == ("Blue", True)


@pytest.mark.parametrize(
    ("rules", "raider", "prize", "edit"),
    [
        ("intrepid", "freighter", "freighter", {}),
        ("combined", "Free Merchant", "Bulk Freighter", {"weapons": "none"}),
        ("swn", "Patrol Boat", "Small Station", {}),
    ],
)
def test_the_autopilot_boards_when_its_ship_carries_troops(rules, raider, prize, edit):
    table = Table(rules)
    table.add(raider, "Blue", edit={"troops": 4})
    table.add(prize, "Red", "Warden", edit=edit)
    battle = fight(table.battle, "raid").battle
    assert table.game.space.aftermath(battle) == ["Warden was captured from Red for Blue."]
