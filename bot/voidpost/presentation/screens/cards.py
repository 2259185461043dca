"""A question for the GM, while it is open and once it is settled."""

from itertools import pairwise

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Answering, TakingUp
from voidpost.presentation.screens.parts import AMBER, RED, Button, ButtonStyle, Ping, Row, Screen, ping, pinged
from voidpost.presentation.screens.quick_play import vote_card, vote_pings
from voidpost.presentation.screens.ship_plan import plan_picture
from voidpost.presentation.text.markup import bold, escape, lines, mention, small, when
from voidpost_rules.core.flow.votes import VOTE
from voidpost_rules.core.state.battle import Card, Phase
from voidpost_rules.core.state.events import CardClosed, Event, Ordered


def answer_buttons(view: BattleView, card: Card) -> Row:
    kind = view.game.cards[card.kind]
    default = kind.default_for(view.game, view.battle, card)
    return [
        Button(
            a.label,
            Answering(card.id, a.id),
            ButtonStyle.SUCCESS if a.id == default else ButtonStyle.SECONDARY,
            bool(a.prompt),
        )
        for a in kind.answers(view.game, view.battle, card)
    ]


def _for_the_gm(view: BattleView, card: Card, pings: list[int]) -> str:
    kind = view.game.cards[card.kind]
    labels = {answer.id: answer.label for answer in kind.answers(view.game, view.battle, card)}
    default = labels.get(kind.default_for(view.game, view.battle, card) or "")
    gms = " ".join(map(mention, pings)) or "The GM"
    if view.battle.phase is not Phase.RUNNING and kind.pings:
        return f"{gms} answers this."
    if default and card.wait:
        return f"{gms} rules on this. With no answer {when(card.wait.due)}, the default is {bold(default)}."
    if card.blocks:
        return f"{gms} rules on this, and the turn waits for it."
    return f"{gms} answers this. Play goes on meanwhile." if kind.pings else "For the GM, who need not press anything:"


def _gms_to_ping(view: BattleView, card: Card) -> list[int]:
    return pinged([gm for gm in view.battle.gms if not gm.away]) if view.game.cards[card.kind].pings else []


def card_pings(view: BattleView, card: Card) -> list[Ping]:
    if card.kind == VOTE.id:
        return vote_pings(view, card)
    return ping(_gms_to_ping(view, card), f"For you to answer: {card.title}", card.wait)


def open_card(view: BattleView, card: Card, after_its_order: bool = False) -> Screen:
    """Posted after the order that called for it, it does not quote that again."""
    if card.kind == VOTE.id:
        return vote_card(view, card)
    battle, kind, unit = view.battle, view.game.cards[card.kind], view.battle.unit(card.unit)
    offers = kind.offers(battle, card) if unit and unit.players else []
    is_echo = after_its_order and any(isinstance(e, Ordered) and card.text == f"“{e.words}”" for e in view.events)
    return Screen(
        [
            lines(f"### {escape(card.title)}", None if is_echo else escape(card.text)),
            plan_picture(view, unit) if kind.shows_ship and unit and unit.players else None,
            [Button(offer.label, TakingUp(card.id, index), ButtonStyle.PRIMARY) for index, offer in enumerate(offers)],
            small(_for_the_gm(view, card, _gms_to_ping(view, card))) if battle.has_gm else None,
            answer_buttons(view, card) if battle.has_gm else None,
        ],
        AMBER if card.blocks or kind.pings else RED,
        edit_only=not kind.is_posted(battle, card),
    )


def _words_ruled_on(events: list[Event], card: int) -> list[str]:
    """The order that a card held up follows its closing."""
    for event, sequel in pairwise(events):
        if isinstance(event, CardClosed) and event.card == card and isinstance(sequel, Ordered):
            if sequel.who != event.who:
                break
            return [f"“{words}”" for words in (sequel.words, sequel.say) if words]
    return []


def closed_card(view: BattleView, card: int) -> Screen:
    closed = (event for event in view.events if isinstance(event, CardClosed) and event.card == card)
    text = next((f"{event.title} · {event.outcome}" for event in closed), "Settled.")
    return Screen([small(escape(" ".join([text, *_words_ruled_on(view.events, card)])))], edit_only=True)
