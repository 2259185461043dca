"""The turn panel: what happened, how my ship stands, the suggested order, and everything else I could do."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from voidpost.look import Look
from voidpost.presses import Accepting, Desk, Follow, Give, Joining, MyTurn, Passing, ShowHelp, ShowStatus, TakeBack
from voidpost.screens.desk import desk
from voidpost.screens.orders import drafted, order_button, order_item, with_odds
from voidpost.screens.parts import AMBER, BLUE, Block, Button, Menu, Screen, Tone
from voidpost.screens.pictures import picture
from voidpost.screens.recap import News, recap
from voidpost.screens.setup import has_room
from voidpost.words.markup import escape, lines, small
from voidpost.words.status import caption, due, stakes, summary, waiting_for
from voidpost_rules.core.actions import Act
from voidpost_rules.core.autopilot.planner import Option
from voidpost_rules.core.battle import Person, Phase
from voidpost_rules.core.commands.ordering import Moment
from voidpost_rules.core.commands.suggesting import Suggestion
from voidpost_rules.core.movement.moves import MOVE, PASS
from voidpost_rules.core.names import listed
from voidpost_rules.core.orders import on_offer
from voidpost_rules.core.outlook import afford, describe, left, outlook
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.core.seats import commanded_units, is_for_later, orderable_seats, own_seats
from voidpost_rules.core.units import Progress, Seat, Unit, find_unit
from voidpost_rules.core.waiting import awaits_gm

PLAIN_BUTTONS = 7
SHORT_LABEL = 32
"""What a phone shows of a button, less its verb."""
URGENT = 1
"""An action that any seat may take gets a button of its own when it is worth this much."""


def turn_panel(look: Look, news: News, at: MyTurn, notice: str = "") -> Screen:
    """Whatever this person's turn amounts to: their ship, the GM's desk, or a way in."""
    battle, person = look.battle, look.person
    if person and not person.accepted and battle.phase is not Phase.ENDED:
        ask = "The stakes have changed. Accept them to go on, or /leave."
        return Screen([lines(notice, ask, stakes(look)), [Button("Accept", Accepting(), Tone.GO)]], AMBER)
    if person and battle.phase in (Phase.RUNNING, Phase.PAUSED):
        if at.ship:
            unit = find_unit(commanded_units(battle, person), at.ship, "ship of yours")
            return _Panel(look, person, unit, at).screen(news, notice)
        if person.gm and (awaits_gm(battle) or not look.own):
            return desk(look, news, notice=notice)
        if look.own:
            unit = min(
                look.own, key=lambda unit: is_for_later(look.game, battle, unit, own_seats(battle, person, unit))
            )
            return _Panel(look, person, unit, at).screen(news, notice)
    return _onlooker(look, news, notice)


def _onlooker(look: Look, news: News, notice: str) -> Screen:
    battle = look.battle
    state = {
        Phase.SETUP: "The battle has not started yet. You will be pinged when it is your turn.",
        Phase.ENDED: "The battle is over.",
    }.get(battle.phase, "You have no ship in this battle.")
    can_join = battle.phase is not Phase.ENDED and any(map(has_room, battle.units))
    buttons = ([Button("Join", Joining(), Tone.MAIN)] if can_join else []) + [Button("Status", ShowStatus())]
    return Screen([lines(notice, f"### {escape(caption(battle))}", state), recap(look, news), buttons])


class _Panel:
    def __init__(self, look: Look, person: Person, unit: Unit, at: MyTurn) -> None:
        self.look, self.person, self.unit, self.page = look, person, unit, at.page
        game, battle = look.game, look.battle
        self.mine = own_seats(battle, person, unit) or orderable_seats(battle, person, unit)
        self.later = is_for_later(game, battle, unit, self.mine)
        self.future = outlook(game, battle, unit, self.later)
        self.orderable = orderable_seats(battle, person, unit)
        asked = [seat for seat in self.orderable if seat.name == at.seat]
        self.seat = (asked or [seat for seat in self.mine if self.left(seat)] or self.mine)[0]

    def left(self, seat: Seat) -> list[str]:
        return left(self.look.game, self.future, self.future.seats[self.unit.seats.index(seat)])

    def screen(self, news: News, notice: str) -> Screen:
        look, unit = self.look, self.unit
        prompts = [unit.alarm, *look.game.rules(unit).prompts(look.battle, unit)]
        suggestion, offered = look.suggestion(unit), self._options()
        return Screen(
            [
                lines(notice, self._heading(), *(f"⚠️ {escape(prompt)}" for prompt in prompts if prompt)),
                recap(look, news),
                picture(look, unit),
                lines(summary(look, unit), *self._crew()),
                *self._suggested(suggestion, [o.act for o in offered if o.act.action.free and o.worth > 0]),
                *self._choices(offered),
                self._other_seats(),
                self._tools(),
            ],
            None if self.later else BLUE,
        )

    def _heading(self) -> str:
        battle = self.look.battle
        if battle.phase is Phase.PAUSED:
            return lines(f"### {escape(caption(battle))}", small("Orders are kept until the GM resumes."))
        if not self.later and any(seat.progress is Progress.OPEN for seat in self.mine):
            return lines(f"### Round {battle.round}: your turn", small(due(battle).removeprefix(", ")))
        done = "You are done for this turn." if battle.is_acting(self.unit) else "It is not your turn."
        ahead = "You can leave orders for your next one." if self.later else ""
        return lines(
            f"### {escape(caption(battle))}", small(" ".join(filter(None, (done, waiting_for(battle), ahead))))
        )

    def _crew(self) -> list[str]:
        """A line for each seat that a person holds or has ordered."""
        look, unit, found = self.look, self.unit, []
        for seat in unit.seats:
            kept = [order for order in unit.kept if order.seat == seat.name]
            if seat.player is None and not kept:
                continue
            holder = (
                "you" if seat in self.mine else "empty" if seat.player is None else look.battle.people[seat.player].name
            )
            states = [
                describe(look.game, look.battle, unit, order)
                + (" (awaits a ruling)" if order.card else " (next turn)" if order.later else " (waiting)")
                for order in kept
            ]
            if not self.later and self.left(seat):
                states.append(f"{listed(self.left(seat), 'and')} left")
            state = "; ".join(states) or ("done" if look.battle.is_acting(unit) else "no order yet")
            found.append(small(escape(f"{seat.name.capitalize()} ({holder}): {state}")))
        return found

    def _suggested(self, suggestion: Suggestion, offers: list[Act[Any]]) -> list[Block]:
        """`offers` are the free actions that are worth something now, such as trading a hit."""
        steps = [with_odds(step.title, step.odds) for step in suggestion.steps]
        follow = Follow(*Moment.of(self.look.battle, self.mine), self.unit.callsign, suggestion.digest)
        verb, heading = ("Keep", "**Suggested for your next turn**") if suggestion.later else ("Do", "**Suggested**")
        if len(steps) == 1 and len(steps[0]) <= SHORT_LABEL:
            label = f"{verb}: {steps[0]}"
        else:
            label = f"{verb} {('it', 'both', 'all of these')[min(len(steps), 3) - 1]}"
            heading = lines(heading, *(f"- {escape(step)}" for step in steps))
        buttons = [Button(label, follow, Tone.GO), Button("…with words", follow, asks=True)] if steps else []
        return [
            heading if steps else None,
            buttons + [order_button(act, False)._replace(tone=Tone.DANGER) for act in offers[:3]],
        ]

    def _options(self) -> list[Option]:
        """A seat whose kept orders use it up is offered what could replace them."""
        look, seat = self.look, self.seat
        unit = self.unit if self.left(seat) else look.reopened(self.unit, seat, moves=False)
        return [o for o in on_offer(look.game, look.battle, unit, seat, self.later) if o.act.action is not PASS]

    def _move(self) -> list[Act[Any]]:
        try:
            afford(act := self.look.draft(MOVE.id, self.unit.callsign, self.seat.name, {}, self.later))
        except Refusal:
            return []
        return [act]

    def _choices(self, offered: list[Option]) -> list[Block]:
        look, seat = self.look, self.seat
        moves = self._move()
        plain = [o.act for o in offered if not o.act.action.free and (not o.act.action.any_seat or o.worth > URGENT)]
        job = look.game.space.seat_help.get(seat.role)
        return [
            lines("**Your other orders**", small(escape(f"Your seat ({seat.name}) {job}." if job else ""))),
            [order_button(act, self.later) for act in moves + plain[:PLAIN_BUTTONS]],
            Menu(
                "Every order, and what it does…",
                [order_item(act, self.later) for act in moves + [o.act for o in offered]][:25],
            ),
        ]

    def _other_seats(self) -> Menu:
        battle, unit = self.look.battle, self.unit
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

    def _fire_now(self) -> list[Button]:
        """For a shot of mine that waits for the crew, if it could be fired from here."""
        for order in self.unit.kept:
            if order.by == self.person.id and not (order.later or order.say or order.card):
                with suppress(Refusal):
                    act = self.look.draft(order.action, self.unit.callsign, order.seat, order.args)
                    if act.action.shoots and self.look.battle.phase is Phase.RUNNING:
                        keys = replace(act, ahead=False).best()[1].order().args
                        return (
                            [Button("Fire now", drafted(Give, act, False, keys, now=True))]
                            if keys == order.args
                            else []
                        )
        return []

    def _tools(self) -> list[Button]:
        battle, unit, person = self.look.battle, self.unit, self.person
        can_undo = battle.undoable_by == person.id or any(order.by == person.id for order in unit.kept)
        passing = Passing(*Moment.of(battle, self.mine), unit.callsign, self.later)
        return (
            ([Button("Pass next turn" if self.later else "Pass", passing)] if any(map(self.left, self.mine)) else [])
            + self._fire_now()
            + ([Button("Take back", TakeBack())] if can_undo else [])
            + [Button("Status", ShowStatus())]
            + [Button("GM's desk", Desk()) if person.gm else Button("Help", ShowHelp())]
        )
