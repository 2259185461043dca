"""Words for single deeds and notes, from the rule set's story wording."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from msgspec.structs import asdict

from voidpost.presentation.text.narration import narrate
from voidpost.presentation.text.story_lines import Line, Voice
from voidpost.presentation.text.turns import Deed
from voidpost.presentation.text.weights import Reader
from voidpost_rules.api.basics import with_stop
from voidpost_rules.api.events import Event, Moved, Note, Sentence, Who, order_heading, sentence
from voidpost_rules.api.games import Game
from voidpost_rules.api.queries import CRASH_STOP_PENALTY

_MOVES = ("flies to {to}", "comes round to {to}", "moves to {to}")


def chained(phrases: Iterable[str]) -> str:
    """One sentence from the phrases that share a subject. One that is said twice running is said once."""
    parts = [phrase for phrase, _ in groupby(phrases)]
    if not parts:
        return ""
    earlier = [part.rstrip(".!") for part in parts[:-1]]
    needs_comma = len(earlier) > 1 or any("," in part or " and " in part or ":" in part for part in parts)
    opening = f"{', '.join(earlier)}{',' if needs_comma else ''} and " if earlier else ""
    return opening + (parts[-1] if parts[-1].endswith("”") else with_stop(parts[-1]))


@dataclass
class Phrasing:
    game: Game
    reader: Reader
    round: int

    def pick(self, options: Sequence[str], *about: str) -> str:
        """The same for the same happening whenever it is drawn, and the next option in the next round."""
        return options[(zlib.crc32(" ".join(about).encode()) + self.round) % len(options)]

    def has_players(self, who: Who | None) -> bool:
        unit = self.reader.unit(who)
        return bool(unit and unit.players)

    def is_told(self, note: Note) -> bool:
        return not self.game.story.of(note).minor or (note.apart and self.has_players(note.who))

    def mark(self, notes: Iterable[Note]) -> str:
        """That of the last turning point among them."""
        marks = [mark for note in notes if (mark := self.game.story.of(note).mark)]
        return marks[-1] if marks else ""

    def note(self, note: Note) -> Sentence:
        if texts := self.game.story.of(note).texts:
            return Sentence(self.pick(texts, self.reader.subject(note)).format_map(asdict(note)))
        return sentence(self.game.wording, note)

    def plural(self, note: Note) -> str:
        """Empty if the note has no such wording."""
        return self.game.story.of(note).plural.format_map(asdict(note))

    def speech(self, events: Iterable[Event]) -> list[Line]:
        """What people said, laid out just as in the full account."""
        lines = (line for event in events for line in narrate(self.reader.battle, [event], self.reader.person))
        return [line for line in lines if line.voice is Voice.SPEECH]

    def move(self, move: Moved) -> str:
        if move.crash_stop:
            return f"crash-stops at {move.to.square} (-{CRASH_STOP_PENALTY} defense)"
        return self.pick(_MOVES, move.who.name if move.who else "").format(to=move.to.square)

    def outcome(self, deed: Deed) -> Note | None:
        """The note that the deed's own phrase takes the place of."""
        wording = self.game.story.deed(deed.order.action, deed.outcomes)
        if deed.failed or not (wording and wording.outcome):
            return None
        return next((event for event in deed.outcomes if isinstance(event, wording.outcome)), None)

    def deed(self, deed: Deed, own: str) -> Sentence:
        """Empty where what came of it says it all. `own` is the word for whose unit it is."""
        order, outcome = deed.order, self.outcome(deed)
        wording = self.game.story.deed(order.action, deed.outcomes)
        if order.failure:
            return Sentence(f"orders {order_heading(order)}")
        if wording is None or (deed.failed and not wording.failed):
            return Sentence("" if deed.shoots else self._by_title(deed))
        options = wording.failed if deed.failed else wording.done
        if not options or (wording.outcome and not (outcome or deed.failed)):
            return Sentence("" if deed.outcomes else self._by_title(deed))
        parties = [who for event in (outcome, deed.check) if event for who in (event.who, event.other)]
        other = next((who for who in parties if who and who != order.who), None)
        named = order.title.partition(": ")[2]
        fields = (asdict(outcome) if outcome else {}) | {"own": own, "other": other, "named": named}
        text = self.pick(options, order.who.name if order.who else "", order.action).format_map(fields)
        return Sentence(text, wording.figures.format_map(fields) if outcome and not outcome.vague else "")

    def _by_title(self, deed: Deed) -> str:
        if deed.check is None:
            return f"orders {deed.order.title}"
        return f"tries {deed.order.title}, {'but fails' if deed.failed else 'and pulls it off'}"
