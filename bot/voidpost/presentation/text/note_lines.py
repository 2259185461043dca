"""Gives notes lines of their own: one for each subject, or one for all the subjects of which the same is said."""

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


def likeness(phrasing: Phrasing, run: Run) -> str:
    """What can be said of several subjects at once. Runs that agree in it can share a line."""
    if len(run) == 1 and (plural := phrasing.plural(run[0])):
        return plural
    return chained(phrasing.note(note).text for note in run)


def shared_line(phrasing: Phrasing, runs: list[Run]) -> Line:
    names = listed((phrasing.reader.subject(run[0]) for run in runs), "and", MOST_SUBJECTS)
    text = likeness(phrasing, runs[0])
    is_plural = text == phrasing.plural(runs[0][0])
    return _line(
        phrasing, [note for run in runs for note in run], None, text, names if is_plural else f"Each of {names}"
    )


def as_sentences(phrasing: Phrasing, told: dict[str, list[str]], notes: list[Note]) -> list[str]:
    """A sentence for each subject's phrases, or one for all the subjects of whom just the same is said."""
    alike: dict[str, list[str]] = defaultdict(list)
    for subject, phrases in told.items():
        alike[chained(phrases)].append(subject)
    plurals = {phrasing.note(note).text: phrasing.plural(note) for note in notes}
    sentences = []
    for text, subjects in alike.items():
        if len(subjects) > 1 and plurals.get(text):
            sentences.append(f"{listed(subjects, 'and', MOST_SUBJECTS)} {plurals[text]}")
        else:
            sentences += [f"{subject} {text}" for subject in subjects]
    return sentences


def _line(phrasing: Phrasing, notes: list[Note], actor: Who | None, text: str, subject: str) -> Line:
    mark = phrasing.mark(notes)
    weight = max(phrasing.reader.weigh(note, actor) for note in notes)
    line = Line(Voice.ACCOUNT, text, subject, weight=weight, mark=mark)
    line.changes = {note.who.id for note in notes if note.who and not note.people}
    if mark:
        line.voice, line.weight = Voice.TURNING_POINT, max(weight, Weight.NOTABLE)
    return line


def note_lines(phrasing: Phrasing, notes: list[Note], actor: Who | None, say: Callable[[Note], Sentence]) -> list[Line]:
    """In the order in which they happened."""

    def key(run: Run) -> object:
        can_share = phrasing.reader.subject(run[0]) and not any(say(note).figures for note in run)
        return likeness(phrasing, run) if can_share else id(run)

    runs: list[Run] = []
    for note in notes:
        subject = phrasing.reader.subject(note)
        if subject and runs and subject == phrasing.reader.subject(runs[-1][0]):
            runs[-1].append(note)
        else:
            runs.append([note])
    lines = []
    for _, group in groupby(runs, key):
        run, *alike = group
        if alike:
            lines.append(shared_line(phrasing, [run, *alike]))
            continue
        line = _line(
            phrasing, run, actor, chained(say(note).with_figures for note in run), phrasing.reader.subject(run[0])
        )
        line.without_total = chained(say(note).text for note in run)
        # News of an objective runs on only from a turning point, since it would seem to follow from any other line.
        if lines and isinstance(run[0], ObjectiveChanged) and run[0].kind is not Change.SET:
            line.runs_on = lines[-1].voice is Voice.TURNING_POINT
        lines.append(line)
    return lines
