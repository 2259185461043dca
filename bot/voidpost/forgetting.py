"""Takes a person out of a battle and its whole history: who they are, their sheet, their seats and their words."""

from collections.abc import Iterator

from msgspec.structs import replace

from voidpost.storage.steps import Step, pack
from voidpost_rules.core.battle import Battle, Person
from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.events import Event, Narrated, Ordered, Told
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.core.seats import unseat
from voidpost_rules.snapshots import Unreadable

NOBODY = "Someone"
ERASED = "(erased)"


class Depart(Command, frozen=True):
    """So that a turn which waited only for them goes on."""

    user: int

    def run(self, play: Play, actor: Actor) -> None:
        person = play.battle.person(self.user)
        if person is None:
            raise Refusal("They are not in this battle.")
        _retire(play.battle, person)
        play.note_person(person, "has left the table for good.")
        if person.gm:
            play.note(None, "This battle has no GM now. A member with Manage Channels can take over with /gm co-gm.")


def _retire(battle: Battle, person: Person) -> None:
    """A battle's last GM stays as one who is away, so that rulings take their defaults."""
    person.gm = person.gm and not any(gm.user and gm is not person for gm in battle.gms)
    person.away, person.deputy, person.sheet, person.accepted = True, None, None, True
    for other in battle.people:
        other.deputy = None if other.deputy == person.id else other.deputy
    for unit in battle.units:
        unseat(unit, [seat for seat in unit.seats if seat.player == person.id])
        unit.kept = [order for order in unit.kept if order.by != person.id]


def _readable(step: Step) -> Battle | None:
    try:
        return step.battle if step.packed_snapshot else None
    except Unreadable:
        return None


def _words(step: Step, person: int) -> Iterator[str]:
    """What they wrote with their orders, which cards quote."""
    for event in step.events:
        if isinstance(event, Ordered) and event.by == person:
            yield from (event.say, event.words)
    battle = _readable(step)
    for unit in battle.units if battle else []:
        for order in (order for order in unit.kept if order.by == person):
            yield from (order.say, *order.args.values())


def _without(events: list[Event], person: int) -> Iterator[Event]:
    for event in events:
        match event:
            case Ordered() if event.by == person:
                yield replace(event, say="", words="")
            case Narrated() if event.by == person:
                yield replace(event, text=ERASED)
            case Told() if event.person == person:
                pass
            case _:
                yield event


def scrub(history: list[Step], user: int, quotes: set[str]) -> Iterator[Step]:
    """The steps as they are to be stored. A snapshot that cannot be read cannot be cleaned, and is dropped.

    `quotes` gathers their words from battle to battle, since one that was loaded from a file has another's cards.
    """
    known = history[-1].battle.person(user)
    if known is None:
        return
    for stored in history:
        # A copy, so that each battle is let go once it is packed again.
        step = Step(stored.battle_id, stored.number, stored.packed_snapshot, stored.packed_events)
        quotes.update(f"“{words}”" for words in _words(step, known.id) if words)
        if battle := _readable(step):
            if person := battle.person(user):
                _retire(battle, person)
                person.user, person.name = 0, NOBODY
            for card in battle.cards:
                for quote in quotes:
                    card.text = card.text.replace(quote, ERASED)
        events = list(_without(step.events, known.id))
        yield Step(step.battle_id, step.number, pack(battle) if battle else b"", pack(events))
