"""The parts of a command's story that are told on a card's own post, so that one happening makes one post."""

from msgspec.structs import replace

from voidpost.storage.posts import outcome_on
from voidpost_rules.api.events import CardClosed, Event, Narrated, Ordered, SceneSet


def _outcomes(events: list[Event]) -> set[int]:
    """The identities of the events that cards tell. Two events of one command may be equal."""
    closed = (event.card for event in events if isinstance(event, CardClosed))
    return {id(told) for card in closed for told in outcome_on(events, card)}


def off_cards(events: list[Event]) -> list[Event]:
    """All that no card's post tells."""
    on_cards = _outcomes(events)
    return [event for event in _without_scenes(events) if id(event) not in on_cards]


def without_cards_words(events: list[Event]) -> list[Event]:
    """For a board, which tells every deed of the turn, but repeats nobody's prose."""
    on_cards = _outcomes(events)
    return [
        replace(event, say="", words="") if isinstance(event, Ordered) and id(event) in on_cards else event
        for event in _without_scenes(events)
        if not (isinstance(event, Narrated) and id(event) in on_cards)
    ]


def _without_scenes(events: list[Event]) -> list[Event]:
    """A scene is told on its card, unless that closed again before it could be posted."""
    unposted = {None, *(event.card for event in events if isinstance(event, CardClosed))}
    return [event for event in events if not isinstance(event, SceneSet) or event.card in unposted]
