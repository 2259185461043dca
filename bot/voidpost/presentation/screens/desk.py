"""The GM's desk: the NPC turn to approve, open cards, and the map with everything on it."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import (
    Answering,
    Configuring,
    Desk,
    MyTurn,
    Pausing,
    Running,
    ShowLog,
    ShowOdds,
    ShowStatus,
    Skipping,
    Speaking,
)
from voidpost.presentation.screens.cards import answer_buttons, card_prose, card_text
from voidpost.presentation.screens.commanders import in_sight
from voidpost.presentation.screens.parts import AMBER, Block, Button, ButtonStyle, Form, FormField, Menu, Screen
from voidpost.presentation.screens.pictures import CROWD, picture
from voidpost.presentation.screens.recap import News, recap
from voidpost.presentation.text.markup import bold, clip, escape, lines, small
from voidpost.presentation.text.status import caption, waiting_for
from voidpost_rules.api.commands import MAX_NARRATION, MAX_UNITS
from voidpost_rules.api.queries import awaits_gm, commanded_units, owing
from voidpost_rules.api.state import Phase

SHIPS_A_PAGE = 8
LONGEST_ORDERS = 220
LONGEST_PROSE = 800
"""The card's own post has it whole."""
NARRATION_FORM = Form(
    "Run the NPC turn", [FormField("narration", "Narration", "Heads the next board", limit=MAX_NARRATION)]
)


def _plan(view: BattleView, at: Desk) -> list[Block]:
    """The autopilot's orders, without their results."""
    page = min(max(at.orders, 0), MAX_UNITS // SHIPS_A_PAGE)
    first, last = page * SHIPS_A_PAGE, (page + 1) * SHIPS_A_PAGE
    ships = [(name, "; ".join(titles)) for (_, name), titles in view.npc_orders(last).items()]
    orders = lines(*(f"{bold(name)} {escape(clip(titles, LONGEST_ORDERS))}" for name, titles in ships[first:last]))
    turn = view.battle.turn_id
    return [
        lines("**The autopilot will order**", orders or "Nothing."),
        [
            Button("Run the turn", Running(turn), ButtonStyle.SUCCESS),
            Button("…with narration", Running(turn), opens_form=True),
            Button("◀ Back", Desk(orders=page - 1)).only_if(page),
            Button("More ships ▶", Desk(orders=page + 1)).only_if(ships[last:]),
        ],
    ]


def _ruling(view: BattleView) -> list[Block]:
    """The first card that holds up play, to be answered here."""
    card = next((card for card in view.battle.cards if card.blocks), None)
    if card is None:
        return []
    return [
        lines(bold(card.title), card_text(view, card), card_prose(view, card, LONGEST_PROSE)),
        answer_buttons(view, card),
    ]


def desk(view: BattleView, news: News, at: Desk, notice: str = "") -> Screen:
    battle, person = view.battle, view.person
    assert person and person.gm
    running = battle.phase is Phase.RUNNING
    to_run = running and awaits_gm(battle)
    ships = [
        Button(unit.name, MyTurn(unit.callsign), note=f"{unit.hull}, {unit.side}")
        for unit in commanded_units(battle, person)
    ]
    cards = [
        Button(card.title, Answering(card.id), note=card.text)
        for card in sorted(battle.cards, key=lambda card: not card.blocks)
    ]
    return Screen(
        [
            lines(notice, f"### {escape(caption(battle))}", small(waiting_for(battle, with_deadline=True))),
            recap(view, news, 500),
            picture(view, next(iter(battle.acting), None) if len(view.ships) > CROWD else None),
            *_ruling(view),
            *(_plan(view, at) if to_run else []),
            Menu.paged("Order a ship yourself…", ships, at.page, Desk),
            Menu.paged(f"Open cards ({len(cards)})…", cards, at.page, Desk),
            [
                Button("Stop waiting", Skipping(battle.turn_id)).only_if(running and not to_run and owing(battle)),
                Button("Pause", Pausing(resume=False))
                if running
                else Button("Resume", Pausing(resume=True), ButtonStyle.SUCCESS),
                Button("Speak…", Speaking(), opens_form=True).only_if(in_sight(view)),
                Button("Settings", Configuring(), opens_form=True),
                Button("Odds", ShowOdds()),
                Button("Status", ShowStatus()),
                Button("Log", ShowLog()),
            ],
        ],
        AMBER,
    )
