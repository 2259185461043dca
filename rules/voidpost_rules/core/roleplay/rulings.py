"""The card on which the GM rules how hard an order is."""

from voidpost_rules.core.battle import Battle, Card
from voidpost_rules.core.cards import Answer, CardKind, close
from voidpost_rules.core.game import Game
from voidpost_rules.core.orders import run_kept
from voidpost_rules.core.play import Play
from voidpost_rules.core.units import Order, Unit


def _order_on(battle: Battle, card: Card) -> tuple[Unit, Order] | None:
    unit = battle.unit(card.unit)
    return next(((unit, order) for order in unit.kept if order.card == card.id), None) if unit else None


class Ruling(CardKind):
    """How hard is it? The roll follows the press."""

    id = "ruling"
    default = "standard"

    def difficulties(self, game: Game, battle: Battle, card: Card) -> dict[Answer, int | None]:
        unit = battle.unit(card.unit)
        levels = zip(("Easy", "Standard", "Hard"), (game.rules(unit) if unit else game.space).difficulties, strict=True)
        graded = {Answer(name.lower(), f"{name} ({difficulty})"): difficulty for name, difficulty in levels}
        return {**graded, Answer("works", "It works"): 0, Answer("no", "Not possible"): None}

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        return list(self.difficulties(game, battle, card))

    def is_moot(self, battle: Battle, card: Card) -> bool:
        return _order_on(battle, card) is None

    def settle(self, play: Play, card: Card, answer: Answer, words: str) -> None:
        difficulty = next(d for a, d in self.difficulties(play.game, play.battle, card).items() if a.id == answer.id)
        close(play, card, answer.label)
        if found := _order_on(play.battle, card):
            unit, order = found
            if difficulty is None:
                unit.kept.remove(order)
                play.note(unit, f"cannot do that, the GM rules. The autopilot plays its {order.seat}.")
            else:
                run_kept(play, unit, order, difficulty)


RULING = Ruling()
