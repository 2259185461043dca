"""Who is speaking: a name, and a portrait beside their words."""

import zlib

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.parts import Block, Thumbnail
from voidpost.presentation.text.markup import bold, lines


def spoken(view: BattleView, name: str, portrait: str, words: str) -> list[Block]:
    """`portrait` is an image's key, or empty. `words` is markup."""
    return [lines(bold(name), words), thumbnail(name, view.images([portrait]).get(portrait))]


def thumbnail(name: str, portrait: bytes | None) -> Thumbnail | None:
    """The file is named for its bytes, so that a message sends a portrait once however often its owner speaks."""
    if portrait is None:
        return None
    return Thumbnail(portrait, f"A portrait of {name}", f"portrait-{zlib.crc32(portrait):08x}.webp")
