"""A gun that picks its own target never picks a ship with boarders on its deck."""

import pytest

from tests.rules.swn.skirmish import skirmish
from voidpost_rules.core.state.events import Shot

either_way = pytest.mark.parametrize("is_boarded", [True, False])


def board(table, ship):
    """Kestrel's platoon goes aboard through its tubes."""
    table.edit("Kestrel", troops=1).edit(ship, drive=0)
    table.ann("board attempt", target=ship)
    assert table[ship].hold.boarded


def shot_at(table):
    return [shot.other.name for shot in table.every(Shot) if shot.who.name == "Kestrel"]


@either_way
def test_fire_all_guns_turns_its_spare_shots_on_no_boarded_ship(is_boarded):
    table = skirmish("Corvette", "Corvette", own={"weapons": "3 Plasma Beams", "fittings": "Boarding Tubes"})
    table.add("Strike Fighter", "Red", "Viper")
    table.set_hp("Viper", 1)
    if is_boarded:
        board(table, "Warden")
    table.rolls.rest = 20
    table.ann("gunnery fire-all", target="Viper")
    assert not table["Viper"].afloat
    assert set(shot_at(table)) == ({"Viper"} if is_boarded else {"Viper", "Warden"})


@either_way
def test_a_cloud_passes_over_a_boarded_fighter(is_boarded):
    table = skirmish("Fleet Cruiser", own={"fittings": "Boarding Tubes"})
    table.add("Shuttle", "Red", "Viper", count=2, edit={"weapons": "Multifocal Laser"})
    table.next_turn()
    for ship in ("Viper 1", "Viper 2"):
        table.npc("gunnery fire-one", ship, target="Kestrel")
    table.next_turn().edit("Viper 2", troops=1)
    if is_boarded:
        board(table, "Viper 2")
    table.ann("gunnery fire-one", target="Viper 1", weapon="cloud")
    assert shot_at(table) == (["Viper 1"] if is_boarded else ["Viper 1", "Viper 2"])


@either_way
def test_auto_targeting_fires_on_no_boarded_ship(is_boarded):
    own = {"weapons": "2 Plasma Beams", "fittings": "Boarding Tubes, Auto-targeting System"}
    table = skirmish("Corvette", "Corvette", own=own)
    table.add("Corvette", "Red", "Magpie")
    if is_boarded:
        board(table, "Warden")
    table.ann("gunnery fire-one", target="Magpie")
    table.next_turn()
    assert shot_at(table) == (["Magpie"] if is_boarded else ["Warden"])
