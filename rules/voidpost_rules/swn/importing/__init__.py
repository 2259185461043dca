"""Reads ships from Foundry VTT exports, from builders' JSON, and from text as people write it."""

from voidpost_rules.core.basics.documents import is_json
from voidpost_rules.core.plugin.ruleset import ImportedShip
from voidpost_rules.core.state.units import Overlay
from voidpost_rules.swn.importing.builders import read_builder
from voidpost_rules.swn.importing.figures import is_label
from voidpost_rules.swn.importing.foundry import is_actor, read_actor
from voidpost_rules.swn.importing.layout import read_lines
from voidpost_rules.swn.importing.nodes import only_one
from voidpost_rules.swn.importing.stat_block import read_stat_block


def read_ship(text: str, overlay: Overlay | None = None) -> ImportedShip:
    """Names are matched to the book's entries and to the overlay's."""
    if not is_json(text) or text.lstrip().startswith("{{"):  # A wiki's template also starts with a brace.
        return read_stat_block(read_lines(text, is_label, "ship"), overlay).finish()
    ship = only_one(text, "ship")
    draft = read_actor(ship, overlay) if is_actor(ship) else read_builder(ship, overlay)
    return draft.finish()
