"""Tells the turns of many autopilots at once, by what became of each unit: the weightiest first."""

from collections import defaultdict
from dataclasses import dataclass, field

from voidpost.presentation.text.note_lines import likeness, note_lines, shared_line
from voidpost.presentation.text.phrasing import Phrasing, chained
from voidpost.presentation.text.story_lines import Line, Voice
from voidpost.presentation.text.turns import Turn
from voidpost.presentation.text.volleys import FIRST_BLOOD, FIRST_BLOOD_WORDS, HIT, Volley, some_of, volleys
from voidpost.presentation.text.weights import Weight
from voidpost_rules.api.basics import counted, listed
from voidpost_rules.api.events import Note, Shot, Who

MOST_KILLS = 4
"""Beyond this many turning points among units with no players, the like ones share a line."""
MOST_LISTED = 6


@dataclass
class _Lot:
    """What befell one unit."""

    who: Who
    volley: Volley | None = None
    notes: list[Note] = field(default_factory=list)
    last: Shot | Note | None = None
    """The last wound or note with figures. Only its figures still hold."""


def _lots(phrasing: Phrasing, turns: list[Turn]) -> list[_Lot]:
    lots: dict[int, _Lot] = {}
    for volley in volleys(shot for turn in turns for shot in turn.shots).values():
        if volley.hits or phrasing.has_players(volley.target):
            lots[volley.target.id] = _Lot(volley.target, volley)
    for event in (event for turn in turns for event in turn.outcomes):
        if isinstance(event, Shot) and event.other and event.lost and not event.negated:
            lots[event.other.id].last = event
        elif isinstance(event, Note) and event.who and not event.people and phrasing.is_told(event):
            lot = lots.setdefault(event.who.id, _Lot(event.who))
            lot.notes.append(event)
            if phrasing.note(event).figures:
                lot.last = event
    return list(lots.values())


def _weight(phrasing: Phrasing, lot: _Lot) -> Weight:
    weights = [phrasing.reader.weigh(note, None) for note in lot.notes]
    if lot.volley:
        weights.append(phrasing.reader.concern(lot.who) if lot.volley.hits else Weight.NEAR_MISS)
    return max(*weights, Weight.NOTABLE if _mark(phrasing, lot) else Weight.ROUTINE)


def _mark(phrasing: Phrasing, lot: _Lot) -> str:
    return phrasing.mark(lot.notes) or (FIRST_BLOOD if lot.volley and lot.volley.is_first_blood else "")


def _text(phrasing: Phrasing, lot: _Lot, totals: bool) -> str:
    phrases = []
    if volley := lot.volley:
        total = volley.total if totals and isinstance(lot.last, Shot) else ""
        phrases.append(phrasing.pick(volley.as_taken(), lot.who.name) + total)
    for note in lot.notes:
        said = phrasing.note(note)
        phrases.append(said.with_figures if totals and note is lot.last else said.text)
    return chained(phrases) + (f" {FIRST_BLOOD_WORDS}" if volley and volley.is_first_blood else "")


def _own_line(phrasing: Phrasing, lot: _Lot) -> Line:
    mark = _mark(phrasing, lot) or (HIT if lot.volley and lot.volley.hits else "")
    voice = Voice.TURNING_POINT if _mark(phrasing, lot) else Voice.ACCOUNT
    line = Line(voice, _text(phrasing, lot, totals=True), lot.who.name, weight=_weight(phrasing, lot), mark=mark)
    line.changes, line.without_total = {lot.who.id}, _text(phrasing, lot, totals=False)
    return line


def _alike_line(phrasing: Phrasing, lots: list[_Lot]) -> Line:
    return shared_line(phrasing, [lot.notes for lot in lots]) if len(lots) > 1 else _own_line(phrasing, lots[0])


def _hit_list(phrasing: Phrasing, lots: list[_Lot]) -> Line:
    """The units that were only hit, the hardest hit first."""
    if len(lots) == 1:
        return _own_line(phrasing, lots[0])
    taken = sorted((lot.volley for lot in lots if lot.volley), key=lambda volley: -volley.damage)
    entries = (volley.target.name + (f" ({volley.left} HP left)" if volley.left else "") for volley in taken)
    names = (volley.target.name for volley in taken)
    line = Line(Voice.ACCOUNT, f"Hits land on {listed(entries, 'and', MOST_LISTED)}.", weight=Weight.NEWS, mark=HIT)
    line.without_total = f"Hits land on {listed(names, 'and', MOST_LISTED)}."
    line.changes = {lot.who.id for lot in lots}
    return line


def _stalemate(turns: list[Turn]) -> Line:
    misses = sum(len(turn.shots) for turn in turns)
    actors = some_of(turn.actor.name for turn in turns if turn.actor)
    fire = f"fire {counted(misses, 'shot')}, and hit nothing" if misses else "manoeuvre, and hold their fire"
    return Line(Voice.ACCOUNT, f"{fire}.", actors, weight=Weight.ROUTINE)


def crowd_lines(phrasing: Phrasing, turns: list[Turn]) -> list[Line]:
    lots = _lots(phrasing, turns)
    others = [lot for lot in lots if not phrasing.has_players(lot.who)]
    has_room = sum(bool(lot.volley and _mark(phrasing, lot)) for lot in others) <= MOST_KILLS
    lines, only_hit = [], []
    alike: dict[str, list[_Lot]] = defaultdict(list)
    for lot in lots:
        is_first_blood = lot.volley and lot.volley.is_first_blood
        if phrasing.has_players(lot.who) or is_first_blood or (has_room and lot.volley and _mark(phrasing, lot)):
            lines.append(_own_line(phrasing, lot))
        elif not lot.notes:
            only_hit.append(lot)
        elif lot.volley and not _mark(phrasing, lot):
            lines.append(_own_line(phrasing, lot))
        else:
            alike[likeness(phrasing, lot.notes)].append(lot)
    lines += [_alike_line(phrasing, group) for group in alike.values()]
    if only_hit:
        lines.append(_hit_list(phrasing, only_hit))
    lines.sort(key=lambda line: (line.voice is Voice.TURNING_POINT, line.weight), reverse=True)
    notes = [note for turn in turns for note in turn.notes]
    unitless = [note for note in notes if (note.people or not note.who) and phrasing.is_told(note)]
    return [
        *(lines or [_stalemate(turns)]),
        *note_lines(phrasing, unitless, None, phrasing.note),
        *phrasing.speech([*notes, *(reply for turn in turns for reply in turn.replies)]),
    ]
