"""How a boarding reads in a story."""

from voidpost_rules.core.boarding import notes
from voidpost_rules.core.story import MINOR, DeedWording, NoteWording, StoryWording

_BOARDING = NoteWording("⚔️")

STORY = StoryWording(
    deeds={
        "board attempt": DeedWording(("goes in to board",), ("goes in to board",)),
        "board launch": DeedWording(("sends out boarders",)),
        "board return": DeedWording(("calls off the boarding",)),
        "board defend": DeedWording(("goes below to repel the boarders",)),
        "board follow": DeedWording(("goes to join the boarders",)),
        "board advance": DeedWording(
            ("pushes along the deck to {to}", "advances along the deck to {to}"), outcome=notes.SquadMoved
        ),
        "board attack": DeedWording(),
        "board withdraw": DeedWording(("calls the retreat",)),
    },
    notes={
        (notes.Crossing, "launched"): NoteWording(plural="are launched, bound for {other.name}."),
        (notes.Crossing, "boarded"): NoteWording("⚔️", plural="put boarders on {other.name}."),
        notes.BoardingEnded: _BOARDING,
        (notes.BoardingEnded, "captured"): NoteWording("🏴"),
        notes.SquadMoved: MINOR,
        notes.SquadOut: NoteWording(),
    },
)
