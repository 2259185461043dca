"""Tells one turn as a story: what was done, then what was said, then whatever weighty came of it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from voidpost.presentation.text.markup import joined
from voidpost.presentation.text.note_lines import as_sentences, note_lines
from voidpost.presentation.text.phrasing import Phrasing, chained
from voidpost.presentation.text.story_lines import Line, Voice
from voidpost.presentation.text.turns import Deed, Turn
from voidpost.presentation.text.volleys import FIRST_BLOOD, FIRST_BLOOD_WORDS, HIT, volleys
from voidpost.presentation.text.weights import Weight
from voidpost_rules.api.events import Event, Note, Sentence, Shot
from voidpost_rules.api.state import Crew

STAND_IN = "Autopilot for you"


def _stands_alone(note: Note) -> bool:
    return note.fate or note.who is None or bool(note.people)


def _in_sequence(said: list[tuple[Deed, Sentence]]) -> Iterator[tuple[str, str]]:
    """Each deed's text and figures. A second try that goes the other way is told as coming after the first."""
    earlier = None
    for deed, phrase in said:
        is_reversal = earlier and earlier.order.action == deed.order.action and earlier.failed != deed.failed
        yield f"then {phrase.text}" if is_reversal else phrase.text, phrase.figures
        earlier = deed


