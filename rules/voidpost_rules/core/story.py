"""How a rule set's orders and notes read where a battle is told as a story, and the core's own entries."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from voidpost_rules.core.state import missions, notes
from voidpost_rules.core.state.events import Event, Note, Shot
from voidpost_rules.core.state.notes import News


@dataclass(frozen=True)
class DeedWording:
    """An order, as a phrase that carries on from the name of whoever did it: a person or a unit.

    Each tuple holds ways to say the same thing. A template may use `{own}` ("Kestrel's" or "its"), `{other.name}`
    where the order's roll or note has another unit, and those fields of the `outcome` note that are not secret.
    `{named}` is what the order's title has after its colon.
    """

    done: tuple[str, ...] = ()
    """Empty where its shots, its move or its notes say it all."""
    failed: tuple[str, ...] = ()
    outcome: type[Note] | None = None
    """The note that `done` takes the place of. If the order has no such note, `done` is not said."""
    figures: str = ""
    """A template over that note's secret fields too. It follows in brackets, unless the unit is vague."""
    minor: bool = False
    """It is told only when a player does it."""
    otherwise: "DeedWording | None" = None
    """For an order that has this one's `outcome` instead."""


@dataclass(frozen=True)
class NoteWording:
    """A note with no entry is told by its usual sentence, and is a turning point if it gives a unit's fate."""

    mark: str = ""
    """An emoji makes it a turning point, with a line of its own."""
    minor: bool = False
    """It is told only where a player brought it about, or where it befalls players through nobody's order."""
    moot_after_fate: bool = False
    """It is left out of a story that also gives its unit's fate."""
    opens_fire: bool = False
    """Its unit's shots may follow with no order, and are told on its line."""
    texts: tuple[str, ...] = ()
    """Templates that take the place of its usual sentence and figures."""
    plural: str = ""
    """A template for what is said of several subjects at once."""


NoteKey = type[Note] | tuple[type[Note], str]
"""A type of note, alone or with one value of its field `kind`."""

HP_FIGURES = "{hp}/{max_hp} HP"
MINOR = NoteWording(minor=True)
FATE = NoteWording("❗")
KILL = NoteWording("☠️")
DESTROYED = NoteWording("☠️", plural="are destroyed!")
SURRENDER = NoteWording("🏳️", plural="surrender.")
ESCAPE = NoteWording("💨", plural="get away.")


@dataclass(frozen=True)
class StoryWording:
    deeds: Mapping[str, DeedWording] = field(default_factory=dict)
    """By the action's id. An action with no entry is told by its title."""
    notes: Mapping[NoteKey, NoteWording] = field(default_factory=dict)
    feats: Mapping[type[Shot], Callable[[Any], str]] = field(default_factory=dict)
    """A phrase that leads up to a remarkable shot and names its target. Empty for any other shot."""

    def __or__(self, other: "StoryWording") -> "StoryWording":
        return StoryWording({**self.deeds, **other.deeds}, {**self.notes, **other.notes}, {**self.feats, **other.feats})

    def deed(self, action: str, outcomes: Iterable[Event]) -> DeedWording | None:
        wording = self.deeds.get(action)
        other = wording and wording.otherwise
        if other and other.outcome and any(isinstance(event, other.outcome) for event in outcomes):
            return other
        return wording

    def feat(self, shot: Shot) -> str:
        return self.feats[type(shot)](shot) if type(shot) in self.feats else ""

    def of(self, note: Note) -> NoteWording:
        found = self.notes.get((type(note), getattr(note, "kind", ""))) or self.notes.get(type(note))
        return found or (FATE if note.fate else NoteWording())


STORY = StoryWording(
    deeds={
        "move": DeedWording(),
        "withdraw": DeedWording(("makes for the edge of the battle",)),
        "hail": DeedWording(("opens a channel to {named}", "calls up {named}")),
        "pass": DeedWording(("stands by",), minor=True),
        "scan": DeedWording(("runs the sensors",), ("runs the sensors, but learns nothing",)),
    },
    notes={
        (notes.Announced, News.DESTROYED): DESTROYED,
        (notes.Announced, News.SURRENDERED): SURRENDER,
        (notes.Announced, News.WITHDREW): ESCAPE,
        notes.Fled: NoteWording("💨", plural="flee the battle."),
        notes.Routed: NoteWording("💨", moot_after_fate=True, plural="break, and run."),
        notes.MineStruck: NoteWording("💥"),
        (notes.Announced, News.CEASEFIRE): NoteWording("🕊️"),
        notes.Appeared: NoteWording("📡", plural="come into view."),
        notes.SideChanged: FATE,
        (missions.ObjectiveChanged, missions.Change.MET): NoteWording("✅"),
        (missions.ObjectiveChanged, missions.Change.FAILED): NoteWording("❌"),
        notes.Yielded: NoteWording("🏳️", plural="power down their guns, and offer their surrender."),
        notes.Rallied: NoteWording(plural="take heart, and fight on."),
        missions.ObjectiveChanged: NoteWording("🚩"),
        (missions.ObjectiveChanged, missions.Change.ADVANCED): NoteWording(),
        missions.GotThrough: NoteWording("🚩"),
    },
)
