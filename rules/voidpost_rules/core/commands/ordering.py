"""Giving, passing and taking back orders."""

from typing import NamedTuple

from voidpost_rules.core.basics.names import MAX_PROSE, tidy_prose
from voidpost_rules.core.basics.refusals import Refusal, Spent, Stale, TurnOver
from voidpost_rules.core.commands.addressing import choose_seat, seated, units_meant
from voidpost_rules.core.commands.base import UNDER_WAY, Actor, Command
from voidpost_rules.core.flow.giving import give
from voidpost_rules.core.flow.kept_orders import last_kept, title_of, withdraw
from voidpost_rules.core.flow.seats import own_units
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import PASS
from voidpost_rules.core.projection import left, projected_unit
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.messages import OrderTakenBack
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Progress, Seat


class Moment(NamedTuple):
    """When a button was drawn. A crewmate's order leaves it good; a new turn or a second tap does not."""

    turn: int
    orders: int

    @classmethod
    def of(cls, battle: Battle, seats: list[Seat]) -> "Moment":
        return cls(battle.turn_id, sum(seat.orders for seat in seats))

    def check(self, battle: Battle, seats: list[Seat]) -> None:
        now = Moment.of(battle, seats)
        if now.turn != self.turn:
            raise TurnOver
        if now.orders != self.orders:
            raise Stale("Another order for that seat came first. Nothing more was changed.")


def joined_prose(first: str, second: str) -> str:
    whole = "\n\n".join(filter(None, (first, second)))
    if first and len(whole) > MAX_PROSE:
        raise Refusal(
            f"With the words that your turn has already, that makes {len(whole)} characters; the limit is {MAX_PROSE}. "
            "/undo takes the earlier ones back."
        )
    return tidy_prose(whole)


def take_words(person: Person, say: str) -> str:
    """The prose for an order: whatever its giver had attached for it, and then `say`."""
    attached = person.say
    person.say = ""
    return joined_prose(attached, say)


class PlayerCommand(Command, frozen=True):
    phases = UNDER_WAY

    def admit(self, battle: Battle, actor: Actor) -> None:
        super().admit(battle, actor)
        person = seated(battle, actor)
        if not person.accepted:
            raise Refusal("The stakes have changed. Read and accept them first: /turn shows them.")

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        person = seated(battle, actor)
        person.come_back()
        if not person.gm or own_units(battle, person) or not any(unit.players for unit in battle.units if unit.active):
            battle.heard_round = battle.round
        self.order(ctx, person)

    def order(self, ctx: CommandContext, person: Person) -> None:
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

    def order(self, ctx: CommandContext, person: Person) -> None:
        game, battle = ctx.game, ctx.battle
        unit, seat, action = choose_seat(game, battle, person, self.action, self.ship, self.seat, self.keep)
        if self.moment:
            self.moment.check(battle, [seat])
        say = self.say if action.free else take_words(person, self.say)
        draft = Order(unit.id, seat.name, action.id, self.args, say, now=self.now, later=self.keep)
        give(ctx, person, unit, seat, action, draft)


class PassTurn(PlayerCommand, frozen=True):
    ship: str = ""
    say: str = ""
    keep: bool = False
    moment: Moment | None = None

    def order(self, ctx: CommandContext, person: Person) -> None:
        game, battle = ctx.game, ctx.battle
        say = take_words(person, self.say)
        meant = units_meant(battle, person, self.ship)
        if self.moment:
            self.moment.check(battle, [seat for _, seats in meant for seat in seats])
        passing = []
        for unit, seats in meant:
            future = projected_unit(game, battle, unit, self.keep or not battle.is_acting(unit))
            passing += [(unit, seat) for seat in seats if left(game, future, future.seats[unit.seats.index(seat)])]
        if not passing:
            raise Spent("Your seats have nothing left to pass on. /undo takes back a kept order.")
        number = person.orders + 1
        for unit, seat in passing:
            draft = Order(unit.id, seat.name, PASS.id, say=say, later=self.keep, number=number)
            give(ctx, person, unit, seat, PASS, draft)
            say = ""


class WithdrawOrder(PlayerCommand, frozen=True):
    """Takes back the order that the person kept last."""

    def order(self, ctx: CommandContext, person: Person) -> None:
        orders = last_kept(ctx.battle, person.id)
        if not orders:
            raise Refusal("You have no kept order to take back.")
        for order in orders:
            unit = ctx.battle.unit(order.unit)
            assert unit
            withdraw(ctx, unit, order)
            if seat := unit.seat(order.seat):
                seat.orders += 1
                if not order.later and seat.progress is Progress.GIVEN:
                    seat.progress = Progress.OPEN
        ctx.emit(OrderTakenBack(title_of(ctx.game, orders[0]), person=person.id, lasting=True))
