"""The kinds of public post. Only a post's kind and subject are stored: it is drawn from its step when it is sent."""

from enum import StrEnum
from typing import NamedTuple

from voidpost_rules.core.flow.rewinding import is_story
from voidpost_rules.core.state.events import Event, Rewound
from voidpost_rules.core.views import PUBLIC, visible_events


class PostKind(StrEnum):
    SET_UP = "set-up"
    ACCOUNT = "account"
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
    """A card's id, or a call's place among the step's public events."""


def rewind_in(events: list[Event]) -> Rewound | None:
    return next((event for event in events if isinstance(event, Rewound)), None)


def without_notice(events: list[Event]) -> list[Event]:
    """A rewind that has a post of its own is not told again in the posts that follow it."""
    return [event for event in events if not (isinstance(event, Rewound) and event.notice)]


def tells_story(post: Post, events: list[Event]) -> bool:
    """Whether the post is struck out when its step is undone. Cards are not, since they are edited anyway."""
    if post.kind in (PostKind.ACCOUNT, PostKind.CALL):
        return any(map(is_story, visible_events(events, PUBLIC)))
    return post.kind in (PostKind.BOARD, PostKind.REPORT)
