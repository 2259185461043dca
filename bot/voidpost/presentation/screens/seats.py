"""Picking a ship, and a seat aboard it."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import (
    Joining,
)
from voidpost.presentation.screens.parts import (
    Button,
    ButtonStyle,
    Menu,
    Screen,
)
from voidpost.presentation.text.markup import bold, escape, lines, small
from voidpost.presentation.text.status import stakes
from voidpost_rules.api.basics import Refusal
from voidpost_rules.api.commands import ALL
from voidpost_rules.api.queries import can_join, seat_choices
from voidpost_rules.api.state import (
    Crew,
    Unit,
)


def has_room(unit: Unit) -> bool:
    return can_join(unit) and any(seat.player is None for seat in unit.seats)


def open_ships(view: BattleView) -> list[Unit]:
    return sorted(
        filter(can_join, view.battle.units), key=lambda unit: (unit.crew is not Crew.PLAYERS, not has_room(unit))
    )


def ship_picker(view: BattleView, page: int) -> Screen:
    ships = [Button(unit.name, Joining(unit.callsign), note=f"{unit.hull}, {unit.side}") for unit in open_ships(view)]
    if not ships:
        raise Refusal("No ship is open to players. The GM can add one with /ship add, or seat you with /gm assign.")
    return Screen(["### Which ship?", stakes(view), Menu.paged("Pick a ship", ships, page, lambda n: Joining(page=n))])


def seat_picker(view: BattleView, unit: Unit) -> Screen:
    free = [choice for choice in seat_choices(view.game, unit) if choice.value.player is None]
    if not free:
        raise Refusal(f"{unit.name} is full. Pick another ship, or ask the GM.")
    posts = [choice for choice in free if not choice.value.spare]
    jobs = view.game.space.seat_help
    buttons = [
        Button(choice.name.capitalize(), Joining(unit.callsign, choice.key), ButtonStyle.PRIMARY) for choice in free
    ]
    return Screen(
        [
            lines(f"### A seat aboard {escape(unit.name)}", stakes(view)),
            lines(*(f"{bold(c.name.capitalize())} {escape(jobs.get(c.value.role, ''))}" for c in free)),
            small("You may hold several. The autopilot plays any that stay empty."),
            [*buttons, Button("Every free seat", Joining(unit.callsign, ALL)).only_if(len(posts) > 1)],
        ]
    )
