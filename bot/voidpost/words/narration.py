"""The one place where events are put into words."""

from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate, takewhile

from voidpost.words.markup import bold, escape, joined, length, small
from voidpost_rules.core.battle import Battle
from voidpost_rules.core.dice import Roll
from voidpost_rules.core.events import (
    CardClosed,
    CardOpened,
    Checked,
    Ended,
    Event,
    Moved,
    Narrated,
    Noted,
    Ordered,
    Rewound,
    Sealed,
    Shot,
    TurnOpened,
    Who,
)
from voidpost_rules.core.movement.moves import CRASH_STOP_PENALTY
from voidpost_rules.core.names import listed
from voidpost_rules.core.units import Crew

PHONE_WIDTH = 40


class Voice(Enum):
    HEADING = auto()
    NAME = auto()
    """A ship's, above all that it does."""
    ROUTINE = auto()
    NEWS = auto()
    """What a reader in a hurry must still be told."""
    SPEECH = auto()
    DICE = auto()


@dataclass
class Line:
    voice: Voice
    text: str
    subject: str = ""
    """A name that leads the line, in bold."""
    under: Who | None = None
    """The ship under whose name it stands."""
    about: frozenset[int] = frozenset()
    """The units that did it, or that it happened to."""
    grave: bool = False
    """It tells of a unit that is now out of the battle."""

    @property
    def plain(self) -> str:
        return ("    " if self.voice is Voice.DICE else "") + f"{self.subject} {self.text}".strip()

    @property
    def escaped(self) -> str:
        return joined(" ", self.subject and bold(self.subject), escape(self.text))

    @property
    def markdown(self) -> str:
        text = self.escaped
        match self.voice:
            case Voice.HEADING:
                return f"__{text}__"
            case Voice.SPEECH:
                return f"> {text}"
            case Voice.DICE:
                return small(text)
            case _:
                return text


def spell(roll: Roll, discarded: Iterable[Roll] = ()) -> str:
    """Such as `2d6 (4, 5) +2 Pilot +1 Dex = 12`."""
    dice, flat = roll.formula._replace(bonus=0), roll.formula.bonus
    parts = [f"{str(dice).replace('1d', 'd', dice.dice == 1)} ({', '.join(map(str, roll.faces))})"]
    parts += ([f"{flat:+}"] if flat else []) + [f"{amount:+} {name}" for name, amount in roll.modifiers]
    total = f" = {roll.total}" if len(roll.faces) > 1 or len(parts) > 1 else ""
    others = "".join(f" (other try: {other.total})" for other in discarded if other.formula == roll.formula)
    return " ".join(parts) + total + others


