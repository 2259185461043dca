"""The one place where events are put into words."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property
from itertools import zip_longest

from voidpost.presentation.text.markup import bold, escape, joined, small
from voidpost_rules.core.basics.dice import Roll
from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.movement.moves import CRASH_STOP_PENALTY
from voidpost_rules.core.sentences import sentence
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.events import (
    CardClosed,
    CardOpened,
    Checked,
    Ended,
    Event,
    Moved,
    Narrated,
    Note,
    Ordered,
    Rewound,
    Sealed,
    Shot,
    TurnOpened,
    Who,
)
from voidpost_rules.core.state.units import Crew, Unit
from voidpost_rules.core.wording import headline, order_heading
from voidpost_rules.registry import GAMES


class Voice(Enum):
    HEADING = auto()
    NAME = auto()
    """A ship's, above all that it does."""
    ACCOUNT = auto()
    SPEECH = auto()
    DICE = auto()


class Weight(IntEnum):
    """How much a line matters to its reader. Where a story must be cut, the lightest lines go first."""

    NONE = auto()
    """Dice, names and turn headings, which tell nothing by themselves."""
    ROUTINE = auto()
    """The moves, misses and orders of other ships."""
    NEAR_MISS = auto()
    """A shot that missed the reader's ship."""
    NEWS = auto()
    """What else came of other ships' orders."""
    CREW = auto()
    """What the autopilot did in the other seats of the reader's ship."""
    NOTABLE = auto()
    """The loss of another ship, and the GM's narration."""
    PLAYERS = auto()
    """What the other players did, and what was done to their ships."""
    OURS = auto()
    """What was done to the reader's ship, where it flew, and what the autopilot did in the reader's seat."""
    OWN = auto()
    """The reader's own orders and words, the loss of their ship, and whatever names them."""


