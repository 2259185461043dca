"""Which public posts a command's events call for. They are drawn later, from the stored step."""

from voidpost.presentation.text.telling import tell
from voidpost.storage.posts import Post, PostKind, rewind_in, without_notice
from voidpost_rules.core.flow.ending import ENDING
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
    SetUpChanged,
    Spoke,
    TurnOpened,
)
from voidpost_rules.core.views import PUBLIC, visible_events
from voidpost_rules.registry import GAMES


def _is_worth_telling(battle: Battle, events: list[Event]) -> bool:
    """A pass with no words and no move is only in the log."""
    deeds = [
        event for event in events if not (isinstance(event, Ordered) and event.action == PASS.id and not event.say)
    ]
    return bool(tell(battle, without_notice(deeds)))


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
        (battle.phase is not Phase.SETUP or rewind or kinds & {Narrated, Spoke}) and _is_worth_telling(battle, public)
    ):
        posts.append(Post(PostKind.ACCOUNT))
    posts += [Post(PostKind.CARD, card.id) for card in opened]
    posts += [Post(PostKind.CALL, index) for index, event in enumerate(public) if isinstance(event, Called)]
    # Edits come last: a send wakes an archived thread, and an edit there would be refused.
    return posts + [Post(PostKind.CARD, card) for card in sorted(changed)]
