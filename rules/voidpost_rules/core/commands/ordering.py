"""Giving, passing and withdrawing orders, and working out which ship and seat a person means."""

import hashlib
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from voidpost_rules.core.actions import Act, Action
from voidpost_rules.core.autopilot import Planned, plan
from voidpost_rules.core.battle import Battle, Person, Phase
from voidpost_rules.core.commands.base import UNDER_WAY, Actor, Command, named_unit
from voidpost_rules.core.game import Game
from voidpost_rules.core.moves import PASS
from voidpost_rules.core.names import Choice, find, listed
from voidpost_rules.core.orders import give, mark_given, run_ready
from voidpost_rules.core.outlook import afford, left, outlook
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Ambiguous, Forbidden, Refusal, Spent, Stale
from voidpost_rules.core.units import Order, Progress, Seat, Unit
from voidpost_rules.core.views import Audience, side_view, view
from voidpost_rules.core.waiting import stand_in


def own_seats(battle: Battle, person: Person, unit: Unit) -> list[Seat]:
    """Those that they hold, or answer for as a deputy."""
    return [s for s in unit.seats if (who := s.player) is not None and person.id in (who, stand_in(battle, who).id)]


def orderable_seats(battle: Battle, person: Person, unit: Unit) -> list[Seat]:
    """Their own; and for the crew and the GM, any that is empty or whose player is away."""
    own = own_seats(battle, person, unit)
    if not (own or person.gm):
        return []
    unattended = (seat for seat in unit.seats if seat.player is None or battle.people[seat.player].away)
    return own + [seat for seat in unattended if seat not in own]


def own_units(battle: Battle, person: Person) -> list[Unit]:
    return [unit for unit in battle.units if unit.players and unit.active and own_seats(battle, person, unit)]


def commanded_units(battle: Battle, person: Person) -> list[Unit]:
    """Their own, then for the GM every NPC unit; those whose turn it is come first."""
    units = [unit for unit in battle.units if _commands(battle, person, unit)]
    return sorted(units, key=lambda unit: (not battle.is_acting(unit), not unit.players))


def _commands(battle: Battle, person: Person, unit: Unit) -> bool:
    return bool(own_seats(battle, person, unit) if unit.players else person.gm) and unit.active


def is_for_later(game: Game, battle: Battle, unit: Unit, seats: list[Seat]) -> bool:
    """These seats have nothing more to do this turn, so what they order is for the next."""
    if not battle.is_acting(unit) or unit.played:
        return True
    return all(seat.progress is not Progress.OPEN for seat in seats) and not any(
        not order.later and order.seat in (seat.name for seat in seats) for order in unit.kept
    )


def seated(battle: Battle, actor: Actor) -> Person:
    person = battle.person(actor.user)
    if person is None or not any(_commands(battle, person, unit) for unit in battle.units):
        raise Forbidden("You have no ship in this battle. Take a seat with /join.")
    return person


def choose_seat(
    game: Game, battle: Battle, person: Person, action_id: str, ship: str = "", seat_name: str = "", later: bool = False
) -> tuple[Unit, Seat, Action[Any]]:
    """The ship and seat that this person means by this order."""
    if ship:
        unit = battle.unit(named_unit(view(game, battle, Audience.of(battle, person.user)), ship).id)
        assert unit
        if not unit.active:
            raise Refusal(f"{unit.name} is {unit.status}, and takes no orders.")
        if not orderable_seats(battle, person, unit):
            yours = listed(own.name for own in own_units(battle, person))
            raise Forbidden(f"You are not aboard {unit.name}. You can order {yours}.")
    else:
        unit = _implied_unit(game, battle, person, action_id)
    action = game.action(unit, action_id)
    able = [seat for seat in unit.seats if action and action.open_to(unit, seat)]
    if not (action and able):
        group = (a for a in game.rules(unit).actions if a.id.split()[0] == action_id.split()[0])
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
        future = outlook(game, battle, unit, later or not battle.is_acting(unit))
        allowed.sort(key=lambda seat: not _can_pay(game, battle, future, seat.name, action))
    return unit, allowed[0], action


