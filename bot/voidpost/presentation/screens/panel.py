"""The turn panel: what happened, how my ship stands, the suggested order, and everything else I could do."""

from collections.abc import Iterator

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import (
    Accepting,
    Desk,
    Joining,
    MyTurn,
    Running,
    ShowHelp,
    ShowStatus,
    ShowTable,
    TakeBack,
)
from voidpost.presentation.campaign_button_ids import ShowCampaign
from voidpost.presentation.screens.alerts import joinable, way_back
from voidpost.presentation.screens.desk import desk
from voidpost.presentation.screens.lobby import lobby_card
from voidpost.presentation.screens.lookouts import lookout_blocks
from voidpost.presentation.screens.panel_orders import PanelOrders
from voidpost.presentation.screens.parts import AMBER, BLUE, Block, Button, ButtonStyle, Row, Screen, Thumbnail
from voidpost.presentation.screens.phone import SCREEN_HEIGHT, first_to_fit
from voidpost.presentation.screens.pictures import picture
from voidpost.presentation.screens.recap import SHORT_RECAP, News, brief_recap, recap
from voidpost.presentation.screens.threats import PanelThreats, reply_button
from voidpost.presentation.screens.votes import resume_button
from voidpost.presentation.text.markup import bold, escape, joined, lines, small
from voidpost.presentation.text.status import caption, due, seat_states, stakes, summary, waiting_for
from voidpost_rules.api.basics import shortened
from voidpost_rules.api.campaigns import ResultApplied
from voidpost_rules.api.commands import UNDER_WAY, has_nothing_to_do, lookouts
from voidpost_rules.api.queries import (
    Squad,
    awaits_gm,
    commanded_units,
    is_for_later,
    last_kept,
    own_seats,
    projected_unit,
    title_of,
)
from voidpost_rules.api.state import Person, Phase, Progress, Unit, find_unit

TALLEST = 1.15 * SCREEN_HEIGHT
"""A panel that is taller gives things up."""
AWAY = "You are marked as away, so others do not wait for you. Any order brings you back."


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
        unit = min(view.own, key=lambda unit: is_for_later(battle, unit, own_seats(battle, person, unit)))
    else:
        return _onlooker(view, news, notice)
    panel = _Panel(view, person, unit, at)
    if (resume := resume_button(battle)) and not at.ship:
        return panel.paused(news, notice, resume)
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
    tour_waits = battle.phase is Phase.ENDED and battle.quick_play and battle.quick_play.tour_mission
    has_result = any(isinstance(event, ResultApplied) for event in view.events)
    buttons = [
        Button("The tour" if tour_waits else "Campaign", ShowCampaign(0), ButtonStyle.SUCCESS).only_if(
            tour_waits or has_result
        ),
        Button("Join", Joining(), ButtonStyle.PRIMARY).only_if(can_join),
        _table_button(view),
        Button("Status", ShowStatus()),
    ]
    return Screen(
        [lines(notice, f"### {escape(caption(battle))}", state), recap(view, news), *_lookouts(view), buttons]
    )


