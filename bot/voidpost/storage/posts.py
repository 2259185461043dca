"""The kinds of public post. Only a post's kind and subject are stored: it is drawn from its step when it is sent."""

from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from voidpost_rules.api.events import CardClosed, CardOpened, Checked, Event, Narrated, Note, Ordered, Rewound, Shot
from voidpost_rules.api.queries import PUBLIC, is_story, visible_events


class PostKind(StrEnum):
    SET_UP = "set-up"
    ACCOUNT = "account"
    PASSAGE = "passage"
    BOARD = "board"
    CARD = "card"
    CALL = "call"
    REPORT = "report"
    REWIND = "rewind"

    @property
    def is_edited(self) -> bool:
        """A later post of the same kind and subject replaces it."""
        return self in (PostKind.SET_UP, PostKind.CARD)


class Post(NamedTuple):
    kind: PostKind
    subject: int = 0
    """A card's id, a passage's number, or a call's place among the step's public events."""


def rewind_in(events: list[Event]) -> Rewound | None:
    return next((event for event in events if isinstance(event, Rewound)), None)


def without_notice(events: list[Event]) -> list[Event]:
    """A rewind that has a post of its own is not told again in the posts that follow it."""
    return [event for event in events if not (isinstance(event, Rewound) and event.notice)]


def opens(events: list[Event], card: int) -> bool:
    return any(isinstance(event, CardOpened) and event.card == card for event in events)


def outcome_on(events: list[Event], card: int) -> list[Event]:
    """The order that a card held up, what came of it, and the GM's line. Empty if the card was never posted."""
    if opens(events, card):
        return []
    for place, event in enumerate(events[:-1]):
        order = events[place + 1]
        is_closing = isinstance(event, CardClosed) and event.card == card
        if is_closing and isinstance(order, Ordered) and order.who == event.who:
            narration = [line for line in events if isinstance(line, Narrated) and line.by is not None]
            return [order, *takewhile(_is_result, events[place + 2 :]), *narration]
    return []


def _is_result(event: Event) -> bool:
    return isinstance(event, Checked | Shot | CardOpened | CardClosed) or (isinstance(event, Note) and not event.apart)


def tells_story(post: Post, events: list[Event]) -> bool:
    """Whether the post is struck out when its step is undone."""
    if post.kind is PostKind.CARD:
        return not rewind_in(events) and (opens(events, post.subject) or bool(outcome_on(events, post.subject)))
    if post.kind in (PostKind.ACCOUNT, PostKind.CALL):
        return any(map(is_story, visible_events(events, PUBLIC)))
    return post.kind in (PostKind.PASSAGE, PostKind.BOARD, PostKind.REPORT)
