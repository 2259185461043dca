"""A question for the GM, while it is open and once it is settled."""

from voidpost.look import Look
from voidpost.presses import Answering, TakingUp
from voidpost.screens.parts import AMBER, RED, Button, Ping, Row, Screen, Tone, ping, pinged
from voidpost.words.markup import bold, escape, lines, mention, small, when
from voidpost_rules.core.battle import Card, Phase
from voidpost_rules.core.events import CardClosed, Ordered


def answer_buttons(look: Look, card: Card) -> Row:
    kind = look.game.cards[card.kind]
    return [
        Button(a.label, Answering(card.id, a.id), Tone.GO if a.id == kind.default else Tone.PLAIN, bool(a.prompt))
        for a in kind.answers(look.game, look.battle, card)
    ]


def _for_the_gm(look: Look, card: Card, pings: list[int]) -> str:
    kind = look.game.cards[card.kind]
    default = next((a.label for a in kind.answers(look.game, look.battle, card) if a.id == kind.default), None)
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
    )


def closed_card(look: Look, card: int) -> Screen:
    closed = (event for event in look.events if isinstance(event, CardClosed) and event.card == card)
    text = next((f"{event.title} · {event.outcome}" for event in closed), "Settled.")
    return Screen([small(escape(text))], edit_only=True)
