"""Reads a ship from a Foundry VTT export, or from a stat block."""

from voidpost_rules.core.basics.documents import is_json
from voidpost_rules.swn.importing.foundry import read_actor
from voidpost_rules.swn.importing.stat_block import read_stat_block
from voidpost_rules.swn.importing.survey import Imported

__all__ = ["Imported", "read_ship"]


def read_ship(text: str) -> Imported:
    return (read_actor(text) if is_json(text) else read_stat_block(text)).finish()
