"""Ships as they stand in people's notes, wikis, spreadsheets and builders."""

import json
import time
from contextlib import suppress

import pytest

from tests.support.ship_files import imported
from tests.support.table import Table
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.commands.house_rules import SetOverlay
from voidpost_rules.swn.importing import read_ship
from voidpost_rules.swn.importing.layout import MAX_LENGTH

BARE = "Shrike\nHP: 45 AC: 13\n"


def names(systems):
    return [system.name for system in systems]


def told(read):
    return " ".join(read.assumed + read.left_out)


LAYOUTS = {
    "a table across": "| Name | HP | AC | Armor | Speed | Weapons |\n|--|--|--|--|--|--|\n"
    "| Shrike | 45 | 13 | 7 | 1 | Plasma Beam x2 |",
    "a table on one line": "| Name | HP | AC | Armor | Speed | |--|--|--|--|--| | Shrike | 45 | 13 | 7 | 1 | "
    "Weapons: 2 Plasma Beams",
    "a table down": "# Shrike\n## Stats\n| Stat | Current | Max |\n|-|-|-|\n| HP | 45 | 45 |\n| AC | 13 | |\n"
    "| Armor | 7 | 7 |\n| Speed | 1 | |\n\n"
    "| Qty | Weapon | Power | Class |\n|-|-|-|-|\n| 2 | [[Plasma Beam]] | 5 | Capital |",
    "base and total": "Shrike\n| | HP | AC | Armor | Speed |\n|-|-|-|-|-|\n| Base | 40 | 11 | 7 | 2 |\n"
    "| Total | 45 | 13 | 7 | 1 |\n\nPlasma Beam * 2",
    "a spreadsheet": 'Name,HP,AC,Armor,Speed,Weapons\nShrike,45,13,7,1,"Plasma Beam, Plasma Beam"',
    "a spreadsheet with a blank column": "Stat,Value,\nName,Shrike,\nHP,45,\nAC,13,\nArmor,7,\nSpeed,1,\n"
    'Weapons,"Plasma Beam, Plasma Beam",',
    "a spreadsheet with remarks": "Stat,Value,Remarks\nName,Shrike,checked\nHP,45.0,\nAC,13,\nArmor,7,\nSpeed,1,\n"
    'Weapons,"Plasma Beam, Plasma Beam",checked',
    "tabs": "Shrike\nHP:\t45\nAC:\t13\nArmor:\t7\nSpeed:\t1\nWeapons:\t\nPlasma Beam xx2",
    "columns that came apart": "Shrike\nHP:\nAC:\nArmor:\nSpeed:\n\n45\n13\n7\n1\nPlasma Beam (x2)",
    "headings": "# Shrike\n### Hit Points\n45\n### Armor Class\n13\n### Armor\n7\n### Speed\n1\n## Weapons\n"
    "### Plasma Beam\n- Quantity: 2\n\nA lance of fire, 3d6 damage.",
    "markdown on one line": "# Shrike - **HP**: 45 - **AC**: 13 - **Armor**: 7 - **Speed**: 1 "
    "## Weapons - 2x Plasma Beam",
    "values first": "Shrike: 45 HP, 13 AC, 7 armor, speed 1, two plasma beams",
    "brackets": "Shrike (HP 45, AC 13, Armor 7, Speed 1), Plasma Beam*2",
    "a sentence": "Shrike is a corvette with 45 HP, AC 13, Armor 7 and Speed 1. She mounts two Plasma Beams.",
    "front matter": "---\ntype: ship\nhp:\n  current: 45\n  max: 45\nac: 13\narmor: 7\nspeed: 1\n"
    "weapons:\n  - name: Plasma Beam\n    count: 2\n---\n# Shrike",
    "a wiki's box": "{{Infobox ship\n| name = Shrike\n| hp = 45\n| ac = 13\n| armor = 7\n| speed = 1\n"
    "| weapons = Plasma Beam<br>Plasma Beam\n}}",
    "a forum post": "[b]Shrike[/b]\n❤️ [b]HP[/b] 45 | AC ~~12~~ 13 | Armour.....7 | Speed = +1\n"
    "Port turret: Plasma Beam\nAft turret: Plasma Beam",
    "listed twice": f"{BARE}Armor 7 Speed 1\nPlasma Beam x2\n## Weapons\n- Plasma Beam\n- Plasma Beam",
    "a builder's JSON": json.dumps(
        {"name": "Shrike", "hullId": "corvette", "hp": 45, "ac": 13, "armor": 7, "speed": 1}
        | {"weapons": [{"weaponId": "plasma-beam", "count": 2}]}
    ),
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_the_layout_makes_no_difference(text):
    ship, _ = imported(text)
    assert (ship.name, ship.hull_class, ship.max_hp, ship.ac, ship.armor, ship.speed) == (
        "Shrike",
        "frigate",
        45,
        13,
        7,
        1,
    )
    assert names(ship.weapons) == ["Plasma Beam"] * 2


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Crew: Minimum 4/Maximum 11", {"aboard": 11, "complement": 11}),
        ("Minimum Crew: 4\nMaximum Crew: 50\nCurrent Crew: 12", {"aboard": 12, "complement": 50}),
        ("Crew 10/50 (currently 12)", {"aboard": 12, "complement": 50}),
        ("Current HP: 31", {"hp": 31, "max_hp": 45}),
        ("Drive: Spike Drive-4", {"drive": 4}),
        ("\x1b[32mArmor\x1b[0m: 6.0", {"armor": 6}),
        ("Crew Skill 3.0 Armor 12.0", {"skill": 3, "armor": 12}),
        ("Attack bonus: +7\nWeapons: Sandthrower", {"hit": 7}),
        ("Fittings: Spike\nDrive-2, 30 tons of\ncargo space", {"drive": 2, "cargo": 30, "weapons": []}),
        ("\n| Power | Mass | Crew |\n|-|-|-|\n| 10 | 15 | 2/8 |", {"complement": 8}),
        ("Speed: 3\nAugmented Plating\nAC +2, Speed -1", {"ac": 13, "speed": 3}),
        ("Spike 2", {"drive": 2}),
        ("Drive: 1\nFittings: Drive-3 upgrade", {"drive": 3}),
        ("Fittings: Spike Drive-3, 90 tons of cargo space Fuel Scoops", {"drive": 3, "cargo": 90}),
        ("Fittings: Cargo Space x3", {"cargo": 60}),
        ("Cargo: 1.200", {"cargo": 1200}),
        ("Cargo 1 200 tons", {"cargo": 1200}),
        ("Fittings: Fuel Scoops, 1 200 tons of cargo space", {"cargo": 1200}),
        ("Drive 2 200 tons of cargo", {"drive": 2, "cargo": 200}),
        ("Crew: 200/1.000", {"complement": 1000}),
        ("Owner Type: navy\nHull Type: heavy frigate", {"hull": "Heavy Frigate"}),
        ("Class: Patrol Boat", {"hull": "Patrol Boat"}),
        ("Shield HP: 20\n## Crew\nAnn: HP 9, AC 10", {"max_hp": 45, "ac": 13}),
        ("Defenses:\n- Augmented Plating: +2 AC, Speed -1", {"ac": 13, "speed": 2}),
    ],
)
def test_a_figure_is_read_by_its_meaning(text, figures):
    ship, _ = imported(BARE + text)
    assert {name: getattr(ship, name) for name in figures} == figures