def _can_pay(game: Game, battle: Battle, future: Unit, seat_name: str, action: Action[Any]) -> bool:
    try:
        afford(Act(game, battle, future, next(seat for seat in future.seats if seat.name == seat_name), action))
    except Refusal:
        return False
    return True


def _implied_unit(game: Game, battle: Battle, person: Person, action_id: str) -> Unit:
    """Narrows the person's ships down to the one that could take this action now."""

    def seats(unit: Unit) -> list[Seat]:
        action, mine = game.action(unit, action_id), own_seats(battle, person, unit) or unit.seats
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
        raise Ambiguous(f"Which ship? Add ship: {listed(unit.name for unit in units)}.")
    return units[0]


class Moment(NamedTuple):
    """When a button was drawn. A crewmate's order leaves it good; a new turn or a second tap does not."""

    turn: int
    orders: int

    @classmethod
    def of(cls, battle: Battle, seats: list[Seat]) -> "Moment":
        return cls(battle.turn.id if battle.turn else 0, sum(seat.orders for seat in seats))

    def check(self, battle: Battle, seats: list[Seat]) -> None:
        now = Moment.of(battle, seats)
        if now.turn != self.turn:
            raise Stale("That button is out of date: its turn is over. Nothing was changed.")
        if now.orders != self.orders:
            raise Stale("Another order for that seat came first. Nothing more was changed.")


class PlayerCommand(Command, frozen=True):
    phases = UNDER_WAY

    def admit(self, battle: Battle, actor: Actor) -> None:
        super().admit(battle, actor)
        person = seated(battle, actor)
        if not person.accepted:
            raise Refusal("The stakes have changed. Read and accept them first: /turn shows them.")

    def run(self, play: Play, actor: Actor) -> None:
        battle = play.battle
        person = seated(battle, actor)
        person.away, person.deputy = False, None
        if not person.gm or own_units(battle, person) or not any(unit.players for unit in battle.units if unit.active):
            battle.heard_round = battle.round
        self.order(play, person)

    def order(self, play: Play, person: Person) -> None:
        raise NotImplementedError


class GiveOrder(PlayerCommand, frozen=True):
    action: str
    args: dict[str, str] = {}
    ship: str = ""
    seat: str = ""
    say: str = ""
    now: bool = False
    keep: bool = False
    moment: Moment | None = None

    def order(self, play: Play, person: Person) -> None:
        game, battle = play.game, play.battle
        unit, seat, action = choose_seat(game, battle, person, self.action, self.ship, self.seat, self.keep)
        if self.moment:
            self.moment.check(battle, [seat])
        draft = Order(unit.id, seat.name, action.id, self.args, self.say, now=self.now, later=self.keep)
        give(play, person, unit, seat, action, draft)


def _units_meant(battle: Battle, person: Person, ship: str) -> list[tuple[Unit, list[Seat]]]:
    """The named ship, or else all the person's own; of those, only the ones in play if any is."""
    units = own_units(battle, person)
    if ship:
        units = [find([unit.choice for unit in commanded_units(battle, person)], ship, "ship of yours").value]
    if not units:
        raise Refusal("Name a ship. To run the whole NPC turn, use /gm npc.")
    units = [unit for unit in units if battle.is_acting(unit)] or units
    return [(unit, own_seats(battle, person, unit) or unit.seats) for unit in units]