class _Narrator:
    """Tells each order on one line with its outcome, and its dice in small print beneath."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.lines: list[Line] = []
        self.actor: Who | None = None
        self.giver = ""
        """The person whose order is being told."""
        self.order: Line | None = None
        """That order's line, until its outcome is on it."""
        self.rolled = False
        self.about: frozenset[int] = frozenset()

    @cached_property
    def fallen(self) -> set[int]:
        return {unit.id for unit in self.battle.units if not unit.active}

    def name(self, person: int) -> str:
        return self.battle.people[person].name if person < len(self.battle.people) else "someone"

    def add(self, voice: Voice, text: str, subject: str = "") -> Line:
        """What a person ordered is never routine."""
        voice = Voice.NEWS if voice is Voice.ROUTINE and self.giver else voice
        self.lines.append(line := Line(voice, text, subject, self.actor, self.about))
        return line

    def lead(self, who: Who | None) -> None:
        changed, self.actor, self.order, self.giver = who != self.actor, who, None, ""
        if who and changed:
            self.add(Voice.NAME, "", who.name)

    def aside(self, voice: Voice, text: str, subject: str = "") -> None:
        self.lead(None)
        self.add(voice, text, subject)

    def tell(self, event: Event) -> None:
        parties = {Shot: (event.who, event.other), Noted: (event.who,)}.get(type(event), ())
        self.about = frozenset([party.id for party in parties if party])
        match event:
            case Ordered():
                self.ordered(event)
            case Moved():
                self.moved(event)
            case Checked():
                self.checked(event)
            case Shot():
                self.shot(event)
            case Noted():
                self.noted(event)
            case CardOpened() | CardClosed():
                # An order that calls for the GM is news, and what follows a card is no part of that order.
                if self.order:
                    self.order.voice, self.order = Voice.NEWS, None
            case Narrated():
                self.aside(Voice.SPEECH, event.text)
            case TurnOpened():
                self.aside(Voice.HEADING, f"Round {event.round}: {event.name}")
            case Rewound():
                self.aside(Voice.NEWS, f"{event.text} ⏪", self.name(event.by))
            case Sealed():
                self.aside(Voice.DICE, f"The dice are sealed. SHA-256 of their secret: {event.seal}")
            case Ended():
                self.aside(Voice.HEADING, event.outcome)

    def is_for_npcs(self, event: Ordered) -> bool:
        """The table need not know which of an enemy's orders the GM changed."""
        unit = self.battle.unit(event.who.id if event.who else None)
        return bool(unit and unit.crew is not Crew.PLAYERS) and any(gm.id == event.by for gm in self.battle.gms)

    def ordered(self, event: Ordered) -> None:
        self.lead(event.who)
        self.giver = "" if event.by is None or self.is_for_npcs(event) else f"{self.name(event.by)}: "
        self.order, self.rolled = self.add(Voice.ROUTINE, f"▸ {self.giver}{event.title}"), False
        for speech in filter(None, (event.words, event.say)):
            self.add(Voice.SPEECH, f"“{speech}”")

    def moved(self, event: Moved) -> None:
        if event.who != self.actor:
            self.lead(event.who)
        order, self.order = self.order, None
        if order and str(event.to) in order.text and not event.crash_stop:
            return
        stop = f". A crash stop: -{CRASH_STOP_PENALTY} defense until its next turn" if event.crash_stop else ""
        self.add(Voice.NEWS if stop else Voice.ROUTINE, f"➤ To {event.to}{stop}")

    def checked(self, event: Checked) -> None:
        mark = {True: " ✅", False: " ❌", None: ""}[event.success]
        label = f"{event.who.name}, {event.label}" if event.who else event.label
        if self.order and event.who == self.actor and not self.rolled:
            self.order.text, self.rolled, mark, label = self.order.text + mark, True, "", event.label
        if event.roll:
            against = spell(event.opposing) if event.opposing else event.difficulty
            versus = f" vs {against}" if against is not None else " vs their roll" if event.other else ""
            self.add(Voice.DICE, f"{label} {spell(event.roll, event.discarded)}{versus}{mark}")

    def shot(self, event: Shot) -> None:
        if event.who != self.actor:
            self.lead(event.who)
        if self.order and self.order is self.lines[-1]:
            # The shots say all that "Fire" would.
            self.lines.pop()
        self.order, target = None, event.other.name if event.other else "its target"
        remark = f" ({event.remark})" if event.remark else ""
        if not event.hit:
            self.add(Voice.ROUTINE, f"▹ {self.giver}{event.weapon} misses {target}{remark}")
        else:
            left = "" if event.left is None else f", leaving {event.left} HP"
            harm = {None: "", 0: ", to no effect"}.get(event.lost, f" for {event.lost}{left}")
            self.add(Voice.NEWS, f"💥 {self.giver}{event.weapon} hits {target}{remark}{harm}")
        dice = []
        if event.roll:
            dice.append(
                spell(event.roll, event.discarded) + (f" vs {event.defense}" if event.defense is not None else "")
            )
        if event.damage:
            dice.append(
                spell(event.damage, event.discarded) + (f", less {event.stopped} armor" if event.stopped else "")
            )
        if dice:
            self.add(Voice.DICE, "; damage ".join(dice) if event.roll else f"damage {dice[0]}")

    def noted(self, event: Noted) -> None:
        subject = listed(map(self.name, event.people), "and") or (event.who.name if event.who else "")
        text = f"{event.text[:-1]} ({event.figures}){event.text[-1]}" if event.figures else event.text
        order, self.order = self.order, None
        if not event.who:
            self.aside(Voice.NEWS, text, subject)
        elif order is None or event.people or not (self.rolled or self.giver or event.who == self.actor):
            self.add(Voice.NEWS, text, subject).grave = event.who.id in self.fallen
        elif event.who != self.actor:
            order.text += f" · {subject} {text}"
        elif self.rolled and event.figures:
            order.text += f" {event.figures}"
        elif event.figures:
            order.text += f" · {event.figures}"
        elif self.rolled:
            order.text += f" · {subject} {text}"
        elif self.giver:
            self.add(Voice.DICE, f"{subject} {text}")


