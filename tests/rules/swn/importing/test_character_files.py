import json

import pytest

from tests.rules.swn.skirmish import modifiers, skirmish
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.swn.importing.characters import read_character
from voidpost_rules.swn.mechanics.characters import TRAITS, CharacterClass

DEFAULTS = {trait.id: trait.default for trait in TRAITS}
FIX = 4
MARA = {"class": CharacterClass.PARTIAL_WARRIOR, "level": 3, "attack": 2, "str": -1, "dex": 1, "int": 2}
MARA |= {"pilot": 2, "shoot": 0, "fix": 1, "star-captain": 2, "specialist": FIX}
SCORES = {"str": 7, "dex": 14, "con": 10, "int": 18, "wis": 9, "cha": 12}


def foundry(key="system", old=False, **changes):
    def skill(name, rank, pool="2D6" if old else "ask"):
        return {"name": name, "type": "skill", key: {"rank": rank, "pool": pool}}

    def focus(name, level):
        if old:
            return {"name": name, "type": "focus", key: {"level": str(level or "")}}
        return {"name": name, "type": "feature", key: {"type": "focus", "level": level}}

    stats = {name: {"base": score - 1, "boost": 1, "temp": 0, "bonus": 0} for name, score in SCORES.items()}
    system = {"class": "Warrior/Expert", "level": {"value": 3}, "ab": 2, "stats": stats} | changes
    skills = [skill("Pilot", 2), skill("Shoot", 0), skill("Fix", 1, "3d6kh2"), skill("Lead", -1), skill("Telepathy", 0)]
    items = [*skills, focus("Star Captain", 2), focus("Specialist", 0), focus("Starfarer", 0)]
    return json.dumps({"name": "Mara Voss", "type": "character", key: system, "items": items})


