"""Tells whether a callsign could be read as a slur or an obscenity."""

from functools import lru_cache
from itertools import product

from glin_profanity.data.dictionary import dictionary

_LONGEST_WORD = 6
"""A callsign has at most six characters, and its three letters do not call a longer word to mind."""
_UNLISTED = (
    *("ABO", "CHI", "CNT", "COK", "DIK", "DYK", "FAG", "FAP", "FCK", "FGT", "FUX", "GAY", "GOO", "GYP", "HEB", "JAP"),
    *("JEW", "KKK", "KUM", "KYK", "KYS", "LEZ", "NAZ", "NGR", "NIG", "NOB", "RET", "VAG", "WOG", "WOP", "YID"),
)
"""Short forms and abbreviations, which the word list lacks."""
_WORDS = frozenset(
    word.upper()
    for word in (*dictionary.get_words("english"), *_UNLISTED)
    if word.isalpha() and 3 <= len(word) <= _LONGEST_WORD
)
_PREFIXES = frozenset(word[:3] for word in _WORDS)
_DIGITS_AS_LETTERS = {
    "0": "O",
    "1": "IL",
    "3": "E",
    "4": "A",
    "5": "S",
    "6": "G",
    "7": "T",
    "8": "B",
    "9": "G",
}


@lru_cache(maxsize=4096)
def is_offensive(callsign: str) -> bool:
    """It begins as a listed word does, or it holds one when its digits are read as letters."""
    text = callsign.removeprefix("?")[:_LONGEST_WORD]
    if text[:3] in _PREFIXES:
        return True
    readings = ("".join(letters) for letters in product(*(_DIGITS_AS_LETTERS.get(char, char) for char in text)))
    return any(word in reading for reading in readings for word in _WORDS)
