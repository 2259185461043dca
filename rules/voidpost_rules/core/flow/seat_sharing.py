"""Shares the players' ships out among whoever came, where no GM does it."""

from contextlib import suppress
from itertools import cycle, product
from typing import NamedTuple

from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.flow.seats import can_join, leave_seats, seat_choices, take_seats
from voidpost_rules.core.game import Game, Intent
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Crew, Unit


def player_sides(battle: Battle) -> list[str]:
    """One side for each team that has a players' ship."""
    sides = [unit.side for unit in battle.units if unit.crew is Crew.PLAYERS]
    return list({battle.side(side).team: side for side in reversed(sides)}.values())[::-1]


def open_sides(battle: Battle, person: Person) -> list[str]:
    """The sides open to the person: the one that they have flown for, or else those with the fewest players present."""
    sides = player_sides(battle)
    if person.side:
        return [side for side in sides if person.side in battle.allied(side)]
    present = [other for other in battle.seated if other.side and not other.away]
    sizes = {side: sum(other.side in battle.allied(side) for other in present) for side in sides}
    return [side for side in sides if sizes[side] == min(sizes.values())]


def _ships(game: Game, battle: Battle, side: str) -> list[Unit]:
    allied = battle.allied(side)
    return [ship for ship in game.ships(battle) if ship.side in allied and can_join(ship)]


def _by_importance(game: Game, ship: Unit) -> list[Seat]:
    """Its fixed seats: the helm, then the guns, then the rest."""
    seats = [seat for seat in ship.seats if not seat.spare]
    return sorted(seats, key=lambda seat: (seat.name != ship.helm, not game.rules(ship).can_shoot(ship, seat)))


def deal_seats(ctx: CommandContext, people: list[Person]) -> None:
    """People go to the sides in turn, then to a side's ships in turn, and a ship's crew take its seats in turn."""
    sides = player_sides(ctx.battle)
    for index, side in enumerate(sides):
        team = people[index :: len(sides)]
        ships = _ships(ctx.game, ctx.battle, side)
        for number, ship in enumerate(ships if team else []):
            crew = team[number :: len(ships)] or [team[number % len(team)]]
            dealt = list(zip(_by_importance(ctx.game, ship), cycle(crew)))
            for person in crew:
                if seats := [seat for seat, holder in dealt if holder is person]:
                    take_seats(ctx, ship, seats, person)
        for person in team:
            if person not in ctx.battle.seated and (share := _spare_seat(ctx.game, ships)):
                take_seats(ctx, *share, person)


Share = tuple[Unit, list[Seat]]


def _free_seats(game: Game, ships: list[Unit]) -> Share | None:
    shares = [(ship, [seat for seat in _by_importance(game, ship) if seat.player is None]) for ship in ships]
    return min((share for share in shares if share[1]), key=lambda share: len(share[0].players), default=None)


def _can_hand_over(ship: Unit, seat: Seat) -> bool:
    """Its holder would lose no kept order, no way home from a shuttle, and no helm of a ship with other seats."""
    is_in_use = seat.posts or any(order.seat == seat.name for order in ship.kept)
    return not is_in_use and (seat.name != ship.helm or len(ship.seats) == 1)


def _crewmates_seat(game: Game, ships: list[Unit]) -> Share | None:
    """The least important seat of whoever holds the most. Everyone keeps their first."""
    holdings: dict[int, list[tuple[Unit, Seat]]] = {}
    for ship in ships:
        for seat in _by_importance(game, ship):
            if seat.player is not None:
                holdings.setdefault(seat.player, []).append((ship, seat))
    for held in sorted(holdings.values(), key=len, reverse=True):
        for ship, seat in reversed(held[1:]):
            if _can_hand_over(ship, seat):
                return ship, [seat]
    return None


def _spare_seat(game: Game, ships: list[Unit]) -> Share | None:
    for ship in sorted(ships, key=lambda ship: len(ship.players)):
        for choice in seat_choices(game, ship):
            if choice.value.spare:
                return ship, [choice.value]
    return None


def shares_for(game: Game, battle: Battle, person: Person) -> list[Share]:
    """What a latecomer would get on each open side: seats that are free, or else a crewmate's, or else a spare one."""
    fleets = (_ships(game, battle, side) for side in open_sides(battle, person))
    found = (_free_seats(game, ships) or _crewmates_seat(game, ships) or _spare_seat(game, ships) for ships in fleets)
    shares = [share for share in found if share]
    if not shares:
        raise Refusal("No seat is open to you just now. You can follow this battle with /status, and join the next.")
    game.space.check_player(battle, person, shares[0][0], Intent.JOIN)
    return shares


def share_for(game: Game, battle: Battle, person: Person) -> Share:
    return shares_for(game, battle, person)[0]


def seat_latecomer(ctx: CommandContext, person: Person) -> Unit:
    ship, seats = share_for(ctx.game, ctx.battle, person)
    for seat in seats:
        if seat.player is not None:
            leave_seats(ctx, ship, [seat], ctx.battle.people[seat.player])
    take_seats(ctx, ship, seats, person)
    return ship


class FormerSeat(NamedTuple):
    """Where a user sat in an earlier battle."""

    unit: int
    seat: str
    user: int


def keep_seats(ctx: CommandContext, people: list[Person], places: list[FormerSeat]) -> None:
    """A crew sits as it did. Anyone new is seated as a latecomer would be, and any seat left goes to a shipmate."""
    battle, holders = ctx.battle, {(place.unit, place.seat): place.user for place in places}
    ships = _ships(ctx.game, battle, player_sides(battle)[0])
    for ship, person in product(ships, people):
        if seats := [seat for seat in ship.seats if holders.get((ship.id, seat.name)) == person.user]:
            take_seats(ctx, ship, seats, person)
    for person in people:
        if person not in battle.seated:
            with suppress(Refusal):
                seat_latecomer(ctx, person)
    for ship in ships:
        crew = [person for person in people if person.id in ship.players] or people
        for seat in (seat for seat in _by_importance(ctx.game, ship) if seat.player is None):
            held = [other.player for other in ship.seats]
            take_seats(ctx, ship, [seat], min(crew, key=lambda person: held.count(person.id)))
