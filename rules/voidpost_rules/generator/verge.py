"""The setting of generated missions: its factions, names and stories, read from `verge.toml`."""

from functools import cache
from importlib.resources import files

import msgspec

from voidpost_rules.scenarios.entries import CommanderEntry, Entry


class Faction(Entry, frozen=True):
    side: str
    people: str
    """A plural, for the middle of a sentence."""
    ships: list[str]
    wings: list[str]
    commanders: list[CommanderEntry]


class Story(Entry, frozen=True):
    """One telling of a kind of mission. Its texts have fields, such as `{place}`, that `Draft.words` fills."""

    name: str
    briefing: str
    stakes: str


class Verge(Entry, frozen=True):
    side: str
    """The players'."""
    places: list[str]
    ships: list[str]
    civilians: list[str]
    terrain: dict[str, list[str]]
    factions: list[Faction]
    stories: dict[str, list[Story]]


@cache
def verge() -> Verge:
    return msgspec.toml.decode((files("voidpost_rules.generator") / "verge.toml").read_bytes(), type=Verge)


def opponent(seed: int, factions: list[Faction]) -> tuple[Faction, CommanderEntry]:
    """Going by the seed itself, a run of seeds meets every commander before it meets one again."""
    turn, index = divmod(seed, len(factions))
    faction = factions[index]
    return faction, faction.commanders[turn % len(faction.commanders)]
