"""Objectives and triggers in a scenario file."""

import re

import pytest

from tests.rules.core.missions.staging import duel, entry, objective, ship, staged, text_of, trigger
from tests.support.exports import write_export
from tests.support.refusals import refused
from tests.support.table import GM, Table, actor
from voidpost_rules.core.commands.objectives import RuleOnObjective
from voidpost_rules.core.commands.staging import RemoveShip
from voidpost_rules.core.missions.titles import title
from voidpost_rules.core.views import Audience
from voidpost_rules.exports.document import BattleOrigin, ExportedEntry, read_export
from voidpost_rules.exports.resuming import resume
from voidpost_rules.scenarios import read_scenario
from voidpost_rules.scenarios.merging import stage_over
from voidpost_rules.scenarios.writing import as_toml, scenario_of

EVERYTHING = [
    *duel(),
    ship("Crow", "Red", count=2, reserve=True, at="V2"),
    ship("Ghost", "Grey", hidden=True, at="V16"),
    entry("markers", name="The Gate", at="M3"),
    objective("hold", name="Gate", at="The Gate", rounds=2, optional=True),
    objective("reach", at="M15", radius=0, last_round=9),
    objective("destroy", name="Crows", ships="Crow", count=1, hidden=True),
    objective("scan", side="Red", at="C3", optional=True),
    trigger(when="met", objective="Gate", bring="Crow", show="Crows", text="They come."),
    trigger(at="M15", reveal="Ghost", stances='[{ stance = "attack", side = "Grey", target = "Kestrel" }]'),
    trigger(when="half-hp", of="Red", round=4, gm='[{ command = "crisis", ship = "Warden", kind = "Hull Breach" }]'),
]


def saved_and_loaded(battle):
    return read_scenario(as_toml(scenario_of(battle, "Again"))).stage(actor(GM), "secret")


def test_saving_and_merging_keep_every_objective_and_trigger():
    battle = staged(*EVERYTHING).battle
    merged = stage_over(Table().battle, read_scenario(text_of(*EVERYTHING)), actor(GM), "secret")
    for again in (saved_and_loaded(battle), merged):
        assert (again.objectives, again.triggers) == (battle.objectives, battle.triggers)
        assert [unit.is_on_call for unit in again.units] == [False, False, True, True, False]


def test_a_set_up_still_saves_after_the_gm_removes_what_its_triggers_name():
    table = staged(*EVERYTHING)
    table.gm(RemoveShip("Ghost"))
    table.gm(RuleOnObjective("Gate", "remove"))
    assert [each.when for each in saved_and_loaded(table.battle).triggers] == ["half-hp"]


def test_places_are_reinterpreted_when_the_scenario_is_played_with_no_grid():
    battle = staged(*EVERYTHING, played_by="swn").battle
    assert [goal.kind for goal in battle.objectives] == ["survive", "escape", "destroy", "scan"]
    assert battle.objectives[0].last_round == 4
    assert title(battle, battle.objectives[3]) == "Scan the area"
    assert (battle.triggers[1].when, battle.triggers[1].round) == ("round", 3)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (objective("destory"), "In objectives #1 (destory): There is no kind of objective called “destory”."),
        (objective("destroy", name="Hunt", ships="Nobody"), "In objectives #1 (Hunt): There is no ship called"),
        (objective("destroy", ships="Kestrel"), "Blue cannot destroy ships of Blue"),
        (objective("destroy", ships="Warden", count=2), "The count must be a whole number from 1 to 1"),
        (objective("destroy", at="C3"), "has no place"),
        (objective("destroy", rounds=3), "give “last-round”"),
        (objective("protect"), "Say what to protect"),
        (objective("reach"), "Say which place to reach"),
        (objective("reach", at="Z40"), "In objectives #1 (reach): Z40"),
        (objective("hold", at="C3", rounds=4, last_round=3), "The last round must be a whole number from 4"),
        (objective("scan", ships="Warden", at="C3"), "either ships, or a place"),
        (objective("survive", until=3), "In objectives #1: there is no field called “until”"),
        (objective("survive") + "\n" + objective("survive"), "In objectives #2 (survive): There is already"),
        (trigger(text="Hello"), "In triggers #1: Say when it fires"),
        (trigger(round=2), "In triggers #1: It does nothing"),
        (trigger(when="out", text="Hello"), "In triggers #1 (out): A trigger on “out” needs “ships” or “of”"),
        (trigger(when="met", objective="Gate", text="Hello"), "No objective is called “Gate”"),
        (trigger(round=2, bring="Warden"), "Give it reserve = true"),
        (trigger(round=2, stances='[{ stance = "escort", ship = "Warden" }]'), "Name the target"),
        (trigger(round=2, gm='[{ command = "hp", ship = "Warden" }]'), "cannot run /gm hp. Try crisis"),
        (trigger(round=2, gm='[{ command = "crisis", ship = "Warden", size = 3 }]'), "has no option “size”"),
    ],
)
def test_a_bad_entry_is_named_with_its_cause(bad, message):
    with refused(re.escape(message)):
        staged(*duel(), bad)


@pytest.mark.parametrize("bad", [objective("hold"), objective("escape", at="C3"), trigger(at="C3", text="Hello")])
def test_a_game_with_no_grid_refuses_places(bad):
    with refused("no grid"):
        staged(*duel("swn"), bad, rules="swn")


def exported(table, who):
    audience = Audience.of(table.battle, actor(who).user)
    return write_export(table.battle, [ExportedEntry(0, table.log)], audience, BattleOrigin("1", 1)).full.decode()


def test_the_gms_export_keeps_the_mission_and_a_players_has_none_of_its_secrets():
    table = staged(*EVERYTHING)
    table.join("Ann", "Kestrel", "all")
    table.start()
    again = resume(read_export(exported(table, GM)), actor(GM), "fresh", 0).battle
    assert (again.objectives, again.triggers) == (table.battle.objectives, table.battle.triggers)
    players = exported(table, "Ann")
    assert "Gate" in players
    assert not any(secret in players for secret in ("Crow", "Ghost", "Grey", "They come", "Hull Breach"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"kind":"reach","side":"Blue"', '"kind":"reach","side":"Pink"', "objectives #2: it names a side"),
        ('"kind":"destroy"', '"kind":"reach"', "objectives #3: Say which place"),
        ('"command":"crisis"', '"command":"boom"', "triggers #3: A trigger cannot run"),
    ],
)
def test_an_edited_export_is_refused_with_the_entry_and_the_cause(old, new, message):
    text = exported(staged(*EVERYTHING), GM)
    with refused(message):
        resume(read_export(text.replace(old, new)), actor(GM), "fresh", 0)
