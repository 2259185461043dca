"""House entries laid over a catalogue are played like the shipped ones, and nothing breaks when they go."""

import tomllib

import msgspec
import pytest

from tests.rules.swn.skirmish import Skirmish, modifiers
from tests.support.table import GM, MONDAY, Table, actor
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.house_rules import SetOverlay
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import Shot
from voidpost_rules.core.views import PUBLIC, Audience, visible_battle
from voidpost_rules.exports.document import BattleOrigin, export_without_log
from voidpost_rules.exports.resuming import resume
from voidpost_rules.hangar import AddSavedShip, Blueprint, as_new
from voidpost_rules.scenarios.writing import scenario_of
from voidpost_rules.swn.mechanics.crises import ImposeCrisis

RIM = """
[[weapons]]
name = "Rift Gun"
damage = "2d10"
qualities = "AP 15, Clumsy"

[[weapons]]
name = "Long Torpedo"
based-on = "Torpedo Launcher"
damage = "4d8"

[[defenses]]
name = "Rim Plating"
ac = 3
hp = 5

[[hulls]]
name = "Skiff"
based-on = "Shuttle"
edit.max-hp = 19
edit.weapons = "Rift Gun"

[[crises]]
name = "Reactor Surge"
weight = 2
kind = "acute"
skills = ["Know", "Program"]
effects = ["lock-engines", "breach-hull"]
modifiers.attack = -2
text = "The engines are locked, and the hull will give way."
"""

OLD_REPUBLIC = """
[[weapons]]
name = "Ion Lance"
range = 6
damage = 3

[[units]]
name = "bomber"
based-on = "fighter"
hp = 4
weapons = "Ion Lance"
"""


def overlay(text):
    return SetOverlay(tomllib.loads(text))


def rim(**foe):
    table = Skirmish("swn")
    table.gm(overlay(RIM))
    table.add("Skiff", "Blue", "Kestrel")
    table.add("Patrol Boat", "Red", "Warden", **foe)
    table.join("Ann", "Kestrel", "all")
    table.start(first="Blue")
    return table


def old_republic():
    table = Table("intrepid")
    table.gm(overlay(OLD_REPUBLIC))
    table.add("bomber", "Blue", "Kestrel", at="F6")
    table.add("corvette", "Red", "Warden", at="F11")
    table.join("Ann", "Kestrel")
    table.start(first="Blue")
    return table


def test_a_hull_based_on_another_fires_a_new_weapon():
    table = rim()
    assert (table["Kestrel"].hull, table["Kestrel"].hp, table["Kestrel"].ac) == ("Skiff", 19, 11)
    table.dice(20, 7, 8).ann("gunnery fire-one")
    assert (table.shot.weapon, table.shot.damage.faces, table.shot.stopped) == ("Rift Gun", [7, 8], 0)


def test_a_weapon_based_on_another_keeps_what_it_does_not_change():
    table = rim().edit("Warden", weapons="Long Torpedo")
    weapon = table["Warden"].weapons[0]
    assert (str(weapon.damage), weapon.ap, weapon.charges) == ("4d8", 20, 4)


def test_an_intrepid_unit_fires_a_new_weapon():
    table = old_republic()
    table.dice(20).order("Ann", "attack", target="Warden", now=True)
    assert table["Kestrel"].hp == 4
    assert table["Warden"].hp <= 5
    assert "Ion Lance" in table.last(Shot).weapon


def test_a_new_crisis_takes_its_share_of_the_table():
    for face, name in ((1, "Armor Loss"), (11, "Reactor Surge"), (12, "Reactor Surge")):
        table = rim()
        table.dice(face).crisis("Kestrel")
        assert table.crises("Kestrel") == [name]


@pytest.mark.parametrize(("gear", "uses"), [('"tracker"', 1), ('"tracker", charges = 2', 2)])
def test_a_new_fitting_that_is_used_up_works_once_a_battle_unless_it_has_more_charges(gear, uses):
    table = rim()
    table.gm(overlay(f'fittings = [{{name = "Lucky Sight", gear = {gear}}}]'))
    table.edit("Kestrel", fittings="Lucky Sight", weapons="3 Multifocal Laser")
    table.ann("gunnery fire-all")
    assert sum(shot.hit for shot in table.every(Shot)) == uses
    table.gm(End())
    assert table["Kestrel"].fittings[0].ready


