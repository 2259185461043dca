"""Firing the guns, and aimed shots."""

import pytest

from tests.rules.swn.skirmish import modifiers, skirmish
from tests.support.refusals import refused
from voidpost_rules.core.autopilot.planner import plan
from voidpost_rules.core.commands.objectives import AddObjective, ObjectiveOrder
from voidpost_rules.core.flow.giving import legal_options
from voidpost_rules.core.state.events import Shot
from voidpost_rules.swn.mechanics.ships import Condition


@pytest.mark.parametrize(("face", "hp"), [(11, 22), (10, 25)])
def test_a_shot_hits_on_the_targets_ac_or_more(face, hp):
    table = skirmish()
    table.dice(face, *[3] * (hp < 25)).ann("gunnery fire-one", target="Warden", weapon="laser")
    assert table["Warden"].hp == hp


def test_fire_all_guns_fires_every_working_weapon_and_targets_may_differ():
    table = skirmish(own={"weapons": "2 Plasma Beams, Sandthrower (disabled)"})
    table.add("Corvette", "Red", "Other")
    table.ann("gunnery fire-all", target="Warden", split="Plasma Beam 2 at Other")
    assert [shot.other.name for shot in table.every(Shot)] == ["Warden", "Other"]


def test_the_rest_of_a_volley_moves_on_from_a_wreck():
    table = skirmish(theirs="Shuttle", foe={"hp": 1, "policy": "never"}, own={"weapons": "2 Multifocal Lasers"})
    table.add("Corvette", "Red", "Other")
    table.dice(20).ann("gunnery fire-all", target="Warden")
    assert [shot.other.name for shot in table.every(Shot)] == ["Warden", "Other"]


def test_an_extra_action_fires_one_weapon_again_but_not_all():
    table = skirmish()
    table.ann("captain support", department="gunnery")
    table.ann("gunnery fire-all", target="Warden")
    with refused("only once a round"):
        table.ann("gunnery fire-all", target="Warden")
    table.ann("gunnery fire-one", target="Warden")
    assert len(table.every(Shot)) == 1


@pytest.mark.parametrize(
    ("faces", "hp", "condition"), [((4, 4, 3), 24, Condition.DISABLED), ((4, 3, 3), 25, Condition.WORKING)]
)
def test_an_aimed_shot_is_halved_up_before_armor_and_must_get_through(faces, hp, condition):
    table = skirmish(own={"weapons": "Reaper Battery"})
    table.dice(15, *faces).ann("gunnery target-systems", target="Warden", system="tubes")
    assert modifiers(table.shot.roll)["aimed"] == -4
    assert (table["Warden"].hp, table["Warden"].fittings[0].condition) == (hp, condition)


def test_a_disabled_system_hit_again_is_destroyed():
    table = skirmish(foe={"fittings": "Boarding Tubes (disabled)"})
    table.dice(20).ann("gunnery target-systems", target="Warden", system="tubes", weapon="laser")
    with refused("has already lost its Boarding Tubes. Try Plasma Beam or drive"):
        table.next_turn(2).ann("gunnery target-systems", target="Warden", system="tubes")


def test_a_drive_loses_a_level_for_each_hit_and_is_destroyed_below_0():
    table, seen = skirmish(), []
    for _ in range(3):
        table.dice(20).ann("gunnery target-systems", target="Warden", system="drive", weapon="laser")
        seen.append((table["Warden"].drive, *table.next_turn(2).conditions("Warden")))
    assert seen == [(1, "drive damaged"), (0, "drive damaged"), (-1, "drive destroyed")]


def test_the_hull_itself_cannot_be_aimed_at():
    with refused("no system to aim at called “overlay”. Try Plasma Beam 1"):
        skirmish(theirs="Corvette").ann("gunnery target-systems", target="Warden", system="overlay")


@pytest.mark.parametrize(
    ("weapons", "why"),
    [
        ("Plasma Beam (disabled)", r"cannot fire its Plasma Beam \(disabled\)"),
        ("Torpedo Launcher (ammo 0)", "out of ammunition"),
        ("Nuclear Missiles", "harmless to ships"),
        ("none", "no weapon that can fire"),
    ],
)
def test_guns_that_cannot_fire_say_why(weapons, why):
    with refused(why):
        skirmish(own={"weapons": weapons}).ann("gunnery fire-all", target="Warden")


def test_each_part_of_a_split_names_a_weapon_and_a_ship():
    with refused("weapon at ship"):
        skirmish().ann("gunnery fire-all", target="Warden", split="Sandthrower")


def beside_a_bare_station():
    """The station has no drive, weapon or fitting to aim at."""
    table = skirmish("Corvette", "Corvette")
    table.add("Small Station", "Red", "Shell", edit={"weapons": "none", "defenses": "none", "fittings": "none"})
    return table


def test_an_aimed_shot_is_offered_though_one_enemy_has_no_system_left():
    table = beside_a_bare_station()
    ship = table["Kestrel"]
    options = legal_options(table.game, table.battle, ship, ship.seat("gunnery"), later=False)
    assert [act.others[0].name for _, act in options if act.action.id == "gunnery target-systems"] == ["Warden"]


def test_the_autopilot_aims_at_a_drive_though_another_enemy_has_no_system_left():
    table = beside_a_bare_station()
    table.gm(AddObjective(ObjectiveOrder("disable", ships="Warden")))
    ship = table["Kestrel"].copy()
    steps = plan(table.game, table.battle, ship, [ship.seat("gunnery")])
    assert [(step.order.action, step.order.args.get("system")) for step in steps] == [
        ("gunnery target-systems", "drive")
    ]
