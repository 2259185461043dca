"""The figures that the GM can change on any unit."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from voidpost_rules.core.basics.names import Choice, counted, find, members, tidy_name, whole_number
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game import Field, Game, UnitRules
from voidpost_rules.core.morale import MORALE_FIELD
from voidpost_rules.core.state.units import Crew, Unit

MAX_HP = 9999


def _set_hp(unit: Unit, text: str) -> None:
    unit.hp = whole_number(text, "HP (for more, raise max-hp)", 1, unit.max_hp)


def _set_max_hp(unit: Unit, text: str) -> None:
    damage = unit.max_hp - unit.hp
    unit.max_hp = whole_number(text, "Max HP", 1, MAX_HP)
    unit.hp = max(1, unit.max_hp - damage) if unit.hp else 0


def set_crew(unit: Unit, text: str) -> None:
    crew = find(members(Crew), text, "crew").value
    if unit.players and crew is not Crew.PLAYERS:
        raise Refusal(f"Players are aboard {unit.name}. Free their seats with /gm assign first.")
    unit.crew = crew
    unit.joinable = crew is Crew.PLAYERS


def _set_troops(unit: Unit, text: str) -> None:
    troops = whole_number(text, "Platoons aboard", 0, 99)
    if troops > unit.platoons:
        room = counted(unit.platoons, "platoon")
        raise Refusal(f"A {unit.hull} has room for {room}. Give it fewer, or first raise its “platoons”.")
    unit.troops = troops


def number_field(name: str, help: str, attribute: str, least: int, most: int) -> Field[Any]:
    return Field(
        name,
        f"{help}, {least} to {most}",
        lambda unit: str(getattr(unit, attribute)),
        lambda unit, text: setattr(unit, attribute, whole_number(text, help, least, most)),
    )


_FIELDS: tuple[Field[Any], ...] = (
    Field("name", "Its name", lambda unit: unit.name, lambda unit, text: setattr(unit, "name", tidy_name(text))),
    Field("max-hp", "Its full HP", lambda unit: str(unit.max_hp), _set_max_hp),
    Field("hp", "Its HP now", lambda unit: str(unit.hp), _set_hp),
    Field("crew", "players, civilian, military, veteran or elite", lambda unit: unit.crew.value, set_crew),
    Field("troops", "Platoons aboard, up to its room for them", lambda unit: str(unit.troops), _set_troops),
    MORALE_FIELD,
)


def fields(game: Game, unit: Unit) -> Sequence[Choice[Field[Any]]]:
    return _fields_under(game.rules(unit))


@cache
def _fields_under(rules: UnitRules[Any]) -> Sequence[Choice[Field[Any]]]:
    return tuple(Choice(field, field.name, field.name, field.help) for field in (*rules.fields, *_FIELDS))
