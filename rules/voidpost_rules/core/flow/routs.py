"""Beaten NPC ships flee or surrender between turns, so that nobody is asked or waited for."""

from voidpost_rules.core.basics.dice import Formula, Modifier
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.cards import Answer, CardKind, close
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.progress import pending
from voidpost_rules.core.morale import (
    UNBREAKABLE,
    Fortunes,
    end_rout,
    has_morale,
    hold_firm,
    is_unbroken,
    score,
    strain,
)
from voidpost_rules.core.state.battle import Battle, Card
from voidpost_rules.core.state.missions import Goal
from voidpost_rules.core.state.notes import Announced, Fled, News, Rallied, Routed, Yielded
from voidpost_rules.core.state.stances import Aim, Stance
from voidpost_rules.core.state.units import Crew, Status, Unit

MORALE_DICE = Formula(2, 6)
HOLDS = 14
"""2d6 + morale reaches this as often as 2d6 is at most the score, and reads like every other check."""
FOR_EACH_FURTHER_REASON = 2


def _fleet(ctx: CommandContext, sides: set[str]) -> list[Unit]:
    """The warships that these sides brought. Hidden ones do not count, or a roll would give them away."""
    brought = (ship for ship in ctx.game.ships(ctx.battle) if ship.first_side in sides)
    return [ship for ship in brought if ship.combatant and ship.mother is None and not (ship.hidden or ship.is_merged)]


def _npc_fleets(ctx: CommandContext) -> dict[str, list[Unit]]:
    """Each team's ships, by one of its sides. Teams with players are left out: they say when they give up."""
    battle = ctx.battle
    crewed = {battle.side(unit.side).team for unit in battle.units if unit.crew is Crew.PLAYERS}
    leaders = {side.team: side.name for side in battle.sides if not (side.neutral or side.team in crewed)}
    return {side: _fleet(ctx, battle.allied(side)) for side in leaders.values()}


def brace(ctx: CommandContext) -> None:
    """The damage and the wrecks that a battle begins with shake nobody."""
    for fleet in _npc_fleets(ctx).values() if has_morale(ctx.battle) else []:
        fortunes = Fortunes.of(fleet)
        for ship in fleet:
            ship.strain = strain(ship, fortunes)


def check_morale(ctx: CommandContext) -> None:
    """After each turn, rolls for the ships that are newly shaken, and moves on those that are running."""
    battle = ctx.battle
    if has_morale(battle):
        # All are weighed before any rolls, so that the order of the ships makes no difference.
        shaken = [pair for side, fleet in _npc_fleets(ctx).items() for pair in _newly_shaken(ctx, side, fleet)]
        for ship, reasons in shaken:
            _roll(ctx, ship, reasons)
    for ship in battle.units:
        if ship.routed:
            _follow_rout(ctx, ship)


def _is_losing(ctx: CommandContext, side: str, fortunes: Fortunes) -> bool:
    return fortunes.hp < Fortunes.of(_fleet(ctx, ctx.battle.hostile(side))).hp


def _newly_shaken(ctx: CommandContext, side: str, fleet: list[Unit]) -> list[tuple[Unit, int]]:
    """Each ship that has more reasons to give up than it has ever rolled for, if its side is the worse off."""
    fortunes = Fortunes.of(fleet)
    is_losing = _is_losing(ctx, side, fortunes)
    shaken = []
    for ship in filter(is_unbroken, fleet):
        reasons = strain(ship, fortunes)
        if ship.strain is None:
            # A fresh ship knew what it was flying into.
            ship.strain = reasons if ship.hp == ship.max_hp else 0
        # The orders that a GM has left it run first.
        if is_losing and reasons > ship.strain and score(ship) < UNBREAKABLE and not ship.kept:
            shaken.append((ship, reasons))
    return shaken


def _holds(ctx: CommandContext, ship: Unit, reasons: int) -> bool:
    modifiers = [Modifier("morale", score(ship)), Modifier("strain", -FOR_EACH_FURTHER_REASON * (reasons - 1))]
    return ctx.passes(ship, "Morale", ctx.roll(ship, "morale", MORALE_DICE, modifiers), HOLDS)


