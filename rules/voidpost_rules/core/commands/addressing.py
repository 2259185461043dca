"""Works out which ship and seat a person means by an order."""

from typing import Any

from voidpost_rules.core.basics.names import Choice, find, listed
from voidpost_rules.core.basics.refusals import Ambiguous, Correction, Forbidden, Refusal
from voidpost_rules.core.commands.base import Actor, known_unit
from voidpost_rules.core.flow.seats import commanded_units, is_in_command, orderable_seats, own_seats, own_units
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.actions import Action, ActionContext
from voidpost_rules.core.projection import afford, projected_unit
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.state.units import Unit, find_unit


def seated(battle: Battle, actor: Actor) -> Person:
    person = battle.person(actor.user)
    if person is None or not any(is_in_command(battle, person, unit) for unit in battle.units):
        raise Forbidden("You have no ship in this battle. Take a seat with /join.")
    return person


def choose_seat(
    game: Game, battle: Battle, person: Person, action_id: str, ship: str = "", seat_name: str = "", later: bool = False
) -> tuple[Unit, Seat, Action[Any]]:
    """The ship and seat that this person means by this order."""
    if ship:
        unit = known_unit(battle, person.user, ship)
        if not unit.active:
            raise Refusal(f"{unit.name} {unit.status.predicate}, and takes no orders.")
        if not orderable_seats(battle, person, unit):
            yours = listed(own.name for own in own_units(battle, person))
            raise Forbidden(f"You are not aboard {unit.name}. You can order {yours}.")
    else:
        unit = _implied_unit(game, battle, person, action_id)
    action = game.action(unit, action_id)
    able = [seat for seat in unit.seats if action and action.open_to(unit, seat)]
    if not (action and able):
        group = (a for a in game.rules(unit).actions_for(unit).values() if a.id.split()[0] == action_id.split()[0])
        others = listed(f"/{a.id}" for a in group if any(a.open_to(unit, seat) for seat in unit.seats))
        raise Refusal(f"Nobody aboard {unit.name} can take that action. Try {others or '/turn'}.")
    if seat_name:
        able = [find([Choice(seat, seat.name, seat.name) for seat in able], seat_name, "seat").value]
    own = [seat for seat in own_seats(battle, person, unit) if seat in able]
    allowed = own or [seat for seat in able if seat in orderable_seats(battle, person, unit)]
    if not allowed:
        holder = battle.people[able[0].player or 0].name
        mine = listed((seat.name for seat in orderable_seats(battle, person, unit)), "and")
        raise Forbidden(f"{holder} holds {unit.name}'s {able[0].name} seat. You can order {mine or 'no seat there'}.")
    if len(allowed) > 1:
        future = projected_unit(game, battle, unit, later or not battle.is_acting(unit))
        allowed.sort(key=lambda seat: not _can_pay(game, battle, future, seat.name, action))
    return unit, allowed[0], action


def _can_pay(game: Game, battle: Battle, future: Unit, seat_name: str, action: Action[Any]) -> bool:
    try:
        afford(
            ActionContext(game, battle, future, next(seat for seat in future.seats if seat.name == seat_name), action)
        )
    except Refusal:
        return False
    return True


def _implied_unit(game: Game, battle: Battle, person: Person, action_id: str) -> Unit:
    """Narrows the person's ships down to the one that could take this action now."""

    def seats(unit: Unit) -> list[Seat]:
        action = game.action(unit, action_id)
        mine = own_seats(battle, person, unit) or unit.seats
        return [seat for seat in mine if action and action.open_to(unit, seat)]

    units = commanded_units(battle, person)
    for fits in (
        lambda unit: game.action(unit, action_id),
        battle.is_acting,
        lambda unit: own_seats(battle, person, unit),
        seats,
        lambda unit: any(seat.progress is Progress.OPEN for seat in seats(unit)) and not unit.played,
    ):
        if len(units) > 1:
            units = [unit for unit in units if fits(unit)] or units
    if len(units) > 1:
        refusal = Ambiguous(f"Which ship? Add ship: {listed(unit.name for unit in units)}.")
        raise refusal.offering(Correction(unit.name, unit.callsign, option="ship") for unit in units)
    return units[0]


def units_meant(battle: Battle, person: Person, ship: str) -> list[tuple[Unit, list[Seat]]]:
    """The named ship, or else all the person's own; of those, only the ones in play if any is."""
    units = own_units(battle, person)
    if ship:
        units = [find_unit(commanded_units(battle, person), ship, "ship of yours")]
    if not units:
        raise Refusal("Name a ship. To run the whole NPC turn, use /gm npc.")
    units = [unit for unit in units if battle.is_acting(unit)] or units
    return [(unit, own_seats(battle, person, unit) or unit.seats) for unit in units]
