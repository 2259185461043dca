"""Reads a scenario as people type it: keys in any case, and lists or plain text for a ship's equipment."""

from voidpost_rules.core.basics.documents import parse_toml, shaped
from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.basics.tidying import Spelling
from voidpost_rules.registry import all_settings
from voidpost_rules.scenarios.scenario import Scenario

_PLURALS = {table: f"{table}s" for table in ("ship", "side", "marker", "cue", "objective", "trigger")}
_SWITCHES = ("hidden", "vague", "neutral", "blocks", "skip-weekends", "optional", "reserve")


def read_scenario(text: str) -> Scenario:
    """Checks its shape. Whether its hulls, squares and sides make sense shows when it is staged."""
    table = Spelling(_PLURALS, _SWITCHES).tidied(parse_toml(text))
    if not table.get("ships"):
        raise Malformed("A scenario needs ships: begin each with a line that says [[ships]].")
    if options := {name: _option(name, table.pop(name)) for name in all_settings() if name in table}:
        table["options"] = options
    return shaped(table, Scenario)


def _option(name: str, value: object) -> object:
    """TOML's true and false stand for a setting's on and off, and a number for its digits."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if not isinstance(value, str | int):
        raise Malformed(f"In {name}: expected {listed(all_settings()[name].values)}.")
    return str(value)
