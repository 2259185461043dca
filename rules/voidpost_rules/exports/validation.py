"""Validates an uploaded battle, which anyone may have edited.

The bounds are not `msgspec.Meta` constraints on the stored types, because the database is decoded with those types too:
a battle that play took past a bound would never open again. One walk over the values also bounds every field that a
rule set adds, with no annotation to forget.
"""

import re
from collections.abc import Hashable, Iterable
from typing import Any
from unicodedata import normalize

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from voidpost_rules.core.basics.documents import fault_in_words
from voidpost_rules.core.basics.grid import MAX_BOARD, MIN_BOARD, Square
from voidpost_rules.core.basics.names import MAX_NAME, MAX_PROSE_LINES, fold, tidy_words
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.boarding.squads import Squad
from voidpost_rules.core.catalogue import blaming
from voidpost_rules.core.commands.base import MAX_PEOPLE
from voidpost_rules.core.commands.objectives import MAX_OBJECTIVES, check_objective
from voidpost_rules.core.commands.settings import MAX_ROUNDS, MAX_STAKES
from voidpost_rules.core.commands.staging import MAX_MARKERS, MAX_RADIUS
from voidpost_rules.core.deployment.building import checked_overlay, hull_names, stock_of
from voidpost_rules.core.deployment.callsigns import replace_offensive_callsigns
from voidpost_rules.core.deployment.fields import MAX_HP, fields
from voidpost_rules.core.deployment.launching import MAX_UNITS
from voidpost_rules.core.deployment.sides import MAX_SIDES
from voidpost_rules.core.flow.seats import MAX_SEATS
from voidpost_rules.core.game import Game
from voidpost_rules.core.missions.triggers import MAX_TRIGGERS, check_call
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.deadlines import DAY
from voidpost_rules.core.state.missions import MAX_LABEL, Area
from voidpost_rules.core.state.units import Unit
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import load
from voidpost_rules.upgrades import Unreadable, upgrade_battle

_MOST_ITEMS = 2 * MAX_UNITS
_LONGEST_TEXT = 2000
_LARGEST = 9999
_RANGES = {
    "deadline": (60, 365 * DAY),
    "round": (0, 2 * MAX_ROUNDS),
    "round_limit": (1, 2 * MAX_ROUNDS),
    "arrives": (0, 2**53),
    "radius": (0, MAX_RADIUS),
    "rounds": (1, MAX_ROUNDS),
    "count": (0, MAX_UNITS),
    "max_hp": (1, 2 * MAX_HP),
    "hp": (0, 2 * MAX_HP),
    "temporary_hp": (0, MAX_HP),
    "amount": (-99, 99),
    "rotation": (0, 3),
    "layout": (0, 2),
    "ban_length": (0, _LARGEST),
    "cargo": (0, 10**7),
    **dict.fromkeys(("complement", "aboard", "dead", "injured", "in_sickbay"), (0, 10**6)),
    **dict.fromkeys(("number", "serial", "card", "orders", "shots_fired", "shots_landed"), (0, 10**6)),
    **dict.fromkeys(("id", "subject", "last_hit_by"), (-_LARGEST, 10**6)),
    **dict.fromkeys(("units_added", "hidden_units_added"), (0, _LARGEST)),
    **dict.fromkeys(("turns", "repairs_tried", "setbacks", "escape"), (0, _LARGEST)),
    **dict.fromkeys(("troops", "platoons"), (0, 99)),
}
_PEOPLE = ("player", "by", "deputy", "victim", "source", "proprietor", "owned_by", "askers", "joined")
"""Whatever the rule set, fields of these names hold a person."""
_REPLACED = ("told", "untold", "rolled", "secret", "wait", "user", "overlay")
"""Loading sets these afresh."""


def validated_battle(data: dict[str, Any]) -> Battle:
    try:
        data = upgrade_battle(msgspec.to_builtins(data))
        battle = load(msgspec.json.encode(data))
    except Unreadable as error:
        raise Malformed(fault_in_words(str(error).rstrip("."), "battle")) from None
    _require(battle.game in GAMES, "game", "is no game that this release plays")
    game = GAMES[battle.game]
    _require((battle.size is not None) == game.grid, "size", f"does not suit {game.id}")
    for length in battle.size or ():
        _require(MIN_BOARD <= length <= MAX_BOARD, "size", f"must be {MIN_BOARD} to {MAX_BOARD} squares each way")
    for part, most in (("people", MAX_PEOPLE), ("sides", MAX_SIDES), ("units", MAX_UNITS), ("markers", MAX_MARKERS)):
        _require(len(getattr(battle, part)) <= most, part, f"may have at most {most} entries")
    _check_values(battle, battle, data, "", "")
    _check_battle(game, battle)
    _check_mission(game, battle)
    with blaming("battle.overlay"):
        battle.overlay = checked_overlay(game, battle.overlay)
    for number, unit in enumerate(battle.units, 1):
        _check_unit(game, battle, unit, f"units #{number}")
    replace_offensive_callsigns(battle)
    return battle


