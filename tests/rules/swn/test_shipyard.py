"""The book's outfitting: prices, limits and mods, and what they do in a battle."""

import random

import pytest

from tests.rules.swn.skirmish import Skirmish
from tests.rules.test_packs import RIM, house
from tests.support.ship_files import imported
from voidpost_rules.core.basics.refusals import Forbidden, Refusal, Stale
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.hangar import AddSavedShip, as_it_is
from voidpost_rules.shipyard import RefitShip, Shipyard, quote
from voidpost_rules.swn.mechanics.catalogue import BOOK

YARD = Shipyard(house("swn", RIM))


def fitted(hull, *names, ship=None):
    ship = ship or YARD.bare(hull)
    for name in names:
        offers = YARD.survey(ship).offers
        ship = YARD.add(ship, next(key for key in offers if name in [offer.name for offer in offers[key]]), name)
    return ship


def budgets(ship):
    return [(budget.used, budget.limit) for budget in quote(YARD.game, ship).budgets]


def faults(ship):
    return [violation.words for violation in quote(YARD.game, ship).violations]


def figure(ship, name):
    return next(field.value for field in YARD.survey(ship).figures if field.key == name)


def skirmish(ship=None, start=True):
    table = Skirmish("swn")
    table.gm(AddSavedShip(ship or YARD.stock("Patrol Boat"), Deployment("", "Blue", "Kestrel")))
    table.add("Bulk Freighter", "Red", "Warden")
    table.join("Ann", "Kestrel", "all")
    if start:
        table.start(first="Blue")
    return table


def next_round(table):
    begun = table.battle.round
    while table.battle.round == begun:
        table.skip()


def refit(table, *names):
    before = as_it_is(table.game, table["Kestrel"], "Kestrel")
    return RefitShip(table["Kestrel"].id, before, fitted("", *names, ship=before))


def test_the_books_free_merchant_comes_to_its_price_as_built_and_as_stock():
    parts = ("Multifocal Laser", "Sandthrower", "Atmospheric Configuration", "Fuel Scoops", "Fuel Bunkers")
    built = fitted("Free Merchant", *parts, "Cargo Space in all free mass")
    for ship in (built, YARD.stock("Free Merchant")):
        assert quote(YARD.game, ship)[:2] == (775_000, 38_750)
        assert (budgets(ship), faults(ship), figure(ship, "cargo")) == ([(10, 10), (15, 15), (2, 2)], [], "160")


@pytest.mark.parametrize("hull", BOOK.hulls)
def test_every_stock_ship_is_legal_and_strips_to_its_hull(hull):
    assert faults(YARD.stock(hull)) == []
    assert quote(YARD.game, YARD.bare(hull)).price == BOOK.hulls[hull].hull.cost
    assert figure(YARD.bare(hull), "ac") == str(BOOK.hulls[hull].hull.ac)


def test_an_illegal_build_says_what_is_over_and_by_how_much():
    assert faults(fitted("Strike Fighter", "Plasma Beam", "Sandthrower")) == [
        "Power: 3 over (8 of 5).",
        "Mass: 1 over (3 of 2).",
        "Hardpoints: 2 over (3 of 1).",
        "Plasma Beam needs a frigate hull.",
    ]
    assert faults(fitted("Fleet Cruiser", "Atmospheric Configuration")) == [
        "Atmospheric Configuration fits no hull above a frigate."
    ]


@pytest.mark.parametrize(
    ("hull", "parts", "price", "power", "mass"),
    [
        ("Fleet Cruiser", ["Workshop", "Drive-2", "Drive-3"], 10_512_500, (7, 50), (8, 30)),
        ("Free Merchant", ["System Drive"], 450_000, (-2, 10), (-4, 15)),
        ("Free Merchant", ["Torpedo Launcher", "Ammo for Torpedo Launcher"], 1_000_000, (10, 10), (4, 15)),
        ("Free Merchant", ["Cargo Space", "Cargo Efficiency Bays"], 550_000, (0, 10), (1, 13)),
        ("Free Merchant", ["Plasma Beam", "Weapon Overcharge (Plasma Beam)"], 1_225_000, (8, 10), (2, 15)),
        ("Free Merchant", ["Plasma Beam", "Specialized Mountings (Plasma Beam)"], 1_250_000, (2, 10), (1, 15)),
        ("Shuttle", ["Multifocal Laser", "Power Trunk Streamlining"], 320_000, (5, 5), (1, 4)),
        ("Strike Fighter", [*["Fuel Bunkers"] * 3, "Extended Mass Support"], 227_500, (0, 3), (3, 3)),
        ("Shuttle", ["Lifeboats", "Oversized Mountings (Lifeboats)"], 232_500, (0, 3), (1, 5)),
    ],
)
def test_parts_scale_with_the_hull_and_mods_change_what_fits(hull, parts, price, power, mass):
    ship = fitted(hull, *parts)
    assert (quote(YARD.game, ship).price, *budgets(ship)[:2], faults(ship)) == (price, power, mass, [])