class _Panel:
    def __init__(self, view: BattleView, person: Person, unit: Unit, at: MyTurn) -> None:
        self.view, self.person, self.unit = view, person, unit
        self.orders = PanelOrders(view, person, unit, at)
        self.mine, self.later = self.orders.mine, self.orders.later
        self.has_plan = any(order.later and order.by == person.id for order in unit.kept)
        self.has_begun = self.has_plan or not self.later
        """The turn that their next order would be for is open, or has orders already."""

    @property
    def is_done(self) -> bool:
        """No turn's orders are half given, and nothing calls for them."""
        return not ((self.has_begun and self.orders.has_any_left) or self.unit.alarm)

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
                [more, self.orders.fire_now_button(), *self._last_buttons()],
            ]
        )

    def paused(self, news: News, notice: str, resume: Button) -> Screen:
        """For a pause that any player may end, since no order runs until one does."""
        orders = Button("Leave orders first…", MyTurn(self.unit.callsign))
        return Screen(
            [
                lines(notice, self._heading(), *self._prompts()),
                recap(self.view, news),
                self._ship(is_brief=self._is_fresh_crew),
                [resume, orders, *self._last_buttons()],
            ]
        )

    def screen(self, news: News, notice: str) -> Screen:
        view, unit = self.view, self.unit
        suggestion = view.suggestion(unit)
        offered = self.orders.options()
        moves = self.orders.moves()
        is_idle = has_nothing_to_do(view.game, view.battle, self.person, unit, suggestion)
        lookout = _lookouts(view, is_idle) if is_idle else []
        threats = PanelThreats(view, unit, self.mine)
        replies = threats.offers(self.later)
        is_crowded = bool(moves.ghosts or threats.shown or any(self._prompts()))
        offers = [option.act for option in offered if option.act.action.free and option.worth > 0]
        head = lines(notice, self._heading(), *self._prompts())
        advice: list[Block] = [
            lines(self._pool(self.later), threats.text(replies)),
            *(lookout or self.orders.suggested(suggestion, offers, explains=not is_crowded)),
            list(map(reply_button, replies)),
        ]
        last_row = [
            None if suggestion.is_idle and not lookout else self.orders.pass_button(),
            self.orders.fire_now_button(),
            *self._last_buttons(),
        ]
        chart = picture(view, unit, ghosts=moves.ghosts)
        ship = self._ship(is_brief=self._is_fresh_crew)

        def controls(is_tight: bool) -> list[Block]:
            return [*advice, *self.orders.choices(offered, moves, replies, not is_crowded, is_tight), last_row]

        def layouts() -> Iterator[list[Block]]:
            """Each gives up something more than the one before, and none a choice."""
            roomy = controls(is_tight=False)
            yield [head, recap(view, news), chart, ship, *roomy]
            short = recap(view, news, SHORT_RECAP)
            yield [head, short, chart, ship, *roomy]
            # A tap enlarges a thumbnail. A pilot needs to see the lettered moves, and a squad its deck.
            needs_map = moves.ghosts or isinstance(unit, Squad)
            shown: list[Block] = [chart, ship] if needs_map else [ship, Thumbnail(*chart)]
            yield [head, short, *shown, *roomy]
            tight = controls(is_tight=True)
            yield [head, short, *shown, *tight]
            yield [head, brief_recap(view, news), *shown, *tight]

        return Screen(first_to_fit(layouts(), TALLEST), None if self.later else BLUE)

    def _ship(self, is_brief: bool = False) -> str:
        seats = [] if is_brief else seat_states(self.view, self.unit, self.mine)
        return lines(summary(self.view, self.unit, with_hull=not self.unit.players), *map(small, map(escape, seats)))

    @property
    def _is_fresh_crew(self) -> bool:
        """One person holds every seat that is held, and has used none, so a list of them would say nothing."""
        is_alone = self.unit.players == [self.person.id] and len(self.mine) > 1
        return is_alone and not self.unit.kept and all(map(self.orders.left, self.mine))

    @property
    def _is_turn_open(self) -> bool:
        return self.view.battle.is_acting(self.unit) and not self.unit.played

    def _pool(self, later: bool) -> str:
        game, battle = self.view.game, self.view.battle
        future = self.orders.future
        if later != self.later:
            future = projected_unit(game, battle, self.unit, later, placed=False)
        pool = game.rules(future).pool(future)
        if pool is None:
            return ""
        figures, terms = pool.statement(future)
        return lines(joined(" ", "⚡", "Next turn:" if later else "", bold(figures)), small(escape(terms)))

    def _prompts(self) -> list[str]:
        view, unit = self.view, self.unit
        is_left_behind = self.person.away and view.battle.players != [self.person]
        prompts = [AWAY if is_left_behind else "", unit.alarm, *view.game.rules(unit).prompts(view.battle, unit)]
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

    def _take_back(self) -> Button | None:
        battle, person = self.view.battle, self.person
        if person.say:
            return Button("Take back: my words", TakeBack())
        if battle.undoable_by == person.id:
            return Button("Take back", TakeBack(person.orders))
        if kept := last_kept(battle, person.id):
            return Button(f"Take back: {shortened(title_of(self.view.game, kept[0]))}", TakeBack(kept[0].number))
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
