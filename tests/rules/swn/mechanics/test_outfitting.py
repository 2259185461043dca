"""The figures that a GM can change."""

import pytest

from tests.rules.swn.skirmish import skirmish
from tests.support.refusals import refused
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.state.units import Status
from voidpost_rules.swn.fields import FIELDS
from voidpost_rules.swn.mechanics.outfitting import build
from voidpost_rules.swn.ruleset import SWN

FIELD = {field.name: field for field in FIELDS}


def fitted(hull, **edits):
    ship = build(hull)
    for name, text in edits.items():
        FIELD[name].set(ship, text)
    return ship


def assert_reads_back(ship):
    for field in FIELDS:
        copy = ship.copy()
        field.set(copy, field.get(ship))
        assert copy == ship, field.name


@pytest.mark.parametrize("hull", SWN.hulls)
def test_each_field_of_a_stock_ship_sets_back_to_the_same_ship(hull):
    assert_reads_back(build(hull))


@pytest.mark.parametrize(
    "edits",
    [
        {"weapons": "Plasma Beam, Sandthrower, Plasma Beam"},
        {"weapons": "Plasma Beam (AP 0, +7, disabled), Torpedo Launcher (ammo 0, destroyed)"},
        {"weapons": "1 20 mm Gun (2d6-1, AP 5, Flak, ammo 4, range 5, straight ahead), Nuclear Missiles"},
        {"defenses": "Augmented Plating, Burst ECM Generator (ammo 0), Foxer Drones (disabled)"},
        {"fittings": "Lifeboats (destroyed), 2 Auto-targeting Systems, Drive-4"},
        {"drive": "0/2"},
        {"drive": "destroyed"},
        {"cockpit": "robot", "policy": "never", "speed": "-1"},
    ],
)
def test_so_does_each_field_of_a_refitted_or_damaged_ship(edits):
    assert_reads_back(fitted("Patrol Boat", **edits))


def test_so_does_each_field_of_a_crewed_ship_a_hulk_and_one_that_has_left():
    table = skirmish()
    assert_reads_back(table["Kestrel"])
    table.dice(6, 6).gm(SetHp("Warden", "0"))
    assert_reads_back(table["Warden"])
    table["Kestrel"].status = Status.LEFT
    assert_reads_back(table["Kestrel"])


@pytest.mark.parametrize(
    ("defense", "figures"), [("Ablative Hull Compartments", (15, 45, 4)), ("Augmented Plating", (16, 25, 3))]
)
def test_plating_and_compartments_change_the_ships_figures_as_they_come_and_go(defense, figures):
    ship = fitted("Patrol Boat", defenses=defense)
    assert (ship.ac, ship.max_hp, ship.speed) == figures
    FIELD["defenses"].set(ship, "none")
    assert ship == build("Patrol Boat")


@pytest.mark.parametrize(("hull", "torpedoes", "drones"), [("Fleet Cruiser", 8, 5), ("Battleship", 16, 10)])
def test_ammo_doubles_for_each_hull_class_above_the_least(hull, torpedoes, drones):
    ship = fitted(hull, weapons="Torpedo Launcher", defenses="Foxer Drones")
    assert (ship.weapons[0].charges, ship.defenses[0].charges) == (torpedoes, drones)


@pytest.mark.parametrize(("fitting", "level"), [*((f"Drive-{n}", n) for n in range(2, 7)), ("System Drive", 1)])
def test_a_drive_among_the_fittings_sets_its_level(fitting, level):
    assert fitted("Carrier", fittings=fitting).max_drive == level


@pytest.mark.parametrize(
    ("field", "text", "why"),
    [
        ("weapons", "Death Ray", "For one of your own, give its dice"),
        ("weapons", "Plasma Beam (shiny)", "none of: dice"),
        ("weapons", "Plasma Beam (AP 5", "one pair of brackets"),
        ("weapons", "25 Sandthrowers", "at most 24"),
        ("defenses", "Force Field", "Try Ablative"),
        ("drive", "3/2", "from 0 to 2"),
        ("speed", "fast", "whole number"),
    ],
)
def test_a_bad_figure_is_refused_with_what_would_work(field, text, why):
    with refused(why):
        fitted("Corvette", **{field: text})


def test_a_cockpit_cannot_be_changed_under_its_players():
    with refused("/gm assign"):
        skirmish().edit("Kestrel", cockpit="single")
