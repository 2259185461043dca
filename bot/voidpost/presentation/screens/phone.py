"""About how much of a phone a screen takes, in pixels. The figures are from the practice table at a width of 400."""

import re
from collections.abc import Iterable, Sequence
from textwrap import wrap

from voidpost.presentation.screens.parts import Block, Button, Menu, Picture, Row, Thumbnail

SCREEN_HEIGHT = 850
_FRAME, _PICTURE, _THUMBNAIL, _MENU, _BUTTON_ROW, _LINE, _SMALL_LINE = 32, 290, 100, 48, 42, 22, 18
_ROW_LETTERS, _BUTTON_PADDING, _LINE_LETTERS, _SMALL_LETTERS = 42, 5, 33, 40
"""In characters."""
_MARKUP = re.compile(r"^(-#|#+) |[*_`\\]")


def phone_rows(buttons: Row) -> int:
    """A phone wraps a row of buttons that is too wide for it."""
    rows = room = 0
    for button in filter(None, buttons):
        width = _width(button)
        if width > room:
            rows += 1
            room = _ROW_LETTERS
        room -= width
    return rows


def _width(button: Button) -> int:
    return len(button.label) + _BUTTON_PADDING


def phone_height(blocks: Sequence[Block]) -> int:
    height = _FRAME
    for block in blocks:
        match block:
            case str():
                height += _text_height(block)
            case Picture():
                height += _PICTURE
            case Thumbnail():
                height += _THUMBNAIL
            case Menu():
                height += _MENU if block.items else 0
            case list():
                height += _BUTTON_ROW * phone_rows(block)
    return height


def first_to_fit(layouts: Iterable[list[Block]], height: float) -> list[Block]:
    """Or else the shortest."""
    tried = []
    for blocks in layouts:
        if phone_height(blocks) <= height:
            return blocks
        tried.append(blocks)
    return min(tried, key=phone_height)


def _text_height(text: str) -> int:
    height = 0
    for line in text.splitlines():
        letters, line_height = (_SMALL_LETTERS, _SMALL_LINE) if line.startswith("-# ") else (_LINE_LETTERS, _LINE)
        height += line_height * len(wrap(_MARKUP.sub("", line), letters))
    return height
