"""Divides a story among messages when people have written more than one can hold. Nothing is cut."""

from collections.abc import Iterator
from dataclasses import replace

from voidpost.presentation.text.markup import length
from voidpost.presentation.text.story_lines import Line, Voice, markdown

PAGE_ROOM = 3800
MOST_PORTRAITS = 6
"""Each takes a file and some components, and a board needs the rest."""


def pages(story: list[Line], last_room: int) -> list[list[Line]]:
    """There is always a last page, which may be empty: it shares its message, and so has only `last_room`."""
    filled: list[list[Line]] = [[]]
    for piece in reversed(list(_pieces(story))):
        if _fits(piece + filled[0], PAGE_ROOM if len(filled) > 1 else last_room):
            filled[0] = piece + filled[0]
        else:
            filled.insert(0, piece)
    return filled


def _fits(story: list[Line], room: int) -> bool:
    return length(markdown(story)) <= room and sum(bool(line.portrait) for line in story) <= MOST_PORTRAITS


def _pieces(story: list[Line]) -> Iterator[list[Line]]:
    """Each fits a page. A deed is parted from its words only if they could share none."""
    for deed in _deeds(story):
        if _fits(deed, PAGE_ROOM):
            yield deed
        else:
            yield from ([part] for line in deed for part in _split(line))


def _deeds(story: list[Line]) -> list[list[Line]]:
    """Each line with the names and headings above it, and the words and dice below it."""
    deeds: list[list[Line]] = []
    for line in story:
        is_headed = deeds and deeds[-1][-1].voice in (Voice.NAME, Voice.HEADING)
        is_attached = line.voice is Voice.DICE or (line.voice is Voice.SPEECH and line.under)
        if deeds and (is_headed or is_attached):
            deeds[-1].append(line)
        else:
            deeds.append([line])
    return deeds


def _split(line: Line) -> list[Line]:
    """Escapes and emoji can make a speech longer than a message. It is halved where a paragraph or a word ends."""
    if _fits([line], PAGE_ROOM):
        return [line]
    text, middle = line.text, len(line.text) // 2
    breaks = (text.rfind(gap, middle // 2, middle + middle // 2) for gap in ("\n\n", "\n", " "))
    cut = next((place for place in breaks if place > 0), middle)
    return [part for half in (text[:cut], text[cut:]) for part in _split(replace(line, text=half.strip()))]
