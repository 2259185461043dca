"""Packs are read whole or not at all, and a battle is handed only what it uses of them."""

import re
from pathlib import Path

import pytest

from tests.support.table import GM, Table, actor
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.commands.staging import EditShip
from voidpost_rules.generator import generate
from voidpost_rules.hangar import Blueprint
from voidpost_rules.packs import MAX_ENTRIES, MAX_PACKS, HouseRules, check_together, read_pack
from voidpost_rules.registry import GAMES
from voidpost_rules.scenarios import read_scenario, shipped
from voidpost_rules.scenarios.furnishing import furnished
from voidpost_rules.simulation import fight
from voidpost_rules.snapshots import dump
from voidpost_rules.swn.mechanics.catalogue import BOOK

PAGE = (Path(__file__).parents[2] / "docs/packs.md").read_text("utf-8")
RIM = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
DUEL = """
name = "Duel"
rules = "{}"
ships = [{{ hull = "{}", side = "Blue", crew = "players" }}, {{ hull = "{}", side = "Red" }}]
"""


def house(rules, *texts):
    return HouseRules.of(GAMES[rules], map(read_pack, texts))


def staged(rules, blue, red, rules_of_house, hangar=None):
    return furnished(read_scenario(DUEL.format(rules, blue, red)), rules_of_house, hangar).stage(actor(GM), "")


def bulky(name, count):
    entry = '[[weapons]]\nname = "{0} gun {1}"\ndamage = "2d6"\n[[crises]]\nname = "{0} woe {1}"\ntext = "Woe."\n'
    return f'name = "{name}"\n' + "".join(entry.format(name, number) for number in range(count // 2))


@pytest.mark.parametrize(
    ("rules", "hull", "foe", "hp", "gun"),
    [("swn", "Skiff", "Strike Fighter", 19, "Rift Gun"), ("intrepid", "bomber", "fighter", 4, "Ion Lance")],
)
def test_the_example_pack_gives_each_game_a_ship_that_fights(rules, hull, foe, hp, gun):
    battle = staged(rules, hull, foe, house(rules, RIM))
    ship, other = battle.units
    assert (ship.max_hp, ship.weapons[0].name, other.overlay) == (hp, gun, {})
    assert fight(battle, "seed").battle.conclusion


def test_keys_and_tables_are_read_as_people_type_them():
    typed = RIM.replace("based-on", "Based_On").replace("[[hulls]]", "[[Hull]]").replace('"2d10"', "“2d10”")
    typed = typed.replace("range = 6", 'range = "6"').replace("damage = 3", 'damage = "3"')
    assert read_pack(typed.replace('weapons = "Rift Gun"', 'weapons = ["Rift Gun"]')) == read_pack(RIM)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('name = "Rim Rules"', "", "needs a name"),
        ('"2d10"', '"lots"', "weapons “Rift Gun”.damage: .*d6"),
        ("Clumsy", "Shiny", "weapons “Rift Gun”.qualities: .*Shiny.*Flak"),
        ("qualities", "qualitys", "Rift Gun.*qualitys.*Did you mean qualities"),
        ("ac = 1", "shine = 1", "Rim Plating.*shine.*Its keys are name, .*structural"),
        ('"Shuttle"', '"Shutle"', "hulls “Skiff”.based-on: .*Did you mean Shuttle"),
        ('based-on = "Shuttle"', "", "Skiff.*It needs name, hull and stock"),
        ("edit.max-hp = 19", 'hull.class = "barge"', "Skiff”.hull.class: .*Use fighter, frigate"),
        ("edit.max-hp = 19", "edit.max-hp = 0", "Skiff.*Max HP must be .* from 1"),
        ("lock-engines", "explode", "Reactor Surge”.effects #1: .*Use halve-armor"),
        ("modifiers.attack", "modifiers.luck", "Reactor Surge”.modifiers.*Use .*attack"),
        ("range = 6", "range = 0", "Ion Lance”.range: .*>= 1"),
        ("[[crises]]", "[[crisis]]", r"Did you mean \[\[crises\]\]"),
        ("[[hulls]]", "[hulls]", "double brackets"),
        ('name = "Skiff"', "", "hulls #1: it needs a name"),
        ("[[defenses]]", '[[weapons]]\nname = "rift gun"\ndamage = "1d4"\n[[defenses]]', "two have that name"),
    ],
)
def test_a_mistake_gets_its_entry_its_key_and_what_would_work(right, wrong, message):
    with pytest.raises(Refusal, match=message):
        read_pack(RIM.replace(right, wrong))


