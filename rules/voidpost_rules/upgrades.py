"""Brings stored battles, events and campaigns up to the current format, one format at a time.

Each step works on plain data, in place, and imports none of the stored types, so later changes to them cannot break it.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from voidpost_rules.core.basics.names import listed

Data = dict[str, Any]


class Unreadable(Exception):
    """The bytes are damaged, or come from a newer version."""


def _unchanged(data: Data) -> None:
    pass


class Upgrade(NamedTuple):
    battle: Callable[[Data], None]
    event: Callable[[Data], None]
    campaign: Callable[[Data], None] = _unchanged
    entry: Callable[[Data], None] = _unchanged
    """Of a campaign's ledger."""


_FINISHES_IN_FORMAT_1 = {
    "The battle ends undecided.": "undecided",
    "No side holds the field.": "no side left",
    "The battle is called off.": "called off",
}
_QUOTES_IN_FORMAT_1 = re.compile(
    r"answers: “(?P<answer>.+)”"
    r"|The stakes are now: (?!none\.)(?P<stakes>.+)"
    r"|has (?P<effect>.+?)(?: for \d+ turns? of its own)?\."
)
"""Format 1 did not record who typed what. These are the sentences that held a GM's own words."""
_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_DESTINATION_IN_FORMAT_1 = re.compile(rf".* (A?)([A-Z])([1-9]\d?) facing ({'|'.join(_COMPASS)})")
"""Format 1 had an order's destination only at the end of its title."""


def _pose(found: re.Match[str]) -> list[Any]:
    prefix, letter, row, facing = found.groups()
    column = 26 * len(prefix) + ord(letter) - ord("A")
    return [[column, int(row) - 1], _COMPASS.index(facing)]


def _conclusion(outcome: str, sides: list[Data]) -> Data:
    """Format 1 stored a sentence. A side's name may hold "and", so winners are told apart only by the known sides."""
    if outcome in _FINISHES_IN_FORMAT_1:
        return {"finish": _FINISHES_IN_FORMAT_1[outcome]}
    named = outcome.removeprefix("Victory for ").removesuffix(".")
    shown = [side for side in sides if side.get("shown")]
    teams = ([ally["name"] for ally in shown if ally["team"] == side["team"]] for side in shown)
    winners = next((team for team in teams if listed(team, "and") == named), [named])
    return {"finish": "victory", "winners": winners}


def _record_sides(battle: Data) -> None:
    """Format 1 knew a player's side only by their seat. A seat in a unit that fights on counts before any other."""
    units = sorted(battle.get("units", []), key=lambda unit: unit.get("status", "active") == "active")
    sides = {seat.get("player"): unit["side"] for unit in units for seat in unit.get("seats", [])}
    for person in battle.get("people", []):
        if person["id"] in sides:
            person["side"] = sides[person["id"]]


def _battle_to_2(battle: Data) -> None:
    battle.setdefault("settings", {})["detail"] = "full"
    # Format 1 did not record first blood, so a battle that has begun claims none.
    battle["blooded"] = bool(battle.get("round"))
    battle["units_added"] = battle.pop("mustered", 0)
    battle["hidden_units_added"] = battle.pop("mustered_hidden", 0)
    if battle.get("round"):
        _record_sides(battle)
    if outcome := battle.pop("outcome", ""):
        battle["conclusion"] = _conclusion(outcome, battle.get("sides", []))


def _event_to_2(event: Data) -> None:
    if event["type"] == "Ended":
        event["conclusion"] = _conclusion(event.pop("outcome"), sides=[])
    elif event["type"] == "Ordered" and event["title"] == "Pass":
        event["action"] = "pass"
    elif event["type"] == "Ordered" and (found := _DESTINATION_IN_FORMAT_1.fullmatch(event["title"])):
        event["destination"] = _pose(found)
    elif event["type"] == "Noted" and (found := _QUOTES_IN_FORMAT_1.fullmatch(event["text"])):
        kind = str(found.lastgroup)
        event["quote"] = {"kind": kind, "text": found[kind]}


UPGRADES = (Upgrade(_battle_to_2, _event_to_2),)
"""The first takes format 1 to format 2, and so on. Adding one raises `FORMAT`."""
FORMAT = len(UPGRADES) + 1


def upgrade_battle(battle: Any) -> Any:
    found = battle.get("format") if isinstance(battle, dict) else None
    for upgrade in _upgrades_from(found):
        _run(upgrade.battle, battle)
    battle["format"] = FORMAT
    return battle


def upgrade_events(events: list[Any], found: int) -> list[Any]:
    for upgrade in _upgrades_from(found):
        for event in events:
            _run(upgrade.event, event)
    return events


def upgrade_campaign(campaign: Any) -> Any:
    found = campaign.get("format") if isinstance(campaign, dict) else None
    for upgrade in _upgrades_from(found):
        _run(upgrade.campaign, campaign)
    campaign["format"] = FORMAT
    return campaign


def upgrade_entry(entry: Any, found: int) -> Any:
    for upgrade in _upgrades_from(found):
        _run(upgrade.entry, entry)
    return entry


def _upgrades_from(found: object) -> tuple[Upgrade, ...]:
    if not isinstance(found, int):
        raise Unreadable("It has no format number.")
    if not 1 <= found <= FORMAT:
        raise Unreadable(f"It has format {found}, and this version reads formats 1 to {FORMAT}.")
    return UPGRADES[found - 1 :]


def _run(step: Callable[[Data], None], data: Any) -> None:
    """Nothing has checked the data's shape yet, and an uploaded file may hold anything."""
    try:
        step(data)
    except (AttributeError, LookupError, TypeError) as error:
        raise Unreadable("It does not have the shape of its format.") from error
