"""The sentences for the events of objectives and triggers."""

from voidpost_rules.core.basics.names import counted, with_stop
from voidpost_rules.core.sentences import Sentence, Wording
from voidpost_rules.core.state.messages import TriggerRefused
from voidpost_rules.core.state.missions import Change, Crippled, GotThrough, ObjectiveChanged, Scanned


def _changed(note: ObjectiveChanged) -> Sentence:
    objective = "optional objective" if note.optional else "objective"
    if note.kind is Change.ADVANCED:
        return Sentence(f"{note.title}: {note.done} of {note.needed}.")
    heading = f"New {objective}" if note.kind is Change.SET else f"{objective.capitalize()} {note.kind}"
    secret = ", in secret" if note.secret else ""
    return Sentence(with_stop(f"{heading} for {note.side}{secret}: {note.title}"))


def _scanned(note: Scanned) -> Sentence:
    subject = note.other.name if note.other else note.place
    if note.rounds_left:
        return Sentence(f"scans {subject}, which needs {counted(note.rounds_left, 'more scan')}.")
    return Sentence(f"completes its scan of {subject}.")


WORDING: Wording = {
    ObjectiveChanged: _changed,
    Scanned: _scanned,
    Crippled: "is crippled, and out of the fight.",
    GotThrough: "reaches {place}, and is safely away.",
    TriggerRefused: "A trigger could not run /gm {command}. {refusal}",
}
