"""The examples in the workbench's pages work."""

import re
from pathlib import Path

import pytest

from tests.support.ship_files import imported
from tests.support.table import GM, actor
from voidpost_rules.core.commands.objectives import ObjectiveOrder
from voidpost_rules.registry import all_settings
from voidpost_rules.scenarios import Scenario, read_scenario, shipped
from voidpost_rules.scenarios.entries import CueEntry, MarkerEntry, ShipEntry, SideEntry, TriggerEntry
from voidpost_rules.simulation import fight

DOCS = Path(__file__).parents[2] / "docs"
SCENARIOS, WORKBENCH = ((DOCS / page).read_text("utf-8") for page in ("scenarios.md", "workbench.md"))


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("text", blocks(SCENARIOS, "toml"), ids=lambda text: text.split('"')[1])
def test_the_scenarios_shown_play_out(text):
    assert fight(read_scenario(text).stage(actor(GM), ""), "seed").battle.conclusion


def test_the_stat_block_shown_is_read_whole():
    ship, read = imported(blocks(WORKBENCH, "stat-block")[0])
    assert (ship.name, ship.max_hp, len(ship.weapons), ship.drive, read.left_out) == ("Grey Heron", 44, 3, 3, [])


def test_every_key_and_every_shipped_scenario_is_documented():
    kinds = (Scenario, ShipEntry, SideEntry, MarkerEntry, CueEntry, ObjectiveOrder, TriggerEntry)
    keys = [key for kind in kinds for key in kind.__struct_encode_fields__ if key != "options"]
    for name in [*keys, *all_settings(), *(c.key for c in shipped())]:
        assert re.search(rf"`(\[\[)?{name}\b", SCENARIOS), name
