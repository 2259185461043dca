"""What a rule set gets by declaring itself, and that nothing outside its folder knows it."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

import voidpost
import voidpost_rules
from tests.support.table import GM, Table, actor
from tests.support.toy import SEA, WHALERS
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.plugin.ruleset import Variant
from voidpost_rules.core.views import PUBLIC, visible_battle
from voidpost_rules.exports.validation import validated_battle
from voidpost_rules.hangar import as_new
from voidpost_rules.registry import register
from voidpost_rules.scenarios.merging import stage_over
from voidpost_rules.scenarios.reading import read_scenario
from voidpost_rules.scenarios.writing import as_toml, scenario_of
from voidpost_rules.snapshots import dump

pytestmark = pytest.mark.usefixtures("whalers")

RULES, BOT = (Path(package.__file__).parent for package in (voidpost_rules, voidpost))
NAMES = r"\bswnr?\b|intrepid|stars without number|[\"']combined[\"']|foundry"
IDEAS = r"cris[ie]s|department|master(y|ies)|wingm[ae]n|meditat|gunnery|escape points"
SHIPS = '[[ships]]\nhull = "Skiff"\nside = "Blue"'


def mentions(pattern, files):
    lines = ((file, line) for file in files for line in file.read_text("utf-8").splitlines())
    return [f"{file.name}: {line.strip()}" for file, line in lines if re.search(pattern, line, re.IGNORECASE)]


def boats(rules="whalers"):
    table = Table(rules)
    table.add("Whaler", "Blue", "Rachel")
    table.add("Skiff", "Red", "Pequod")
    return table


def test_the_bot_names_no_rule_set_and_none_of_their_ideas():
    assert not mentions(f"{NAMES}|{IDEAS}", BOT.rglob("*.py"))


def test_the_core_names_no_rule_set_and_none_of_their_ideas():
    assert not mentions(rf"{NAMES}|{IDEAS}|(?<!Goal)(?<!\bre)\.escape\b|escape point", (RULES / "core").rglob("*.py"))


def test_only_the_registry_imports_a_rule_set():
    folders = [file.parent for file in RULES.glob("*/ruleset.py")]
    outside = [file for file in RULES.rglob("*.py") if not set(folders) & set(file.parents)]
    found = mentions(rf"voidpost_rules\.({'|'.join(folder.name for folder in folders)})\b", outside)
    assert {line.split(":")[0] for line in found} == {"registry.py"}


def test_each_game_gives_a_new_battle_its_own_default():
    assert (SEA.of(Table("whalers").battle), SEA.of(Table("pond").battle)) == ("rough", "calm")


def test_a_battle_older_than_a_setting_keeps_its_first_value():
    battle = Table("whalers").battle
    battle.settings.options = {}
    assert SEA.of(battle) == "calm"


def test_a_setting_takes_only_its_own_values_and_may_be_fixed_at_the_start():
    table = boats()
    with pytest.raises(Refusal, match="calm"):
        table.gm(Configure(options={"sea-state": "frozen"}))
    table.gm(Configure(options={"sea-state": "CALM"}))
    table.start()
    with pytest.raises(Refusal, match="once the battle has begun"):
        table.gm(Configure(options={"sea-state": "rough"}))
    assert SEA.of(table.battle) == "calm"


def test_a_scenario_file_holds_a_setting_beside_the_others():
    table = boats()
    table.gm(Configure(options={"sea-state": "calm"}))
    text = as_toml(scenario_of(table.battle, "Chase"))
    assert re.search(r'^sea-state = "calm"$', text.split("[")[0], re.MULTILINE)
    assert SEA.of(read_scenario(text).stage(actor(GM), "secret")) == "calm"


def test_a_scenario_is_told_of_a_setting_that_its_game_lacks():
    with pytest.raises(Refusal, match=r"In sea-state: .* has no sea-state setting"):
        read_scenario(f'name = "Chase"\nSea_State = "calm"\n{SHIPS}').stage(actor(GM), "secret")


@pytest.mark.parametrize(("options", "wanted"), [({}, "calm"), ({"sea-state": "rough"}, "rough")])
def test_the_gms_choice_of_a_setting_wins_over_a_scenarios(options, wanted):
    table = Table("whalers")
    table.gm(Configure(options=options))
    scenario = read_scenario(f'name = "Chase"\nrules = "whalers"\nsea-state = "calm"\n{SHIPS}')
    assert SEA.of(stage_over(table.battle, scenario, actor(GM), "secret")) == wanted


def test_an_uploaded_battle_may_hold_only_its_games_settings():
    data = json.loads(dump(boats().battle))
    assert SEA.of(validated_battle(data)) == "rough"
    data["settings"]["options"]["sea-state"] = "frozen"
    with pytest.raises(Refusal, match="sea-state"):
        validated_battle(data)


def test_a_vague_units_own_figures_are_concealed_by_default():
    table = Table("whalers")
    table.add("Skiff", "Red", "Pequod", vague=True, edit={"barbs": 7})
    assert visible_battle(table.game, table.battle, PUBLIC).units[0].barbs == 2


def test_the_hangar_repairs_a_ship_by_its_own_rules():
    table = boats().edit("Rachel", leaks=3, barbs=5, hp=1)
    assert as_new(table.game, table["Rachel"], "Rachel", None).edit == {"barbs": 5}


def test_the_autopilot_fights_a_game_with_no_grid_to_its_end():
    table = boats("pond")
    table.rolls.rest = 6
    table.start(first="Blue")
    for _ in range(3):
        table.skip()
    assert (table["Rachel"].hp, table["Pequod"].hp) == (6, 0)


def test_a_faulty_declaration_is_refused_at_once():
    with pytest.raises(ValueError, match="/harpoon throw"):
        replace(WHALERS, groups={})
    with pytest.raises(ValueError, match="sea-state = frozen"):
        replace(WHALERS, variants=(Variant("ice", "Ice", "Cold", defaults={SEA: "frozen"}),))
    with pytest.raises(ValueError, match="already a game called pond"):
        register(WHALERS)