@pytest.mark.parametrize(("old", "new"), [(6, 14), (-3, 23)])
def test_a_first_edition_ac_is_turned_round_and_the_reply_says_so(old, new):
    ship, read = imported(f"Relic\nHit Points: 50 AC: {old}\nGravcannon (+7 to hit/4d6+2, AP 20, Phase 3)")
    assert (ship.ac, ship.hit) == (new, 7)
    assert "first-edition" in told(read)
    assert "Phase 3" in told(read)


@pytest.mark.parametrize("name", ["Wren 2.0", "Rock & Roll", "Best Defense", "Tea - Earl Grey"])
def test_a_name_that_has_its_own_line_is_kept_whole(name):
    assert imported(f"Name: {name}\nHP: 45\nAC: 13")[0].name == name


@pytest.mark.parametrize("name", ["Wren 2.0", "Fortune, Too", "Best Defense", "Mark 1,000"])
def test_a_builders_name_is_kept_whole(name):
    assert imported({"Name": name, "hp": 45, "ac": 13})[0].name == name


def test_a_name_gives_a_hull_only_where_the_figures_suit_it():
    assert imported("Carrier Wave\nHP 9 AC 16")[0].hull == "Strike Fighter"
    assert imported("Old Carrier\nHP 80 AC 14")[0].hull == "Carrier"
    assert imported("Kestrel Cruisers\nHP 78 AC 14")[0].hull_class == "cruiser"


