"""How the notes of a boarding are told."""

from voidpost_rules.core.boarding import notes
from voidpost_rules.core.sentences import Sentence, Wording


def _squad_moved(note: notes.SquadMoved) -> Sentence:
    landmark = f", the {note.landmark}" if note.landmark else ""
    return Sentence(f"moves along the deck to {note.to}{landmark}.")


WORDING: Wording = {
    notes.Crossing: {
        "launched": "is launched, bound for {other.name}.",
        "failed": "fails to get anyone aboard {other.name}.",
        "boarded": "puts boarders on {other.name}.",
        "docked": "docks with {other.name}.",
        "recalled": "has nowhere to take its troops now, and turns back for {other.name}.",
        "stranded": "has nowhere to take its troops now, and no ship to return to.",
        "returning": "turns back, and will dock when it reaches {other.name}.",
    },
    notes.BoardingEnded: {
        "captured": "is captured for {captors}!",
        "disabled": "is disabled by the boarders, and fights no more.",
        "repelled": "throws the boarders back.",
        "cleared": "is clear of boarders.",
    },
    notes.BoardingScene: {
        "begun": "The battle is paused while the boarding is played out as a scene.",
        "over": "The scene is over, and the battle resumes.",
    },
    notes.SquadMoved: _squad_moved,
    notes.SquadLeaderLost: ("has lost its leader.", "{penalty} attack"),
    notes.SquadOut: {
        "fell back": "falls back from the deck.",
        "surrendered": "lays down its arms.",
        "down": "is down.",
        "overcome": "is overcome.",
        "no ship": "has no ship to return to, and is out of the battle.",
        "carried off": "is carried off with {host}.",
        "lost": "is lost with {host}.",
    },
    notes.PlayerDisplaced: {
        "ship taken": "loses their seat on {who.name}.",
        "beaten": "is out of the fight, but alive.",
        "no seat": "finds no free seat on {who.name}, and may /join another ship.",
    },
}
