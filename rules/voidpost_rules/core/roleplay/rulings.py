"""The card on which the GM rules how hard an order is."""

from voidpost_rules.core.flow.kept_orders import hand_back, settle, title_of
from voidpost_rules.core.flow.order_queue import run_kept
from voidpost_rules.core.flow.orders import announce
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.cards import Answer, CardKind, close
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Card
from voidpost_rules.core.state.effects import Effect, Stat
from voidpost_rules.core.state.events import Failure, Ordered, Who
from voidpost_rules.core.state.messages import OrderRuledOut
from voidpost_rules.core.state.notes import CostPaid
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.units import Unit

GRADES = ("Easy", "Standard", "Hard")
COST = -2
"""What a success at a cost does to the ship's defense."""
_AT_A_COST = Answer("cost", f"At a cost ({COST} defense)")


def _order_on(battle: Battle, card: Card) -> tuple[Unit, Order] | None:
    unit = battle.unit(card.unit)
    return next(((unit, order) for order in unit.kept if order.card == card.id), None) if unit else None


class Ruling(CardKind):
    """How hard is it? The roll follows the press."""

    id = "ruling"
    default = "standard"
    takes_narration = True

    def difficulties(self, game: Game, battle: Battle, card: Card) -> dict[Answer, int | None]:
        unit = battle.unit(card.unit)
        levels = zip(GRADES, (game.rules(unit) if unit else game.space).difficulties, strict=True)
        graded = {Answer(name.lower(), f"{name} ({difficulty})"): difficulty for name, difficulty in levels}
        costly = {_AT_A_COST: 0} if game.is_ship(unit) else {}
        return {**graded, Answer("works", "It works"): 0, **costly, Answer("no", "Not possible"): None}

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        return list(self.difficulties(game, battle, card))

    def default_for(self, game: Game, battle: Battle, card: Card) -> str | None:
        """What the GM ruled on the last attempt at the same task, if there was one."""
        unit = battle.unit(card.unit)
        if not (unit and card.task in unit.rulings):
            return self.default
        answers = {difficulty: answer.id for answer, difficulty in self.difficulties(game, battle, card).items()}
        return answers.get(unit.rulings[card.task], self.default)

    def is_moot(self, battle: Battle, card: Card) -> bool:
        found = _order_on(battle, card)
        return found is None or not found[0].active

    def lapse(self, ctx: CommandContext, card: Card, outcome: str) -> None:
        """The order's words were only on the card, so it is told as one that did not run."""
        close(ctx, card, outcome)
        if found := _order_on(ctx.battle, card):
            unit, order = found
            unit.kept.remove(order)
            announce(ctx, unit, order, title_of(ctx.game, order), Failure.OVERTAKEN)

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        difficulty = next(d for a, d in self.difficulties(ctx.game, ctx.battle, card).items() if a.id == answer.id)
        close(ctx, card, answer.label)
        if found := _order_on(ctx.battle, card):
            unit, order = found
            # "It works" rewards one good idea, and says nothing of how hard the task is.
            if difficulty != 0 and card.task:
                unit.rulings[card.task] = difficulty
            if difficulty is None:
                _rule_out(ctx, unit, order)
            elif answer.id == _AT_A_COST.id:
                _grant_at_a_cost(ctx, unit, order)
            else:
                run_kept(ctx, unit, order, difficulty)


def _grant_at_a_cost(ctx: CommandContext, unit: Unit, order: Order) -> None:
    """An order that can no longer run costs nothing."""
    first = len(ctx.events)
    run_kept(ctx, unit, order, difficulty=0)
    if unit.active and any(isinstance(event, Ordered) and not event.failure for event in ctx.events[first:]):
        unit.affect(Effect("Exposed", Stat.DEFENSE, COST))
        ctx.emit(CostPaid(COST, who=Who.of(unit)))


def _rule_out(ctx: CommandContext, unit: Unit, order: Order) -> None:
    title = title_of(ctx.game, order)
    settle(ctx, unit, order)
    announce(ctx, unit, order, title, Failure.RULED_OUT)
    if hand_back(ctx, unit, order) and order.by is not None:
        ctx.emit(OrderRuledOut(title, order.seat, person=order.by))


RULING = Ruling()
