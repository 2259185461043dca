"""Answering a card, by its buttons or with `/gm rule`, and taking up what it offers."""

from voidpost.interactions.handlers.log import recent
from voidpost.interactions.handlers.responses import confirm, show_panel, show_view
from voidpost.interactions.request import Request
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Answering, Compose
from voidpost.presentation.custom_id import UnknownButton
from voidpost.presentation.screens.cards import is_onlooker, open_card
from voidpost.presentation.screens.orders import composer, drafted
from voidpost.presentation.screens.parts import Screen
from voidpost_rules.api.basics import Choice, Refusal, Stale, find, listed, shortened, told_apart
from voidpost_rules.api.commands import UNDER_WAY, AnswerCard, answer_choices, standing_card
from voidpost_rules.api.events import CardClosed
from voidpost_rules.api.games import Answer
from voidpost_rules.api.queries import orderable_seats, seats_with_actions
from voidpost_rules.api.state import Battle, Card


async def _answer(request: Request, command: AnswerCard) -> None:
    """Whoever comes second to a card is told what came first. A GM who answered on the desk stays there."""
    try:
        step = await request.submit(command)
    except Stale as stale:
        entries = await recent(request, await request.step())
        closed = (event for entry in entries for event in entry.events if isinstance(event, CardClosed))
        outcomes = [event.outcome for event in closed if event.card == command.card]
        raise Stale(f"{stale} What came first: {outcomes[-1]}" if outcomes else str(stale)) from None
    if request.in_place and step.battle.phase in UNDER_WAY:
        await show_panel(request, step=step)
    else:
        await confirm(request, step)


async def press(request: Request, button: Answering) -> None:
    """A button that names no answer shows the card, unless its form has brought one."""
    typed = request.form_values
    words, choice = typed.get("words", ""), typed.get("choice", "")
    if not button.answer and "answer" in typed:
        await _answer(request, AnswerCard(button.card, typed["answer"], words))
    elif not button.answer or is_onlooker(await request.view(), button.card):
        await show_view(request, lambda view: open_card(view, standing_card(view.battle, button.card)))
    elif words and choice:
        raise Refusal("Either pick one from the list or write your own, not both. Nothing was changed.")
    else:
        await _answer(request, AnswerCard(button.card, button.answer, words or choice))


async def rule(request: Request, card: str, answer: str, words: str) -> None:
    view = BattleView.at(await request.as_gm(), request.user)
    await _answer(request, AnswerCard(_meant(view, card, answer).id, answer, words))


def choices(battle: Battle) -> list[Choice[Card]]:
    """Cards of one title are numbered from the oldest, and each shows how its text begins."""
    cards = told_apart([Choice(card, str(card.id), card.title, shortened(card.text)) for card in battle.cards])
    return sorted(cards, key=lambda choice: not choice.value.blocks)


def _candidates(battle: Battle, text: str) -> list[Choice[Card]]:
    """The card that is named; with none named, all that are open."""
    cards = choices(battle)
    if not cards:
        raise Refusal("No card is open.")
    return [find(cards, text, "open card")] if text else cards


def _offered(view: BattleView, card: Card) -> list[Choice[Answer]]:
    return answer_choices(view.game, view.battle, card)


def _takes(view: BattleView, card: Card, answer: str) -> bool:
    try:
        find(_offered(view, card), answer, "answer")
    except Refusal:
        return False
    return True


def _meant(view: BattleView, text: str, answer: str) -> Card:
    """Among several cards, the one that takes this answer, or else the one that play waits for."""
    cards = _candidates(view.battle, text)
    cards = [choice for choice in cards if _takes(view, choice.value, answer)] or cards
    cards = [choice for choice in cards if choice.value.blocks] or cards
    if len(cards) > 1:
        raise Refusal(f"Several cards are open. Name one with the card option: {listed(c.name for c in cards)}.")
    return cards[0].value


def answers(view: BattleView, card: str) -> list[Choice[Answer]]:
    """Those of the card that is named, or else of all that are open, each once."""
    offered = (answer for choice in _candidates(view.battle, card) for answer in _offered(view, choice.value))
    return list({answer.name: answer._replace(key=answer.name) for answer in offered}.values())


async def take_up(request: Request, card_id: int, offer: int) -> None:
    """Begins the order that a card offers its crew. A GM who is not aboard gets the card's own controls."""

    def screen(view: BattleView) -> Screen:
        card = standing_card(view.battle, card_id)
        offers, unit = view.game.cards[card.kind].offers(view.battle, card), view.battle.unit(card.unit)
        if not (unit and 0 <= offer < len(offers)):
            raise UnknownButton
        if view.audience.gm and view.audience.person not in unit.players:
            return open_card(view, card)
        _, action, args = offers[offer]
        seat = view.draft(action, unit.callsign, "", args).seat
        assert view.person
        able = seats_with_actions(view.game, view.battle, unit)
        mine = [own for own in orderable_seats(view.battle, view.person, unit) if own in able]
        if mine and seat.name not in [own.name for own in mine]:
            seat = mine[0]
        later = not mine
        act = view.draft(action, unit.callsign, seat.name, args, later)
        return composer(act, drafted(Compose, act, later, args))

    await show_view(request, screen)
