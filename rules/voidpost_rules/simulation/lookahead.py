"""A crew that thinks: it plays each seat's other orders a round ahead, on what it can see and with dice of its own."""

from math import sqrt
from statistics import fmean, stdev

from voidpost_rules.core.autopilot.planner import plan
from voidpost_rules.core.basics.dice import KeyedDice
from voidpost_rules.core.flow.giving import legal_options
from voidpost_rules.core.flow.order_queue import run_ready
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.projection import projected_unit
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.units import Sight, Unit
from voidpost_rules.core.views import side_view
from voidpost_rules.registry import rule_set_of
from voidpost_rules.simulation.crews import SuggestedCrew, pending_urgent_action, players_acting, take_urgent_action
from voidpost_rules.simulation.fights import play_turn, strength
from voidpost_rules.snapshots import dump, load

EFFORT = 200
"""How many units' turns it plays ahead in each turn of its own."""
BATCH = 4
"""How many times each order is tried before the poor ones are dropped."""
MARGIN = 1.75
"""In standard errors: how clear a gain must be. With less, it chases lucky dice."""
ALTERNATIVES = 3
"""How many other orders are tried for each seat."""
_HALF_A_BAND = 12
"""A vague ship's HP is shown as the top of a band, in percent."""


class Rollouts:
    """The battle as one unit's side sees it, to be played on from here many times."""

    def __init__(self, game: Game, battle: Battle, unit: Unit) -> None:
        seen = load(dump(side_view(game, battle, unit)))
        for other in seen.units:
            if other.sight is Sight.VAGUE and other.side != unit.side and other.hull in game.space.catalogue.hulls:
                other.max_hp = game.space.build(other.hull).max_hp
                other.hp = max(1, round((other.hp - _HALF_A_BAND) * other.max_hp / 100))
        self.game = game
        self.snapshot = dump(seen)
        self.unit_id = unit.id
        self.side = unit.side
        self.teams = seen.allied(unit.side), seen.hostile(unit.side)
        self.strengths = [strength(game, seen, sides) or 1 for sides in self.teams]
        self.dice = f"ahead/{battle.round}/{unit.id}"

    def value(self, order: Order | None, number: int) -> float:
        """How things stand as the unit's next turn opens. Rollouts of one number share their dice."""
        battle = load(self.snapshot)
        ctx = CommandContext(self.game, battle, KeyedDice(f"{self.dice}/{number}"), now=0)
        unit = battle.unit(self.unit_id)
        assert unit
        if order:
            unit.kept.append(order.copy())
            run_ready(ctx, unit)
        play_turn(ctx)
        while battle.phase is not Phase.ENDED and unit.active and not battle.is_acting(unit):
            play_turn(ctx)
        ours, theirs = (strength(self.game, battle, t) / was for t, was in zip(self.teams, self.strengths, strict=True))
        winners = battle.conclusion.winners if battle.conclusion else []
        verdict = 0 if not winners else 1 if self.side in winners else -1
        return ours - theirs + verdict / 2

    def better(self, orders: list[Order], budget: int) -> list[Order]:
        """The orders that clearly do better than leaving it to the autopilot, best first."""
        gains: list[tuple[Order, list[float]]] = [(order, []) for order in orders]
        number = 0
        while gains and budget > 0:
            for _ in range(BATCH):
                usual = self.value(None, number)
                for order, found in gains:
                    found.append(self.value(order, number) - usual)
                number += 1
            budget -= BATCH * (1 + len(gains))
            gains = [(order, found) for order, found in gains if fmean(found) + _error(found) / 2 > 0]
        gains.sort(key=lambda pair: -fmean(pair[1]))
        return [order for order, found in gains if fmean(found) > MARGIN * _error(found)]


def _error(values: list[float]) -> float:
    return stdev(values) / sqrt(len(values))


def _alternatives(game: Game, battle: Battle, unit: Unit) -> list[Order]:
    """Each seat's likeliest orders besides the suggested ones, the most promising first."""
    seen = side_view(game, battle, unit)
    future = projected_unit(game, seen, unit, later=False)
    suggested = {(step.order.seat, step.order.action) for step in plan(game, seen, future, future.seats)}
    routines = rule_set_of(game).routines
    found = []
    for seat in unit.seats:
        offered = [
            (worth, act.order())
            for worth, act in legal_options(game, seen, unit, seat, later=False)
            if not (act.action.free or (seat.name, act.action.id) in suggested or act.action.id in routines.fallbacks)
            and (worth > 0 or (act.action.any_seat and act.action.id in routines.all_actions))
        ]
        found += sorted(offered, key=lambda pair: -pair[0])[:ALTERNATIVES]
    return [order for _, order in sorted(found, key=lambda pair: -pair[0])]


class ThoughtfulCrew(SuggestedCrew):
    """With several ships, it thinks for the one that is most in danger, and follows the suggestions for the rest."""

    def give_orders(self, ctx: CommandContext) -> None:
        game, battle, ships = ctx.game, ctx.battle, players_acting(ctx)
        budget = EFFORT // max(1, sum(unit.active and not unit.hidden for unit in battle.units))
        if not ships or budget < 2 * BATCH:
            super().give_orders(ctx)
            return
        threatened = {threat.target.id for threat in game.space.threats(battle)}
        unit = min(ships, key=lambda ship: (ship.id not in threatened, ship.hp / ship.max_hp))
        for other in (ship for ship in ships if ship is not unit):
            take_urgent_action(ctx, other)
        urgent = pending_urgent_action(ctx, unit)
        if urgent and Rollouts(game, battle, unit).better([urgent.order()], budget // 4):
            take_urgent_action(ctx, unit)
        if unit.active:
            orders = _alternatives(game, battle, unit)[: budget // BATCH - 1]
            chosen = Rollouts(game, battle, unit).better(orders, budget)
            unit.kept += {order.seat: order for order in reversed(chosen)}.values()


THOUGHTFUL = ThoughtfulCrew()