def answer_demand(ctx: CommandContext, ship: Unit, asked: dict[int, int]) -> None:
    """An enemy calls on it to surrender. Hails are free, so `asked` limits it to one roll for each new reason."""
    fortunes = Fortunes.of(_fleet(ctx, ctx.battle.allied(ship.side)))
    reasons = strain(ship, fortunes)
    if not (reasons and _is_losing(ctx, ship.side, fortunes)):
        ctx.record(ship, Announced(News.NOT_BEATEN))
    elif reasons <= asked.get(ship.id, 0):
        ctx.record(ship, Announced(News.ASKED_ALREADY))
    else:
        asked[ship.id] = reasons
        if score(ship) >= UNBREAKABLE or _holds(ctx, ship, reasons):
            ctx.record(ship, Announced(News.REFUSED_TO_YIELD))
        else:
            _surrender(ctx, ship)


def _roll(ctx: CommandContext, ship: Unit, reasons: int) -> None:
    ship.strain = reasons
    if _holds(ctx, ship, reasons):
        return
    if 4 * ship.hp <= ship.max_hp or not _can_run(ctx, ship):
        _surrender(ctx, ship)
    else:
        ship.routed = ctx.battle.round
        ship.stance = Stance(Aim.FLEE)
        ctx.record(ship, Routed())
    text = "It has lost its nerve. The GM may rule otherwise."
    BROKEN.ask(ctx, f"{ship.name} has broken", text, ship, subject=ctx.battle.round)


def _can_run(ctx: CommandContext, ship: Unit) -> bool:
    handling = ctx.game.rules(ship).handling(ctx.battle, ship)
    return bool(handling.most and handling.turn) and not (ship.hold.boarded or _is_wanted(ctx.battle, ship))


def _is_wanted(battle: Battle, ship: Unit) -> bool:
    """An objective would be won or lost by its getting away, and that is for play to decide."""
    objectives = (o for o in battle.objectives if o.is_open and (o.ships or o.kind is not Goal.DESTROY))
    return any(other.id == ship.id for objective in objectives for other in pending(battle, objective))


def _surrender(ctx: CommandContext, ship: Unit) -> None:
    end_rout(ship)
    ctx.take_out(ship, Status.SURRENDERED, Yielded())


def _follow_rout(ctx: CommandContext, ship: Unit) -> None:
    """Its enemies get one turn to stop it, and none if that would be all that is left of the battle."""
    battle = ctx.battle
    if not ship.active or ship.crew is Crew.PLAYERS or ship.is_prize:
        end_rout(ship)
        return
    is_time = battle.round > ship.routed and not battle.upcoming
    if not _can_run(ctx, ship):
        _surrender(ctx, ship)
    elif is_time or not any(map(is_unbroken, _fleet(ctx, battle.allied(ship.side)))):
        end_rout(ship)
        ctx.take_out(ship, Status.LEFT, Fled())


class Broken(CardKind):
    """The roll has been applied already, so nothing waits for this. Its subject is the round of the roll."""

    id = "broken"
    pings = False

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        return [Answer("stand", "Let it stand"), Answer("rally", "It fights on")]

    def is_posted(self, battle: Battle, card: Card) -> bool:
        return False

    def is_moot(self, battle: Battle, card: Card) -> bool:
        ship = battle.unit(card.unit)
        if ship is None or ship.is_prize or battle.round > card.subject + 1:
            return True
        return not (ship.routed if ship.active else ship.status in (Status.SURRENDERED, Status.LEFT))

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        close(ctx, card, answer.label)
        ship = ctx.battle.unit(card.unit)
        if ship and answer.id == "rally":
            before = ship.copy()
            ship.status = Status.ACTIVE
            hold_firm(ctx.battle, [ship])
            ctx.game.rules(ship).changed(ctx, before, ship)
            ctx.record(ship, Rallied())


BROKEN = Broken()
