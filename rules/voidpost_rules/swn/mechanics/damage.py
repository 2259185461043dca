"""Damage to systems, the end of a ship, and the deaths that only the GM can confirm."""

from voidpost_rules.core.flow.alerts import alert
from voidpost_rules.core.flow.seats import unseat
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.cards import Answer, CardKind, close
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Card
from voidpost_rules.core.state.notes import Announced, News
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.units import Status
from voidpost_rules.swn.mechanics.characters import Skill
from voidpost_rules.swn.mechanics.checks import Check
from voidpost_rules.swn.mechanics.notes import (
    CharacterDied,
    DeathRuled,
    DriveChanged,
    NotStabilised,
    ShipOut,
    SystemChanged,
)
from voidpost_rules.swn.mechanics.ships import ENGINEERING, Condition, FittingEffect, Ship

SCRAM = 10
WHOLE_CREW = -1


def is_destroyed(ship: Ship, key: str) -> bool:
    choice = ship.system(key)
    return choice is None or (choice.value.condition is Condition.DESTROYED if choice.value else ship.drive < 0)


def is_damaged(ship: Ship, key: str) -> bool:
    """It can be repaired."""
    choice = ship.system(key)
    if choice is None:
        return False
    return choice.value.condition is Condition.DISABLED if choice.value else 0 <= ship.drive < ship.max_drive


def change_condition(ctx: CommandContext, ship: Ship, key: str, steps: int) -> None:
    """Makes a system one step worse (-1) or better (+1)."""
    choice = ship.system(key)
    if choice is None:
        return
    if choice.value is None:
        ship.drive = max(-1, min(ship.max_drive, ship.drive + steps))
        ctx.record(ship, DriveChanged(steps=steps, destroyed=ship.drive < 0, level=ship.drive))
        return
    ladder = list(Condition)
    steps *= 2 if choice.value.jury_rigged else 1
    choice.value.condition = ladder[max(0, min(2, ladder.index(choice.value.condition) - steps))]
    ctx.record(ship, SystemChanged(system=choice.name, condition=choice.value.condition))


def lose_crew(ctx: CommandContext, ship: Ship, count: int) -> None:
    ship.aboard = max(0, ship.aboard - count)
    if not (ship.hands or ship.players or ship.working(FittingEffect.ROBOTS)):
        ctx.take_out(ship, Status.DISABLED, ShipOut(kind="crewless"))


def _lose_all_hands(ship: Ship) -> None:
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
            _lose_all_hands(ship)
        elif ship.active and ship.hands:
            ship.dead += 1
            lose_crew(ctx, ship, 1)

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        close(ctx, card, answer.label)
        ship = ctx.battle.unit(card.unit)
        assert isinstance(ship, Ship)
        dies = answer.id == "die"
        if card.subject == WHOLE_CREW and dies:
            _lose_all_hands(ship)
        for player in ship.players if card.subject == WHOLE_CREW else [card.subject]:
            ctx.record(ship, DeathRuled(people=[player], dies=dies))
            if not dies:
                continue
            alert(ctx, [player], CharacterDied(lost=True), ship)
            ship.dead += 1
            # They may have left their seat since, for one of its shuttles or boarding parties.
            for unit in ctx.battle.units:
                if unit.active and ship.id in (unit.id, unit.mother):
                    unseat(unit, [seat for seat in unit.seats if seat.player == player])
            if ship.active:
                lose_crew(ctx, ship, 1)


DEATH = Death()


def ask_death(ctx: CommandContext, ship: Ship, victim: Person) -> None:
    ctx.record(ship, NotStabilised(people=[victim.id]))
    text = "Nobody stabilised them in time. By the rules they die, but only if the GM says so."
    DEATH.ask(ctx, f"A life hangs in the balance aboard {ship.name}", text, ship, subject=victim.id)


def wreck(ctx: CommandContext, ship: Ship) -> None:
    """A fighter-class hull is destroyed at once. A larger one explodes unless its engineer shuts it down."""
    ship.crises, ship.hits = [], []
    boats = ship.working(FittingEffect.LIFEBOATS)
    if ship.is_small:
        ctx.take_out(ship, Status.DESTROYED, ShipOut(kind="destroyed"))
    elif Check(ctx.battle, ship, ship.station(ENGINEERING), Skill.FIX, SCRAM).roll(ctx, "shut down"):
        for system in ship.equipment:
            system.condition = Condition.DESTROYED
        ship.drive = -1
        ctx.take_out(ship, Status.HULK, ShipOut(kind="burnt out"))
    else:
        ctx.take_out(ship, Status.DESTROYED, ShipOut(kind="abandoned" if boats else "exploded"))
    if ship.status is Status.DESTROYED and not boats:
        if ship.players:
            text = "By the rules, all aboard die with the ship, but only if the GM says so."
            DEATH.ask(ctx, f"The crew of {ship.name}", text, ship, subject=WHOLE_CREW)
        else:
            _lose_all_hands(ship)
