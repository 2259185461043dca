"""Gives notes lines of their own: one for each subject, or one for all the subjects that share a lot."""

from collections import defaultdict
from collections.abc import Callable
from itertools import groupby

from voidpost.presentation.text.phrasing import Phrasing, chained
from voidpost.presentation.text.story_lines import Line, Voice
from voidpost.presentation.text.weights import Weight
from voidpost_rules.api.basics import listed
from voidpost_rules.api.events import Note, Sentence, Who
from voidpost_rules.api.state import Change, ObjectiveChanged

MOST_SUBJECTS = 12

Run = list[Note]
"""Notes with one subject."""


def likeness(words: Phrasing, run: Run) -> str:
    """What can be said of several subjects at once. Runs that agree in it can share a line."""
    if len(run) == 1 and (plural := words.plural(run[0])):
        return plural
    return chained(words.note(note).text for note in run)


def shared_line(words: Phrasing, runs: list[Run]) -> Line:
    names = listed((words.subject(run[0]) for run in runs), "and", MOST_SUBJECTS)
    text = likeness(words, runs[0])
    is_plural = text == words.plural(runs[0][0])
    return _line(words, [note for run in runs for note in run], None, text, names if is_plural else f"Each of {names}")


def as_sentences(words: Phrasing, told: dict[str, list[str]], notes: list[Note]) -> list[str]:
    """A sentence for each subject's phrases, or one for all the subjects of whom just the same is said."""
    alike: dict[str, list[str]] = defaultdict(list)
    for subject, phrases in told.items():
        alike[chained(phrases)].append(subject)
    plurals = {words.note(note).text: words.plural(note) for note in notes}
    sentences = []
    for text, subjects in alike.items():
        if len(subjects) > 1 and plurals.get(text):
            sentences.append(f"{listed(subjects, 'and', MOST_SUBJECTS)} {plurals[text]}")
        else:
            sentences += [f"{subject} {text}" for subject in subjects]
    return sentences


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
        # News of an objective runs on only from a turning point, since it would seem to follow from any other line.
        if lines and isinstance(run[0], ObjectiveChanged) and run[0].kind is not Change.SET:
            line.runs_on = lines[-1].voice is Voice.TURNING_POINT
        lines.append(line)
    return lines
