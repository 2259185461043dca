"""The turn panel's buttons and menus that give an order."""

from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Follow, Give, MyTurn, Passing
from voidpost.presentation.screens.orders import drafted, order_button, order_item, with_odds
from voidpost.presentation.screens.parts import MENU_SIZE, Block, Button, ButtonStyle, Menu
from voidpost.presentation.screens.phone import phone_rows
from voidpost.presentation.screens.picker import OneTapMoves, one_tap_moves
from voidpost.presentation.screens.threats import reply_button
from voidpost.presentation.text.markup import escape, joined, lines, small
from voidpost_rules.api.basics import NOTE, Refusal, listed
from voidpost_rules.api.commands import Moment, Suggestion
from voidpost_rules.api.games import ActionContext
from voidpost_rules.api.queries import (
    MOVE,
    PASS,
    Option,
    Reply,
    Squad,
    act_of,
    afford,
    commanded_units,
    is_for_later,
    least_route,
    left,
    legal_options,
    orderable_seats,
    own_seats,
    projected_unit,
    through_mines,
)
from voidpost_rules.api.state import Person, Phase, Rulings, Seat, Unit

CHOICE_ROWS, TIGHT_ROWS = 4, 3
"""The rows that a phone has for buttons between the green one and the menus, and those of a panel that is too tall."""
FLYING_ROWS = 2
"""Of a panel that is too tall, for the lettered moves."""
SHORT_LABEL = 32
"""What a phone shows of a button, less its verb."""
URGENT = 1
"""The worth above which an order that anyone aboard may give has a button."""
_ALL_STEPS = {1: "it", 2: "both"}