@pytest.mark.parametrize(
    ("parts", "field", "value"),
    [
        (["Engine Optimization"], "speed", "4"),
        (["Regenerative Armor", "Reinforced Armor (Fix 3)"], "armor", "10"),
        (["Rim Plating"], "max-hp", "25"),
        (["Cargo Space", "Cargo Efficiency Bays"], "cargo", "40"),
        (["Torpedo Launcher", "Compact Magazines"], "weapons", "Torpedo Launcher (3d8, AP 20, ammo 8)"),
    ],
)
def test_a_part_changes_the_ships_figures(parts, field, value):
    assert figure(fitted("Free Merchant", *parts), field) == value


@pytest.mark.parametrize("seed", range(6))
def test_taking_off_every_part_leaves_the_bare_hull(seed):
    dice = random.Random(seed)
    ship = bare = YARD.bare(dice.choice(list(BOOK.hulls)))
    for _ in range(10):
        section, offers = dice.choice(list(YARD.survey(ship).offers.items()))
        ship = YARD.add(ship, section, dice.choice(offers).name)
    while parts := YARD.survey(ship).parts:
        ship = YARD.remove(ship, *dice.choice(parts)[:2])
    assert ship.edit == bare.edit


def test_another_hull_keeps_the_equipment():
    ship = YARD.rehull(fitted("Free Merchant", "Rift Gun", "Engine Optimization", "Drive-2"), "Corvette")
    assert [part.name for part in YARD.survey(ship).parts] == ["Rift Gun", "Drive-2", "Engine Optimization"]
    assert (figure(ship, "speed"), figure(ship, "max-hp")) == ("3", "40")


def test_an_overcharged_gun_keeps_the_better_damage_roll():
    table = skirmish(fitted("Patrol Boat", "Plasma Beam", "Weapon Overcharge (Plasma Beam)"))
    table.dice(20, 1, 1, 1, 5, 5, 5).ann("gunnery fire-one")
    assert table.shot.damage.faces == [5, 5, 5]


def test_a_tracker_turns_one_miss_a_battle_into_a_hit():
    table = skirmish(fitted("Patrol Boat", "Plasma Beam", "Nemesis Tracker"))
    table.dice(1).ann("gunnery fire-one")
    assert table.shot.hit
    next_round(table)
    table.dice(1).ann("gunnery fire-one")
    assert not table.shot.hit
    table.gm(End())
    assert table["Kestrel"].fittings[0].charges == 1


def test_thrusters_give_two_speed_once_for_three_turns():
    table = skirmish(fitted("Patrol Boat", "Sandthrower", "Emergency Thruster Boost"))
    table.ann("bridge thrusters")
    speeds = []
    for _ in range(4):
        speeds.append(table["Kestrel"].speed_now)
        table.ann("bridge evade")
        next_round(table)
    assert speeds == [6, 6, 6, 4]
    with pytest.raises(Refusal, match="once a battle"):
        table.ann("bridge thrusters")


def test_a_refit_in_battle_keeps_the_damage_done_since_and_can_be_sent_twice():
    table = skirmish()
    command = refit(table, "Rift Gun", "Augmented Plating")
    table.gm(SetHp("Kestrel", "9"))
    table.gm(command)
    table.gm(command)
    ship = table["Kestrel"]
    assert ([weapon.name for weapon in ship.weapons], ship.ac, ship.hp) == (["Plasma Beam", "Rift Gun"], 16, 9)


def test_a_refit_never_overwrites_a_later_edit():
    table = skirmish()
    command = refit(table, "Sandthrower")
    table.edit("Kestrel", weapons="Gravcannon")
    with pytest.raises(Stale):
        table.gm(command)


def test_a_crew_refits_within_the_limits_until_the_start_and_the_gm_may_allow_more():
    table = skirmish(start=False)
    with pytest.raises(Forbidden, match="Power: 7 over"):
        table.do("Ann", refit(table, "Gravcannon"))
    with pytest.raises(Forbidden):
        table.do("Bob", refit(table, "Armory"))
    table.gm(refit(table, "Gravcannon"))
    table.do("Ann", refit(table, "Armory"))
    table.start(first="Blue")
    with pytest.raises(Forbidden):
        table.do("Ann", refit(table, "Ship's Locker"))


def test_an_import_keeps_fittings_and_mods_and_does_not_count_them_twice():
    ship, read = imported(
        "Dog (Corvette)\nHP 40 AC 13 Armor 15 Speed 3\nWeapons: Plasma Beam\nFittings: Fuel Scoops, Ship's Locker\n"
        "Mods: Regenerative Armor, Engine Optimization, Weapon Overcharge (Plasma Beam)"
    )
    assert (len(ship.fittings), ship.armor, ship.speed, read.left_out) == (5, 15, 3, [])
    assert len(ship.weapons) == 1 and ship.is_overcharged(ship.weapons[0])
