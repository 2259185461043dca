"""How the Intrepid notes are told."""

from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.sentences import Sentence, Wording
from voidpost_rules.intrepid.mechanics import notes


def _shot_remark(shot: notes.CraftShot) -> Sentence:
    remarks = [f"from {shot.origin}"] if shot.origin else []
    if shot.spared:
        remarks.append("one shot cannot destroy a player's ship at full HP")
    return Sentence("; ".join(remarks))


def _meditation_changed(note: notes.MeditationChanged) -> Sentence:
    if note.ended:
        return Sentence("loses the bonus of Battle Meditation.")
    return Sentence("is strengthened by Battle Meditation.", f"+{note.bonus} attack")


def _flight_formed(note: notes.FlightFormed) -> Sentence:
    gain = f"+{note.temporary_hp} temporary HP and an extra attack"
    return Sentence(f"forms a flight with {listed(note.wingmen, 'and')}.", gain)


WORDING: Wording = {
    notes.CraftShot: _shot_remark,
    notes.CraftRepaired: ("is repaired.", "+{amount}, to {hp}/{max_hp} HP"),
    notes.CraftLost: {
        "destroyed": "is destroyed!",
        "hulk": "is a hulk, which could be repaired.",
        "ruled destroyed": "is destroyed, the GM rules.",
        "ruled hulk": "is a hulk, the GM rules.",
    },
    notes.MeditationChanged: _meditation_changed,
    notes.FlightFormed: _flight_formed,
    notes.FlightReduced: {
        "deserted": "is left by its wingmen.",
        "shot down": "is shot down on {leader}'s wing.",
        "driven off": "is driven off {leader}'s wing.",
    },
    notes.PodFate: {
        "ejected": "ejects, and will be picked up on their next turn, as they choose with /rescue.",
        "adrift": "ejects, with no ship to pick them up.",
        "picked up": "is picked up by {rescuer}.",
        "defeated": "is defeated, and out of the battle.",
    },
    notes.HulkAwarded: {
        "unclaimed": "The hulk of {hulk} drifts at {square}, unclaimed.",
        "recovered": "The field falls to {salvor}, who may recover the hulk of {hulk} at {square}.",
        "claimed": "The field falls to {salvor}, who may claim the hulk of {hulk} at {square}.",
    },
}
