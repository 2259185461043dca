"""How Intrepid reads in a story."""

from voidpost_rules.core.story import DESTROYED, HP_FIGURES, KILL, MINOR, DeedWording, NoteWording, StoryWording
from voidpost_rules.intrepid.mechanics import notes

STORY = StoryWording(
    deeds={
        "attack": DeedWording(),
        "rescue": DeedWording(),
        "repair": DeedWording(
            ("patches {own} hull", "shores up {own} plating"),
            ("cannot make a repair hold", "works on {own} hull, to no avail"),
            notes.CraftRepaired,
            figures=HP_FIGURES,
        ),
        "flight": DeedWording(("calls in the wingmen",)),
        "meditate": DeedWording(
            ("sinks into Battle Meditation", "reaches out in Battle Meditation"),
            ("cannot find the calm for Battle Meditation",),
        ),
        "counter": DeedWording(("breaks an enemy's Battle Meditation",), ("cannot break an enemy's meditation",)),
    },
    notes={
        notes.CraftLost: KILL,
        (notes.CraftLost, "destroyed"): DESTROYED,
        (notes.CraftLost, "hulk"): NoteWording("☠️", texts=("is left a drifting hulk.",), plural="are left as hulks."),
        (notes.PodFate, "ejected"): NoteWording(
            texts=("ejects, and waits for /rescue.",), plural="eject, and wait for /rescue."
        ),
        (notes.PodFate, "adrift"): NoteWording(plural="eject, with no ship to pick them up."),
        (notes.FlightReduced, "deserted"): MINOR,
        (notes.FlightReduced, "shot down"): NoteWording("☠️", plural="are shot down on {leader}'s wing."),
        notes.CraftRepaired: NoteWording(plural="are repaired."),
    },
)