@dataclass
class Line:
    voice: Voice
    text: str
    subject: str = ""
    """A name that leads the line, in bold."""
    under: Who | None = None
    """The ship under whose name it stands."""
    weight: Weight = Weight.NONE
    changes: int | None = None
    """The unit whose figures it may change."""
    without_total: str = ""
    """The text less what that unit is left with, if it says so."""

    @property
    def opens_turn(self) -> bool:
        return self.voice is Voice.HEADING and self.weight is Weight.NONE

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

    def __init__(self, battle: Battle, reader: int | None) -> None:
        self.battle, self.reader = battle, reader
        self.lines: list[Line] = []
        self.actor: Who | None = None
        self.giver = ""
        """The person whose order is being told."""
        self.order_weight = Weight.ROUTINE
        """The least that a line weighs while that order is being told."""
        self.order: Line | None = None
        """That order's line, until its outcome is on it."""
        self.rolled = False

    @cached_property
    def units(self) -> dict[int, Unit]:
        return {unit.id: unit for unit in self.battle.units}

    def unit(self, who: Who | None) -> Unit | None:
        return self.units.get(who.id) if who else None

    def name(self, person: int) -> str:
        return self.battle.people[person].name if person < len(self.battle.people) else "someone"

    def is_reader(self, person: int | None) -> bool:
        """The whole table reads as every player at once."""
        return person is not None and self.reader in (None, person)

    def concern(self, who: Who | None) -> Weight:
        """The weight of something that happens to this unit."""
        unit = self.unit(who)
        if unit is None or unit.crew is not Crew.PLAYERS:
            return Weight.NEWS
        return Weight.OURS if any(map(self.is_reader, unit.players)) else Weight.PLAYERS

    def add(self, voice: Voice, text: str, subject: str = "", weight: Weight = Weight.ROUTINE) -> Line:
        weight = Weight.NONE if voice in (Voice.DICE, Voice.NAME) else max(weight, self.order_weight)
        self.lines.append(line := Line(voice, text, subject, self.actor, weight))
        return line

    def end_order(self) -> None:
        self.order, self.giver, self.order_weight = None, "", Weight.ROUTINE

    def lead(self, who: Who | None) -> None:
        self.end_order()
        changed, self.actor = who != self.actor, who
        if who and changed:
            self.add(Voice.NAME, "", who.name)

    def aside(self, voice: Voice, text: str, subject: str = "", weight: Weight = Weight.OWN) -> None:
        """A line that stands under no ship's name."""
        self.lead(None)
        self.lines.append(Line(voice, text, subject, weight=Weight.NONE if voice is Voice.DICE else weight))

    def tell(self, event: Event) -> None:
        match event:
            case Ordered():
                self.ordered(event)
            case Moved():
                self.moved(event)
            case Checked():
                self.checked(event)
            case Shot():
                self.shot(event)
            case Note():
                self.noted(event)
            case CardOpened() | CardClosed():
                # An order that calls for the GM is news, and what follows a card is no part of that order.
                if self.order:
                    self.order.weight = max(self.order.weight, Weight.NEWS)
                    self.order = None
            case Narrated():
                self.aside(Voice.SPEECH, event.text, weight=Weight.NOTABLE)
            case TurnOpened():
                self.aside(Voice.HEADING, f"Round {event.round}: {event.name}", weight=Weight.NONE)
            case Rewound():
                self.aside(Voice.ACCOUNT, f"{event.text} ⏪", self.name(event.by))
            case Sealed():
                self.aside(Voice.DICE, f"The dice are sealed. SHA-256 of their secret: {event.seal}")
            case Ended():
                self.aside(Voice.HEADING, headline(event.conclusion))

    def is_for_npcs(self, event: Ordered) -> bool:
        """The table need not know which of an enemy's orders the GM changed."""
        unit = self.unit(event.who)
        return bool(unit and unit.crew is not Crew.PLAYERS) and any(gm.id == event.by for gm in self.battle.gms)

    def ordered(self, event: Ordered) -> None:
        self.lead(event.who)
        self.giver = "" if event.by is None or self.is_for_npcs(event) else f"{self.name(event.by)}: "
        unit = self.unit(event.who)
        seat = unit.seat(event.seat) if unit else None
        if self.giver:
            self.order_weight = Weight.OWN if self.is_reader(event.by) else Weight.PLAYERS
        elif seat and self.is_reader(seat.player):
            self.order_weight = Weight.OURS
            self.giver = "" if self.reader is None else "Autopilot for you: "
        elif self.concern(event.who) is Weight.OURS:
            self.order_weight = Weight.CREW
        elif event.say or event.words:
            self.order_weight = Weight.NOTABLE
        self.order, self.rolled = self.add(Voice.ACCOUNT, f"▸ {self.giver}{order_heading(event)}"), False
        for speech in filter(None, (event.words, event.say)):
            self.add(Voice.SPEECH, f"“{speech}”")

    def moved(self, event: Moved) -> None:
        if event.who != self.actor:
            self.lead(event.who)
        order, self.order = self.order, None
        if order and str(event.to) in order.text and not event.crash_stop:
            return
        stop = f". A crash stop: -{CRASH_STOP_PENALTY} defense until its next turn" if event.crash_stop else ""
        weight = self.concern(event.who)
        if not order:
            # A move with no order of its own is no part of the order before it.
            self.end_order()
        is_routine = weight is Weight.NEWS and not stop
        self.add(Voice.ACCOUNT, f"➤ To {event.to}{stop}", weight=Weight.ROUTINE if is_routine else weight)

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
        said = sentence(GAMES[self.battle.game].wording, event).text
        remark = f" ({said})" if said else ""
        if not event.hit:
            weight = Weight.NEAR_MISS if self.concern(event.other) is Weight.OURS else Weight.ROUTINE
            self.add(Voice.ACCOUNT, f"▹ {self.giver}{event.weapon} misses {target}{remark}", weight=weight)
        else:
            self.hit(event, f"💥 {self.giver}{event.weapon} hits {target}{remark}")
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

    def hit(self, event: Shot, text: str) -> None:
        if event.negated:
            text += ", but is turned aside" if event.lost is None else f", but its {event.lost} damage is turned aside"
        elif event.lost is not None:
            text += f" for {event.lost}" if event.lost else ", to no effect"
        line = self.add(Voice.ACCOUNT, text, weight=self.concern(event.other))
        if event.other and event.lost and event.left is not None and not event.negated:
            line.text, line.without_total, line.changes = f"{text}, leaving {event.left} HP", text, event.other.id

    def weigh(self, event: Note) -> Weight:
        if event.people:
            return Weight.OWN if any(map(self.is_reader, event.people)) else Weight.PLAYERS
        if not event.who:
            return Weight.PLAYERS
        weight, unit = max(self.concern(event.who), self.concern(event.other)), self.unit(event.who)
        if event.fate and (unit is None or unit.is_prize or not unit.active):
            # A kill matters as much as the ship that made it.
            return Weight.OWN if weight is Weight.OURS else max(weight, Weight.NOTABLE, self.concern(self.actor))
        return weight

    def noted(self, event: Note) -> None:
        subject = listed(map(self.name, event.people), "and") or (event.who.name if event.who else "")
        said = sentence(GAMES[self.battle.game].wording, event)
        text = f"{said.text[:-1]} ({said.figures}){said.text[-1]}" if said.figures else said.text
        if event.apart:
            self.end_order()
        order, self.order = self.order, None
        if not event.who:
            self.aside(Voice.ACCOUNT, text, subject, self.weigh(event))
        elif order and not (event.people or event.fate) and (self.rolled or self.giver or event.who == self.actor):
            self.outcome(order, event, subject, text, said.figures)
        else:
            line = self.add(Voice.ACCOUNT, text, subject, self.weigh(event))
            line.changes = None if event.people else event.who.id
            line.without_total = said.text if said.figures else ""

    def outcome(self, order: Line, event: Note, subject: str, text: str, figures: str) -> None:
        """The first thing that an order brings about goes on the order's own line."""
        assert event.who
        is_own = event.who == self.actor
        if is_own and figures:
            order.without_total, order.changes = order.text, event.who.id
            order.text += f" {figures}" if self.rolled else f" · {figures}"
        elif self.rolled or not is_own:
            order.changes = event.who.id
            order.text += f" · {subject} {text}"
        else:
            # The order's title says as much.
            if self.giver:
                self.add(Voice.DICE, f"{subject} {text}")
            return
        if (weight := self.weigh(event)) > Weight.NEWS:
            order.weight = max(order.weight, weight)


def narrate(battle: Battle, events: Iterable[Event], reader: int | None = None) -> list[Line]:
    """`events` are already filtered for their audience. Lines are weighed for the `reader`, or for all the players."""
    narrator = _Narrator(battle, reader)
    for event in events:
        narrator.tell(event)
    return narrator.lines


def markdown(story: Iterable[Line]) -> str:
    """A blank line ends each quote, which some readers would carry on into the next line or the next speaker."""
    lines = list(story)
    parts = []
    for line, following in zip_longest(lines, lines[1:]):
        goes_on = following and following.voice is Voice.SPEECH and following.under == line.under
        parts.append(line.markdown + ("\n" if line.voice is Voice.SPEECH and not goes_on else ""))
    return "\n".join(parts).rstrip()
