"""The turn panel: what happened, how my ship stands, the suggested order, and everything else I could do."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import (
    Accepting,
    Desk,
    Follow,
    Give,
    Joining,
    MyTurn,
    Passing,
    Running,
    ShowHelp,
    ShowStatus,
    ShowTable,
    TakeBack,
)
from voidpost.presentation.screens.alerts import joinable, way_back
from voidpost.presentation.screens.desk import desk
from voidpost.presentation.screens.lookouts import lookout_blocks
from voidpost.presentation.screens.orders import drafted, order_button, order_item, with_odds
from voidpost.presentation.screens.parts import AMBER, BLUE, MENU_SIZE, Block, Button, ButtonStyle, Menu, Row, Screen
from voidpost.presentation.screens.picker import OneTapMoves, one_tap_moves
from voidpost.presentation.screens.pictures import picture
from voidpost.presentation.screens.quick_play import lobby_card
from voidpost.presentation.screens.recap import News, recap
from voidpost.presentation.screens.threats import PanelThreats, reply_button
from voidpost.presentation.text.markup import bold, escape, joined, lines, small
from voidpost.presentation.text.status import caption, due, roster, stakes, summary, waiting_for
from voidpost_rules.api.basics import NOTE, Refusal, listed, shortened
from voidpost_rules.api.commands import UNDER_WAY, Moment, Suggestion, has_nothing_to_do, lookouts
from voidpost_rules.api.games import ActionContext
from voidpost_rules.api.queries import (
    MOVE,
    PASS,
    Option,
    act_of,
    afford,
    awaits_gm,
    commanded_units,
    is_for_later,
    last_kept,
    least_route,
    left,
    legal_options,
    orderable_seats,
    own_seats,
    projected_unit,
    through_mines,
    title_of,
)
from voidpost_rules.api.state import Person, Phase, Progress, Rulings, Seat, Unit, find_unit

PLAIN_BUTTONS = 7
PLAIN_BESIDE_MOVES = 4
"""Fewer, since Discord allows a message 40 components."""
SHORT_LABEL = 32
"""What a phone shows of a button, less its verb."""
URGENT = 1
AWAY = "You are away: nobody waits for you or pings you. Any order brings you back."


def turn_panel(view: BattleView, news: News, at: MyTurn, notice: str = "", ordered: bool = False) -> Screen:
    """Whatever this person's turn amounts to: their ship, the GM's desk, or a way in. They may have just `ordered`."""
    battle, person = view.battle, view.person
    if person and not person.accepted and battle.phase is not Phase.ENDED:
        ask = "The stakes have changed. Accept them to go on, or /leave."
        return Screen([lines(notice, ask, stakes(view)), [Button("Accept", Accepting(), ButtonStyle.SUCCESS)]], AMBER)
    if battle.phase is Phase.SETUP and not battle.has_gm:
        return lobby_card(view)
    if not (person and battle.phase in UNDER_WAY):
        return _onlooker(view, news, notice)
    if at.ship:
        unit = find_unit(commanded_units(battle, person), at.ship, "ship of yours")
    elif person.gm and (awaits_gm(battle) or not view.own):
        return desk(view, news, Desk(), notice)
    elif view.own:
        unit = min(view.own, key=lambda unit: is_for_later(view.game, battle, unit, own_seats(battle, person, unit)))
    else:
        return _onlooker(view, news, notice)
    panel = _Panel(view, person, unit, at)
    is_brief = (ordered and panel.is_done) or (not at.ship and panel.is_sitting_out)
    return panel.receipt(news, notice) if is_brief else panel.screen(news, notice)


def _lookouts(view: BattleView, is_idle: bool = False) -> list[Block]:
    return lookout_blocks(lookouts(view.game, view.battle, view.person, is_idle)) if view.person else []


def _onlooker(view: BattleView, news: News, notice: str) -> Screen:
    battle = view.battle
    can_join = battle.phase is not Phase.ENDED and bool(joinable(view, view.person))
    lost = (f"{unit.name} {unit.status.predicate}." for unit in view.ships if view.audience.person in unit.players)
    way_in = way_back(view, view.person)
    state = {
        Phase.SETUP: "The battle has not started yet. You will be pinged when it is your turn.",
        Phase.ENDED: "The battle is over.",
    }.get(battle.phase) or joined(" ", *map(bold, lost), "You have no ship in this battle.", way_in)
    buttons = [
        Button("Join", Joining(), ButtonStyle.PRIMARY).only_if(can_join),
        _table_button(view),
        Button("Status", ShowStatus()),
    ]
    return Screen(
        [lines(notice, f"### {escape(caption(battle))}", state), recap(view, news), *_lookouts(view), buttons]
    )


class _Panel:
    def __init__(self, view: BattleView, person: Person, unit: Unit, at: MyTurn) -> None:
        self.view, self.person, self.unit, self.page = view, person, unit, at.page
        game, battle = view.game, view.battle
        self.orderable = orderable_seats(battle, person, unit)
        self.mine = own_seats(battle, person, unit) or self.orderable
        self.later = is_for_later(game, battle, unit, self.mine)
        self.future = projected_unit(game, battle, unit, self.later)
        self.has_plan = any(order.later and order.by == person.id for order in unit.kept)
        self.has_begun = self.has_plan or not self.later
        """The turn that their next order would be for is open, or has orders already."""
        asked = [seat for seat in self.orderable if seat.name == at.seat]
        # A GM who opens an NPC ship has most often come to change its shot.
        likeliest = self.mine if unit.players else sorted(self.mine, key=lambda seat: not self._has_guns(seat))
        self.seat = (asked or [seat for seat in likeliest if self.left(seat)] or self.mine)[0]

    def _has_guns(self, seat: Seat) -> bool:
        return any(act.shoots and act.open_to(self.unit, seat) for act in self.view.game.rules(self.unit).actions)

    def left(self, seat: Seat) -> list[str]:
        return left(self.view.game, self.future, self.future.seats[self.unit.seats.index(seat)])

    @property
    def is_done(self) -> bool:
        """No turn's orders are half given, and nothing calls for them."""
        return not ((self.has_begun and any(map(self.left, self.mine))) or self.unit.alarm)

    @property
    def is_sitting_out(self) -> bool:
        """They have lost this turn's action and may keep a lookout, and nothing more pressing is asked of them."""
        if not (self.person.sidelined and self.later and _lookouts(self.view)) or self.unit.alarm:
            return False
        return self.view.suggestion(self.unit).later

    def receipt(self, news: News, notice: str) -> Screen:
        view, battle = self.view, self.view.battle
        heading = "Your next turn is planned" if self.has_plan else self._why_idle()
        label = "Change my orders…" if self.has_begun else "Plan my next turn…"
        more = Button(label, MyTurn(self.unit.callsign), ButtonStyle.PRIMARY)
        return Screen(
            [
                lines(notice, f"### {heading}", small(waiting_for(battle))),
                recap(view, news),
                lines(self._ship() if self.has_begun else summary(view, self.unit), *self._prompts()),
                self._pool(self.has_plan) if self.has_plan or self._is_turn_open else None,
                PanelThreats(view, self.unit, self.mine).text,
                *_lookouts(view),
                [more, self._fire_now(), *self._last_buttons()],
            ]
        )

    def screen(self, news: News, notice: str) -> Screen:
        view, unit = self.view, self.unit
        suggestion, offered = view.suggestion(unit), self._options()
        moves = self._one_tap_moves()
        is_idle = has_nothing_to_do(view.game, view.battle, self.person, unit, suggestion)
        lookout = _lookouts(view, is_idle) if is_idle else []
        threats = PanelThreats(view, unit, self.mine)
        replies = [reply for reply in threats.offers if reply.act.later == self.later]
        room = (PLAIN_BESIDE_MOVES if moves.ghosts else PLAIN_BUTTONS) - (len(replies) + 2 if threats.shown else 0)
        return Screen(
            [
                lines(notice, self._heading(), *self._prompts()),
                recap(view, news),
                picture(view, unit, ghosts=moves.ghosts),
                lines(self._ship(), self._pool(self.later)),
                threats.text,
                *(
                    lookout
                    or self._suggested(suggestion, [o.act for o in offered if o.act.action.free and o.worth > 0])
                ),
                list(map(reply_button, replies)),
                *moves.blocks,
                *self._choices(offered, max(0, room)),
                self._other_seats(),
                [None if suggestion.is_idle and not lookout else self._pass(), self._fire_now(), *self._last_buttons()],
            ],
            None if self.later else BLUE,
        )

    def _ship(self) -> str:
        return lines(summary(self.view, self.unit), *map(small, map(escape, roster(self.view, self.unit, self.mine))))

    @property
    def _is_turn_open(self) -> bool:
        return self.view.battle.is_acting(self.unit) and not self.unit.played

    def _pool(self, later: bool) -> str:
        game, battle = self.view.game, self.view.battle
        future = self.future if later == self.later else projected_unit(game, battle, self.unit, later, placed=False)
        pool = game.rules(future).pool(future)
        if pool is None:
            return ""
        figures, terms = pool.statement(future)
        return lines(joined(" ", "⚡", "Next turn:" if later else "", bold(figures)), small(escape(terms)))

    def _prompts(self) -> list[str]:
        view, unit = self.view, self.unit
        prompts = [AWAY if self.person.away else "", unit.alarm, *view.game.rules(unit).prompts(view.battle, unit)]
        attached = f"📎 With your next order: {escape(shortened(' '.join(self.person.say.split())))}"
        return [*(f"⚠️ {escape(prompt)}" for prompt in prompts if prompt), attached if self.person.say else ""]

    def _why_idle(self) -> str:
        return "You are done for this turn" if self.view.battle.is_acting(self.unit) else "It is not your turn"

    def _heading(self) -> str:
        battle = self.view.battle
        if battle.phase is Phase.PAUSED:
            who = "the GM" if battle.has_gm else "a player"
            return lines(f"### {escape(caption(battle))}", small(f"Orders are kept until {who} resumes."))
        if not self.later and any(seat.progress is Progress.OPEN for seat in self.mine):
            return lines(f"### Round {battle.round}: your turn", small(due(battle)))
        done = f"{self._why_idle()}."
        ahead = "You can leave orders for your next one." if self.later and not self.has_plan else ""
        return lines(f"### {escape(caption(battle))}", small(joined(" ", done, waiting_for(battle), ahead)))

    def _suggested(self, suggestion: Suggestion, offers: list[ActionContext[Any]]) -> list[Block]:
        """`offers` are the free actions that are worth something now, such as trading a hit."""
        steps = [with_odds(step.title, step.odds, step.odds_note) for step in suggestion.steps]
        follow = Follow(*Moment.of(self.view.battle, self.mine), self.unit.callsign, suggestion.digest)
        verb, heading = ("Keep", "**Suggested for your next turn**") if suggestion.later else ("Do", "**Suggested**")
        acts = [act_of(self.view.game, self.view.battle, self.future, step.order) for step in suggestion.steps]
        deeds = [act for act in acts if not act.action.moves]
        notes = [_explained(act) if len(deeds) == 1 and act is deeds[0] else "" for act in acts]
        if len(steps) == 1 and len(steps[0]) <= SHORT_LABEL:
            label, heading = f"{verb}: {steps[0]}", lines(heading, *notes)
        else:
            label = f"{verb} {('it', 'both', 'all of these')[min(len(steps), 3) - 1]}"
            heading = lines(heading, *(lines(f"- {escape(s)}", note) for s, note in zip(steps, notes, strict=True)))
        buttons = (
            [Button(label, follow, ButtonStyle.SUCCESS), Button("…with words", follow, opens_form=True)]
            if steps
            else []
        )
        if self.view.battle.settings.rulings is Rulings.ASK and any(step.words for step in suggestion.steps):
            buttons = [Button(f"{label}, and say how…", follow, ButtonStyle.SUCCESS, opens_form=True)]
        return [
            heading if steps else None,
            buttons + [order_button(act, False)._replace(style=ButtonStyle.SECONDARY) for act in offers[:3]],
        ]

    def _options(self) -> list[Option]:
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

    def _one_tap_moves(self) -> OneTapMoves:
        """For whoever holds the helm, or has turned to it."""
        helm = [seat for seat in (self.seat, *self.mine) if seat.name == self.unit.helm]
        moves = self._move(helm[0]) if helm else []
        return one_tap_moves(moves[0], self.later) if moves and moves[0].action is MOVE else OneTapMoves()

    def _choices(self, offered: list[Option], most: int) -> list[Block]:
        view, moves = self.view, self._move(self.seat) + self._piloting()
        plain = [option.act for option in offered if _earns_a_button(option)]
        job = view.game.rules(self.unit).briefing(view.battle, self.unit, self.seat)
        items = [order_item(act, self.later) for act in moves + [option.act for option in offered]]
        return [
            lines("**Your other orders**", small(escape(job))),
            [order_button(act, self.later) for act in moves + plain[:most]],
            Menu("Every order, explained…", items[:MENU_SIZE]),
        ]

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

    def _pass(self) -> Button | None:
        battle, unit = self.view.battle, self.future
        label = "Pass next turn" if self.later else "Pass"
        if not (self.later or unit.moved) and any(seat.name == unit.helm for seat in self.mine):
            route = least_route(battle, unit.pose, self.view.game.rules(unit).handling(battle, unit))
            end = route.end(unit.pose)
            label += f" (flies to {end.square}{through_mines(route)})" if end.square != unit.square else ""
        passing = Passing(*Moment.of(battle, self.mine), unit.callsign, self.later)
        return Button(label, passing).only_if(any(map(self.left, self.mine)))

    def _fire_now(self) -> Button | None:
        """For a shot of mine that waits for the crew, if it could be fired from here."""
        for order in self.unit.kept:
            if order.by == self.person.id and not (order.later or order.say or order.card):
                with suppress(Refusal):
                    act = self.view.draft(order.action, self.unit.callsign, order.seat, order.args)
                    if act.action.shoots and self.view.battle.phase is Phase.RUNNING:
                        keys = replace(act, ahead=False).best()[1].order().args
                        return Button("Fire now", drafted(Give, act, False, keys, now=True)).only_if(keys == order.args)
        return None

    def _take_back(self) -> Button | None:
        battle, person = self.view.battle, self.person
        if person.say:
            return Button("Take back: my words", TakeBack())
        if battle.undoable_by == person.id:
            return Button("Take back", TakeBack(person.orders))
        for order in last_kept(battle, person.id)[:1]:
            return Button(f"Take back: {shortened(title_of(self.view.game, order))}", TakeBack(order.number))
        return None

    def _last_buttons(self) -> Row:
        battle, person = self.view.battle, self.person
        to_run = person.gm and battle.phase is Phase.RUNNING and awaits_gm(battle)
        return [
            self._take_back(),
            Button("Run the turn", Running(battle.turn_id), ButtonStyle.SUCCESS)
            if to_run
            else Button("Status", ShowStatus()),
            Button("GM's desk", Desk()) if person.gm else _table_button(self.view) or Button("Help", ShowHelp()),
        ]


def _table_button(view: BattleView) -> Button | None:
    battle = view.battle
    return Button("Table…", ShowTable()).only_if(not battle.has_gm and battle.phase in UNDER_WAY and view.person)


def _explained(act: ActionContext[Any]) -> str:
    action = act.action
    words = "Nothing else is worth doing." if action is PASS else joined(NOTE, action.cost(act), action.help)
    return small(escape(words))


def _earns_a_button(option: Option) -> bool:
    """The seat's own work does. What anyone aboard may do is in the menu, unless it is urgent."""
    action = option.act.action
    return not action.free and (action.shoots or not action.any_seat or option.worth > URGENT)
