"""What masteries add to a ship."""

import pytest

from tests.rules.intrepid.sortie import Sortie
from tests.support.refusals import refused
from tests.support.table import actor
from voidpost_rules.core.commands.seating import SetSheet
from voidpost_rules.core.state.events import Shot
from voidpost_rules.intrepid.mechanics.gunnery import dc_of


def figures(table):
    """Kestrel's most move, its bonus to attack, and the DC to hit it."""
    most, dc = table.go().handling().most, dc_of(table.battle, table["Kestrel"])
    table.ann("attack", target="Warden")
    return most, table.shot.roll.total - 1, dc


@pytest.mark.parametrize(("rank", "bonus"), [(0, 0), (1, 1), (2, 1), (3, 2), (4, 2)])
def test_r25_piloting_adds_half_ranks_to_move_attack_and_defense(rank, bonus):
    assert figures(Sortie(piloting=rank)) == (4 + bonus, bonus, 8 + bonus)


def test_r26_the_move_bonus_stops_at_2_and_piloting_works_on_any_ship():
    assert figures(Sortie(piloting=5)) == (6, 3, 11)
    assert figures(Sortie("heavy cruiser", piloting=5)) == (4, 3, 11)
    assert Sortie(piloting=5).edit("Kestrel", move="2-6").handling().most == 7


def test_r27_piloting_lets_a_subcapital_turn_about_once_a_turn():
    with refused("fails at G5"):
        Sortie().go().ann("move", to="F5 G5 F5")
    table = Sortie(piloting=1).go()
    with refused("fails at F5"):
        table.ann("move", to="F5 G5 F5 G5")
    table.ann("move", to="F5 G5 F5")
    assert str(table["Kestrel"].pose) == "F5 facing W"


def test_r28_leadership_stands_in_for_piloting_on_capital_ships_only():
    assert figures(Sortie("corvette", leadership=5)) == (5, 3, 11)
    assert figures(Sortie(leadership=5)) == (4, 0, 8)


def test_r29_leadership_gives_a_corvette_one_right_angle_and_never_a_flip():
    with refused("fails at F5"):
        Sortie("corvette").edit("Kestrel", turn=45).go().ann("move", to="F5 F6")
    table = Sortie("corvette", leadership=1, piloting=1).edit("Kestrel", turn=45).go()
    for path in ("F5 F6 E6", "F5 E5"):
        with refused("fails at"):
            table.ann("move", to=path)
    table.ann("move", to="F5 F6")


def test_r30_engineering_adds_half_ranks_to_defense_from_the_pilot_or_the_engineer():
    assert figures(Sortie(engineering=3)) == (4, 0, 10)
    table = Sortie("corvette")
    table.join("Bob", "Kestrel", "passenger", engineering=5)
    assert dc_of(table.battle, table["Kestrel"]) == 8
    table.join("Cy", "Kestrel", "engineer", engineering=3)
    assert dc_of(table.battle, table["Kestrel"]) == 10


def test_r31_masteries_never_add_together():
    assert figures(Sortie("corvette", piloting=2, leadership=3, engineering=4)) == (5, 2, 10)


def test_the_worked_example_of_a_fighter_with_piloting_2_and_engineering_4():
    table = Sortie(theirs="corvette", piloting=2, engineering=4).go()
    assert table.handling()[:2] == (2, 5)
    table.dice(7).ann("attack", target="Warden", to="H5")
    assert (table.shot.hit, table.shot.roll.total) == (True, 8)
    table.dice(9, 10).npc("attack", target="Kestrel")
    assert [shot.hit for shot in table.every(Shot)] == [False, True]


@pytest.mark.parametrize(("crew", "dc"), [("civilian", 8), ("military", 8), ("veteran", 9), ("elite", 10)])
def test_an_npc_crews_piloting_follows_its_grade(crew, dc):
    table = Sortie().edit("Warden", crew=crew)
    assert dc_of(table.battle, table["Warden"]) == dc


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [({"piloting": 5, "devices": 5}, "Only one"), (dict.fromkeys(["piloting", "devices", "combat"], 4), "at most 17")],
)
def test_a_sheet_has_one_rank_5_and_17_ranks_at_most(sheet, reason):
    table, ann = Sortie(), actor("Ann").user
    table.do("Ann", SetSheet(ann, {"piloting": 5, "devices": 4, "combat": 4, "vacuum": 4}))
    with refused(reason):
        table.do("Ann", SetSheet(ann, sheet | {"vacuum": 4, "jetpack": 2}))
