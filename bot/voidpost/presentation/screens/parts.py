"""What a screen is made of."""

import math
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from voidpost.presentation.button_ids import ButtonId, MyTurn
from voidpost_rules.api.basics import MAX_WORDS
from voidpost_rules.api.state import Person, Wait

MENU_SIZE = 25
MAX_PINGS = 40

BLUE, AMBER, RED, GREEN = 0x4EA8F0, 0xF0B24E, 0xE5604D, 0x57C785


class ButtonStyle(Enum):
    SECONDARY = auto()
    PRIMARY = auto()
    SUCCESS = auto()
    DANGER = auto()


class Button(NamedTuple):
    label: str
    button_id: ButtonId
    style: ButtonStyle = ButtonStyle.SECONDARY
    opens_form: bool = False
    """Pressing the button opens a form before anything is done."""
    note: str = ""
    """Shown only in a menu."""
    chosen: bool = False

    def only_if(self, condition: object) -> "Button | None":
        return self if condition else None


Row = Sequence[Button | None]
MY_TURN = Button("My turn", MyTurn(), ButtonStyle.PRIMARY)


class Menu(NamedTuple):
    title: str
    items: Sequence[Button]

    @classmethod
    def paged(cls, title: str, items: Sequence[Button], page: int, turn_to: Callable[[int], ButtonId]) -> "Menu":
        """A long menu goes in steps, and its last item leads to the next."""
        if len(items) <= MENU_SIZE:
            return cls(title, items)
        size = MENU_SIZE - 1
        pages = math.ceil(len(items) / size)
        page %= pages
        more = Button("More…", turn_to(page + 1), note=f"This is page {page + 1} of {pages}")
        return cls(title, [*items[page * size : (page + 1) * size], more])


class Picture(NamedTuple):
    data: bytes
    alt: str
    name: str = "map.jpg"


class Thumbnail(NamedTuple):
    """A small picture beside the text block before it. It is left out of a message that has no room for it."""

    data: bytes
    alt: str
    name: str
    is_decoration: bool = False
    """Any other is a shrunken `Picture`, and is described and sent again as one if Discord refuses it."""


class Attachment(NamedTuple):
    name: str
    data: bytes


Block = str | Picture | Thumbnail | Attachment | Menu | Row | None
"""Text is Discord markup, with people's words already escaped. Empty blocks are left out."""


class Ping(NamedTuple):
    """Who is notified of a post, and what their notification says. The post's own text should mention them too."""

    users: Sequence[int]
    reason: str
    """Plain text that follows the battle's name, such as "Your turn"."""
    due: float | None = None
    is_news: bool = False
    """It tells of something that has happened, and not of something that they owe."""


class Screen(NamedTuple):
    blocks: Sequence[Block]
    accent: int | None = None
    pings: Sequence[Ping] = ()
    edit_only: bool = False
    """The screen only replaces a message, and is not posted if that message is gone."""


def pinged(people: list[Person]) -> list[int]:
    return [person.user for person in people if person.user][:MAX_PINGS]


def ping(users: Sequence[int], reason: str, wait: Wait | None = None) -> list[Ping]:
    """Empty if there is nobody to ping."""
    return [Ping(users, reason, wait.due if wait else None)] if users else []


class FormField(NamedTuple):
    name: str
    label: str
    note: str = ""
    required: bool = False
    value: str = ""
    limit: int = MAX_WORDS
    choices: Sequence[str] = ()
    max_picks: int = 1
    """How many of the choices may be picked. They come back one to a line."""


class Form(NamedTuple):
    title: str
    fields: Sequence[FormField]


def pager(page: int, pages: int, turn_to: Callable[[int], ButtonId]) -> Row:
    return [
        Button("◀ Back", turn_to(page - 1)).only_if(page > 0),
        Button(f"More ({page + 2} of {pages}) ▶", turn_to(page + 1)).only_if(page + 1 < pages),
    ]
