"""Lays events out as the lines of a story: each order with its outcome, under its ship's name."""

from collections.abc import Iterable

from voidpost.presentation.map.emblems import face_key
from voidpost.presentation.text.dice import shot_dice, spell
from voidpost.presentation.text.prose import as_speech
from voidpost.presentation.text.story_lines import Line, Voice
from voidpost.presentation.text.weights import Reader, Weight
from voidpost_rules.api.basics import Pose
from voidpost_rules.api.events import (
    CardClosed,
    CardOpened,
    Checked,
    Described,
    Ended,
    Event,
    Moved,
    Narrated,
    Note,
    Ordered,
    Rewound,
    Sealed,
    Sentence,
    Shot,
    Spoke,
    TurnOpened,
    Who,
    Worded,
    headline,
    order_heading,
    sentence,
)
from voidpost_rules.api.games import GAMES
from voidpost_rules.api.queries import CRASH_STOP_PENALTY
from voidpost_rules.api.state import Battle, Crew


class _Narrator:
    """Tells each order on one line with its outcome, and its dice in small print beneath."""

    def __init__(self, battle: Battle, reader: int | None) -> None:
        self.battle = battle
        self.reader = Reader(battle, reader)
        self.lines: list[Line] = []
        self.actor: Who | None = None
        self.giver = ""
        """The person whose order is being told."""
        self.order_weight = Weight.ROUTINE
        """The least that a line weighs while that order is being told."""
        self.order: Line | None = None
        """That order's line, until its outcome is on it."""
        self.rolled = False
        self.destination: Pose | None = None
        """Where that order's title says that its unit will end up."""

    def sentence(self, event: Worded) -> Sentence:
        return sentence(GAMES[self.battle.game].wording, event)

    def add(self, voice: Voice, text: str, subject: str = "", weight: Weight = Weight.ROUTINE) -> Line:
        weight = Weight.NONE if voice in (Voice.DICE, Voice.NAME) else max(weight, self.order_weight)
        self.lines.append(line := Line(voice, text, subject, self.actor, weight))
        return line

    def end_order(self) -> None:
        self.order = None
        self.giver = ""
        self.order_weight = Weight.ROUTINE

    def set_actor(self, who: Who | None) -> None:
        self.end_order()
        changed = who != self.actor
        self.actor = who
        if who and changed:
            self.add(Voice.NAME, "", who.name)

    def aside(self, voice: Voice, text: str, subject: str = "", weight: Weight = Weight.OWN) -> None:
        """A line that stands under no ship's name."""
        self.set_actor(None)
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
            case Described():
                self.aside(Voice.SPEECH, as_speech(event.say), weight=Weight.PLAYERS)
                self.lines[-1].speaker = self.reader.name(event.by)
                self.lines[-1].portrait = self.battle.people[event.by].portrait
            case Spoke():
                self.spoke(event)
            case TurnOpened():
                self.aside(Voice.HEADING, f"Round {event.round}: {event.name}", weight=Weight.NONE)
            case Rewound():
                self.aside(Voice.ACCOUNT, f"{self.sentence(event).text} ⏪", self.reader.name(event.by))
            case Sealed():
                self.aside(Voice.DICE, f"The dice are sealed. SHA-256 of their secret: {event.seal}")
            case Ended():
                self.aside(Voice.HEADING, headline(event.conclusion))

    def is_for_npcs(self, event: Ordered) -> bool:
        """The table need not know which of an enemy's orders the GM changed."""
        unit = self.reader.unit(event.who)
        return bool(unit and unit.crew is not Crew.PLAYERS) and self.reader.is_gm(event.by)

    def ordered(self, event: Ordered) -> None:
        self.set_actor(event.who)
        self.destination = event.destination
        self.giver = "" if event.by is None or self.is_for_npcs(event) else f"{self.reader.name(event.by)}: "
        unit = self.reader.unit(event.who)
        seat = unit.seat(event.seat) if unit else None
        if self.giver:
            self.order_weight = Weight.OWN if self.reader.includes(event.by) else Weight.PLAYERS
        elif seat and self.reader.includes(seat.player):
            self.order_weight = Weight.OURS
            self.giver = "" if self.reader.person is None else "Autopilot for you: "
        elif self.reader.concern(event.who) is Weight.OURS:
            self.order_weight = Weight.CREW
        elif event.say or event.words:
            self.order_weight = Weight.NOTABLE
        self.order = self.add(Voice.ACCOUNT, f"▸ {self.giver}{order_heading(event)}")
        self.rolled = False
        for speech in filter(None, (event.words, event.say)):
            line = self.add(Voice.SPEECH, as_speech(speech))
            line.speaker, line.portrait = self.speaker(event)

    def speaker(self, event: Ordered) -> tuple[str, str]:
        """The name and portrait of whoever an order's words belong to. The GM's are the NPC ship's own."""
        if event.by is not None and event.by < len(self.battle.people) and not self.is_for_npcs(event):
            giver = self.battle.people[event.by]
            return giver.name, giver.portrait
        if (unit := self.reader.unit(event.who)) and unit.commander:
            return unit.commander.name, face_key(unit.commander.name, unit.commander.portrait)
        return event.who.name if event.who else "", ""

    def spoke(self, event: Spoke) -> None:
        self.aside(Voice.SPEECH, as_speech(event.text), weight=Weight.NOTABLE)
        line = self.lines[-1]
        line.speaker = f"{event.name}, {event.who.name}" if event.who and event.who.name != event.name else event.name
        line.portrait = face_key(event.name, event.portrait)

    def moved(self, event: Moved) -> None:
        if event.who != self.actor:
            self.set_actor(event.who)
        order, self.order = self.order, None
        if order and event.to == self.destination and not event.crash_stop:
            return
        stop = f". A crash stop: -{CRASH_STOP_PENALTY} defense until its next turn" if event.crash_stop else ""
        weight = self.reader.concern(event.who)
        if not order:
            # A move with no order of its own is no part of the order before it.
            self.end_order()
        is_routine = weight is Weight.NEWS and not stop
        self.add(Voice.ACCOUNT, f"➤ To {event.to}{stop}", weight=Weight.ROUTINE if is_routine else weight)

    def checked(self, event: Checked) -> None:
        mark = {True: " ✅", False: " ❌", None: ""}[event.success]
        label = f"{event.who.name}, {event.label}" if event.who else event.label
        if self.order and event.who == self.actor and not self.rolled:
            self.order.text += mark
            self.rolled = True
            mark = ""
            label = event.label
        if event.roll:
            against = spell(event.opposing) if event.opposing else event.difficulty
            versus = f" vs {against}" if against is not None else " vs their roll" if event.other else ""
            self.add(Voice.DICE, f"{label} {spell(event.roll, event.discarded)}{versus}{mark}")

    def shot(self, event: Shot) -> None:
        if event.who != self.actor:
            self.set_actor(event.who)
        if self.order and self.order is self.lines[-1]:
            # The shots say all that "Fire" would.
            self.lines.pop()
        self.order = None
        target = event.other.name if event.other else "its target"
        said = self.sentence(event).text
        remark = f" ({said})" if said else ""
        if not event.hit:
            weight = Weight.NEAR_MISS if self.reader.concern(event.other) is Weight.OURS else Weight.ROUTINE
            self.add(Voice.ACCOUNT, f"▹ {self.giver}{event.weapon} misses {target}{remark}", weight=weight)
        else:
            self.hit(event, f"💥 {self.giver}{event.weapon} hits {target}{remark}")
        if dice := shot_dice(event):
            self.add(Voice.DICE, dice)

    def hit(self, event: Shot, text: str) -> None:
        if event.negated:
            text += ", but is turned aside" if event.lost is None else f", but its {event.lost} damage is turned aside"
        elif event.lost is not None:
            text += f" for {event.lost}" if event.lost else ", to no effect"
        line = self.add(Voice.ACCOUNT, text, weight=self.reader.concern(event.other))
        if event.other and event.lost and event.left is not None and not event.negated:
            line.text = f"{text}, leaving {event.left} HP"
            line.without_total = text
            line.changes = {event.other.id}

    def noted(self, event: Note) -> None:
        subject = self.reader.subject(event)
        said = self.sentence(event)
        text = said.with_figures
        if event.apart:
            self.end_order()
        order, self.order = self.order, None
        if not event.who:
            self.aside(Voice.ACCOUNT, text, subject, self.reader.weigh(event, self.actor))
        elif order and not (event.people or event.fate) and (self.rolled or self.giver or event.who == self.actor):
            self.outcome(order, event, subject, text, said.figures)
        else:
            line = self.add(Voice.ACCOUNT, text, subject, self.reader.weigh(event, self.actor))
            line.changes = set() if event.people else {event.who.id}
            line.without_total = said.text if said.figures else ""

    def outcome(self, order: Line, event: Note, subject: str, text: str, figures: str) -> None:
        """The first thing that an order brings about goes on the order's own line."""
        assert event.who
        is_own = event.who == self.actor
        if is_own and figures:
            order.without_total, order.changes = order.text, {event.who.id}
            order.text += f" {figures}" if self.rolled else f" · {figures}"
        elif self.rolled or not is_own:
            order.changes = {event.who.id}
            order.text += f" · {subject} {text}"
        else:
            # The order's title says as much.
            if self.giver:
                self.add(Voice.DICE, f"{subject} {text}")
            return
        if (weight := self.reader.weigh(event, self.actor)) > Weight.NEWS:
            order.weight = max(order.weight, weight)


def narrate(battle: Battle, events: Iterable[Event], reader: int | None = None) -> list[Line]:
    """`events` are already filtered for their audience. Lines are weighed for the `reader`, or for all the players."""
    narrator = _Narrator(battle, reader)
    for event in events:
        narrator.tell(event)
    return narrator.lines
