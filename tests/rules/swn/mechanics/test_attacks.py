"""Weapon qualities, defenses, and auto-targeting."""

import pytest

from tests.rules.swn.skirmish import modifiers, skirmish
from tests.support.refusals import refused
from voidpost_rules.core.state.events import Shot
from voidpost_rules.swn.mechanics.attacks import Attack


def fired(weapon, *faces, at="Patrol Boat", **foe):
    table = skirmish(theirs=at, own={"weapons": weapon}, foe={"policy": "never", **foe})
    table.dice(*faces).ann("gunnery fire-one", target="Warden")
    return table


@pytest.mark.parametrize(("armor", "lost"), [(0, 12), (10, 12), (15, 7), (30, 0)])
def test_ap_ignores_that_much_armor_and_never_adds_damage(armor, lost):
    assert fired("Plasma Beam", 20, 4, 4, 4, armor=armor)["Warden"].hp == 25 - lost


@pytest.mark.parametrize(("at", "total"), [("Strike Fighter", 4), ("Shuttle", 4), ("Patrol Boat", 8)])
def test_clumsy_is_4_worse_against_fighter_class_hulls(at, total):
    assert fired("Reaper Battery", 5, at=at).shot.roll.total == total


def test_flak_keeps_the_better_of_two_attacks_and_two_damage_rolls_against_fighter_class_hulls():
    assert fired("Sandthrower", 2, 15, 4, 3, 1, 1, at="Shuttle")["Warden"].hp == 15 - 7


def test_flak_rolls_once_against_anything_larger():
    assert fired("Sandthrower", 20).shot.discarded == []


def test_a_cloud_attacks_each_fighter_that_has_just_attacked_and_nothing_else():
    table = skirmish("Fleet Cruiser")
    table.add("Strike Fighter", "Red", "Viper", count=3)
    table.next_turn()
    for ship in ("Warden", "Viper 1", "Viper 3"):
        table.npc("gunnery fire-one", ship, target="Kestrel")
    with refused("only fighter-class ships that have attacked"):
        table.next_turn().ann("gunnery fire-one", target="Warden", weapon="cloud")
    table.ann("gunnery fire-one", target="Viper 1", weapon="cloud")
    assert [shot.other.name for shot in table.every(Shot)] == ["Viper 1", "Viper 3"]
    with refused("only fighter-class ships that have attacked"):
        table.next_turn(2).ann("gunnery fire-one", target="Viper 1", weapon="cloud")


def test_each_shot_uses_a_round_of_ammo_hit_or_miss():
    assert fired("Torpedo Launcher", 1)["Kestrel"].weapons[0].charges == 3


@pytest.mark.parametrize(("weapon", "lost"), [("Plasma Beam", 7), ("Reaper Battery", 2)])
def test_the_hardened_overlay_takes_5_from_ap_but_adds_no_armor(weapon, lost):
    assert fired(weapon, 20, 4, 4, 4, at="Corvette").shot.lost == lost


@pytest.mark.parametrize(
    ("weapon", "lasers", "ac"),
    [("Torpedo Launcher", "", 16), ("Plasma Beam", "", 14), ("Torpedo Launcher", "(disabled)", 14)],
)
def test_working_point_defense_adds_2_ac_against_ammo_weapons(weapon, lasers, ac):
    assert fired(weapon, 1, defenses=f"Point Defense Lasers {lasers}").shot.defense == ac


@pytest.mark.parametrize(("eddy", "hp"), [(6, 25), (5, 24)])
def test_the_grav_eddy_cancels_one_hit_in_six(eddy, hp):
    assert fired("Multifocal Laser", 20, eddy, defenses="Grav Eddy Displacer")["Warden"].hp == hp


def test_one_foxer_drone_adds_2_ac_until_the_ships_next_turn():
    table = skirmish(foe={"defenses": "Foxer Drones (ammo 2)"})
    acs = []
    for _ in range(3):
        table.ann("gunnery fire-all", target="Warden")
        acs.append([shot.defense for shot in table.every(Shot)])
        table.next_turn(2)
    assert acs == [[16, 16], [16, 16], [14, 14]]


def test_a_planetary_defense_array_does_nothing_between_ships():
    shot = fired("Plasma Beam", 11, 4, 4, 4, defenses="Planetary Defense Array").shot
    assert (shot.defense, shot.lost) == (14, 12)


def test_auto_targeting_fires_one_idle_gun_at_a_flat_2_as_the_turn_ends():
    table = skirmish(own={"weapons": "Multifocal Laser, 2 Plasma Beams", "fittings": "Auto-targeting System"})
    table.ann("gunnery fire-one", target="Warden", weapon="laser")
    table.next_turn()
    assert [(shot.weapon, modifiers(shot.roll)) for shot in table.every(Shot)] == [
        ("Plasma Beam", {"auto-targeting": 2})
    ]


def test_auto_targeting_holds_its_fire_when_the_gunner_passes():
    assert not skirmish(own={"fittings": "Auto-targeting System"}).next_turn().every(Shot)


def test_the_odds_count_the_foxer_drone_that_will_meet_the_shot():
    table = skirmish(foe={"defenses": "Foxer Drones"})
    ship = table["Kestrel"]
    assert Attack(table.battle, ship, ship.station("gunnery"), ship.weapons[0], table["Warden"]).ac == 16