def _require(holds: object, place: str, fault: str) -> None:
    if not holds:
        raise Malformed(f"In battle.{place.lstrip('.')}: it {fault}.")


def _require_unique(values: Iterable[Hashable], place: str, what: str) -> None:
    listed = list(values)
    _require(len(set(listed)) == len(listed), place, f"has the same {what} twice")


def _check_values(battle: Battle, value: object, written: Any, place: str, key: str) -> None:
    """The bounds that every number, text and list must keep, whichever rule set it belongs to."""
    match value:
        case Struct():
            names = value.__struct_fields__
            written = written if isinstance(written, dict) else {}
            for name in written:
                if name not in names and name != value.__struct_config__.tag_field:
                    _require(False, f"{place}.{name[:40]}", "is no field of a battle")
            for name, part in zip(names, astuple(value), strict=True):
                # Most fields are empty, and only an empty text or a 0 can be out of bounds.
                if (part or isinstance(part, str) or type(part) is int) and name not in _REPLACED:
                    _check_values(battle, part, written.get(name), f"{place}.{name}", name)
        case Square():
            _require(0 <= min(value) <= max(value) < MAX_BOARD, place, "is off the board")
        case list() | tuple() | dict():
            items = [*value, *value.values()] if isinstance(value, dict) else value
            _require(len(value) <= _MOST_ITEMS, place, f"may have at most {_MOST_ITEMS} entries")
            parts = written if isinstance(written, list) else [None] * len(items)
            for index, item in enumerate(items):
                is_key = isinstance(value, dict) and index < len(value)
                part = parts[index] if index < len(parts) else None
                _check_values(battle, item, part, f"{place} #{index % len(value) + 1}", "" if is_key else key)
        case str():
            least, most = (0, _LONGEST_TEXT) if key != "name" or ".turn" in place else (1, MAX_NAME + 20)
            _require(least <= len(value) <= most, place, f"must have {least} to {most} characters")
            lines = value.split("\n") if key == "say" else [value]
            _require(len(lines) <= MAX_PROSE_LINES and all(map(is_one_line, lines)), place, "has control codes")
        case int() if key in _PEOPLE:
            _require(0 <= value < len(battle.people), place, "names nobody who is in the battle")
        case int():
            least, most = _RANGES.get(key, (-_LARGEST, _LARGEST))
            _require(least <= value <= most, place, f"must be from {least} to {most}")


def is_one_line(text: str) -> bool:
    if text.isascii() and text.isprintable() and len(text) <= _LONGEST_TEXT:
        return True
    return len(text.splitlines()) < 2 and tidy_words(text, _LONGEST_TEXT).split() == normalize("NFC", text).split()


def _check_battle(game: Game, battle: Battle) -> None:
    sides = {side.name for side in battle.sides}
    _require(len(battle.stakes) <= MAX_STAKES, "stakes", f"may have at most {MAX_STAKES} characters")
    _require([person.id for person in battle.people] == list(range(len(battle.people))), "people", "is misnumbered")
    _require_unique(map(fold, (side.name for side in battle.sides)), "sides", "name")
    _require_unique((unit.id for unit in battle.units), "units", "id")
    _require_unique((unit.callsign for unit in battle.units), "units", "callsign")
    _require_unique((card.id for card in battle.cards), "cards", "id")
    values = {setting.id: setting.values for setting in game.settings}
    for name, value in battle.settings.options.items():
        _require(value in values.get(name, ()), f"settings.options.{name[:40]}", f"is no setting of {game.id}")
    traits = {trait.id: trait.values for trait in game.space.traits}
    for number, person in enumerate(battle.people, 1):
        known = all(value in traits.get(name, ()) for name, value in (person.sheet or {}).items())
        _require(known, f"people #{number}.sheet", f"is no sheet of {game.id}")
    for number, card in enumerate(battle.cards, 1):
        _require(card.kind in game.cards, f"cards #{number}.kind", f"is no card of {game.id}")
        _require(
            card.blocks == bool(game.cards[card.kind].default), f"cards #{number}.blocks", "does not suit its kind"
        )
        _require(card.id <= battle.serial, f"cards #{number}.id", "is past the battle's serial")
        if game.cards[card.kind].is_about_person:
            _require(-1 <= card.subject < len(battle.people), f"cards #{number}.subject", "names nobody")
    for number, marker in enumerate(battle.markers, 1):
        _require(battle.size and battle.size.holds(marker.square), f"markers #{number}.square", "is off the board")
    for part in ("initiative", "upcoming"):
        _require(all(slot.side in sides for slot in getattr(battle, part)), part, "names a side that is not there")
    if battle.phase is Phase.SETUP:
        _require(not (battle.round or battle.turn), "phase", "is set-up, but the battle has begun")
    elif battle.phase is not Phase.ENDED:
        _require(battle.round, "round", "must be 1 or more in a battle that has begun")


