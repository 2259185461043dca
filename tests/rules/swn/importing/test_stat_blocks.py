import pytest

from tests.support.ship_files import BLOCK, imported
from voidpost_rules.core.basics.refusals import Malformed


def guns(ship):
    return [(weapon.name, str(weapon.damage), weapon.ap, weapon.hit, weapon.charges) for weapon in ship.weapons]


def test_a_stat_block_gives_its_figures_and_names_what_it_left_out():
    ship, read = imported(BLOCK)
    assert (ship.name, ship.hull, ship.hull_class, ship.crew) == ("Grey Heron", "Corvette", "frigate", "veteran")
    assert (ship.hp, ship.max_hp, ship.ac, ship.armor, ship.speed) == (44, 44, 15, 8, 3)
    assert (ship.skill, ship.hit, ship.drive, ship.complement, ship.cargo) == (3, 5, 3, 36, 1200)
    assert guns(ship) == [("Plasma Beam", "3d6", 10, None, None)] * 2 + [("Needle Gun", "2d6+1", 5, 7, 6)]
    assert ship.weapons[2].flak
    assert [part.name for part in ship.defenses + ship.fittings] == ["Hardened Polyceramic Overlay", "Boarding Tubes"]
    assert read.left_out == ["Power 15/2 free", "Mass 15/0 free", "Captain's Garden"]


VARIANTS = {
    "one line": BLOCK.replace("\n", " "),
    "Windows": "\ufeff" + BLOCK.replace("\n", "\r\n"),
    "blank lines": "\n\n" + BLOCK.replace("\n", "\n\n"),
    "a title": "Ships of the Verge, part 2: pirates\n======\n\n" + BLOCK,
    "no colons": BLOCK.replace(":", ""),
    "no colons, one line": BLOCK.replace(":", "").replace("\n", " "),
    "tabs": BLOCK.replace("    ", "\t").replace(": ", ":\t"),
    "commas": BLOCK.replace("    ", ", "),
    "bold labels": "## "
    + BLOCK.replace("HP:", "**HP:**").replace("AC:", "**AC**:").replace("Weapons:", "**Weapons:**"),
    "a table": BLOCK.replace("    ", " | ").replace("HP: ", "| HP | "),
    "a code block": f"```\n{BLOCK}```",
    "bullets": BLOCK.replace("Weapons: ", "Weapons:\n- ")
    .replace("), N", ")\n- N")
    .replace(", Boarding", "\n• Boarding"),
    "wrapped": BLOCK.replace("Polyceramic ", "Polyceramic\n")
    .replace("Plasma ", "Plasma\n")
    .replace("AP 5, ", "AP 5,\n"),
    "a PDF's letters": BLOCK.replace("Drive-3", "Drive–3").replace("Flak", "ﬂak").replace(": ", ":\u00a0"),
    "other words": BLOCK.replace("Armor", "Armour").replace("Defenses", "Defences").replace("2 Plasma", "Two Plasma"),
    "counts after": BLOCK.replace("2 Plasma Beams", "Plasma Beam x2").replace(", Needle", " and Needle"),
    "a numbered list": BLOCK.replace("Weapons: ", "Weapons:\n1. ").replace("), N", ")\n2. N"),
    "no brackets": BLOCK.replace(" (+5/3d6, AP 10)", ": +5, 3d6, AP 10").replace("(+7", "+7").replace("6)", "6"),
    "no weapons label": BLOCK.replace("Weapons: ", ""),
    "a name label": BLOCK.replace("Grey Heron (Corvette)", "Name: “Grey Heron”\nHull: Corvette"),
}


@pytest.mark.parametrize("text", VARIANTS.values(), ids=VARIANTS)
def test_a_stat_block_reads_the_same_however_it_is_typed(text):
    assert imported(text)[0] == imported(BLOCK)[0]


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_only_the_names(case):
    named = BLOCK.replace("Grey Heron", case("Grey Heron")).replace("Needle Gun", case("Needle Gun"))
    assert imported(case(BLOCK))[0] == imported(named)[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("HP: 44", "HP: 4d8", "Line 2: HP must be a whole number"),
        ("HP: 44", "HP: 44.5", "Line 2: HP"),
        ("HP: 44", "HP: 1 200", "Line 2: HP"),
        ("HP: 44", "HP: 44/31", "Line 2: in HP 44/31"),
        ("HP: 44", "", "no HP"),
        ("AC: 15", "AC: 150", "Line 3: AC must be a whole number from 0 to 40"),
        ("AC: 15", "AC: 15/17", "Line 3: AC"),
        ("Frigate", "Dreadnought", "Line 5: the hull class"),
        ("Ammo 6)", "Ammo 6", "Line 7: a bracket"),
        ("+5/3d6", "3d6 +5", "Line 7, Plasma Beams: .* two ways"),
        ("+5/3d6", "+5/3d6/4d6", "Line 7, Plasma Beams: It has both"),
        ("2 Plasma", "30 Plasma", "at most 24 weapons"),
        ("cargo space\n", f"cargo space\n\n{BLOCK}", "Line 12: HP was given on line 2 already"),
    ],
)
def test_a_faulty_stat_block_is_refused_by_its_line(old, new, message):
    with pytest.raises(Malformed, match=message):
        imported(BLOCK.replace(old, new))


def test_what_is_not_understood_is_told_and_never_guessed():
    ship, read = imported(
        "HP 18/25 AC 14 (16 against torpedoes) Shields: 20\n"
        "Weapons: Heavy Plasma Beam, Sandthrower (Sticky)\nNotes: once carried a Gravcannon"
    )
    assert (ship.hp, ship.max_hp, ship.ac, [weapon.name for weapon in ship.weapons]) == (18, 25, 14, ["Sandthrower"])
    for words in ("16 against torpedoes", "Shields: 20", "Heavy Plasma Beam", "Sticky", "Gravcannon"):
        assert words in " ".join(read.left_out)
    for words in ("The hull of a Patrol Boat", "Armor 5", "Speed 4", "+4 to hit"):
        assert words in " ".join(read.assumed)


def test_a_span_of_ranges_is_no_hit_bonus_and_no_armor_is_none():
    ship, _ = imported("HP 20 AC 14 Armor: none Weapons: Plasma Beam (range 1-5)")
    assert (ship.armor, ship.hit, ship.weapons[0].range) == (0, 3, 5)


def test_a_station_has_no_speed_and_a_fighter_for_two_has_two_seats():
    station, _ = imported("Lantern Six\nHP 90 AC 11 Armor 5 Speed N/A Hull Class: Cruiser")
    fighter, _ = imported("Twin\nHP 9 AC 16 Armor 5 Speed 5 Crew 1/2 Hull Class: Fighter")
    assert (station.hull, station.speed) == ("Small Station", None)
    assert [seat.name for seat in fighter.seats] == ["comms", "pilot"]
