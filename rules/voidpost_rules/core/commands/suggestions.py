"""The autopilot's orders for a person's own seats, to show and then to give with one tap."""

import hashlib
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from voidpost_rules.core.autopilot.planner import Planned, described, plan, urgent_action
from voidpost_rules.core.basics.refusals import Refusal, Stale
from voidpost_rules.core.commands.addressing import units_meant
from voidpost_rules.core.commands.ordering import Moment, PlayerCommand, take_words
from voidpost_rules.core.flow.giving import give
from voidpost_rules.core.flow.order_queue import mark_given, run_ready
from voidpost_rules.core.flow.playing_out import fire_what_bears
from voidpost_rules.core.flow.seats import is_for_later, own_seats
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import PASS
from voidpost_rules.core.projection import left, projected_unit
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Progress
from voidpost_rules.core.state.units import Unit
from voidpost_rules.core.views import side_view


class Suggestion(NamedTuple):
    steps: list[Planned]
    later: bool
    idle: tuple[str, ...] = ()
    """The seats that the steps leave with something to spend, and nothing worth spending it on."""
    is_urgent: bool = False
    """It is one order, after which the rest of the turn is planned."""

    @property
    def is_idle(self) -> bool:
        return all(step.order.action == PASS.id for step in self.steps)

    @property
    def digest(self) -> str:
        """A hash of the orders. A button holds it, so that a press gives only the orders that were shown."""
        return self._digest([step.order for step in self.steps])

    def matches(self, battle: Battle, digest: str) -> bool:
        """The button may have been made before its targets changed their callsigns."""
        former = {unit.callsign: unit.former_callsigns[-1] for unit in battle.units if unit.former_callsigns}
        orders = [step.order for step in self.steps]
        as_before = [replace(o, args={name: former.get(key, key) for name, key in o.args.items()}) for o in orders]
        return digest in (self.digest, self._digest(as_before))

    def _digest(self, orders: list[Order]) -> str:
        return hashlib.sha256(msgspec.json.encode([orders, self.later])).hexdigest()[:8]


def suggest(game: Game, battle: Battle, person: Person, unit: Unit) -> Suggestion:
    """What the autopilot would do with the person's seats on this ship."""
    seats = own_seats(battle, person, unit) or unit.seats
    later = is_for_later(battle, unit, seats)
    seen = side_view(game, battle, unit)
    # Whoever reads it is back at the table, so it has none of the caution kept for the absent.
    seen.people = [replace(other, away=False) for other in seen.people]
    if unit.players and (urgent := urgent_action(game, seen, unit, seats[0])):
        # What comes of it may change the rest of the plan, so it is suggested alone.
        return Suggestion([described(urgent)], later=False, is_urgent=True)
    future = projected_unit(game, seen, unit, later)
    mine = [future.seats[unit.seats.index(seat)] for seat in seats]
    steps = plan(game, seen, future, mine, later)
    idle = tuple(seat.name for seat in mine if seat.progress is Progress.OPEN and left(game, future, seat))
    if steps:
        return Suggestion(steps, later, idle)
    return Suggestion([Planned(Order(unit.id, seat, PASS.id), f"Pass ({seat})") for seat in idle], later)


class FollowSuggestion(PlayerCommand, frozen=True):
    ship: str
    digest: str = ""
    say: str = ""
    moment: Moment | None = None
    words: dict[int, str] = {}
    """By step: the player's own description of it, in place of the plain one, which is never quoted as theirs."""

    def order(self, ctx: CommandContext, person: Person) -> None:
        game, battle = ctx.game, ctx.battle
        say = take_words(person, self.say)
        unit, seats = units_meant(battle, person, self.ship)[0]
        if self.moment:
            self.moment.check(battle, seats)
        suggestion = suggest(game, battle, person, unit)
        if not suggestion.steps:
            raise Refusal("Your seats already have their orders.")
        if self.digest and not suggestion.matches(battle, self.digest):
            raise Stale("Things have moved on, and the suggestion with them. Nothing was changed.")
        for index, step in enumerate(suggestion.steps):
            seat = unit.seat(step.order.seat)
            action = game.action(unit, step.order.action)
            assert seat and action
            step.order.say = say
            step.order.later = suggestion.later
            own_words = self.words.get(index, "").strip()
            if step.words and own_words not in ("", step.words):
                text = next(param for param in action.params if not param.choices)
                step.order.args[text.name] = own_words
            if action.moves and step.order.now and battle.phase is Phase.RUNNING:
                # The course was chosen for a ship that fires first, and a kept shot would wait for it.
                fire_what_bears(ctx, unit, [o for o in unit.kept if o.by == person.id and o.is_due and o.card is None])
            try:
                give(ctx, person, unit, seat, action, step.order)
            except Refusal:
                # An earlier order of the same plan has made this one needless.
                continue
            say = ""
            if step.order.now and battle.phase is Phase.RUNNING:
                mark_given(ctx, unit)
                has_more = suggestion.is_urgent or any(s.order.seat == seat.name for s in suggestion.steps[index + 1 :])
                if seat.progress is Progress.OPEN and not has_more:
                    # The autopilot takes any extra action that an earlier step has granted it.
                    seat.progress = Progress.GIVEN
                run_ready(ctx, unit)
        for seat in (seat for seat in seats if seat.name in suggestion.idle):
            if suggestion.later:
                give(ctx, person, unit, seat, PASS, Order(unit.id, seat.name, PASS.id, later=True))
            elif seat.progress is Progress.OPEN:
                seat.progress = Progress.GIVEN
        # Words that no order could take wait for the next.
        person.say = say
