"""A question for the GM, while it is open and once it is settled."""

from itertools import pairwise

from voidpost.look import Look
from voidpost.presses import Answering, TakingUp
from voidpost.screens.parts import AMBER, RED, Button, Ping, Row, Screen, Tone, ping, pinged
from voidpost.words.markup import bold, escape, lines, mention, small, when
from voidpost_rules.core.battle import Card, Phase
from voidpost_rules.core.events import CardClosed, Event, Ordered


def answer_buttons(look: Look, card: Card) -> Row:
    kind = look.game.cards[card.kind]
    default = kind.default_for(look.game, look.battle, card)
    return [
        Button(a.label, Answering(card.id, a.id), Tone.GO if a.id == default else Tone.PLAIN, bool(a.prompt))
        for a in kind.answers(look.game, look.battle, card)
    ]


def _for_the_gm(look: Look, card: Card, pings: list[int]) -> str:
    kind = look.game.cards[card.kind]
    labels = {answer.id: answer.label for answer in kind.answers(look.game, look.battle, card)}
    default = labels.get(kind.default_for(look.game, look.battle, card) or "")
    gms = " ".join(map(mention, pings)) or "The GM"
    if look.battle.phase is not Phase.RUNNING and kind.pings:
        return f"{gms} answers this."
    if default and card.wait:
        return f"{gms} rules on this. With no answer {when(card.wait.due)}, the default is {bold(default)}."
    if card.blocks:
        return f"{gms} rules on this, and the turn waits for it."
    return f"{gms} answers this. Play goes on meanwhile." if kind.pings else "For the GM, who need not press anything:"


def _gms_to_ping(look: Look, card: Card) -> list[int]:
    return pinged([gm for gm in look.battle.gms if not gm.away]) if look.game.cards[card.kind].pings else []


def card_pings(look: Look, card: Card) -> list[Ping]:
    return ping(_gms_to_ping(look, card), f"For you to answer: {card.title}", card.wait)


def open_card(look: Look, card: Card, after_its_order: bool = False) -> Screen:
    """Posted after the order that called for it, it does not quote that again."""
    battle, kind, unit = look.battle, look.game.cards[card.kind], look.battle.unit(card.unit)
    offers = kind.offers(battle, card) if unit and unit.players else []
    is_echo = after_its_order and any(isinstance(e, Ordered) and card.text == f"“{e.words}”" for e in look.events)
    return Screen(
        [
            lines(f"### {escape(card.title)}", None if is_echo else escape(card.text)),
            [Button(offer.label, TakingUp(card.id, index), Tone.MAIN) for index, offer in enumerate(offers)],
            small(_for_the_gm(look, card, _gms_to_ping(look, card))),
            answer_buttons(look, card),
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


def closed_card(look: Look, card: int) -> Screen:
    closed = (event for event in look.events if isinstance(event, CardClosed) and event.card == card)
    text = next((f"{event.title} · {event.outcome}" for event in closed), "Settled.")
    return Screen([small(escape(" ".join([text, *_words_ruled_on(look.events, card)])))], edit_only=True)
