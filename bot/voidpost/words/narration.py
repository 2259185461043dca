"""The one place where events are put into words."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from voidpost.words.markup import bold, escape, length, small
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
from voidpost_rules.core.moves import CRASH_STOP_PENALTY
from voidpost_rules.core.names import listed


class Voice(Enum):
    HEADING = auto()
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

    @property
    def plain(self) -> str:
        return "    " * (self.voice is Voice.DICE) + f"{self.subject} {self.text}".strip()

    @property
    def markdown(self) -> str:
        text = f"{bold(self.subject) if self.subject else ''} {escape(self.text)}".strip()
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
    parts = [f"{dice} ({', '.join(map(str, roll.faces))})", f"{flat:+}" * bool(flat)]
    parts += [f"{amount:+} {name}" for name, amount in roll.modifiers]
    total = f" = {roll.total}" if len(roll.faces) > 1 or roll.modifiers or flat else ""
    others = "".join(f", over a {other.total}" for other in discarded if other.formula == roll.formula)
    return " ".join(filter(None, parts)) + total + others


class _Narrator:
    """Tells each order on one line with its outcome, and its dice in small print beneath."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.lines: list[Line] = []
        self.order: Line | None = None
        self.actor: Who | None = None
        self.unasked: set[int] = set()

    def name(self, person: int) -> str:
        return self.battle.people[person].name if person < len(self.battle.people) else "someone"

    def add(self, voice: Voice, text: str, subject: str = "") -> Line:
        self.lines.append(line := Line(voice, text, subject))
        return line

    def lead(self, who: Who | None) -> None:
        """Names a ship once, above all that it does."""
        if who and who != self.actor:
            self.add(Voice.NEWS, "", who.name)
        self.actor, self.order = who, None

    def tell(self, event: Event) -> None:
        match event:
            case Ordered():
                self.ordered(event)
            case Moved():
                self.lead(event.who)
                stop = f" A crash stop: -{CRASH_STOP_PENALTY} defense until its next turn."
                self.add(
                    Voice.NEWS if event.crash_stop else Voice.ROUTINE, f"🧭 To {event.to}.{stop * event.crash_stop}"
                )
            case Checked():
                self.checked(event)
            case Shot():
                self.shot(event)
            case Noted():
                self.noted(event)
            case CardOpened():
                self.unasked.add(event.card)
            case CardClosed() if event.card in self.unasked and "default" in event.outcome:
                self.aside(Voice.DICE, f"{event.title} {event.outcome}.")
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

    def aside(self, voice: Voice, text: str, subject: str = "") -> None:
        self.lead(None)
        self.add(voice, text, subject)

    def ordered(self, event: Ordered) -> None:
        self.lead(event.who)
        giver = event.seat.capitalize() if event.by is None else f"{self.name(event.by)} ({event.seat})"
        self.order = self.add(Voice.ROUTINE, f"▸ {giver}: {event.title}.")
        for speech in filter(None, (event.words, event.say)):
            self.add(Voice.SPEECH, f"“{speech}”")

    def checked(self, event: Checked) -> None:
        mark = {True: " ✅", False: " ❌", None: ""}[event.success]
        own = self.order is not None and event.who == self.actor and not self.order.text.endswith(("✅", "❌"))
        if self.order and own:
            self.order.text += mark
        whose = "" if own or not event.who else f"{event.who.name}, "
        if event.roll:
            against = "" if event.difficulty is None else f" against {event.difficulty}"
            against += f" against {spell(event.opposing)}" if event.opposing else ""
            self.add(
                Voice.DICE, f"{whose}{event.label}: {spell(event.roll, event.discarded)}{against}{mark * (not own)}"
            )

    def shot(self, event: Shot) -> None:
        if event.who != self.actor:
            self.lead(event.who)
        self.order, target = None, event.other.name if event.other else "its target"
        remark = f" ({event.remark})" if event.remark else ""
        if not event.hit:
            self.add(Voice.ROUTINE, f"▹ {event.weapon} misses {target}{remark}.")
        else:
            harm = {None: "", 0: ", but does no damage"}.get(event.lost, f" for {event.lost}: {event.left} HP left")
            self.add(Voice.NEWS, f"💥 {event.weapon} hits {target}{remark}{harm}.")
        dice = []
        if event.roll:
            dice.append(
                spell(event.roll, event.discarded) + (f" against {event.defense}" * (event.defense is not None))
            )
        if event.damage:
            dice.append(
                f"damage {spell(event.damage, event.discarded)}"
                + f", {event.stopped} stopped by armor" * bool(event.stopped)
            )
        if dice:
            self.add(Voice.DICE, "; ".join(dice))

    def noted(self, event: Noted) -> None:
        subject = listed(map(self.name, event.people), "and") or (event.who.name if event.who else "")
        text = f"{event.text[:-1]} ({event.figures}){event.text[-1]}" if event.figures else event.text
        if self.order and not event.people and event.who and "crisis" not in text:
            self.order.text += f" {'It' if event.who == self.actor else subject} {text}"
        else:
            self.order = None
            self.add(Voice.NEWS, text, subject)
            self.actor = self.actor if event.who else None


def narrate(battle: Battle, events: Iterable[Event]) -> list[Line]:
    """`events` are already filtered for their audience."""
    narrator = _Narrator(battle)
    for event in events:
        narrator.tell(event)
    return narrator.lines


def markdown(story: Iterable[Line]) -> str:
    return "\n".join(line.markdown for line in story)


def news(story: list[Line]) -> list[Line]:
    """Without the routine, the dice, or the names of ships that did nothing else."""
    kept = [line for line in story if line.voice not in (Voice.ROUTINE, Voice.DICE)]
    following = [*kept[1:], None] if kept else []
    return [
        line
        for line, then in zip(kept, following, strict=True)
        if line.text or (then and then.text and then.voice is not Voice.HEADING)
    ]


def abridge(story: list[Line], limit: int) -> tuple[str, bool]:
    """As much as fits, dropping first the dice, then the routine, then the oldest news; and whether that is all."""
    for version in (story, [line for line in story if line.voice is not Voice.DICE], news(story)):
        if length(text := markdown(version)) <= limit:
            return text, len(version) == len(story)
    tail: list[str] = []
    for line in reversed(version):
        limit -= length(line.markdown) + 1
        if limit < 2:
            break
        tail.append(line.markdown)
    return "\n".join(["…", *reversed(tail)]), False
