"""Sorts events into turns: all that one person, or one unit's autopilot, does in one go."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from voidpost.presentation.text.weights import Reader
from voidpost_rules.api.events import (
    Alerted,
    Called,
    CardChanged,
    CardClosed,
    CardOpened,
    Checked,
    Event,
    Moved,
    Note,
    Ordered,
    Shot,
    Spoke,
    StoryWording,
    Told,
    Who,
)
from voidpost_rules.api.state import Change, ObjectiveChanged

_SHOWN_APART = (CardOpened, CardChanged, CardClosed, Called, Alerted, Told)
"""These are no part of a story, and do not break up a turn."""


@dataclass
class Deed:
    """An order and what came of it."""

    order: Ordered
    check: Checked | None = None
    """The roll that decided it."""
    outcomes: list[Event] = field(default_factory=list)

    @property
    def failed(self) -> bool:
        return self.check is not None and not self.check.success

    @property
    def shoots(self) -> bool:
        return any(isinstance(event, Shot) for event in self.outcomes)


@dataclass
class Turn:
    actor: Who | None
    """None for notes that follow from nobody's order."""
    by: int | None = None
    stands_in: bool = False
    """The autopilot played it in the seat of the one person who reads the story."""
    opening: Note | None = None
    """The note with which the unit opened fire, in place of an order."""
    deeds: list[Deed] = field(default_factory=list)
    outcomes: list[Event] = field(default_factory=list)
    """Its moves, shots and notes, in order."""
    words: list[Event] = field(default_factory=list)
    """Its orders that came with words."""
    replies: list[Event] = field(default_factory=list)
    """What commanders said at it."""

    @property
    def shots(self) -> list[Shot]:
        return [event for event in self.outcomes if isinstance(event, Shot)]

    @property
    def notes(self) -> list[Note]:
        return [event for event in self.outcomes if isinstance(event, Note)]

    @property
    def move(self) -> Moved | None:
        return next((event for event in reversed(self.outcomes) if isinstance(event, Moved)), None)

    def takes(self, event: Event, stands_in: bool) -> bool:
        """Whether the event belongs to it. A second order with words starts afresh, so that they stand by it."""
        match event:
            case Ordered():
                has_words = bool(event.say or event.words)
                is_unclaimed = not (self.deeds or self.shots or self.opening)
                is_givers = is_unclaimed or (event.by, stands_in) == (self.by, self.stands_in)
                return event.who == self.actor and is_givers and not (has_words and self.words)
            case Moved() | Shot():
                return event.who == self.actor
            case Note():
                has_no_order = self.actor is None or (self.opening is not None and not self.deeds)
                return has_no_order or not event.apart or _is_count(event)
            case _:
                return isinstance(event, Checked | Spoke)

    def add(self, event: Event, stands_in: bool) -> None:
        deed = self.deeds[-1] if self.deeds else None
        match event:
            case Ordered():
                self.by, self.stands_in = event.by, stands_in
                self.deeds.append(Deed(event))
                if event.say or event.words:
                    self.words.append(event)
            case Checked():
                is_undecided = deed and not deed.check and all(isinstance(e, Moved) for e in deed.outcomes)
                if deed and is_undecided and event.who == self.actor and event.success is not None:
                    deed.check = event
            case Spoke():
                self.replies.append(event)
            case _:
                self.outcomes.append(event)
                if deed:
                    deed.outcomes.append(event)


def _is_count(event: Event) -> bool:
    return isinstance(event, ObjectiveChanged) and event.kind is Change.ADVANCED


def _without_moot(story: StoryWording, events: list[Event]) -> list[Event]:
    """Less the notes that others make pointless, such as a count towards an objective that is then met."""
    fallen = {event.who.id for event in events if isinstance(event, Note) and event.fate and event.who}
    latest = {(event.side, event.title): event for event in events if isinstance(event, ObjectiveChanged)}

    def is_moot(note: Note) -> bool:
        if isinstance(note, ObjectiveChanged):
            return _is_count(note) and latest[note.side, note.title] is not note
        return bool(story.of(note).moot_after_fate and note.who and note.who.id in fallen)

    return [event for event in events if not (isinstance(event, Note) and is_moot(event))]


def _last_turn_of(parts: list[Turn | Event], speaker: Who | None) -> Turn | None:
    """The turn just told in which this unit met its fate, if it did."""
    for part in reversed(parts):
        if not isinstance(part, Turn):
            break
        if any(note.fate and note.who == speaker for note in part.notes):
            return part
    return None


def in_turns(story: StoryWording, reader: Reader, events: Iterable[Event]) -> list[Turn | Event]:
    """Any other kind of event stands between the turns, in its place. Rolls that decide no order are left out."""
    parts: list[Turn | Event] = []
    for event in _without_moot(story, list(events)):
        if isinstance(event, _SHOWN_APART):
            continue
        last = parts[-1] if parts else None
        stands_in = isinstance(event, Ordered) and reader.is_stood_in_for(event)
        if isinstance(event, Note) and story.of(event).opens_fire:
            parts.append(Turn(event.who, opening=event))
        elif isinstance(event, Spoke) and (fatal := _last_turn_of(parts, event.who)):
            fatal.add(event, stands_in)
        elif isinstance(last, Turn) and last.takes(event, stands_in):
            last.add(event, stands_in)
        elif isinstance(event, Ordered | Moved | Shot | Note):
            turn = Turn(None if isinstance(event, Note) else event.who)
            turn.add(event, stands_in)
            parts.append(turn)
        elif not isinstance(event, Checked):
            parts.append(event)
    return parts
