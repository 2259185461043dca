"""The turn panel: what happened, how my ship stands, the suggested order, and everything else I could do."""

from collections import Counter
from contextlib import suppress
from functools import cached_property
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
from voidpost.presentation.screens.parts import (
    AMBER,
    BLUE,
    MENU_SIZE,
    Block,
    Button,
    ButtonStyle,
    Menu,
    Row,
    Screen,
    Thumbnail,
)
from voidpost.presentation.screens.phone import SCREEN_HEIGHT, phone_height, phone_rows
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
    Reply,
    Squad,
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

CHOICE_ROWS = 4
"""The rows that a phone has for buttons between the green one and the menus. The seat's own orders always get one."""
SCREENS, FLYING_SCREENS = 1.1, 1.25
"""How tall a panel may be before it gives things up. A pilot's may be taller, since its map shows the moves."""
SHORT_RECAP = 200
"""For a panel that is short of room. The board has just told the last turn."""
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
        self.is_seat_asked = bool(asked)
        # A GM who opens an NPC ship has most often come to change its shot.
        likeliest = self.mine if unit.players else sorted(self.mine, key=lambda seat: not self._has_guns(seat))
        self.seat = (asked or [seat for seat in likeliest if self.left(seat)] or self.mine)[0]

    def _has_guns(self, seat: Seat) -> bool:
        return self.view.game.rules(self.unit).can_shoot(self.unit, seat)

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
                PanelThreats(view, self.unit, self.mine).text(),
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
        replies = threats.offers(self.later)
        is_crowded = bool(moves.ghosts or threats.shown or any(self._prompts()))
        offers = [option.act for option in offered if option.act.action.free and option.worth > 0]
        head = lines(notice, self._heading(), *self._prompts())
        rest = [
            lines(self._pool(self.later), threats.text(replies)),
            *(lookout or self._suggested(suggestion, offers, explains=not is_crowded)),
            list(map(reply_button, replies)),
            *self._choices(offered, moves, replies, explains=not is_crowded),
            *self._menus(offered, moves),
            [None if suggestion.is_idle and not lookout else self._pass(), self._fire_now(), *self._last_buttons()],
        ]
        chart, ship = picture(view, unit, ghosts=moves.ghosts), self._ship(is_brief=self._is_fresh_crew)
        most = SCREEN_HEIGHT * (FLYING_SCREENS if moves.ghosts else SCREENS)
        blocks: list[Block] = [head, recap(view, news), chart, ship, *rest]
        if phone_height(blocks) > most:
            blocks[1] = recap(view, news, SHORT_RECAP)
        # A tap enlarges a thumbnail. A squad cannot be played without its deck.
        if phone_height(blocks) > most and not isinstance(unit, Squad):
            blocks[2:4] = [ship, Thumbnail(*chart)]
        return Screen(blocks, None if self.later else BLUE)

    def _ship(self, is_brief: bool = False) -> str:
        seats = [] if is_brief else roster(self.view, self.unit, self.mine)
        return lines(summary(self.view, self.unit, with_hull=not self.unit.players), *map(small, map(escape, seats)))

    @property
    def _is_fresh_crew(self) -> bool:
        """One person holds every seat that is held, and has used none, so a list of them would say nothing."""
        is_alone = self.unit.players == [self.person.id] and len(self.mine) > 1
        return is_alone and not self.unit.kept and all(map(self.left, self.mine))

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

    def _suggested(self, suggestion: Suggestion, offers: list[ActionContext[Any]], explains: bool) -> list[Block]:
        """`offers` are the free actions that are worth something now, such as trading a hit."""
        times = Counter(with_odds(step.title, step.odds, step.odds_note) for step in suggestion.steps)
        steps = [f"{count}× {step}" if count > 1 else step for step, count in times.items()]
        follow = Follow(*Moment.of(self.view.battle, self.mine), self.unit.callsign, suggestion.digest)
        verb, heading = ("Keep", "**Suggested for your next turn**") if suggestion.later else ("Do", "**Suggested**")
        acts = [act_of(self.view.game, self.view.battle, self.future, step.order) for step in suggestion.steps]
        deeds = [act for act in acts if not act.action.moves]
        note = _explained(deeds[0]) if len(deeds) == 1 and explains else ""
        if len(steps) == 1 and len(steps[0]) <= SHORT_LABEL:
            label, heading = f"{verb}: {steps[0]}", lines(heading, note)
        else:
            label = f"{verb} {('it', 'both', 'all of these')[min(len(steps), 3) - 1]}"
            listing = (small(f"• {escape(step)}") if len(steps) > 2 else f"- {escape(step)}" for step in steps)
            heading = lines(heading, *listing, note)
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

    def _helm_move(self) -> list[ActionContext[Any]]:
        """For whoever holds the helm, or has turned to it. One who has turned to another seat sees only that."""
        seats = [self.seat] if self.is_seat_asked else [self.seat, *self.mine]
        return next((self._move(seat) for seat in seats if seat.name == self.unit.helm), [])

    def _one_tap_moves(self) -> OneTapMoves:
        moves = self._helm_move()
        return one_tap_moves(moves[0], self.later) if moves and moves[0].action is MOVE else OneTapMoves()

    @cached_property
    def _steering(self) -> list[ActionContext[Any]]:
        return self._move(self.seat) + self._piloting()

    def _choices(self, offered: list[Option], moves: OneTapMoves, replies: list[Reply], explains: bool) -> list[Block]:
        """The moves, and as many of the seat's own orders as there is room for."""
        view = self.view
        flying = [*moves.buttons, *(order_button(act, self.later) for act in self._steering or self._helm_move())]
        used = phone_rows(list(map(reply_button, replies))) + phone_rows(flying)
        answers = [reply.act.action for reply in replies if not reply.opening]
        own = [o for o in (*self._own_shot(), *filter(_earns_a_button, offered)) if o.act.action not in answers]
        plain = _fitting(own, self.later, rows=max(1, CHOICE_ROWS - used))
        is_on_errand = self.unit.mother is not None or isinstance(self.unit, Squad)
        job = view.game.rules(self.unit).briefing(view.battle, self.unit, self.seat) if explains or is_on_errand else ""
        return [lines(small(escape(job)), moves.notes), *([flying, plain] if moves.buttons else [flying + plain])]

    def _menus(self, offered: list[Option], moves: OneTapMoves) -> list[Menu]:
        """Every order of the seat, explained, and the way to the other seats. They share a menu where they fit one."""
        acts = self._steering + [option.act for option in offered]
        orders = [*moves.items, *(order_item(act, self.later) for act in acts)][:MENU_SIZE]
        seats = self._other_seats()
        if seats.items and len(orders) + len(seats.items) <= MENU_SIZE:
            return [Menu("All orders, other seats…", [*orders, *seats.items])]
        return [Menu("More moves, all orders…" if moves.items else "Every order, explained…", orders), seats]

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
