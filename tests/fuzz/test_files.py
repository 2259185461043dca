"""Whatever is uploaded is refused cleanly, or becomes a battle that can be stored, shown and played."""

import json
from contextlib import suppress
from functools import cache
from importlib.resources import files

from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz.fuzzing import edits, fuzzer, mutations, phrases
from tests.support.exports import write_export
from tests.support.table import GM, MONDAY, Table, actor
from voidpost.delivery.layout import Layout
from voidpost.presentation.screens.public import post_screen
from voidpost.storage.posts import Post, PostKind
from voidpost.storage.steps import Step
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.staging import AddShips
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.views import Audience
from voidpost_rules.exports.document import BattleOrigin, read_export
from voidpost_rules.exports.resuming import resume
from voidpost_rules.hangar import Blueprint
from voidpost_rules.registry import GAMES
from voidpost_rules.scenarios import read_scenario
from voidpost_rules.snapshots import dump, load
from voidpost_rules.swn.importing import read_ship
from voidpost_rules.swn.importing.characters import read_character
from voidpost_rules.swn.mechanics.characters import TRAITS

STAT_BLOCK = """Night Heron (Patrol Boat)
HP: 25  Power: 15/0 free  AC: 14  Mass: 10/1 free  Armor: 5  Crew: 5/20  Speed: 4  Hull Class: Frigate  Crew Skill: +2
Weapons: 2x Plasma Beam (+4/3d6+1, AP 10), Sandthrower (+4/2d4+1, Flak)
Defenses: Hardened Polyceramic Overlay
Fittings: Spike Drive-2, Boarding Tubes, 20 tons of cargo space"""
SHIP_WORDS = phrases(
    *STAT_BLOCK.split(), "Ammo", "n/a", "None", "two", "|", "\n", "## ", "\t", "max", "x2", "[", most=3
)
SCENARIO = files("voidpost_rules.scenarios").joinpath("first-contact.toml").read_text()


def actor_file():
    laser = {"damage": "1d4", "ap": 20, "qualities": "AP 20", "ammo": {"type": "none", "value": 0, "max": 0}}
    system = {"shipHullType": "patrolBoat", "shipClass": "frigate", "health": {"value": 20, "max": 25}, "ac": 14}
    system |= {"armor": {"value": 5, "max": 5}, "speed": 4, "crew": {"min": 5, "max": 20, "current": 9}}
    items = [{"type": "shipWeapon", "name": "Multifocal Laser", "system": laser}]
    return {
        "name": "Heron",
        "type": "ship",
        "system": system,
        "items": [*items, {"type": "shipFitting", "name": "Armory"}],
    }


@cache
def exported(rules):
    table = Table(rules, seed=0)
    for side in ("Blue", "Red"):
        table.add("corvette", side, f"{side} ship")
    table.join("Ann", "Blue ship", "all")
    table.start("Red")
    table.order("Ann", "hail", target="Red ship")
    table.follow("Ann", "Blue ship")
    return write_export(table.battle, [], Audience(gm=True), BattleOrigin("1", 1)).without_log


def imported(text):
    ship, table = read_ship(text), Table("swn")
    table.gm(AddShips(Blueprint(ship.hull, ship.name, ship.edit).ordered(Deployment("", "Red"))))
    return table.battle


def staged(text):
    return read_scenario(text).stage(actor(GM), "secret")


def resumed(text):
    return resume(read_export(text), actor(GM), "secret", MONDAY).battle


def is_accepted(read, text):
    try:
        battle = read(text)
    except Refusal as refusal:
        assert str(refusal)
        return False
    step = Step.of(1, 1, load(dump(battle)), [])
    Layout(post_screen(step, Post(PostKind.BOARD if battle.round else PostKind.SET_UP)), 1)
    return True


def test_the_fuzzers_start_from_good_files():
    good = [(imported, STAT_BLOCK), (imported, json.dumps(actor_file())), (staged, SCENARIO)]
    assert all(is_accepted(*case) for case in good + [(resumed, exported(rules).decode()) for rules in GAMES])


@fuzzer
@given(edits(STAT_BLOCK, SHIP_WORDS))
def test_an_edited_stat_block_is_refused_or_can_be_shown(text):
    is_accepted(imported, text)


@fuzzer
@given(phrases(*STAT_BLOCK.split(), most=40))
def test_a_jumble_of_a_stat_blocks_words_is_refused_or_can_be_shown(text):
    is_accepted(imported, text)


@fuzzer
@given(mutations(actor_file))
def test_an_edited_foundry_actor_is_refused_or_can_be_shown(tree):
    is_accepted(imported, json.dumps(tree))


@fuzzer
@given(edits(SCENARIO, phrases(*SCENARIO.splitlines(keepends=True), most=2)))
def test_an_edited_scenario_is_refused_or_can_be_shown(text):
    is_accepted(staged, text)


@fuzzer
@given(st.sampled_from(list(GAMES)).flatmap(lambda rules: mutations(lambda: json.loads(exported(rules)))))
def test_an_edited_export_is_refused_or_can_be_shown(tree):
    is_accepted(resumed, json.dumps(tree))


SHEET = "Mara\nLevel 3 Warrior\nDex 14 (+1), Int 9\nSkills: Pilot-2, Shoot\nFoci: Star Captain 2, Specialist (Fix)"


def character_file():
    items = [{"name": "Pilot", "type": "skill", "system": {"rank": 1, "pool": "3d6kh2"}}]
    items += [{"name": "Star Captain", "type": "focus", "system": {"level": 1}}]
    system = {"class": "Expert", "level": {"value": 2}, "ab": 1, "stats": {"dex": {"base": 14}}}
    return {"name": "Mara", "type": "character", "system": system, "items": items}


def builders_file():
    ship = {"name": "Heron", "hp": {"max": 25}, "ac": 14, "weapons": [{"weaponId": "plasma-beam", "count": 2}]}
    return ship | {"attributes": {"DEX": 14}, "skills": {"Pilot": 1}, "foci": [{"name": "Specialist", "skill": "Fix"}]}


@fuzzer
@given(mutations(builders_file))
def test_an_edited_builders_ship_is_refused_or_can_be_shown(tree):
    is_accepted(imported, json.dumps(tree))


@fuzzer
@given(
    edits(SHEET, phrases(*SHEET.split(), "|", "\n", "-", most=3))
    | (mutations(character_file) | mutations(builders_file)).map(json.dumps)
)
def test_an_edited_character_is_refused_or_gives_a_valid_sheet(text):
    values = {trait.id: trait.values for trait in TRAITS}
    with suppress(Refusal):
        assert all(value in values[trait] for trait, value in read_character(text).sheet.items())
