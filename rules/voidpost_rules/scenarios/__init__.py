"""Scenarios: short TOML files from which a battle is set up."""

from functools import cache
from importlib.resources import files

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.scenarios.reading import read_scenario
from voidpost_rules.scenarios.scenario import Scenario

__all__ = ["Scenario", "read_scenario", "shipped"]

FIRST = "first-contact"


@cache
def shipped() -> list[Choice[Scenario]]:
    """The one to begin with, and then the rest from the smallest to the largest."""
    paths = (path for path in files(__name__).iterdir() if path.name.endswith(".toml"))
    read = {path.name.removesuffix(".toml"): read_scenario(path.read_text("utf-8")) for path in paths}
    keys = sorted(read, key=lambda key: (key != FIRST, sum(ship.count for ship in read[key].ships), key))
    return [Choice(read[key], key, read[key].name, read[key].summary) for key in keys]