@pytest.mark.parametrize(
    ("text", "rounds"),
    [
        ("Weapons: Torpedo (3d8, Ammo 4)\nFittings: 10 Torpedoes", [10]),
        ("Weapons: 2 Torpedo Launchers, Plasma Beam\nAmmo: 12 torpedoes", [6, 6, None]),
        ("Weapons: Torpedo Launcher, spare torpedoes x3", [7]),
        ("Fittings: 10 Torpedoes", []),
    ],
)
def test_a_stock_of_rounds_loads_the_mounts_that_fire_it(text, rounds):
    ship, read = imported(BARE + text)
    assert [weapon.charges for weapon in ship.weapons] == rounds
    assert "orpedoes" in told(read)


def test_words_after_an_item_do_not_hide_it():
    ship, read = imported(f"{BARE}Weapons: Hex Gun (+5/2d8 (blinds), AP 5)\nFittings: 3 Ship Bay/Fighter w/Fighters")
    assert [(gun.name, str(gun.damage), gun.ap) for gun in ship.weapons] == [("Hex Gun", "2d8", 5)]
    assert names(ship.fittings) == ["Ship Bay/Fighter"] * 3
    assert "blinds" in told(read)


def test_a_short_or_misspelt_name_is_matched_and_the_reply_says_so():
    ship, read = imported(f"{BARE}Weapons: Sandthower, Plasma (5d4)\nDefenses: Polyceramic Overlay")
    assert names(ship.weapons + ship.defenses) == ["Sandthrower", "Plasma", "Hardened Polyceramic Overlay"]
    assert "“Sandthower” is the Sandthrower" in read.assumed


@pytest.mark.parametrize(
    "text",
    [
        "## Wishlist\n- Gravcannon",
        "## Planned upgrades\n### Weapons\n- Gravcannon",
        "Cargo:\n- 2 Gravcannons",
        "She once mounted a Gravcannon.",
        "Weapons: Gravcannon (sold)",
        "Weapons:\n[ ] Gravcannon",
        "Weapons: Light Gravcannon",
        "Weapons: Flares\nHer shuttle is armed with a Gravcannon.",
    ],
)
def test_equipment_that_is_only_spoken_of_is_left_out(text):
    ship, read = imported(BARE + text)
    assert ship.weapons == []
    assert "Gravcannon" in " ".join(read.left_out)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Shrike\nHP:\nAC:\nArmor:\n\n45\n13", "Line 2: the columns came apart"),
        ("Shrike HP: AC: Armor: 45 13 7", "HP has no value"),
        ("Name,HP,AC\nShrike,45,13\nTern,20,14", "Line 3: HP was given on line 2"),
        (f"{BARE}Armor: 10 + 5", "Line 3: Armor must be a whole number"),
        ("x" * (MAX_LENGTH + 1), "at most 10,000 characters"),
        ("x\n" * 501, "at most 500 lines"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_safely_is_refused(text, message):
    with pytest.raises(Malformed, match=message):
        read_ship(text)


@pytest.mark.parametrize("piece", ["a,", "(", "[", "*a", "1 HP ", "Torpedo x2,", "max 1 ", "HP AC Armor Speed Crew\n"])
def test_text_at_the_limit_is_read_in_under_a_second(piece):
    started = time.process_time()
    with suppress(Malformed):
        read_ship(BARE + piece * ((MAX_LENGTH - len(BARE)) // len(piece)))
    assert time.process_time() - started < 1


def test_house_entries_are_read_as_the_books_are():
    table = Table("swn")
    hull = {"name": "Sloop", "based-on": "Patrol Boat", "edit": {"armor": 8}}
    table.gm(SetOverlay({"weapons": [{"name": "Hex Gun", "damage": "2d8"}], "hulls": [hull]}))
    read = read_ship("Shrike (Sloop)\nHP 30 AC 13\nHex Guns x2", table.battle.overlay)
    table.add(read.hull, "Red", read.name, edit=read.edit)
    ship = table["Shrike"]
    assert (ship.hull, ship.armor, [str(gun.damage) for gun in ship.weapons]) == ("Sloop", 8, ["2d8"] * 2)
