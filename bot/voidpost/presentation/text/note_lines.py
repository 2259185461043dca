"""Gives notes lines of their own: one for each subject, or one for all the subjects that share a lot."""

from collections.abc import Callable
from itertools import groupby

from voidpost.presentation.text.phrasing import Phrasing, chained
from voidpost.presentation.text.story_lines import Line, Voice
from voidpost.presentation.text.weights import Weight
from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.sentences import Sentence
from voidpost_rules.core.state.events import Note, Who

MOST_SUBJECTS = 12

Run = list[Note]
"""Notes with one subject."""


def likeness(words: Phrasing, run: Run) -> str:
    """What can be said of several subjects at once. Runs that agree in it can share a line."""
    if len(run) == 1 and (plural := words.game.story.of(run[0]).plural):
        return plural
    return chained(words.note(note).text for note in run)


def shared_line(words: Phrasing, runs: list[Run]) -> Line:
    names = listed((words.subject(run[0]) for run in runs), "and", MOST_SUBJECTS)
    text = likeness(words, runs[0])
    is_plural = text == words.game.story.of(runs[0][0]).plural
    return _line(words, [note for run in runs for note in run], None, text, names if is_plural else f"Each of {names}")


def _line(words: Phrasing, notes: list[Note], actor: Who | None, text: str, subject: str) -> Line:
    mark = words.mark(notes)
    weight = max(words.reader.weigh(note, actor) for note in notes)
    line = Line(Voice.ACCOUNT, text, subject, weight=weight, mark=mark)
    line.changes = {note.who.id for note in notes if note.who and not note.people}
    if mark:
        line.voice, line.weight = Voice.TURNING_POINT, max(weight, Weight.NOTABLE)
    return line


def note_lines(words: Phrasing, notes: list[Note], actor: Who | None, say: Callable[[Note], Sentence]) -> list[Line]:
    """In the order in which they happened."""

    def key(run: Run) -> object:
        can_share = words.subject(run[0]) and not any(say(note).figures for note in run)
        return likeness(words, run) if can_share else id(run)

    runs: list[Run] = []
    for note in notes:
        subject = words.subject(note)
        if subject and runs and subject == words.subject(runs[-1][0]):
            runs[-1].append(note)
        else:
            runs.append([note])
    lines = []
    for _, group in groupby(runs, key):
        run, *alike = group
        if alike:
            lines.append(shared_line(words, [run, *alike]))
            continue
        line = _line(words, run, actor, chained(say(note).with_figures for note in run), words.subject(run[0]))
        line.without_total = chained(say(note).text for note in run)
        lines.append(line)
    return lines