BUILT = {
    "name": "Mara Voss",
    "image": "data:image/png;base64," + "A" * 100_000,
    "class": "Adventurer",
    "adventurerPartials": ["Partial Expert", "Partial Warrior"],
    "level": 3,
    "baseAttackBonus": 2,
    "attributes": {name.upper(): score for name, score in SCORES.items()},
    "skills": {"Pilot": 2, "Shoot": 0, "Fix": 1, "Telepathy": 0},
    "foci": [
        {"name": "Star Captain", "level": 2},
        {"name": "Specialist", "level": 1, "specialistSkill": "Fix"},
        {"name": "Starfarer", "level": 1},
    ],
}
PASTED = """\
Mara Voss
Level 3 Adventurer (Partial Expert/Partial Warrior)
Background: Spacer (Pilot-0)
STR 7 (-1), DEX 14 (+1), CON 10, INT 18 (+2), WIS 9, CHA 12
HP 17, Attack Bonus: +2
Skills: Pilot-2, Shoot-0, Fix-1, Telepathy-0
Foci: Star Captain 2, Specialist (Fix), Starfarer 1
Gear: laser pistol (Dex +3 to hit), Fix-4 manual
"""
TABLES = """\
# Mara Voss
**Class**: Warrior / Expert
**Level**: 3
**BAB**: 2

| STR | DEX | CON | INT | WIS | CHA |
|--|--|--|--|--|--|
| 7 | 14 | 10 | 18 | 9 | 12 |
| -1 | +1 | 0 | +2 | 0 | 0 |

| Skill | Level |
|--|--|
| Pilot | 2 |
| Shoot | 0 |
| Fix | 1 |
| Lead | -1 |
| Telepathy | 0 |

## Foci
- **Star Captain** (Level 2): gain Lead-0 as a bonus skill.
- Specialist 1: Fix
- Starfarer
"""
FORMS = {
    "Foundry": foundry(),
    "old Foundry": foundry("data", old=True),
    "a builder": json.dumps({"version": 2, "type": "character", "character": BUILT}),
    "a builder's backup": json.dumps({"type": "full", "characters": [BUILT]}),
    "pasted": PASTED,
    "pasted on one line": PASTED.replace("\n", " "),
    "Windows": PASTED.replace("\n", "\r\n"),
    "tables": TABLES,
    "a table down": "Name: Mara Voss\nClass: Partial Warrior 3\nAB +2\nAttribute\tScore\tMod\nStrength\t7\t-1\n"
    "Dexterity\t14\t+1\nIntelligence\t18\t2\n\nSkills\nLevel 0: Shoot, Telepathy\nLevel 1: Fix\nLevel 2: Pilot\n"
    "Foci\nStar Captain II\nSpecialist/Fix-1\nStarfarer",
    "values first": "Mara Voss, 3rd level Warrior/Expert, AB 2\n7 Str, 14 Dex, 18 Int\n"
    "Pilot 2, Shoot: 0, Fix (1), Telepathy 0\nStar Captain-2, Specialist in Fix, Starfarer",
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_a_character_reads_the_same_from_any_source(text):
    read = read_character(text)
    assert (read.name, DEFAULTS | read.sheet) == ("Mara Voss", DEFAULTS | MARA)
    assert "Starfarer" in " ".join(read.left_out)
    assert "Telepathy" in " ".join(read.left_out)


def test_foundrys_bonuses_add_to_the_modifier():
    stats = {"dex": {"base": 13, "temp": 1, "bonus": 1, "modModifier": None}, "int": {"base": 9, "modModifier": -1}}
    read = read_character(foundry(stats=stats))
    assert (read.sheet["dex"], read.sheet["int"]) == (2, -1)
    assert "+0 in Str, Con, Wis and Cha, for which nothing is given" in read.assumed


def test_what_is_missing_or_doubtful_is_told():
    read = read_character("Dex 14 (+2)\nSkills: Pilot -1, Shoot, Vehicle/Space-1\nFoci: Ace Starfighter")
    assert read.sheet == {"dex": 2, "pilot": -1, "shoot": 0, "ace": 1}
    for words in ("14 gives +1", "“Pilot -1” means untrained", "Shoot is at level 0", "is at level 1", "bonus of +0"):
        assert words in " ".join(read.assumed)
    assert "Vehicle/Space-1" in " ".join(read.left_out)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A tall stranger.", "No attribute or skill"),
        ("Dex 14\nPilot-7", "Line 2: Pilot must be a whole number from -1 to 4"),
        ("Ann Dex 14\nBob Dex 9", "Line 2: Dex was given on line 1"),
        (foundry(ab="high"), r"system\.ab"),
        (json.dumps({"type": "ship", "system": {}}), "/ship import"),
        (json.dumps({"characters": [BUILT, BUILT]}), "one character at a time"),
    ],
    ids=range(6),
)
def test_a_faulty_character_is_refused_by_its_place(text, message):
    with pytest.raises(Malformed, match=message):
        read_character(text)


def test_an_imported_characters_skills_and_foci_work_in_battle():
    table = skirmish(**read_character(foundry()).sheet)
    assert table["Kestrel"].toughened
    table.ann("engineering boost")
    assert str(table.check.roll.formula) == "3d6kh2"
    assert modifiers(table.check.roll) == {"Fix": 1, "Int": 2}


def test_a_skills_total_is_not_taken_for_its_level():
    read = read_character("INT\n18\nSkills: Pilot +3 (level 1, +2 Int), Fix +2\nFoci: Level 2 Star Captain")
    assert read.sheet == {"int": 2, "pilot": 1, "fix": 2, "star-captain": 2}
    assert "The +2 in Fix is its level, with no attribute added" in read.assumed


@pytest.mark.parametrize(
    "text",
    ["Unit 2.0\nDex 14.0", '{"name": "Unit 2.0", "stats": {"dex": 14.0}}', "Field,Value,\nName,Unit 2.0,\nDex,14,"],
)
def test_a_name_is_not_taken_for_a_number_or_a_label(text):
    read = read_character(text)
    assert (read.name, read.sheet) == ("Unit 2.0", {"dex": 1})
