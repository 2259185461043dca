"""Takes a person out of a battle and its whole history: who they are, their sheet, their seats and their words."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from voidpost.storage import authorship
from voidpost.storage.authorship import Writing
from voidpost.storage.steps import Step, compress
from voidpost_rules.api.basics import Refusal
from voidpost_rules.api.commands import Actor, Command
from voidpost_rules.api.engine import Unreadable, dump
from voidpost_rules.api.events import Announced, Bookkeeping, Described, Event, NameChanged, News, Ordered, Told, Worded
from voidpost_rules.api.games import CommandContext
from voidpost_rules.api.queries import unseat
from voidpost_rules.api.state import Battle, Person

NOBODY = "Someone"
ERASED = "(erased)"
DISTINCTIVE = 25
"""Words of this many characters are taken to be theirs wherever they appear. Shorter ones must be in quotes."""
LONGEST_CUT = 100
"""A long label may have been cut to any length up to this, for a title."""
_SENTENCES = {"text", "title", "outcome", "label", "figures", "epilogue", "stakes"}
_LABELS = {"words", "effect name", "modifiers"}


class Depart(Command, frozen=True):
    """Takes an erased person out of the battle, so that a turn which waited only for them goes on."""

    lasting = True
    user: int

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        person = ctx.battle.person(self.user)
        if person is None:
            raise Refusal("They are not in this battle.")
        _retire(ctx.battle, person)
        ctx.record(None, Announced(News.LEFT_TABLE, people=[person.id]))
        if person.gm:
            ctx.record(None, Announced(News.NO_GM))


def _retire(battle: Battle, person: Person) -> None:
    """A battle's last GM stays as one who is away, so that rulings take their defaults."""
    person.gm = person.gm and not any(gm.user and gm is not person for gm in battle.gms)
    person.away = person.accepted = True
    person.deputy = person.sheet = None
    person.stranded = False
    if play := battle.quick_play:
        play.joined = [number for number in play.joined if number != person.id]
    for other in battle.people:
        if other.deputy == person.id:
            other.deputy = None
    for unit in battle.units:
        unseat(unit, unit.seats_of(person.id))
        unit.kept = [order for order in unit.kept if order.by != person.id]


def _readable(step: Step) -> Battle | None:
    try:
        return step.battle if step.packed_snapshot else None
    except Unreadable:
        return None


def words_in(steps: list[Step], person: Person, last: Battle, unattributed_through: int) -> set[Writing]:
    """`last` is the battle as it now stands, which answers for steps whose snapshots are gone."""
    found: set[Writing] = set()
    for step in map(_unread, steps):
        battle = _readable(step)
        found.update(authorship.in_step(battle, step.events, person.id))
        if step.number <= unattributed_through and any(gm.id == person.id for gm in (battle or last).gms):
            found.update(authorship.by_any_gm(battle or last, step.events))
    return {writing for writing in found if writing.text}


def _unread(step: Step) -> Step:
    """A copy, so that each unpacked battle is let go as soon as it has been dealt with."""
    return Step(step.battle_id, step.number, step.packed_snapshot, step.packed_events)


def scrub(steps: list[Step], person: int, words: set[Writing], keep_name: bool = False) -> list[Step]:
    """The steps as they are to be stored. A snapshot that cannot be read cannot be cleaned, and is dropped."""
    scrubbed = []
    for step in map(_unread, steps):
        snapshot = b""
        if battle := _readable(step):
            battle.cues = [cue for cue in battle.cues if Writing(cue.text) not in words]
            _drop_lines(battle, words)
            _drop_prose(battle, person)
            if person < len(battle.people) and not keep_name:
                _retire(battle, battle.people[person])
                battle.people[person].take_identity(Person(person, 0, NOBODY))
            snapshot = compress(_redact(battle, words))
        events = compress(_redact(list(_without(step.events, person)), words))
        scrubbed.append(Step(step.battle_id, step.number, snapshot, events))
    return scrubbed


def _drop_lines(battle: Battle, words: set[Writing]) -> None:
    for trigger in battle.triggers:
        if Writing(trigger.text) in words:
            trigger.text = ""
    for commander in (unit.commander for unit in battle.units if unit.commander):
        for lines in commander.lines.values():
            lines[:] = [line for line in lines if Writing(line) not in words]


def _drop_prose(battle: Battle, person: int) -> None:
    for card in battle.cards:
        if card.by == person:
            card.say = ""
    if person < len(battle.people):
        battle.people[person].say = ""


def _without(events: list[Event], person: int) -> Iterator[Event]:
    for event in events:
        match event:
            case Ordered() if event.by == person:
                yield replace(event, say="", words="")
            case NameChanged() if person in event.people:
                pass
            case Described() if event.by == person:
                pass
            case Told() | Bookkeeping() if event.person == person:
                pass
            case _:
                yield event


def _redact(value: Battle | list[Event], words: set[Writing]) -> bytes:
    """The value as it is stored, less these words. It works on the JSON, and so reaches every rule set's own fields."""
    document = dump(value)
    present = [writing for writing in words if msgspec.json.encode(writing.text[:DISTINCTIVE])[1:-1] in document]
    if not present:
        return document
    redactor = _Redactor(present)
    if isinstance(value, list):
        document = dump([redactor.clean_event(event) for event in value])
    return msgspec.json.encode(redactor.clean(msgspec.json.decode(document)))


class _Redactor:
    def __init__(self, words: list[Writing]) -> None:
        self._labels = {writing.text for writing in words if writing.is_label}
        self._texts = {writing.text for writing in words}
        cut = {label[:length] for label in self._labels for length in range(DISTINCTIVE, LONGEST_CUT + 1)}
        bare = cut | self._labels | {text for text in self._texts if len(text) >= DISTINCTIVE}
        forms = sorted({f"“{text}”" for text in self._texts} | bare, key=len, reverse=True)
        self._pattern = re.compile("|".join(rf"(?<!\w){re.escape(form)}(?!\w)" for form in forms))

    def clean_event(self, event: Event) -> Event:
        """Any text that goes into an event's sentence may hold a label, whatever its field is called."""
        if not isinstance(event, Worded):
            return event
        return replace(event, **{name: self._clean_field(value) for name, value in asdict(event).items()})

    def _clean_field(self, value: object) -> object:
        if isinstance(value, list):
            return [self._clean_field(part) for part in value]
        # A member of a `StrEnum` is nobody's words, and the event could not be read without it.
        return self._pattern.sub(ERASED, value) if type(value) is str else value

    def clean(self, value: Any, key: str = "") -> Any:
        match value:
            case dict() if key == "effects":
                return {**value, "name": self.clean(value["name"], "effect name")}
            case dict():
                return {name: self.clean(part, name) for name, part in value.items()}
            case list():
                return [self.clean(part, key) for part in value]
            case str() if key in _SENTENCES:
                return ERASED if value in self._texts else self._pattern.sub(ERASED, value)
            case str() if key in _LABELS and value in self._labels:
                return ERASED
        return value
