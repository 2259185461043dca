"""Tells whether a callsign could be read as a slur or an obscenity."""

from functools import cache, lru_cache
from itertools import product

_LONGEST_WORD = 6
"""A callsign has at most six characters, and its three letters do not call a longer word to mind."""
_UNLISTED = (
    *("ABO", "CHI", "CNT", "COK", "DIK", "DYK", "FAG", "FAP", "FCK", "FGT", "FUX", "GAY", "GOO", "GYP", "HEB", "JAP"),
    *("JEW", "KKK", "KUM", "KYK", "KYS", "LEZ", "NAZ", "NGR", "NIG", "NOB", "RET", "VAG", "WOG", "WOP", "YID"),
)
"""Short forms and abbreviations, which the word list lacks."""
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


@cache
def _listed() -> tuple[frozenset[str], frozenset[str]]:
    """The words, and their first three letters. The library is slow to import, and most simulations never need it."""
    from glin_profanity.data.dictionary import dictionary

    listed = (*dictionary.get_words("english"), *_UNLISTED)
    words = frozenset(word.upper() for word in listed if word.isalpha() and 3 <= len(word) <= _LONGEST_WORD)
    return words, frozenset(word[:3] for word in words)


@lru_cache(maxsize=4096)
def is_offensive(callsign: str) -> bool:
    """It begins as a listed word does, or it holds one when its digits are read as letters."""
    text = callsign.removeprefix("?")[:_LONGEST_WORD]
    words, prefixes = _listed()
    if text[:3] in prefixes:
        return True
    readings = ("".join(letters) for letters in product(*(_DIGITS_AS_LETTERS.get(char, char) for char in text)))
    return any(word in reading for reading in readings for word in words)
