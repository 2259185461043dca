"""A question for the GM, while it is open and once it is settled."""

from collections.abc import Sequence

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Answering, MyTurn, TakingUp
from voidpost.presentation.screens.parts import (
    AMBER,
    RED,
    Button,
    ButtonStyle,
    Form,
    FormField,
    Ping,
    Row,
    Screen,
    ping,
    pinged,
)
from voidpost.presentation.screens.ship_plan import plan_picture
from voidpost.presentation.screens.votes import vote_card, vote_pings
from voidpost.presentation.text.markup import bold, escape, joined, lines, mentions, small, when
from voidpost.presentation.text.prose import as_speech, quoted
from voidpost_rules.api.basics import MAX_PROSE, listed, shortened
from voidpost_rules.api.commands import MAX_NARRATION
from voidpost_rules.api.events import CardClosed, Event, Ordered
from voidpost_rules.api.games import Answer
from voidpost_rules.api.queries import VOTE
from voidpost_rules.api.state import Card, Phase


def answer_buttons(view: BattleView, card: Card) -> Row:
    kind = view.game.cards[card.kind]
    default = kind.default_for(view.game, view.battle, card)
    answers = [
        Button(
            a.label,
            Answering(card.id, a.id),
            ButtonStyle.SUCCESS if a.id == default else ButtonStyle.SECONDARY,
            bool(a.prompt),
        )
        for a in kind.answers(view.game, view.battle, card)
    ]
    return [*answers, Button("…with narration", Answering(card.id), opens_form=True).only_if(kind.takes_narration)]


def ruling_form(view: BattleView, card: Card) -> Form:
    labels = [answer.label for answer in view.game.cards[card.kind].answers(view.game, view.battle, card)]
    ruling = FormField("answer", "Your ruling", required=True, choices=labels)
    return Form(card.title, [ruling, FormField("words", "Narration", "Told after the outcome")])


def answer_form(card: Card, answer: Answer) -> Form:
    choices = [FormField("choice", "Pick one", choices=answer.choices)] if answer.choices else []
    return Form(card.title, [*choices, FormField("words", answer.label, answer.prompt, limit=MAX_NARRATION)])


def is_onlooker(view: BattleView, card_id: int) -> bool:
    """A card's buttons are in the channel so that the GM needs one press. They show a player how it stands."""
    card = view.battle.card(card_id)
    return bool(card and view.game.cards[card.kind].pings and view.person and not view.audience.gm)


def card_text(view: BattleView, card: Card) -> str:
    people = view.game.cards[card.kind].people(view.battle, card)
    names = listed((view.battle.people[person].name for person in people), "and")
    return escape(joined(": ", names, card.text))


def card_prose(view: BattleView, card: Card, limit: int = MAX_PROSE) -> str:
    """The words of the order that it holds up."""
    if card.by is None or not card.say:
        return ""
    return quoted(as_speech(shortened(card.say, limit)), view.battle.people[card.by].name)


def _for_the_gm(view: BattleView, card: Card, pings: list[int]) -> str:
    kind = view.game.cards[card.kind]
    labels = {answer.id: answer.label for answer in kind.answers(view.game, view.battle, card)}
    default = labels.get(kind.default_for(view.game, view.battle, card) or "")
    gms = mentions(pings) or "The GM"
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


def open_card(view: BattleView, card: Card, told: Sequence[Event] = ()) -> Screen:
    """It does not quote again an order that is `told`. The channel sees the GM's buttons only if play calls on them."""
    if card.kind == VOTE.id:
        return vote_card(view, card)
    battle, kind = view.battle, view.game.cards[card.kind]
    unit = battle.unit(card.unit)
    is_crewed = unit is not None and bool(unit.players)
    is_gm_only = view.audience.gm and not (unit and view.audience.person in unit.players)
    offers = kind.offers(battle, card) if is_crewed and not is_gm_only else []
    is_echo = any(isinstance(event, Ordered) and kind.only_quotes(card, event) for event in told)
    calls_gm = kind.pings and battle.has_gm
    has_answers = view.audience.gm or (calls_gm and view.person is None)
    return Screen(
        [
            lines(f"### {escape(card.title)}", None if is_echo else card_text(view, card), card_prose(view, card)),
            plan_picture(view, unit) if kind.shows_ship and is_crewed else None,
            [Button(offer.label, TakingUp(card.id, index), ButtonStyle.PRIMARY) for index, offer in enumerate(offers)],
            small(_for_the_gm(view, card, _gms_to_ping(view, card))) if calls_gm or has_answers else None,
            answer_buttons(view, card) if has_answers else [Button("My turn", MyTurn())],
        ],
        AMBER if card.blocks or kind.pings else RED,
        edit_only=not kind.is_posted(battle, card),
    )


def verdict(view: BattleView, card: int) -> str:
    """Plain text."""
    closed = (event for event in view.events if isinstance(event, CardClosed) and event.card == card)
    return next((f"{event.title} · {event.outcome}" for event in closed), "Settled.")
