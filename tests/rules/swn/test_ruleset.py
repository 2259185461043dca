"""Flying and firing on the grid."""

import pytest

from tests.rules.swn.skirmish import WIN, Skirmish, skirmish
from tests.support.refusals import refused
from voidpost_rules.core.commands.overrides import Place
from voidpost_rules.core.state.events import Shot
from voidpost_rules.core.state.units import Status
from voidpost_rules.swn.ruleset import SWN


def on_the_grid(hull="Free Merchant", foe_at="L5", own=None, **sheet):
    """The Kestrel is at H5, facing east."""
    table = Skirmish("combined")
    table.add(hull, "Blue", "Kestrel", at="H5", facing="E", edit=own)
    table.add("Patrol Boat", "Red", "Warden", at=foe_at, facing="W")
    table.join("Ann", "Kestrel", "all", **sheet)
    table.start(first="Blue")
    return table


def handling(table):
    return str(SWN.handling(table.battle, table["Kestrel"]))


@pytest.mark.parametrize(
    ("hull", "flight"),
    [
        ("Strike Fighter", "moves 2–5, turns 90° a square, once 180°"),
        ("Free Merchant", "moves 2–4, turns 90° a square"),
        ("Heavy Frigate", "moves 2–3, turns 90° a square"),
        ("Fleet Cruiser", "moves 2–3, turns 45° a square"),
        ("Battleship", "moves 2, turns 45° a square"),
        ("Small Station", "does not move"),
    ],
)
def test_a_hull_flies_by_its_class_and_speed(hull, flight):
    assert handling(on_the_grid(hull)) == flight


@pytest.mark.parametrize(("speed", "flight"), [(-3, "moves 2,"), (20, "moves 2–7,")])
def test_the_longest_move_is_never_under_2_or_over_7(speed, flight):
    assert handling(on_the_grid(own={"speed": speed})).startswith(flight)


def test_a_fighters_half_turn_takes_pilot_1():
    assert "180°" not in handling(on_the_grid("Strike Fighter", pilot=0))


def test_a_boost_lengthens_the_move():
    table = on_the_grid()
    table.dice(6, 6).ann("engineering boost")
    table.ann("move", to="M5")
    assert str(table["Kestrel"].square) == "M5"


@pytest.mark.parametrize(
    ("hull", "weapon", "reach"),
    [
        ("Strike Fighter", "Reaper Battery", "range 3, forward"),
        ("Strike Fighter", "Sandthrower", "range 2, forward"),
        ("Corvette", "Plasma Beam", "range 4, all but astern"),
        ("Corvette", "Sandthrower", "range 2, all round"),
        ("Fleet Cruiser", "Gravcannon", "range 6, all but astern"),
        ("Fleet Cruiser", "Smart Cloud", "range 2, all round"),
        ("Battleship", "Gravcannon", "range 7, all but astern"),
        ("Small Station", "Gravcannon", "range 6, all round"),
        ("Corvette", "Plasma Beam (range 9, flank)", "range 9, flank"),
    ],
)
def test_a_weapons_reach_follows_the_hull_unless_it_is_given(hull, weapon, reach):
    ship = on_the_grid(hull, own={"weapons": weapon})["Kestrel"]
    assert str(ship.reach(ship.weapons[0])) == reach


@pytest.mark.parametrize("square", ["M5", "F5"])
def test_no_gun_fires_past_its_range_or_astern(square):
    with refused(r"out of reach of Multifocal Laser \(range 4, all but astern\)"):
        on_the_grid(foe_at=square).ann("gunnery fire-one", target="Warden", weapon="laser")


def test_a_shot_is_fired_from_where_the_ship_has_moved_to():
    table = on_the_grid(foe_at="N5")
    table.order("Ann", "gunnery fire-one", target="Warden", weapon="laser")
    table.ann("move", to="J5", facing="E")
    assert table.next_turn().every(Shot)


def test_comms_have_no_range():
    table = on_the_grid(foe_at="X18")
    table.dice(*WIN).ann("comms crash-systems", target="Warden")
    assert table.conditions("Warden") == ["loses 1 action next turn"]


def test_a_dogfight_needs_a_weapon_that_bears():
    with refused("out of reach"):
        on_the_grid("Strike Fighter", foe_at="H7").ann("bridge dogfight", target="Warden")


def test_a_bridge_that_has_lost_its_action_still_moves():
    table = on_the_grid(foe_at="X18")
    for _ in range(4):
        table.crisis("Kestrel", "Haywire")
    table.next_turn(2).ann("move", to="M5")
    assert (str(table["Kestrel"].square), "bridge" in table["Kestrel"].lost) == ("M5", True)


def test_under_engine_lock_a_ship_flies_its_minimum_straight_ahead():
    table = on_the_grid()
    table.crisis("Kestrel", "Engine Lock")
    with refused("nearest it can reach: J5"):
        table.ann("move", to="K5")
    with refused("It can face E"):
        table.ann("move", to="J5", facing="N")


@pytest.mark.parametrize(
    ("hull", "own", "penalty"), [("Free Merchant", {"drive": "destroyed"}, 4), ("Small Station", {}, 0)]
)
def test_a_ship_with_its_drive_destroyed_stops_and_suffers_for_it_but_a_station_does_not(hull, own, penalty):
    table = on_the_grid(hull, own=own)
    with refused("cannot move"):
        table.ann("move", to="J5")
    table.next_turn().npc("gunnery fire-one", target="Kestrel")
    assert table.shot.defense == table["Kestrel"].ac - penalty


@pytest.mark.parametrize("timed_out", [False, True])
def test_only_the_ally_that_crash_stops_loses_4_ac_and_exactly_until_its_next_turn_opens(timed_out):
    table = Skirmish("combined")
    table.add("Free Merchant", "Blue", "Kestrel", at="H5", facing="E")
    table.add("Free Merchant", "Blue", "Mule", at="H7", facing="E")
    table.add("Large Station", "Red", "Warden", at="L6", edit={"weapons": "2 Plasma Beams"})
    table.join("Ann", "Kestrel", "all")
    table.join("Bo", "Mule", "all")
    table.start(first="Blue")

    def acs():
        table.npc("gunnery fire-all", target="Kestrel", split="Plasma Beam 2 at Mule")
        return [shot.defense for shot in table.every(Shot)]

    table.ann("move", to="I5", stop=True)
    table.next_turn()
    assert acs() == [10, 14]
    assert not table.next_turn()["Kestrel"].crash_stopped
    table.wait(37) if timed_out else table.next_turn()
    assert acs() == [14, 14]


def test_a_ship_withdraws_only_when_no_enemy_can_reach_it():
    table = on_the_grid(foe_at="E5")
    table.gm(Place("Kestrel", "A5", "W"))
    with refused("Warden has Kestrel in range.*/bridge escape"):
        table.ann("withdraw", confirm=True)
    table.gm(Place("Warden", "F5"))
    table.ann("withdraw", confirm=True)
    assert table["Kestrel"].status is Status.LEFT


def test_the_game_with_no_grid_has_no_moves():
    with refused("no grid. Use /bridge pursue"):
        skirmish().ann("move", to="B2")