class TurnTeller:
    def __init__(self, phrasing: Phrasing, turn: Turn) -> None:
        self.phrasing, self.turn = phrasing, turn
        self.unit = phrasing.reader.unit(turn.actor)
        self.unit_name = turn.actor.name if turn.actor else ""
        self.volleys = list(volleys(turn.shots).values())

    @cached_property
    def player(self) -> int | None:
        """Whose turn it is. What a GM orders for a unit that they do not sit in is that unit's own doing."""
        by = self.turn.by
        is_gm = self.phrasing.reader.is_gm(by)
        return None if is_gm and not (self.unit and by in self.unit.players) else by

    @property
    def is_personal(self) -> bool:
        return self.player is not None or self.turn.stands_in

    @property
    def is_routine(self) -> bool:
        return not (self.is_personal or self.turn.words or self.turn.opening)

    def lines(self) -> list[Line]:
        phrasing, turn = self.phrasing, self.turn
        covered = {id(phrasing.outcome(deed)) for deed in turn.deeds}
        notes = [note for note in turn.notes if id(note) not in covered and self._is_told(note)]
        turning = {note.who for note in notes if phrasing.mark([note])}
        slight: list[Note] = []
        weighty: list[Note] = []
        for note in notes:
            leads_up = note.who == turn.actor and not (weighty or phrasing.mark([note]))
            if turn.actor and note.who and not note.people and (leads_up or note.who not in turning):
                slight.append(note)
            else:
                weighty.append(note)
        head = self._head(slight, has_sequel=bool(weighty))
        # A unit's fate, and all that follows it, comes after the words and has room of its own.
        fate = next((place for place, note in enumerate(weighty) if _stands_alone(note)), len(weighty))
        paragraph = [*([head] if head else []), *note_lines(phrasing, weighty[:fate], turn.actor, self._sentence)]
        for line in paragraph[1:]:
            line.runs_on = True
        aftermath = note_lines(phrasing, weighty[fate:], turn.actor, self._sentence)
        if paragraph and aftermath and not turn.actor:
            aftermath[0].runs_on = aftermath[0].subject == paragraph[-1].subject
        return [*paragraph, *phrasing.speech(turn.words), *self._with_replies(aftermath), *phrasing.speech(turn.notes)]

    def _with_replies(self, aftermath: list[Line]) -> list[Line]:
        """A commander's last words stand by the fate of their ship. Any other reply comes at the end."""
        told = list(aftermath)
        for reply in self.turn.replies:
            about = [place for place, line in enumerate(told) if reply.who and reply.who.id in line.changes]
            place = about[-1] + 1 if about else len(told)
            while place < len(told) and (told[place].runs_on or told[place].voice is Voice.SPEECH):
                place += 1
            told[place:place] = self.phrasing.speech([reply])
        return told

    def players_move(self) -> Line | None:
        """A move with no order names nobody, so it may be a player's if the unit has any."""
        if self.turn.deeds or not self.turn.move or not self.phrasing.has_players(self.turn.actor):
            return None
        return self._head([], has_sequel=False)

    def _is_told(self, note: Note) -> bool:
        return self.is_personal or self.phrasing.is_told(note)

    def _is_notable(self, deed: Deed) -> bool:
        order = deed.order
        if order.say or order.words:
            return True
        if order.failure:
            return self.is_personal and not self.turn.outcomes
        wording = self.phrasing.game.story.deed(order.action, deed.outcomes)
        return self.is_personal or not (deed.failed or (wording and wording.minor))

    def _sentence(self, note: Note) -> Sentence:
        """It loses its figures where the turn goes on to change them, or has shots that give them."""
        said = self.phrasing.note(note)
        is_shot = any(volley.target == note.who and volley.wounds for volley in self.volleys)
        alike = [other for other in self.turn.notes if other.who == note.who and self.phrasing.note(other).figures]
        return said if alike and alike[-1] is note and not is_shot else Sentence(said.text)

    def _deeds(self, deeds: list[Deed], totals: bool) -> list[str]:
        """The shots come first, unless a deed may have led to them."""
        own = f"{self.unit_name}'s" if self.is_personal else "its"
        opening = self.turn.opening
        said = [(deed, phrase) for deed in deeds if (phrase := self.phrasing.deed(deed, own)).text]
        # Of a deed that is done twice, only the last figures still hold.
        latest = {text: figures if totals else "" for text, figures in _in_sequence(said)}
        phrases = [self.phrasing.note(opening).text] if opening else []
        phrases += [f"{text} ({figures})" if figures else text for text, figures in latest.items()]
        lead_in: Event | None = opening or next((deed.check or deed.order for deed, _ in said if deed.shoots), None)
        for shot in self.turn.shots:
            if feat := self.phrasing.game.story.feat(shot):
                phrases.append(feat)
                lead_in = shot
        is_fresh = isinstance(lead_in, Shot) or len(phrases) == 1
        shots: list[str] = []
        for volley in self.volleys:
            is_named = lead_in and lead_in.other == volley.target and is_fresh and not shots
            names_weapon = len(self.volleys) == 1 and not opening
            ways = volley.as_dealt("it" if is_named else volley.target.name, own if names_weapon else "")
            shots.append(
                self.phrasing.pick(ways, self.unit_name, volley.target.name) + (volley.total if totals else "")
            )
        return phrases + shots if lead_in else shots + phrases

    def _text(self, notes: list[Note], has_sequel: bool, totals: bool) -> str:
        """Carries on from the line's subject. What befalls other subjects follows, in sentences of its own."""
        turn = self.turn
        deeds = list(filter(self._is_notable, turn.deeds))
        is_idle = not (turn.shots or turn.opening or notes or has_sequel)
        is_crews_routine = turn.by is None and self.phrasing.has_players(turn.actor)
        if is_idle and not (deeds or is_crews_routine):
            deeds = turn.deeds[-1:]
        phrases = self._deeds(deeds, totals)
        others: dict[str, list[str]] = defaultdict(list)
        for note in notes:
            said = self._sentence(note)
            others[self.phrasing.reader.subject(note)].append(said.with_figures if totals else said.text)
        if turn.move and (turn.move.crash_stop or is_idle or (self.is_personal and not (turn.shots or has_sequel))):
            others[self.unit_name].append(self.phrasing.move(turn.move))
        if not self.is_personal:
            phrases += others.pop(self.unit_name, [])
        if turn.deeds and not phrases and (others or turn.words):
            phrases = [f"orders {turn.deeds[-1].order.title}"]
        remark = FIRST_BLOOD_WORDS if self._draws_first_blood else ""
        return joined(" ", chained(phrases), remark, *as_sentences(self.phrasing, others, notes))

    @property
    def _draws_first_blood(self) -> bool:
        return any(volley.is_first_blood for volley in self.volleys)

    def _head(self, notes: list[Note], has_sequel: bool) -> Line | None:
        text, without_total = (self._text(notes, has_sequel, totals) for totals in (True, False))
        if not text:
            return None
        before = self._whereabouts(text)
        line = Line(Voice.ACCOUNT, joined(" ", before, text), self._subject, self.turn.actor, self._weight)
        line.without_total = joined(" ", before, without_total)
        line.changes = {volley.target.id for volley in self.volleys if volley.wounds}
        line.changes |= {note.who.id for note in self.turn.notes if note.who}
        marked = [self.turn.opening] if self.turn.opening else []
        if mark := FIRST_BLOOD if self._draws_first_blood else self.phrasing.mark(marked):
            line.voice, line.mark = Voice.TURNING_POINT, mark
            line.weight = max(line.weight, Weight.NOTABLE)
        elif any(volley.hits for volley in self.volleys):
            line.mark = HIT
        return line

    @property
    def _subject(self) -> str:
        if self.player is not None:
            return self.phrasing.reader.name(self.player)
        return STAND_IN if self.turn.stands_in else self.unit_name

    def _whereabouts(self, text: str) -> str:
        """A player's unit, where the players have several and the text does not name it."""
        if not self.is_personal or self.unit_name in text:
            return ""
        crewed = sum(unit.crew is Crew.PLAYERS for unit in self.phrasing.reader.battle.units)
        return f"({self.unit_name})" if crewed > 1 else ""

    @property
    def _weight(self) -> Weight:
        reader, turn = self.phrasing.reader, self.turn
        if self.player is not None:
            return Weight.OWN if reader.includes(self.player) else Weight.PLAYERS
        weights = [Weight.OURS if self.turn.stands_in else Weight.ROUTINE]
        weights += [reader.weigh(note, turn.actor) for note in turn.notes if self._is_told(note)]
        weights += [reader.concern(volley.target) for volley in self.volleys if volley.hits]
        if any(reader.concern(volley.target) is Weight.OURS for volley in self.volleys):
            weights.append(Weight.NEAR_MISS)
        if self.phrasing.has_players(turn.actor):
            weights.append(reader.concern(turn.actor) if turn.move else Weight.CREW)
        if turn.words:
            weights.append(Weight.NOTABLE)
        return max(weights)
