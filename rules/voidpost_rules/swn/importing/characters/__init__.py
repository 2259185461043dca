"""Reads characters from Foundry VTT exports, from builders' JSON, and from pasted sheets."""

from voidpost_rules.core.basics.documents import is_json
from voidpost_rules.core.plugin.ruleset import ImportedCharacter
from voidpost_rules.swn.importing.characters.files import read_file
from voidpost_rules.swn.importing.characters.text import read_sheet
from voidpost_rules.swn.importing.nodes import only_one


def read_character(text: str) -> ImportedCharacter:
    return (read_file(only_one(text, "character")) if is_json(text) else read_sheet(text)).finish()