def test_the_limits_are_named():
    with pytest.raises(Refusal, match=f"at most {MAX_ENTRIES} entries"):
        read_pack(bulky("Big", MAX_ENTRIES + 2))
    with pytest.raises(Refusal, match=f"at most {MAX_PACKS} packs"):
        check_together([read_pack(bulky(f"P{number}", 2)) for number in range(MAX_PACKS + 1)])


def test_two_packs_cannot_share_a_name_or_empty_the_crisis_table():
    with pytest.raises(Refusal, match=r"Skiff.*Rim Rules has that name"):
        check_together([read_pack(RIM), read_pack(RIM.replace("Rim Rules", "Core Rules"))])
    removed = [f'[[crises]]\nname = "{name}"\nbased-on = "{name}"\nweight = 0\n' for name in BOOK.crises]
    halves = [read_pack(f'name = "Half {n}"\n' + "".join(removed[n::2])) for n in (0, 1)]
    with pytest.raises(Refusal, match="No crisis is left"):
        check_together(halves)


def test_full_packs_add_only_twenty_crises_to_a_snapshot():
    crowded = house("combined", *(bulky(f"P{number}", MAX_ENTRIES) for number in range(3)))
    plan = shipped()[0].value
    battle = furnished(plan, crowded).stage(actor(GM), "")
    battle.overlay = crowded.standing(battle)
    assert {section: len(entries) for section, entries in battle.overlay.items()} == {"crises": 20}
    assert len(dump(battle)) < len(dump(plan.stage(actor(GM), ""))) + 1000


def test_an_entry_that_replaces_ours_reaches_stock_ships():
    hotter = 'name = "Hot"\n[[weapons]]\nname = "plasma beam"\nbased-on = "Plasma Beam"\ndamage = "4d6"'
    boat, shuttle = staged("swn", "Patrol Boat", "Shuttle", house("swn", hotter)).units
    assert (str(boat.weapons[0].damage), shuttle.overlay) == ("4d6", {})


@pytest.mark.parametrize("typed", ["2 Rift Guns", "2 rift", "Rift Gun and Rift Gun"])
def test_an_edit_names_a_packs_entry_as_it_would_one_of_ours(typed):
    table = Table("swn")
    table.add("Corvette", "Blue", "Kestrel")
    table.gm(EditShip("Kestrel", "weapons", typed, house("swn", RIM).needed(typed)))
    assert [weapon.name for weapon in table["Kestrel"].weapons] == ["Rift Gun"] * 2
    assert (list(table["Kestrel"].overlay), table.battle.overlay) == (["weapons"], {})


def test_a_scenario_names_a_hangar_ship_which_never_hides_a_hull():
    hangar = {name: Blueprint("Patrol Boat", name, {"max-hp": 31}) for name in ("Kestrel", "Corvette")}
    saved, stock = staged("swn", "kestrel", "Corvette", house("swn"), hangar).units
    assert (saved.name, saved.hull, saved.max_hp, stock.max_hp) == ("Kestrel", "Patrol Boat", 31, 40)
    with pytest.raises(Refusal, match=r"ships #1.*Did you mean Kestrel"):
        staged("swn", "Kestral", "Corvette", house("swn"), hangar)


def test_a_lost_pilot_gets_another_of_a_packs_craft():
    table = Table("intrepid")
    table.add("bomber", "Blue", "Kestrel", at="F6", overlay=house("intrepid", RIM).needed("bomber"))
    table.add("corvette", "Blue", "Home", at="F5")
    table.add("corvette", "Red", "Warden", at="X18")
    table.join("Ann", "Kestrel")
    table.start(first="Blue")
    table.gm(SetHp("Kestrel", "0"))
    table.order("Ann", "rescue", place="new")
    table.skip()
    table.skip()
    assert [(unit.hull, unit.max_hp) for unit in table.battle.units if unit.players and unit.active] == [("bomber", 4)]


@pytest.mark.parametrize(("rules", "hull"), [("combined", "Skiff"), ("intrepid", "bomber")])
def test_generated_missions_draw_on_a_packs_hulls(rules, hull):
    missions = (generate(rules, seed=seed, house=house(rules, RIM), effort=0) for seed in range(30))
    mission = next(mission for mission in missions if any(ship.hull == hull for ship in mission.ships))
    assert fight(mission.stage(actor(GM), ""), "seed").battle.conclusion
