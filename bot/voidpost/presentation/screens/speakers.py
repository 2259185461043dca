"""A speaker's portrait, beside their words."""

import zlib

from voidpost.presentation.screens.parts import Thumbnail


def thumbnail(name: str, portrait: bytes | None) -> Thumbnail | None:
    """The file is named for its bytes, so that a message sends a portrait once however often its owner speaks."""
    if portrait is None:
        return None
    return Thumbnail(portrait, f"A portrait of {name}", f"portrait-{zlib.crc32(portrait):08x}.webp", is_decoration=True)