def _check_mission(game: Game, battle: Battle) -> None:
    _require(len(battle.objectives) <= MAX_OBJECTIVES, "objectives", f"may have at most {MAX_OBJECTIVES} entries")
    _require(len(battle.triggers) <= MAX_TRIGGERS, "triggers", f"may have at most {MAX_TRIGGERS} entries")
    sides = {"", *(side.name for side in battle.sides)}
    for number, objective in enumerate(battle.objectives, 1):
        place = f"objectives #{number}"
        _require(objective.side and {objective.side, objective.of} <= sides, place, "names a side that is not there")
        _require(len(objective.label) <= MAX_LABEL, f"{place}.label", f"may have at most {MAX_LABEL} characters")
        _check_area(battle, objective.area, place)
        with blaming(f"battle.{place}"):
            check_objective(game, battle, objective)
    for number, trigger in enumerate(battle.triggers, 1):
        _check_area(battle, trigger.area, f"triggers #{number}")
        with blaming(f"battle.triggers #{number}"):
            for call in trigger.calls:
                check_call(game, call)


def _check_area(battle: Battle, area: Area | None, place: str) -> None:
    _require(area is None or (battle.size and battle.size.holds(area.square)), f"{place}.area", "is off the board")


def _check_unit(game: Game, battle: Battle, unit: Unit, place: str) -> None:
    kinds = [rules.kind for rules in game.all_rules]
    _require(type(unit) in kinds, f"{place}.kind", f"is no unit of {game.id}")
    _require(any(side.name == unit.side for side in battle.sides), f"{place}.side", "names a side that is not there")
    _require(re.fullmatch(r"\??[A-Z]{3}[0-9]{0,3}", unit.callsign), f"{place}.callsign", "must be like KES or VIP12")
    _require(unit.hp <= unit.max_hp, f"{place}.hp", "is above max_hp")
    _require(unit.hp or not unit.active, f"{place}.hp", "is 0, but the unit is active")
    _require(len(unit.seats) <= MAX_SEATS, f"{place}.seats", f"may have at most {MAX_SEATS} entries")
    _require_unique((seat.name for seat in unit.seats), f"{place}.seats", "seat")
    _require(any(seat.name == unit.helm and not seat.spare for seat in unit.seats), f"{place}.helm", "names no seat")
    for number, order in enumerate(unit.kept, 1):
        _require(order.action in game.actions, f"{place}.kept #{number}.action", f"is no action of {game.id}")
        _require(order.unit == unit.id, f"{place}.kept #{number}.unit", "names another unit")
        _require(order.card is None or battle.card(order.card), f"{place}.kept #{number}.card", "names no open card")
    if game.is_ship(unit):
        _require(not battle.size or battle.size.holds(unit.square), f"{place}.pose", "is off the board")
        _check_ship(game, unit, place)
    elif isinstance(unit, Squad):
        _require(not isinstance(battle.unit(unit.host), Squad), f"{place}.host", "is not a ship")
        _require(unit.square in unit.plan.floor, f"{place}.pose", "is off its deck")
        _require(len(unit.seats) == 1, f"{place}.seats", "must have one entry")


def _check_ship(game: Game, ship: Unit, place: str) -> None:
    """The ship must be one that the GM could have made with `/ship edit`."""
    with blaming(f"battle.{place}.overlay"):
        ship.overlay = checked_overlay(game, ship.overlay)
    _require(ship.hull in hull_names(game, ship.overlay), f"{place}.hull", f"is no hull of {game.id}")
    model = stock_of(game, ship)
    for field in (choice.value for choice in fields(game, ship) if choice.key not in ("hp", "troops")):
        with blaming(f"battle.{place}, {field.name}"):
            if (value := field.get(ship)) != field.get(model):
                field.set(model, value)
    fixed = [[seat.name for seat in unit.seats if not seat.spare] for unit in (ship, model)]
    _require(fixed[0] == fixed[1], f"{place}.seats", "lacks the seats that such a ship has")
    _require(all(seat.role in game.space.seat_help for seat in ship.seats), f"{place}.seats", "has an unknown role")
