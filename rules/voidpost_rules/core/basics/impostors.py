"""Whether a character's name could be taken for someone else's."""

import re
import unicodedata

from voidpost_rules.core.basics.names import tidy_name
from voidpost_rules.core.basics.refusals import Malformed, Refusal

_CAPITALS = str.maketrans("АВЕКМНОРСТУХЅІЈԌΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEKMHOPCTYXSIJGABEZHIKMNOPTYX")
_SMALL = str.maketrans("аеорсухѕіјԁԝοινɡɢᴍı01l", "aeopcyxsijdwoivggmioii")
"""Cyrillic and Greek letters, small capitals and digits, as the Latin letters that they look like."""
_BLANK_LETTERS = "\u115f\u1160"
_TITLES = ("gm", "gamemaster", "voidpost")
"""No word of a name may be one of these."""
_ROLES = ("dm", "game master", "dungeon master", "referee", "narrator", "bot", "system", "autopilot", "someone")


def _outline(name: str) -> str:
    """What is left of a name at a glance."""
    latin = unicodedata.normalize("NFKD", name).translate(_CAPITALS).casefold().translate(_SMALL)
    return "".join(letter for letter in latin if letter.isalnum() and letter not in _BLANK_LETTERS)


def looks_like(name: str, other: str) -> bool:
    return _outline(name) == _outline(other)


def character_name(text: str, *reserved: str) -> str:
    """The name as it is stored. It may pass for none of `reserved`, nor for the bot or a GM."""
    name = tidy_name(text)
    if not _outline(name):
        raise Malformed("A character's name needs a letter or a digit.")
    bare = re.sub(r"(?i)^the ", "", name)
    has_title = any(looks_like(word, title) for word in re.split(r"[\s()\[\]<>:,/|·-]", name) for title in _TITLES)
    if has_title or any(looks_like(bare, other) for other in (*_TITLES, *_ROLES, *reserved)):
        raise Refusal(f"“{name}” could be taken for the GM or the bot. Pick another name.")
    return name
