"""The tables of a scenario's file, in the words that a GM types."""

from contextlib import AbstractContextManager

from msgspec import Struct

from voidpost_rules.core.basics.grid import Terrain
from voidpost_rules.core.basics.names import MAX_NAME
from voidpost_rules.core.catalogue import blaming
from voidpost_rules.core.commands.objectives import Names
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.state.commanders import Occasion
from voidpost_rules.core.state.effects import Stat


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    pass


class EffectEntry(Entry, frozen=True):
    name: str
    stat: str = Stat.NOTHING.value
    amount: int = 0
    turns: int | None = None


class CommanderEntry(Entry, frozen=True):
    """It has a field for each `Occasion`, which holds one line or several."""

    name: str
    portrait: str = ""
    arriving: str | list[str] = []
    threatening: str | list[str] = []
    hurt: str | list[str] = []
    breaking: str | list[str] = []
    dying: str | list[str] = []
    winning: str | list[str] = []

    @property
    def lines(self) -> dict[Occasion, list[str]]:
        given = {occasion: getattr(self, occasion) for occasion in Occasion}
        return {occasion: [lines] if isinstance(lines, str) else lines for occasion, lines in given.items()}


class ShipEntry(Deployment, frozen=True, omit_defaults=True):
    stance: str = ""
    target: str = ""
    status: str = ""
    reserve: bool = False
    """It waits for a trigger to bring it."""
    effects: list[EffectEntry] = []
    commander: CommanderEntry | None = None
    """Of the first ship, if there are several."""


class SideEntry(Entry, frozen=True):
    name: str
    ally: str = ""
    neutral: bool = False
    stance: str = ""
    target: str = ""
    first: bool = False


class MarkerEntry(Entry, frozen=True):
    at: str
    name: str = ""
    terrain: str = Terrain.ZONE.value
    radius: int = 0
    blocks: bool | None = None


class CueEntry(Entry, frozen=True):
    round: int
    text: str
    advice: bool = False


class StanceEntry(Entry, frozen=True):
    stance: str
    ship: str = ""
    side: str = ""
    target: str = ""


class TriggerEntry(Entry, frozen=True):
    when: str = ""
    round: int | None = None
    ships: Names = ""
    of: str = ""
    count: int = 1
    at: str = ""
    radius: int | None = None
    objective: str = ""
    text: str = ""
    bring: Names = ""
    reveal: Names = ""
    show: Names = ""
    stances: list[StanceEntry] = []
    gm: list[dict[str, str | int]] = []
    """Each has a `command`, a `ship`, and that command's options."""


def blaming_entry(table: str, index: int, name: str = "") -> AbstractContextManager[None]:
    """Names the entry, such as `ships #2 (Kestrel)`, in any refusal."""
    label = f" ({name[:MAX_NAME]})" if name else ""
    return blaming(f"{table} #{index + 1}{label}")
