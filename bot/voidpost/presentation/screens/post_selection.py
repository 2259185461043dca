"""Which public posts a command's events call for. They are drawn later, from the stored step."""

from voidpost.presentation.screens.passages import account_of, post_story
from voidpost.presentation.text.markup import escape, length
from voidpost.presentation.text.story_lines import Line, markdown
from voidpost.presentation.text.telling import tell
from voidpost.storage.posts import Post, PostKind, rewind_in
from voidpost_rules.api.events import (
    Alerted,
    Called,
    CardChanged,
    CardClosed,
    CardOpened,
    Ended,
    Event,
    Narrated,
    Ordered,
    SetUpChanged,
    Spoke,
    TurnOpened,
)
from voidpost_rules.api.games import GAMES
from voidpost_rules.api.queries import ENDING, PASS, PUBLIC, visible_battle, visible_events
from voidpost_rules.api.state import Battle, Card, Phase

ROOM_ON_CARD, ROOM_ON_RULING = 3200, 1200
"""For a story and the card's own words. A ruling's post keeps room for its outcome."""


def _is_worth_telling(battle: Battle, events: list[Event]) -> bool:
    """A pass with no words and no move is only in the log."""
    deeds = [
        event for event in events if not (isinstance(event, Ordered) and event.action == PASS.id and not event.say)
    ]
    return bool(tell(battle, account_of(deeds)))


def _opened(battle: Battle, public: list[Event]) -> list[Card]:
    """The new cards that are posted."""
    cards = (battle.card(event.card) for event in public if isinstance(event, CardOpened))
    return [card for card in cards if card and GAMES[battle.game].cards[card.kind].is_posted(battle, card)]


def _story_kind(battle: Battle, public: list[Event]) -> PostKind | None:
    """The kind of post that tells what happened, if anything did."""
    kinds = {type(event) for event in public}
    if Ended in kinds:
        return PostKind.REPORT
    if TurnOpened in kinds or any(card.kind == ENDING.id for card in _opened(battle, public)):
        return PostKind.BOARD
    is_story = battle.phase is not Phase.SETUP or rewind_in(public) or kinds & {Narrated, Spoke}
    if any(isinstance(event, Alerted) for event in public) or (is_story and _is_worth_telling(battle, public)):
        return PostKind.ACCOUNT
    return None


def carrier(battle: Battle, events: list[Event]) -> int | None:
    """The one new card whose post tells the story that led to it, so that no account is needed."""
    public = visible_events(events, PUBLIC)
    opened = _opened(battle, public)
    if len(opened) != 1 or rewind_in(public) or _story_kind(battle, public) is not PostKind.ACCOUNT:
        return None
    card = opened[0]
    text = markdown(tell(battle, account_of(public))) + escape(card.text + card.say)
    return card.id if length(text) <= (ROOM_ON_RULING if card.blocks else ROOM_ON_CARD) else None


def passages_for(battle: Battle, events: list[Event]) -> list[list[Line]]:
    """The first parts of a story that has more of people's words than one post can hold."""
    public = visible_events(events, PUBLIC)
    has_words = any(isinstance(e, Narrated | Spoke) or (isinstance(e, Ordered) and (e.say or e.words)) for e in public)
    if not (has_words and (kind := _story_kind(battle, public))):
        return []
    return post_story(visible_battle(GAMES[battle.game], battle, PUBLIC), public, kind).passages


def posts_for(battle: Battle, events: list[Event]) -> list[Post]:
    """A quiet channel: all that one command set off is told in one post, and only cards and calls add to it."""
    public = visible_events(events, PUBLIC)
    new = {event.card for event in public if isinstance(event, CardOpened)}
    changed = {event.card for event in public if isinstance(event, CardChanged | CardClosed)} - new
    posts = [Post(PostKind.SET_UP)] if any(isinstance(event, SetUpChanged) for event in public) else []
    if (rewind := rewind_in(public)) and rewind.notice:
        posts.insert(0, Post(PostKind.REWIND))
    if (kind := _story_kind(battle, public)) and carrier(battle, events) is None:
        posts += [Post(PostKind.PASSAGE, number) for number in range(len(passages_for(battle, events)))]
        posts.append(Post(kind))
    posts += [Post(PostKind.CARD, card.id) for card in _opened(battle, public)]
    posts += [Post(PostKind.CALL, index) for index, event in enumerate(public) if isinstance(event, Called)]
    # Edits come last: a send wakes an archived thread, and an edit there would be refused.
    return posts + [Post(PostKind.CARD, card) for card in sorted(changed)]
