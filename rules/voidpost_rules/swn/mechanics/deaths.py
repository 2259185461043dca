"""Losses among a ship's crew, and the deaths that only the GM can confirm."""

from voidpost_rules.core.flow.alerts import alert
from voidpost_rules.core.flow.seats import unseat
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.cards import Answer, CardKind, close
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Card
from voidpost_rules.core.state.notes import Announced, News
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.units import Status
from voidpost_rules.swn.mechanics.notes import CharacterDied, DeathRuled, NotStabilised, ShipOut
from voidpost_rules.swn.mechanics.ships import FittingEffect, Ship

WHOLE_CREW = -1
"""In place of a person, as the subject of a card."""


def lose_crew(ctx: CommandContext, ship: Ship, count: int) -> None:
    ship.aboard = max(0, ship.aboard - count)
    if not (ship.hands or ship.players or ship.working(FittingEffect.ROBOTS)):
        ctx.take_out(ship, Status.DISABLED, ShipOut(kind="crewless"))


def lose_all_hands(ship: Ship) -> None:
    ship.dead += ship.hands
    ship.aboard = 0


class Death(CardKind):
    """A player's character never dies but by the GM's own press."""

    id = "death"
    is_about_person = True
    outlasts_battle = True

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        return [Answer("survive", "They survive"), Answer("die", "Confirm the death")]

    def is_moot(self, battle: Battle, card: Card) -> bool:
        ship = battle.unit(card.unit)
        return ship is None or (card.subject == WHOLE_CREW and ship.afloat)

    def rule_without_gm(self, ctx: CommandContext, card: Card) -> None:
        """The players' characters live, and the crew pays what it would have paid with no player aboard."""
        close(ctx, card, "They survive")
        ship = ctx.battle.unit(card.unit)
        assert isinstance(ship, Ship)
        for player in ship.players if card.subject == WHOLE_CREW else [card.subject]:
            ctx.record(ship, Announced(News.PULLED_THROUGH, people=[player]))
        if card.subject == WHOLE_CREW:
            lose_all_hands(ship)
        elif ship.active and ship.hands:
            ship.dead += 1
            lose_crew(ctx, ship, 1)

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        close(ctx, card, answer.label)
        ship = ctx.battle.unit(card.unit)
        assert isinstance(ship, Ship)
        dies = answer.id == "die"
        if card.subject == WHOLE_CREW and dies:
            lose_all_hands(ship)
        for player in ship.players if card.subject == WHOLE_CREW else [card.subject]:
            ctx.record(ship, DeathRuled(people=[player], dies=dies))
            if not dies:
                continue
            alert(ctx, [player], CharacterDied(lost=True), ship)
            ship.dead += 1
            # They may have left their seat since, for one of its shuttles or boarding parties.
            for unit in ctx.battle.units:
                if unit.active and ship.id in (unit.id, unit.mother):
                    unseat(unit, unit.seats_of(player))
            if ship.active:
                lose_crew(ctx, ship, 1)


DEATH = Death()


def ask_death(ctx: CommandContext, ship: Ship, victim: Person) -> None:
    ctx.record(ship, NotStabilised(people=[victim.id]))
    text = "Nobody stabilised them in time. By the rules they die, but only if the GM says so."
    DEATH.ask(ctx, f"A life hangs in the balance aboard {ship.name}", text, ship, subject=victim.id)
