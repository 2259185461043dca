"""Reads the files that people hand in. A faulty one is refused with its line or its field."""

import re
import tomllib
from typing import Any, TypeVar

import msgspec

from voidpost_rules.core.basics.refusals import Malformed

T = TypeVar("T")

MAX_UPLOAD = 2 * 2**20
MAX_DOWNLOAD = 8 * 2**20
"""The largest file that the bot sends. Discord takes 10 MB everywhere."""
MAX_UNPACKED = 128 * 2**20
"""The most that one compressed file may hold."""
TOO_DEEP = "That file is nested far more deeply than any that Voidpost reads."

# The time that tomllib takes over a dotted key grows with the square of its length.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+')[ \t]*+){16}""")
_CURLY_STRING = re.compile(r'(=[ \t]*+)[“”]([^"\n]{0,2000}?)[“”](?=[ \t]*+(?:[#}\n]|,[ \t]*[\w.-]+[ \t]*=|\Z))')
_KINDS = {
    "int": "a whole number",
    "float": "a fraction",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "nothing",
}


def text_of(data: bytes, first_line: int = 1) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + first_line
        raise Malformed(f"Line {line} is not UTF-8 text. Save the file as plain text, in UTF-8.") from None


def _unfenced(text: str) -> str:
    """Without the code fence that text copied from a post comes in. Lines keep their numbers."""
    opened = re.match(r"(\s*+)```\w*", text)
    return opened[1] + text[opened.end() :].rstrip().removesuffix("```") if opened else text


def is_json(text: str) -> bool:
    return re.match(r"\s*+(\[\s*+)?\{", _unfenced(text)) is not None


def parse_json(text: str, first_line: int = 1) -> Any:
    text = _unfenced(text)
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise Malformed(TOO_DEEP) from None
    except msgspec.DecodeError as error:
        fault, _, byte = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
        line = text.encode().count(b"\n", 0, int(byte.rstrip(")")) if byte else None) + first_line
        raise Malformed(f"Line {line} is not valid JSON: {fault[:100]}.") from None


def parse_toml(text: str) -> dict[str, Any]:
    """Phones and word processors curl the quotes around a value, and put in no-break spaces."""
    text = re.sub(r"\r\n?", "\n", _unfenced(text)).replace("\u00a0", " ")
    if _ENDLESS_KEY.search(text):
        raise Malformed(TOO_DEEP)
    try:
        return tomllib.loads(_CURLY_STRING.sub(r'\1"\2"', text))
    except RecursionError:
        raise Malformed(TOO_DEEP) from None
    except ValueError as error:
        raise Malformed(f"That is not valid TOML: {str(error)[-200:]}. Text goes between straight quotes.") from None


def fault_in_words(fault: str, within: str = "") -> str:
    """Turns msgspec's ``Expected `int`, got `str` - at `$.ships[0].count` `` into what a GM can act on."""
    what, _, path = fault.partition(" - at `")
    path = re.sub(r"\[([0-9]+)\]", lambda index: f" #{int(index[1]) + 1}", path.rstrip("`").rpartition("$")[2])
    what = re.sub(r"Object missing required field `(.*)`", r"\1 is missing", what)
    what = re.sub(r"Object contains unknown field `(.{0,40}).*`", r"there is no field called “\1”", what, flags=re.S)
    what = re.sub(r"`([a-z]+)( \| [^`]*)?`", lambda kind: _KINDS.get(kind[1], kind[1]), what[:200])
    place = (within + path).strip(".")
    return f"{f'In {place}' if place else 'In the file'}: {what[:1].lower()}{what[1:].replace(', got', ', not')}."


def shaped(data: object, kind: type[T], within: str = "", strict: bool = False) -> T:
    """Unless `strict`, a number may come as text."""
    try:
        return msgspec.convert(data, kind, strict=strict)
    except msgspec.ValidationError as error:
        raise Malformed(fault_in_words(str(error), within)) from None
