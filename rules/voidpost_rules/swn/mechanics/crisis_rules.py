"""What a kind of crisis is, as data, and the book's kinds."""

from enum import StrEnum
from importlib.resources import files
from typing import Annotated

import msgspec
from msgspec import Meta

from voidpost_rules.core.basics.names import fold, listed, tidy_words
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.catalogue import Entry
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.swn.mechanics.skills import Skill

Line = Annotated[str, Meta(min_length=1, max_length=200)]
_MODIFIABLE = (Stat.ATTACK, Stat.DEFENSE, Stat.SPEED, Stat.CHECKS)


class Timing(StrEnum):
    CONTINUING = "continuing"
    """It strikes as it begins, and lasts until it is resolved."""
    ACUTE = "acute"
    """It strikes at the end of the next round, unless it is resolved first."""
    INSTANT = "instant"
    """It strikes as it begins, and is over."""


class CrisisEffect(StrEnum):
    # While it lasts.
    HALVE_ARMOR = "halve-armor"
    LOCK_ENGINES = "lock-engines"
    STOP_GUNS = "stop-guns"
    LOSE_ACTION = "lose-action"
    DAMAGE_SYSTEM = "damage-system"
    # When it strikes.
    LOSE_CARGO = "lose-cargo"
    LOSE_CREW = "lose-crew"
    LOSE_FUEL = "lose-fuel"
    BREACH_HULL = "breach-hull"
    IMPERIL = "imperil"


class CrisisRule(Entry, frozen=True, kw_only=True):
    weight: Annotated[int, Meta(ge=0, le=100)] = 1
    """Its faces on the table's die. With none, it comes only by name."""
    kind: Timing = Timing.CONTINUING
    skills: Annotated[tuple[Skill, ...], Meta(min_length=1, max_length=5)] = (Skill.FIX,)
    """Those that most plainly deal with it."""
    effects: Annotated[tuple[CrisisEffect, ...], Meta(max_length=10)] = ()
    modifiers: dict[Stat, Annotated[int, Meta(ge=-20, le=20)]] = {}
    """Added to the ship's figures while it lasts."""
    text: Line
    """What it does, for the crew."""
    openings: Annotated[tuple[Line, ...], Meta(max_length=10)] = ()
    """What the crew sees as it begins, and what they stand to lose. Each crisis opens with one of these."""
    remedy: Line = "I find the cause and put it right with the tools aboard."
    """The words that are suggested for dealing with it."""
    harm: Annotated[float, Meta(ge=0, le=1)] = 0.1
    """Its cost to the autopilot, as a share of the ship's HP."""

    def check(self) -> None:
        if fold(self.name) in (fold(MORTAL_WOUND.name), fold(IMPROVISED.name)):
            raise Malformed("The rules keep that name for their own use. Pick another.")
        if not self.modifiers.keys() <= set(_MODIFIABLE):
            raise Malformed(f"Its modifiers may be to {listed(_MODIFIABLE)}.")
        if any(tidy_words(line) != line for line in (self.text, self.remedy, *self.openings)):
            raise Malformed("Write its text, its openings and its remedy on one line each, with single spaces.")


MORTAL_WOUND = CrisisRule(
    name="Mortal Wound",
    skills=(Skill.HEAL,),
    text="The victim dies unless someone else stabilises them.",
    openings=(
        "Someone is down on the deck plates, and is not getting up. There is far too much blood.",
        "A voice on the crew channel stops in the middle of a word. The monitor shows a pulse, and it is fading.",
        "The smoke clears on a figure slumped against the bulkhead, grey in the face and barely breathing.",
    ),
    remedy="I give first aid.",
    harm=1,
)
IMPROVISED = CrisisRule(name="Crisis", text="The GM says what it does.", harm=0.08)
"""A crisis in the GM's own words."""

DATA = files("voidpost_rules.swn") / "data"
_TABLE = msgspec.toml.decode((DATA / "crises.toml").read_bytes(), type=dict[str, list[CrisisRule]])["crises"]
SHIPPED_RULES = {rule.name: rule for rule in (*_TABLE, MORTAL_WOUND, IMPROVISED)}
"""A crisis of one of these kinds is stored by its name alone."""