def test_a_new_crisis_runs_its_course_after_the_overlay_is_gone():
    table = rim()
    table.crisis("Kestrel", "reactor")
    table.gm(SetOverlay())
    with pytest.raises(Refusal, match="under Reactor Surge"):
        table.ann("bridge evade")
    table.ann("gunnery fire-one")
    assert modifiers(table.shot.roll)["Reactor Surge"] == -2
    assert "Reactor Surge strikes" in table.next_turn(4).notes
    assert (table["Kestrel"].hp, table.crises("Kestrel")) == (18, [])


def test_a_unit_keeps_what_it_was_given_when_the_overlay_changes():
    table = rim().edit("Warden", defenses="Rim Plating")
    assert (table["Warden"].ac, table["Warden"].max_hp) == (17, 30)
    assert list(table["Warden"].overlay) == ["defenses"]
    table.gm(overlay(RIM.replace("ac = 3", "ac = 9")))
    table.edit("Warden", defenses="none")
    assert (table["Warden"].ac, table["Warden"].max_hp) == (14, 25)


@pytest.mark.parametrize("opening", [rim, old_republic])
def test_a_battle_its_saved_ships_and_its_export_outlast_the_overlay(opening):
    table = opening()
    ship, figures = table["Kestrel"], table.game.space.figures
    table.gm(SetOverlay())
    with pytest.raises(Refusal, match="no hull"):
        table.add(ship.hull, "Red")

    elsewhere = Table(table.game.id)
    saved = msgspec.json.encode(as_new(table.game, table["Kestrel"], "Kestrel", None))
    elsewhere.gm(AddSavedShip(msgspec.json.decode(saved, type=Blueprint), Deployment("", "Blue")))
    copy = elsewhere["Kestrel"]
    assert (copy.hull, copy.max_hp, copy.weapons) == (ship.hull, ship.max_hp, ship.weapons)
    assert scenario_of(table.battle, "Again").ships[0].overlay == ship.overlay

    export = export_without_log(table.battle, Audience.of(table.battle, actor(GM).user), BattleOrigin("1", 1))
    loaded = resume(export, actor(GM), "secret", MONDAY, table.battle.people).battle
    assert figures(loaded, loaded.unit(ship.id)) == figures(table.battle, table["Kestrel"])

    table.skip()
    table.skip()
    assert (table.battle.phase, table.battle.round) == (Phase.RUNNING, 2)


def test_a_vague_ship_does_not_show_the_entries_that_it_uses():
    table = rim(vague=True).edit("Warden", defenses="Rim Plating")
    seen = visible_battle(table.game, table.battle, PUBLIC)
    assert b"Rim Plating" not in msgspec.json.encode(seen.units)


def test_a_rewind_does_not_bring_an_overlay_back():
    table = rim()
    step = table.step
    table.gm(SetHp("Warden", "3"))
    table.gm(SetOverlay())
    table.rewind(step)
    assert (table["Warden"].hp, table.battle.overlay) == (25, {})


def test_an_entry_takes_the_place_of_the_shipped_one_of_its_name():
    table = rim()
    table.gm(overlay('[[crises]]\nname = "hull breach"\nbased-on = "Hull Breach"\nkind = "instant"'))
    table.dice(6).gm(ImposeCrisis("Kestrel", "Hull Breach"))
    assert (table["Kestrel"].hp, table.crises("Kestrel")) == (13, [])


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"2d10"', '"lots"', "weapons “Rift Gun”"),
        ("Clumsy", "Shiny", "Rift Gun has “Shiny”"),
        ('name = "Rift Gun"', "", "weapons #1"),
        ("Rim Plating", "Plating, Rim", "goes in lists"),
        ("ac = 3", "armour = 3", "Rim Plating.*no field called “armour”"),
        ('"Shuttle"', '"Shutle"', "Skiff.*Did you mean Shuttle"),
        ("max-hp = 19", "max-hp = 0", "Skiff.*Max HP"),
        ("edit.max-hp = 19", "hull.armor = -4", "Skiff.*Armor"),
        ("lock-engines", "explode", "Reactor Surge.*effects #1"),
        ("Reactor Surge", "Mortal Wound", "keep that name"),
        ("[[crises]]", "[[spells]]", "no “spells”"),
    ],
)
def test_a_faulty_overlay_is_refused_by_its_entry(right, wrong, message):
    with pytest.raises(Refusal, match=message):
        Table("swn").gm(overlay(RIM.replace(right, wrong)))