class PassTurn(PlayerCommand, frozen=True):
    ship: str = ""
    say: str = ""
    keep: bool = False
    moment: Moment | None = None

    def order(self, play: Play, person: Person) -> None:
        game, battle, say = play.game, play.battle, self.say
        meant = _units_meant(battle, person, self.ship)
        if self.moment:
            self.moment.check(battle, [seat for _, seats in meant for seat in seats])
        passing = []
        for unit, seats in meant:
            future = outlook(game, battle, unit, self.keep or not battle.is_acting(unit))
            passing += [(unit, seat) for seat in seats if left(game, future, future.seats[unit.seats.index(seat)])]
        if not passing:
            raise Spent("Your seats have nothing left to pass on. /undo takes back a kept order.")
        for unit, seat in passing:
            give(play, person, unit, seat, PASS, Order(unit.id, seat.name, PASS.id, say=say, later=self.keep))
            say = ""


class WithdrawOrders(PlayerCommand, frozen=True):
    """Takes back what the person has kept."""

    ship: str = ""

    def order(self, play: Play, person: Person) -> None:
        units = [unit for unit, _ in _units_meant(play.battle, person, self.ship)] if self.ship else play.battle.units
        mine = [(unit, order) for unit in units for order in unit.kept if order.by == person.id]
        if not mine:
            raise Refusal("You have no kept order to take back.")
        for unit, order in mine:
            unit.kept.remove(order)
            if seat := unit.seat(order.seat):
                seat.orders += 1
                if not order.later and seat.progress is Progress.GIVEN:
                    seat.progress = Progress.OPEN


class Suggestion(NamedTuple):
    steps: list[Planned]
    later: bool
    idle: tuple[str, ...] = ()
    """The seats that the steps leave with something to spend, and nothing worth spending it on."""

    @property
    def digest(self) -> str:
        """By which a press is known to mean the orders that were shown."""
        orders = [step.order for step in self.steps]
        return hashlib.sha256(msgspec.json.encode([orders, self.later])).hexdigest()[:8]


def suggest(game: Game, battle: Battle, person: Person, unit: Unit) -> Suggestion:
    """What the autopilot would do with the person's seats on this ship."""
    seats = own_seats(battle, person, unit) or unit.seats
    later = is_for_later(game, battle, unit, seats)
    seen = side_view(game, battle, unit)
    # Whoever reads it is back at the table, so it has none of the caution kept for the absent.
    seen.people = [replace(other, away=False) for other in seen.people]
    future = outlook(game, seen, unit, later)
    mine = [future.seats[unit.seats.index(seat)] for seat in seats]
    steps = plan(game, seen, future, mine, later)
    idle = tuple(seat.name for seat in mine if seat.progress is Progress.OPEN and left(game, future, seat))
    if steps:
        return Suggestion(steps, later, idle)
    return Suggestion([Planned(Order(unit.id, seat, PASS.id), f"Pass ({seat})", None) for seat in idle], later)


class FollowSuggestion(PlayerCommand, frozen=True):
    ship: str
    digest: str = ""
    say: str = ""
    moment: Moment | None = None

    def order(self, play: Play, person: Person) -> None:
        game, battle, say = play.game, play.battle, self.say
        unit, seats = _units_meant(battle, person, self.ship)[0]
        if self.moment:
            self.moment.check(battle, seats)
        suggestion = suggest(game, battle, person, unit)
        if not suggestion.steps:
            raise Refusal("Your seats already have their orders.")
        if self.digest not in ("", suggestion.digest):
            raise Stale("Things have moved on, and the suggestion with them. Nothing was changed.")
        for step in suggestion.steps:
            seat, action = unit.seat(step.order.seat), game.action(unit, step.order.action)
            assert seat and action
            step.order.say, step.order.later, say = say, suggestion.later, ""
            try:
                give(play, person, unit, seat, action, step.order)
            except Refusal:
                # An earlier order of the same plan has made this one needless.
                continue
            if step.order.now and battle.phase is Phase.RUNNING:
                mark_given(play, unit)
                run_ready(play, unit)
        for seat in (seat for seat in seats if seat.name in suggestion.idle):
            if suggestion.later:
                give(play, person, unit, seat, PASS, Order(unit.id, seat.name, PASS.id, later=True))
            elif seat.progress is Progress.OPEN:
                seat.progress = Progress.GIVEN
