"""What a rewind undoes, and what it carries forward: the people, their seats and their kept orders."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.flow.alerts import alert
from voidpost_rules.core.flow.giving import give
from voidpost_rules.core.flow.kept_orders import all_kept
from voidpost_rules.core.flow.seats import follow_sheet, orderable_seats, seat_choices, take_seats, unseat
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.events import (
    Alerted,
    Bookkeeping,
    Called,
    Ended,
    Event,
    OrderKept,
    OrderSettled,
    OrderWithdrawn,
    Rewound,
    Sealed,
    SeatsLeft,
    SeatsTaken,
    SetUpChanged,
    TurnOpened,
)
from voidpost_rules.core.state.messages import Alert, AlertReason, SeatRewound
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.views import PUBLIC, visible_events


def standing_steps(rewinds: Mapping[int, int], last: int) -> set[int]:
    """The steps that lead to step `last`. `rewinds` maps each step that went back to the step that it went back to."""
    steps = set()
    while last > 0:
        steps.add(last)
        last = rewinds.get(last, last - 1)
    return steps


def is_story(event: Event) -> bool:
    """Whether a rewind undoes this event."""
    return not (event.lasting or isinstance(event, Bookkeeping | Called | Alerted | SetUpChanged | Rewound | Sealed))


def is_deed(events: list[Event]) -> bool:
    """A GM who asks to undo the last thing means a command like this one, and not a rewind or a restored backup."""
    is_repair = any(isinstance(event, Rewound) or (isinstance(event, Sealed) and event.previous) for event in events)
    return not is_repair and any(map(is_story, events))


@dataclass
class Interval:
    """What a rewind must know of the steps that it crosses. They are added in order, and need not be held."""

    choices: list[Bookkeeping] = field(default_factory=list)
    settled: set[tuple[int, int]] = field(default_factory=set)
    """The giver and number of each kept order that ran in a step that is undone or brought back."""
    changes_story: bool = False
    is_public: bool = False
    changes_turn: bool = False

    def add_later(self, events: list[Event]) -> None:
        """Takes the events of each step after the one that the rewind goes back to."""
        self.choices += [event for event in events if isinstance(event, Bookkeeping)]

    def add_changed(self, events: list[Event]) -> None:
        """Takes the events of each step that the rewind undoes, or brings back."""
        public = list(filter(is_story, visible_events(events, PUBLIC)))
        self.settled |= {(event.person, event.number) for event in events if isinstance(event, OrderSettled)}
        self.changes_story |= any(map(is_story, events))
        self.is_public |= bool(public)
        self.changes_turn |= any(isinstance(event, TurnOpened | Ended) for event in public)


def carry_forward(ctx: CommandContext, now: Battle, interval: Interval) -> None:
    """Brings into `ctx.battle`, which is the earlier state, all that people have chosen since."""
    then = ctx.battle
    choices = interval.choices
    orders_given = {person.id: person.orders for person in then.people}

    def is_new(order: Order) -> bool:
        return order.by is not None and order.number > orders_given.get(order.by, 0)

    # Each of these was announced when it was chosen, so what it emits a second time is thrown away.
    quiet = CommandContext(ctx.game, then, ctx.dice, ctx.now)
    with_new_sheets = [past.id for past in then.people if past.sheet != now.people[past.id].sheet]
    _carry_people(now, then)
    carry_art(now, then)
    for player in _carry_seats(quiet, choices):
        ctx.emit(SeatRewound(person=player))
        alert(ctx, [player], Alert(AlertReason.SEAT_REWOUND))
    for player in with_new_sheets:
        follow_sheet(quiet, then.people[player])
    latest = {choice.order.key: choice for choice in choices if isinstance(choice, OrderKept | OrderWithdrawn)}
    for choice in latest.values():
        if isinstance(choice, OrderWithdrawn):
            _withdraw_again(then, choice.order)
        elif is_new(choice.order):
            with suppress(Refusal):
                _keep_again(quiet, choice.order)
        else:
            _attach_again(then, choice.order)
    _drop_used_words(then)
    # An order that ran in a step that is brought back has not been lost, so its giver need not be told.
    ctx.settled += [order for order in all_kept(now) if order.number and (order.by, order.number) in interval.settled]


def _carry_people(now: Battle, then: Battle) -> None:
    """Who someone is, and what they have said of themselves, are no part of the story."""
    same_stakes = now.stakes == then.stakes
    for present in now.people:
        if present.id == len(then.people):
            then.people.append(Person(present.id, present.user, present.name, accepted=same_stakes))
        past = then.people[present.id]
        then.people[present.id] = replace(
            present,
            say=present.say or past.say,
            has_rolled=past.has_rolled,
            spent=past.spent,
            stranded=past.stranded,
            sidelined=past.sidelined,
            looked_out=past.looked_out,
            accepted=past.accepted or (same_stakes and present.accepted),
            away=present.away and (present.excused or past.away or not present.user),
        )


def carry_art(now: Battle, then: Battle) -> None:
    """How the map looks is no part of the story, so an earlier state takes the images of the present."""
    then.background = now.background
    art = {(unit.id, unit.hull): unit.art for unit in now.units}
    for unit in then.units:
        unit.art = art.get((unit.id, unit.hull), unit.art)


def _carry_seats(ctx: CommandContext, choices: list[Bookkeeping]) -> set[int]:
    """Returns the people whose new seats could not be kept."""
    battle = ctx.battle
    unseated = set()
    for choice in choices:
        person = battle.people[choice.person]
        if isinstance(choice, SeatsLeft):
            unseated.discard(person.id)
            for unit in battle.units:
                held = unit.seats_of(person.id)
                if choice.who is None:
                    unseat(unit, held)
                elif choice.who.id == unit.id:
                    unseat(unit, [seat for seat in held if seat.name in choice.seats])
        elif isinstance(choice, SeatsTaken) and not _seat_again(ctx, person, choice):
            unseated.add(person.id)
    return unseated


def _seat_again(ctx: CommandContext, person: Person, choice: SeatsTaken) -> bool:
    assert choice.who
    unit = ctx.battle.unit(choice.who.id)
    # On another line of the story, the same id may have gone to another ship.
    if not (unit and unit.active and unit.hull == choice.hull):
        return False
    # The rewind may have given a prize back to the enemy.
    if choice.side and choice.side not in ctx.battle.allied(unit.side):
        return False
    roles = {Seat.role_of(name) for name in choice.seats}
    seats = [option.value for option in seat_choices(ctx.game, unit)]
    wanted = [seat for seat in seats if seat.name in choice.seats or (seat.spare and seat.role in roles)]
    free = [seat for seat in wanted if seat.player in (None, person.id)]
    if free:
        take_seats(ctx, unit, free, person)
    return bool(free)


def _withdraw_again(battle: Battle, order: Order) -> None:
    unit = battle.unit(order.unit)
    if unit is None:
        return
    for kept in [kept for kept in unit.kept if kept.key == order.key]:
        unit.kept.remove(kept)
        if (seat := unit.seat(kept.seat)) and seat.progress is Progress.GIVEN and not kept.later:
            seat.progress = Progress.OPEN


def _attach_again(battle: Battle, order: Order) -> None:
    """The order was kept already, and has had words attached since."""
    for kept in all_kept(battle):
        if kept.key == order.key:
            kept.say = order.say
            if card := battle.card(kept.card):
                card.say = order.say


def _drop_used_words(battle: Battle) -> None:
    """Attached words wait for an order again, unless the one that took them is still kept."""
    for order in all_kept(battle):
        if order.by is not None and order.say.startswith(battle.people[order.by].say):
            battle.people[order.by].say = ""


def _keep_again(ctx: CommandContext, order: Order) -> None:
    """Keeps an order again if it is for the open turn or the next. One that went to the GM for a ruling is undone."""
    battle, unit = ctx.battle, ctx.battle.unit(order.unit)
    assert order.by is not None
    if not (unit and unit.active) or order.card is not None or battle.phase is Phase.SETUP:
        return
    giver = battle.people[order.by]
    seat = unit.seat(order.seat)
    action = ctx.game.action(unit, order.action)
    if not (seat and action and action.open_to(unit, seat) and seat in orderable_seats(battle, giver, unit)):
        return
    is_for_this_turn = battle.is_acting(unit) and order.round == battle.round
    if is_for_this_turn or order.round == battle.next_turn_round(unit):
        give(ctx, giver, unit, seat, action, replace(order, later=not is_for_this_turn))
        unit.kept[-1].despite = order.despite
