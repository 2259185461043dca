"""Who sits where, and whose seats a person may order."""

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.flow.waiting import stand_in
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.projection import refresh
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.events import SeatsLeft, SeatsTaken, Who
from voidpost_rules.core.state.notes import Seated
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.state.units import Crew, Sight, Unit
from voidpost_rules.core.views import sides_of

MAX_SEATS = 20


def can_join(unit: Unit) -> bool:
    return unit.joinable and unit.active and unit.sight is Sight.OPEN


def seat_choices(game: Game, unit: Unit) -> list[Choice[Seat]]:
    """Its seats, and a new one for each role that has room for another hand."""
    spares = []
    for role in game.rules(unit).spare_roles(unit) if len(unit.seats) < MAX_SEATS else []:
        number = next(n for n in (0, *range(2, MAX_SEATS + 2)) if not unit.seat(Seat(role, n).name))
        spares.append(Seat(role, number, spare=True))
    named = [Choice(seat, seat.name, seat.name) for seat in unit.seats if not seat.spare]
    return named + [Choice(seat, seat.role, seat.role) for seat in spares]


def seat_player(ctx: CommandContext, unit: Unit, seats: list[Seat], person: Person) -> None:
    before = unit.copy() if unit.crew is not Crew.PLAYERS else None
    for seat in seats:
        seat.player = person.id
        if seat.spare and not unit.seat(seat.name):
            unit.seats.append(seat)
    unit.crew = Crew.PLAYERS
    unit.joinable = True
    if before:
        ctx.game.rules(unit).changed(ctx, before, unit)
        if not ctx.battle.is_acting(unit):
            refresh(ctx.game, ctx.battle, unit)
    if ctx.battle.phase is not Phase.SETUP:
        ctx.game.rules(unit).begin(ctx, unit)
    ctx.record(unit, Seated([seat.name for seat in seats], people=[person.id]))


def take_seats(ctx: CommandContext, unit: Unit, seats: list[Seat], person: Person) -> None:
    """A change of seats by the person's own choice or the GM's, which a rewind carries forward."""
    if ctx.battle.is_duel:
        # People write their own sheets, and no GM checks them.
        person.sheet = None
    seat_player(ctx, unit, seats, person)
    ctx.game.space.welcome(ctx, unit, person)
    if ctx.battle.phase is not Phase.SETUP:
        person.side = unit.side
    names = [seat.name for seat in seats]
    ctx.emit(SeatsTaken(who=Who.of(unit), person=person.id, hull=unit.hull, side=unit.side, seats=names))


def leave_seats(ctx: CommandContext, unit: Unit, seats: list[Seat], person: Person) -> None:
    """A change of seats by the person's own choice or the GM's, which a rewind carries forward."""
    if ctx.battle.phase is not Phase.SETUP and (unit.active or not person.side):
        person.side = unit.side
    ctx.emit(SeatsLeft(who=Who.of(unit), person=person.id, seats=[seat.name for seat in seats]))
    unseat(unit, seats)


def unseat(unit: Unit, seats: list[Seat]) -> None:
    for seat in seats:
        seat.player = None
        seat.posts = []
        unit.kept = [order for order in unit.kept if order.seat != seat.name]
        if seat.spare:
            unit.seats.remove(seat)
        elif seat.progress is Progress.GIVEN:
            seat.progress = Progress.OPEN


def follow_sheet(ctx: CommandContext, person: Person) -> None:
    """Their sheet has changed. Their ships get whatever the new one would have given them at the start."""
    if ctx.battle.phase is not Phase.SETUP:
        for unit in ctx.battle.units:
            if person.id in unit.players:
                ctx.game.rules(unit).begin(ctx, unit)


def bind_crew(battle: Battle, unit: Unit) -> None:
    """Its players and their deputies now share its side's secrets, and so cannot go over to another."""
    for player in unit.players:
        battle.people[player].side = stand_in(battle, player).side = unit.side


def flown_for(battle: Battle, person: Person) -> list[str]:
    """The sides that the person is tied to: by a seat, or after the start by the last one that they had."""
    if battle.phase is Phase.SETUP:
        return [unit.side for unit in own_units(battle, person)]
    return sorted(sides_of(battle, person)) or [side.name for side in battle.sides if side.name == person.side]


def own_seats(battle: Battle, person: Person, unit: Unit) -> list[Seat]:
    """The seats that the person holds, or answers for as a deputy."""
    return [s for s in unit.seats if (who := s.player) is not None and person.id in (who, stand_in(battle, who).id)]


def orderable_seats(battle: Battle, person: Person, unit: Unit) -> list[Seat]:
    """The person's own seats; and for the crew and the GM, any that is empty or whose player is away."""
    own = own_seats(battle, person, unit)
    if not (own or person.gm):
        return []
    unattended = (seat for seat in unit.seats if seat.player is None or battle.people[seat.player].away)
    return own + [seat for seat in unattended if seat not in own]


def own_units(battle: Battle, person: Person) -> list[Unit]:
    return [unit for unit in battle.units if unit.players and unit.active and own_seats(battle, person, unit)]


def commanded_units(battle: Battle, person: Person) -> list[Unit]:
    """The person's own units, then for the GM every NPC unit; those whose turn it is come first."""
    units = [unit for unit in battle.units if is_in_command(battle, person, unit)]
    return sorted(units, key=lambda unit: (not battle.is_acting(unit), not unit.players))


def is_in_command(battle: Battle, person: Person, unit: Unit) -> bool:
    return bool(own_seats(battle, person, unit) if unit.players else person.gm) and unit.active


def is_for_later(battle: Battle, unit: Unit, seats: list[Seat]) -> bool:
    """These seats have nothing more to do this turn, so what they order is for the next."""
    if not battle.is_acting(unit) or unit.played:
        return True
    return all(seat.progress is not Progress.OPEN for seat in seats) and not any(
        not order.later and order.seat in (seat.name for seat in seats) for order in unit.kept
    )