class PanelOrders:
    """The orders that one person can give to one unit, from the seat that their panel shows."""

    def __init__(self, view: BattleView, person: Person, unit: Unit, at: MyTurn) -> None:
        self.view, self.person, self.unit, self.page = view, person, unit, at.page
        game, battle = view.game, view.battle
        self.orderable = orderable_seats(battle, person, unit)
        self.mine = own_seats(battle, person, unit) or self.orderable
        self.later = is_for_later(battle, unit, self.mine)
        """The orders would be kept for the next turn."""
        self.future = projected_unit(game, battle, unit, self.later)
        """The unit as it will stand when they run."""
        asked = [seat for seat in self.orderable if seat.name == at.seat]
        self.is_seat_asked = bool(asked)
        # A GM who opens an NPC ship has most often come to change its shot.
        likeliest = self.mine if unit.players else sorted(self.mine, key=lambda seat: not self._has_guns(seat))
        self.seat = (asked or [seat for seat in likeliest if self.left(seat)] or self.mine)[0]

    def _has_guns(self, seat: Seat) -> bool:
        return self.view.game.rules(self.unit).can_shoot(self.unit, seat)

    def left(self, seat: Seat) -> list[str]:
        return left(self.view.game, self.future, self.future.seats[self.unit.seats.index(seat)])

    @property
    def has_any_left(self) -> bool:
        return any(map(self.left, self.mine))

    def suggested(self, suggestion: Suggestion, offers: list[ActionContext[Any]], explains: bool) -> list[Block]:
        """`offers` are the free actions that are worth something now, such as trading a hit."""
        times = Counter(with_odds(step.title, step.odds, step.odds_note) for step in suggestion.steps)
        steps = [f"{count}× {step}" if count > 1 else step for step, count in times.items()]
        follow = Follow(*Moment.of(self.view.battle, self.mine), self.unit.callsign, suggestion.digest)
        verb, heading = ("Keep", "**Suggested for your next turn**") if suggestion.later else ("Do", "**Suggested**")
        acts = [act_of(self.view.game, self.view.battle, self.future, step.order) for step in suggestion.steps]
        deeds = [act for act in acts if not act.action.moves]
        note = _explained(deeds[0]) if len(deeds) == 1 and explains else ""
        if len(steps) == 1 and len(steps[0]) <= SHORT_LABEL:
            label = f"{verb}: {steps[0]}"
            heading = lines(heading, note)
        else:
            label = f"{verb} {_ALL_STEPS.get(len(steps), 'all of these')}"
            listing = (small(f"• {escape(step)}") if len(steps) > 2 else f"- {escape(step)}" for step in steps)
            heading = lines(heading, *listing, note)
        buttons = [Button(label, follow, ButtonStyle.SUCCESS), Button("…with words", follow, opens_form=True)]
        if self.view.battle.settings.rulings is Rulings.ASK and any(step.words for step in suggestion.steps):
            buttons = [Button(f"{label}, and say how…", follow, ButtonStyle.SUCCESS, opens_form=True)]
        free = [order_button(act, later=False)._replace(style=ButtonStyle.SECONDARY) for act in offers[:3]]
        return [heading, buttons + free] if steps else [free]

    def options(self) -> list[Option]:
        """A seat whose kept orders use it up is offered what could replace them."""
        view, seat = self.view, self.seat
        unit = self.unit if self.left(seat) else view.reopened(self.unit, seat, moves=False)
        offered = legal_options(view.game, view.battle, unit, seat, self.later)
        return [o for o in offered if o.act.action is not PASS and o.act.action.has_effect(o.act)]

    def _piloting(self) -> list[ActionContext[Any]]:
        """Whoever rides a launched shuttle has its pilot's orders at hand."""
        view, unit = self.view, self.unit
        helm = unit.seat(unit.helm)
        if unit.mother is None or helm is None or helm is self.seat or helm not in self.orderable:
            return []
        offered = legal_options(view.game, view.battle, unit, helm, self.later)
        return self._move(helm) + [option.act for option in offered if option.act.action.steers]

    def _move(self, seat: Seat) -> list[ActionContext[Any]]:
        try:
            afford(act := self.view.draft(MOVE.id, self.unit.callsign, seat.name, {}, self.later))
        except Refusal:
            return []
        return [act]

    def _helm_move(self) -> list[ActionContext[Any]]:
        """For whoever holds the helm, or has turned to it. One who has turned to another seat sees only that."""
        seats = [self.seat] if self.is_seat_asked else [self.seat, *self.mine]
        return next((self._move(seat) for seat in seats if seat.name == self.unit.helm), [])

    def moves(self) -> OneTapMoves:
        moves = self._helm_move()
        return one_tap_moves(moves[0], self.later) if moves and moves[0].action is MOVE else OneTapMoves()

    @cached_property
    def _steering(self) -> list[ActionContext[Any]]:
        return self._move(self.seat) + self._piloting()

    def choices(
        self, offered: list[Option], moves: OneTapMoves, replies: list[Reply], explains: bool, is_tight: bool
    ) -> list[Block]:
        """The moves, as many of the seat's own orders as there is room for, and menus that have all the rest."""
        view = self.view
        steering = [order_button(act, self.later) for act in self._steering or self._helm_move()]
        if is_tight and phone_rows([*moves.buttons, *steering]) > FLYING_ROWS:
            moves = moves._replace(on_buttons=moves.on_buttons - 1)
        flying = [*moves.buttons, *steering]
        used = phone_rows(list(map(reply_button, replies))) + phone_rows(flying)
        rows = (TIGHT_ROWS if is_tight else CHOICE_ROWS) - used
        answers = [reply.act.action for reply in replies if not reply.opening]
        own = [o for o in (*self._own_shot, *filter(_earns_a_button, offered)) if o.act.action not in answers]
        plain = _fitting(own, self.later, rows if is_tight and moves.buttons else max(1, rows))
        is_detached = self.unit.mother is not None or isinstance(self.unit, Squad)
        job = view.game.rules(self.unit).briefing(view.battle, self.unit, self.seat) if explains or is_detached else ""
        return [
            lines(small(escape(job)), moves.notes),
            *([flying, plain] if moves.buttons else [flying + plain]),
            *self._menus(offered, moves),
        ]

    def _menus(self, offered: list[Option], moves: OneTapMoves) -> list[Menu]:
        """Every order of the seat, explained, and the way to the other seats. They share a menu where they fit one."""
        acts = self._steering + [option.act for option in (*self._own_shot, *offered)]
        orders = [*moves.items, *(order_item(act, self.later) for act in acts)][:MENU_SIZE]
        seats = self._other_seats()
        if seats.items and len(orders) + len(seats.items) <= MENU_SIZE:
            return [Menu("All orders, other seats…", [*orders, *seats.items])]
        return [Menu("More moves, all orders…" if moves.items else "Every order, explained…", orders), seats]

    @cached_property
    def _own_shot(self) -> list[Option]:
        """Whoever holds the guns as well as the seat on show has their best shot at hand."""
        gunners = [seat for seat in self.mine if self._has_guns(seat) and self.left(seat)]
        if self.is_seat_asked or self._has_guns(self.seat) or not gunners:
            return []
        offered = legal_options(self.view.game, self.view.battle, self.unit, gunners[0], self.later)
        return sorted((option for option in offered if option.act.action.shoots), key=lambda o: -o.worth)[:1]

    def _other_seats(self) -> Menu:
        battle, unit = self.view.battle, self.unit
        seats = [
            Button(f"{unit.name}: {seat.name}", MyTurn(unit.callsign, seat.name), note=self._seat_note(seat))
            for seat in self.orderable
            if seat is not self.seat
        ]
        others = [other for other in commanded_units(battle, self.person) if other.id != unit.id]
        ships = [Button(other.name, MyTurn(other.callsign), note=other.hull) for other in others]
        return Menu.paged(
            "Another seat or ship…", seats + ships, self.page, lambda n: MyTurn(unit.callsign, self.seat.name, n)
        )

    def _seat_note(self, seat: Seat) -> str:
        whose = "Yours" if seat in self.mine else "Empty: the autopilot plays it unless you do first"
        return f"{whose}; {listed(self.left(seat), 'and') or 'nothing'} left"

    def pass_button(self) -> Button | None:
        battle, unit = self.view.battle, self.future
        label = "Pass next turn" if self.later else "Pass"
        if not (self.later or unit.moved) and any(seat.name == unit.helm for seat in self.mine):
            route = least_route(battle, unit.pose, self.view.game.rules(unit).handling(battle, unit))
            end = route.end(unit.pose)
            label += f" (to {end.square}{through_mines(route)})" if end.square != unit.square else ""
        passing = Passing(*Moment.of(battle, self.mine), unit.callsign, self.later)
        return Button(label, passing).only_if(self.has_any_left)

    def fire_now_button(self) -> Button | None:
        """For a shot of mine that waits for the crew, if it could be fired from here."""
        for order in self.unit.kept:
            if order.by == self.person.id and not (order.later or order.say or order.card):
                with suppress(Refusal):
                    act = self.view.draft(order.action, self.unit.callsign, order.seat, order.args)
                    if act.action.shoots and self.view.battle.phase is Phase.RUNNING:
                        keys = replace(act, ahead=False).best()[1].order().args
                        return Button("Fire now", drafted(Give, act, False, keys, now=True)).only_if(keys == order.args)
        return None


def _explained(act: ActionContext[Any]) -> str:
    action = act.action
    words = "Nothing else is worth doing." if action is PASS else joined(NOTE, action.cost(act), action.help)
    return small(escape(words))


def _earns_a_button(option: Option) -> bool:
    """The seat's own work does. What anyone aboard may do is in the menu, unless it is urgent."""
    action = option.act.action
    if action.free or (action.shoots and option.act.odds == 0):
        return False
    return action.shoots or not action.any_seat or option.worth > URGENT


def _fitting(options: list[Option], later: bool, rows: int) -> list[Button]:
    """A button for each that fits, in their own order. Shots are the last to be left out, and then the worthiest."""
    buttons = [order_button(option.act, later) for option in options]
    ranked = sorted(range(len(options)), key=lambda n: (not options[n].act.action.shoots, -options[n].worth))
    kept: list[int] = []
    for place in ranked:
        trial = sorted([*kept, place])
        if phone_rows([buttons[n] for n in trial]) <= rows:
            kept = trial
    return [buttons[n] for n in kept]
