"""Which public posts a command's events call for. They are drawn later, from the stored step."""

from enum import StrEnum
from typing import NamedTuple

from voidpost.presentation.text.narration import narrate
from voidpost_rules.core.flow.ending import ENDING
from voidpost_rules.core.flow.rewinding import is_story
from voidpost_rules.core.movement.moves import PASS
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.events import (
    Alerted,
    Called,
    CardChanged,
    CardClosed,
    CardOpened,
    Ended,
    Event,
    Narrated,
    Ordered,
    Rewound,
    SetUpChanged,
    TurnOpened,
)
from voidpost_rules.core.views import PUBLIC, visible_events
from voidpost_rules.registry import GAMES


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
    """It is struck out if its step is undone. Cards keep themselves up to date."""
    if post.kind in (PostKind.ACCOUNT, PostKind.CALL):
        return any(map(is_story, visible_events(events, PUBLIC)))
    return post.kind in (PostKind.BOARD, PostKind.REPORT)


def _is_worth_telling(battle: Battle, events: list[Event]) -> bool:
    """A pass with no words and no move is only in the log."""
    deeds = [
        event for event in events if not (isinstance(event, Ordered) and event.title == PASS.label and not event.say)
    ]
    return bool(narrate(battle, without_notice(deeds)))


def posts_for(battle: Battle, events: list[Event]) -> list[Post]:
    """A quiet channel: all that one command set off is told in one post, and only cards and calls add to it."""
    public = visible_events(events, PUBLIC)
    kinds = {type(event) for event in public}
    cards = GAMES[battle.game].cards
    opened = [card for event in public if isinstance(event, CardOpened) and (card := battle.card(event.card))]
    opened = [card for card in opened if cards[card.kind].is_posted(battle, card)]
    new = {event.card for event in public if isinstance(event, CardOpened)}
    changed = {event.card for event in public if isinstance(event, CardChanged | CardClosed)} - new
    posts = [Post(PostKind.SET_UP)] if SetUpChanged in kinds else []
    if (rewind := rewind_in(public)) and rewind.notice:
        posts.insert(0, Post(PostKind.REWIND))
    if Ended in kinds:
        posts.append(Post(PostKind.REPORT))
    elif TurnOpened in kinds or any(card.kind == ENDING.id for card in opened):
        posts.append(Post(PostKind.BOARD))
    elif any(isinstance(event, Alerted) for event in public) or (
        (battle.phase is not Phase.SETUP or rewind or Narrated in kinds) and _is_worth_telling(battle, public)
    ):
        posts.append(Post(PostKind.ACCOUNT))
    posts += [Post(PostKind.CARD, card.id) for card in opened]
    posts += [Post(PostKind.CALL, index) for index, event in enumerate(public) if isinstance(event, Called)]
    # Edits come last: a send wakes an archived thread, and an edit there would be refused.
    return posts + [Post(PostKind.CARD, card) for card in sorted(changed)]
