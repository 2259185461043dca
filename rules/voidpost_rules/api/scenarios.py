"""Reading, staging and writing scenarios."""

from voidpost_rules.scenarios import read_scenario, shipped
from voidpost_rules.scenarios.entries import CommanderEntry, ShipEntry
from voidpost_rules.scenarios.furnishing import furnished
from voidpost_rules.scenarios.merging import stage_over, suits
from voidpost_rules.scenarios.scenario import Scenario
from voidpost_rules.scenarios.writing import as_toml, scenario_of