def narrate(battle: Battle, events: Iterable[Event]) -> list[Line]:
    """`events` are already filtered for their audience."""
    narrator = _Narrator(battle)
    for event in events:
        narrator.tell(event)
    return narrator.lines


def markdown(story: Iterable[Line]) -> str:
    """A blank line ends each quote, which some readers would carry on into the next line."""
    text = "\n".join(line.markdown + ("\n" if line.voice is Voice.SPEECH else "") for line in story)
    return text.replace("\n\n> ", "\n> ").rstrip()


def news(story: list[Line], mine: Set[int] = frozenset()) -> list[Line]:
    """Without the dice, or the routine that does not concern one of these units."""
    return _only(
        story, lambda line: line.voice is not Voice.DICE and (line.voice is not Voice.ROUTINE or _concerns(line, mine))
    )


def _concerns(line: Line, units: Set[int]) -> bool:
    return not units.isdisjoint(line.about)


def _only(story: list[Line], wanted: Callable[[Line], bool]) -> list[Line]:
    """A ship's name stays where it heads something new that does not itself begin with that name."""
    kept: list[Line] = []
    heading = None
    for line in story:
        if line.voice is Voice.NAME:
            heading = line
        elif wanted(line):
            is_new = not (kept and kept[-1].under == line.under)
            if heading and heading.under == line.under and is_new and line.subject != heading.subject:
                kept.append(heading)
            kept.append(line)
    return kept


def _room(line: Line) -> int:
    """How much of a message it takes up: even a short line fills a phone's width."""
    return max(PHONE_WIDTH, length(line.markdown) + 2)


def _tail(story: list[Line], limit: int) -> list[Line]:
    """Its last lines, as many as fit."""
    used = accumulate(map(_room, reversed(story)))
    return story[len(story) - sum(1 for _ in takewhile(limit.__ge__, used)) :]


def abridge(story: list[Line], limit: int, mine: Set[int] = frozenset()) -> tuple[str, bool]:
    """As much as fits, and whether that is all.

    First the dice go, then the routine, then all but losses and what concerns the reader's own units, then the misses
    among those, then the losses of others, and then the oldest.
    """
    briefest = news(story, mine)
    versions = [story, [line for line in story if line.voice is not Voice.DICE], briefest]
    wanted: list[Callable[[Line], bool]] = [
        lambda line: line.grave or _concerns(line, mine),
        lambda line: line.grave or (_concerns(line, mine) and line.voice is not Voice.ROUTINE),
        lambda line: _concerns(line, mine) and line.voice is not Voice.ROUTINE,
    ]
    versions += filter(None, (_only(briefest, each) for each in wanted if mine))
    for version in versions:
        if len(tail := _tail(version, limit)) == len(version):
            return markdown(version), len(version) == len(story)
    if tail and (actor := tail[0].under):
        tail[0] = Line(Voice.NAME, "", actor.name, actor)
    return f"…\n{markdown(_only(tail, lambda _: True))}", False
