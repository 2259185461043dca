"""The engineer's actions."""

import pytest

from tests.rules.swn.skirmish import skirmish
from tests.support.refusals import refused
from voidpost_rules.core.state.events import Checked


@pytest.mark.parametrize(("faces", "speed"), [((3, 4), 5), ((3, 3), 3)])
def test_boost_against_8_adds_2_speed_until_the_next_turn(faces, speed):
    table = skirmish()
    table.dice(*faces).ann("engineering boost")
    assert table.next_turn()["Kestrel"].speed_now == speed
    assert table.next_turn()["Kestrel"].speed_now == 3


def test_a_boost_after_the_bridge_has_acted_lasts_through_the_next_turn():
    table = skirmish()
    table.ann("bridge evade")
    table.dice(6, 6).ann("engineering boost")
    assert table.next_turn(2)["Kestrel"].speed_now == 5
    assert table.next_turn()["Kestrel"].speed_now == 3


@pytest.mark.parametrize(("hull", "hp"), [("Shuttle", 4), ("Corvette", 6), ("Fleet Cruiser", 8), ("Carrier", 12)])
def test_damage_control_regains_fix_times_the_hull_classs_figure(hull, hp):
    table = skirmish(hull, own={"hp": 1}, fix=2)
    table.dice(2, 3).ann("engineering damage-control")
    assert table["Kestrel"].hp == 1 + hp


def test_each_earlier_try_makes_damage_control_harder_even_a_failed_one():
    table = skirmish(own={"hp": 19}, fix=2)
    table.dice(2, 2).ann("engineering damage-control")
    assert (table.check.difficulty, table["Kestrel"].hp) == (7, 19)
    table.next_turn(2).dice(3, 3).ann("engineering damage-control")
    assert (table.check.difficulty, table["Kestrel"].hp) == (8, 20)


def test_an_unharmed_ship_needs_no_damage_control():
    with refused("has lost no HP"):
        skirmish().ann("engineering damage-control")


@pytest.mark.parametrize(("faces", "works"), [((3, 4), True), ((3, 3), False)])
def test_emergency_repairs_against_8_mend_the_disabled_one_of_twins(faces, works):
    table = skirmish(own={"weapons": "Plasma Beam, Plasma Beam (disabled)"})
    table.dice(*faces).ann("engineering emergency-repairs", system="plasma beam")
    assert table["Kestrel"].weapons[1].ready is works


def test_emergency_repairs_give_the_drive_back_one_level():
    table = skirmish(own={"drive": "0/3"})
    table.dice(6, 6).ann("engineering emergency-repairs")
    assert table["Kestrel"].drive == 1


@pytest.mark.parametrize(("system", "why"), [("laser", "is destroyed"), ("drive", "needs no repair")])
def test_a_repair_that_cannot_be_made_names_the_one_that_can(system, why):
    table = skirmish(own={"weapons": "Multifocal Laser (destroyed), Sandthrower (disabled)"})
    with refused(f"{why}.* Try Sandthrower"):
        table.ann("engineering emergency-repairs", system=system)


def test_damage_control_can_be_kept_against_hits_still_to_come():
    table = skirmish(fix=2).next_turn()
    table.ann("engineering damage-control")
    table.dice(20).npc("gunnery fire-one", target="Kestrel")
    assert [check.label for check in table.next_turn().every(Checked)] == ["Fix"]
