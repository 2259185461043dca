import json

import pytest

from tests.support.ship_files import actor, imported, item
from voidpost_rules.core.basics.refusals import Malformed

NO_AMMO = {"type": "none", "max": 4, "value": 4}
BEAM = item("Plasma Beam", "Weapon", damage="3d6", qualities="AP 10", ab=0, ammo=NO_AMMO)
HERON = actor(BEAM, item("Spike Drive-3 upgrade", "Fitting"), item("Fuel Bunker", "Fitting"), item("Sauna", "Fitting"))


def test_a_current_export_gives_its_figures():
    ship, read = imported(HERON)
    assert (ship.name, ship.hull, ship.crew, ship.skill) == ("Grey Heron", "Corvette", "veteran", 3)
    assert (ship.hp, ship.max_hp, ship.ac, ship.armor, ship.speed) == (31, 44, 15, 8, 3)
    assert (ship.drive, ship.max_drive, ship.aboard, ship.complement, ship.cargo) == (1, 3, 22, 36, 40)
    assert [part.name for part in ship.weapons + ship.defenses + ship.fittings] == ["Plasma Beam", "Fuel Bunkers"]
    assert read.left_out == ["Sauna"]


def test_old_exports_and_resaved_ones_read_the_same():
    text = json.dumps(HERON, indent=2)
    old = text.replace('"system"', '"data"').replace('"frigate"', '"Frigate"').replace('"ac": 15', '"ac": "15"')
    for variant in (old, "\ufeff" + text.replace("\n", "\r\n"), f"[{text}]", text.replace(": 44", ": 44.0")):
        assert imported(variant) == imported(HERON)


def test_ammunition_counts_only_where_its_type_says_so():
    torpedo = item("Torpedo Launcher", "Weapon", damage="3d8", ammo={"type": "missile", "max": 8, "value": 3})
    unrecorded = item("Torpedo Launcher", "Weapon", damage="3d8")
    assert [weapon.charges for weapon in imported(actor(BEAM, torpedo, unrecorded))[0].weapons] == [None, 3, 4]


def test_a_hit_bonus_of_zero_is_the_hulls_and_any_other_is_the_whole_bonus():
    ship, read = imported(actor(BEAM))
    assert (ship.hit, ship.weapons[0].hit) == (4, None)
    assert "+4 to hit" in " ".join(read.assumed)
    assert imported(actor(item("Plasma Beam", "Weapon", damage="3d6", ab=6)))[0].hit == 6


def test_stored_figures_are_final_and_lost_qualities_come_from_the_book():
    mantle = item("lightning charge mantle", "Weapon", damage="1d20", qualities="AP 5")
    nukes = item("Nuclear Missiles", "Weapon", damage="0", qualities="Special")
    ship, _ = imported(actor(mantle, nukes, item("Ablative Hull Compartments", "Defense")))
    assert (ship.max_hp, ship.ac, ship.weapons[0].cloud, ship.weapons[1].damage) == (44, 15, True, None)


def test_damage_to_systems_and_weapons_of_ones_own_come_along():
    own = item("Mk. 2 “Needle” (port, aft)", "Weapon", damage="2d6+1", qualities="Flak, AP 5, Loud", destroyed=True)
    ship, read = imported(actor(own, item("Point Defense Lasers", "Defense", broken=True)))
    gun = ship.weapons[0]
    assert (str(gun.damage), gun.ap, gun.flak, gun.condition) == ("2d6+1", 5, True, "destroyed")
    assert ship.defenses[0].condition == "disabled"
    assert read.left_out == ["“Loud” on Mk. 2 “Needle” port aft"]


def test_a_station_does_not_move():
    assert imported(actor(shipHullType="smallStation", shipClass="cruiser", speed=0))[0].speed is None


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (actor(ac="high"), r"system\.ac"),
        (actor(health={}), r"system\.health\.max: it is missing"),
        (actor(health=20), r"system\.health: expected a table"),
        (actor(shipClass="yacht"), r"system\.shipClass"),
        (actor(item("Laser", "Weapon", damage="1d4+@dex")), r"items #1\.system\.damage"),
        (actor(BEAM, item("Laser", "Weapon", damage="1d4", ab="x")), r"items #2\.system\.ab"),
        ({**HERON, "type": "character"}, "expected “ship”"),
        ([HERON, HERON], "2 actors"),
        ('{\n"name": "x",\n}', "Line 3 is not valid JSON"),
        (json.dumps(HERON).encode("utf-16"), "not UTF-8"),
        pytest.param('{"a":' * 100_000, "nested", id="deep"),
    ],
)
def test_a_faulty_export_is_refused_by_its_field(source, message):
    with pytest.raises(Malformed, match=message):
        imported(source)


def test_a_ship_with_worn_armor_keeps_what_it_has_and_the_full_figure_is_told():
    ship, read = imported(actor(armor={"value": 3, "max": 8}))
    assert (ship.armor, read.left_out) == (3, ["Its full Armor of 8 (it has 3 now)"])


def test_a_small_hit_bonus_or_any_on_a_ship_with_characters_adds_to_the_crews():
    guns = [item("Plasma Beam", "Weapon", damage="3d6", ab=ab) for ab in (2, 0, 3)]
    ship, _ = imported(actor(*guns[:2]))
    assert (ship.hit, [weapon.hit for weapon in ship.weapons]) == (4, [6, None])
    assert imported(actor(guns[2], crewMembers=["a1"]))[0].weapons[0].hit == 7


def test_a_drive_upgrade_counts_though_the_figure_was_never_raised():
    ship, read = imported(actor(item("Drive-3 upgrade", "Fitting"), spikeDrive={"value": 1, "max": 1}))
    assert (ship.drive, ship.max_drive) == (3, 3)
    assert "Drive 3, as its upgrade has it, and not 1" in read.assumed
