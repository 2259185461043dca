"""Measures the autopilot in duels between equal armed stock ships.

Run it from the checkout: python -m scripts.duels
"""

import random
import statistics
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import click

from benchmarks.figures import markdown
from voidpost_rules.core.autopilot.planner import options
from voidpost_rules.core.basics.dice import KeyedDice
from voidpost_rules.core.basics.grid import Square, Terrain
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.commands.execution import execute
from voidpost_rules.core.commands.lifecycle import Skip, Start
from voidpost_rules.core.deployment.launching import Deployment, deploy
from voidpost_rules.core.flow.ending import victors
from voidpost_rules.core.flow.orders import carry_out, judge
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.movement.moves import PASS, fly
from voidpost_rules.core.projection import left
from voidpost_rules.core.routing.routes import routes
from voidpost_rules.core.state.battle import Marker, Phase
from voidpost_rules.core.state.events import Moved, Shot
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.settings import Rulings
from voidpost_rules.core.state.units import Unit
from voidpost_rules.engine import new_battle
from voidpost_rules.registry import GAMES

GM = Actor(1, "GM")
LOCKED_TURNS = 3
Player = Callable[[CommandContext, Unit, random.Random], None]


def autopilot(ctx: CommandContext, unit: Unit, chance: random.Random) -> None:
    """Gives no order, which leaves the whole turn to the autopilot."""


def random_pilot(ctx: CommandContext, unit: Unit, chance: random.Random) -> None:
    """Flies to any square and facing that is no crash stop, and leaves the actions to the autopilot."""
    if not unit.moved:
        ways = list(routes(ctx.battle, unit.pose, ctx.game.rules(unit).handling(ctx.battle, unit)).values())
        fly(ctx, unit, chance.choice([way for way in ways if not way.short] or ways))


def random_orders(ctx: CommandContext, unit: Unit, chance: random.Random) -> None:
    """Flies at random. Then, while any seat can act, one of them takes any of its legal actions, in its best form."""
    random_pilot(ctx, unit, chance)
    while unit.active and (menus := [menu for seat in unit.seats if (menu := _legal(ctx, unit, seat))]):
        order = chance.choice(chance.choice(menus)).order()
        carry_out(ctx, judge(ctx, unit, order), order)
    unit.played = True


def _legal(ctx: CommandContext, unit: Unit, seat: Seat) -> list[ActionContext[Any]]:
    """Passing, running away and stunts are left out: they would only make the opponent weaker."""
    if not left(ctx.game, unit, seat):
        return []
    acts = (act for _, act in options(ctx.game, ctx.battle, unit, seat, ahead=False))
    return [act for act in acts if not (act.action.free or act.action.id in (PASS.id, "special", "bridge escape"))]


class Duel(NamedTuple):
    """What Blue, the autopilot, did."""

    won: bool
    decided: bool
    rounds: int
    shots: list[bool]
    """Whether it fired, for each turn after the duel's first shot that it began with a working gun."""
    moves: int
    crash_stops: int
    """All but those within `LOCKED_TURNS` of a locked or destroyed drive, which flies a ship blindly at the edge."""


def set_up(rules: str, hull: str, size: str, fields: int, seed: str) -> CommandContext:
    battle = new_battle(GM, seed, rules, size=size)
    battle.settings.rulings = Rulings.STANDARD
    ctx, chance = CommandContext(GAMES[rules], battle, KeyedDice(seed), now=0), random.Random(seed)
    ships = [deploy(ctx, Deployment(hull, side, side))[0] for side in ("Blue", "Red")]
    while battle.size and len(battle.markers) < fields:
        square, radius = Square(*map(chance.randrange, battle.size)), chance.randrange(3)
        if all(square.distance(ship.square) > radius + 2 for ship in ships):
            battle.markers.append(Marker(Terrain.ASTEROIDS, "Rocks", square, radius, blocks=True))
    return ctx


def duel(rules: str, hull: str, red: Player, size: str, fields: int, seed: str) -> Duel:
    ctx = set_up(rules, hull, size, fields, seed)
    chance = random.Random(f"orders {seed}")
    battle, space = ctx.battle, ctx.game.space
    execute(ctx, Start(), GM)
    shots = []
    moves = crash_stops = 0
    engaged = False
    turns_steered = LOCKED_TURNS
    while battle.phase is not Phase.ENDED:
        ctx.events.clear()
        unit = battle.acting[0]
        armed = bool(space.guns(battle, unit))
        could_steer = bool(space.handling(battle, unit).turn)
        if unit.side == "Red":
            red(ctx, unit, chance)
        execute(ctx, Skip(), GM)
        fired = any(isinstance(event, Shot) for event in ctx.events)
        if unit.side == "Blue":
            if engaged and armed:
                shots.append(fired)
            turns_steered = turns_steered + 1 if could_steer else 0
            for move in (event for event in ctx.events if isinstance(event, Moved)):
                moves += 1
                if move.crash_stop and turns_steered >= LOCKED_TURNS:
                    crash_stops += 1
        engaged |= fired
    winners = victors(battle)
    return Duel(winners == ["Blue"], bool(winners), battle.round, shots, moves, crash_stops)


def armed_hulls(rules: str) -> list[str]:
    game, battle = GAMES[rules], new_battle(GM, "", rules)
    return [hull for hull in game.space.hulls if game.space.guns(battle, game.space.build(hull))]


def share(flags: Iterable[bool]) -> str:
    return f"{statistics.mean(flags):.0%}"


def table(title: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    click.echo(f"\n### {title}\n\n{markdown(head, rows)}")


class Runner(NamedTuple):
    pool: Executor
    count: int
    seed: str

    def duels(self, rules: str, red: Player = autopilot, size: str = "", fields: int = 0) -> dict[str, list[Duel]]:
        """By hull, and then pooled."""
        running = {
            hull: self.pool.map(
                partial(duel, rules, hull, red, size, fields),
                [f"{self.seed} {hull} {number}" for number in range(self.count)],
                chunksize=10,
            )
            for hull in armed_hulls(rules)
        }
        found = {hull: list(duels) for hull, duels in running.items()}
        return found | {"**pooled**": [duel for duels in found.values() for duel in duels]}


def length(duels: list[Duel]) -> str:
    rounds = [duel.rounds for duel in duels]
    return f"{statistics.median(rounds):g} / {statistics.mean(rounds):.1f}"


def report(runner: Runner, rules: str) -> list[list[Duel]]:
    """Returns the duels against each opponent, random orders first."""
    orders, pilot, equals = (runner.duels(rules, red) for red in (random_orders, random_pilot, autopilot))
    columns = {
        "Beats random orders": [share(duel.won for duel in duels) for duels in orders.values()],
        "Loses to them": [share(duel.decided and not duel.won for duel in duels) for duels in orders.values()],
        "Beats a random pilot": [share(duel.won for duel in duels) for duels in pilot.values()],
        "Fires, against random": [share(shot for duel in duels for shot in duel.shots) for duels in orders.values()],
        "Fires, against itself": [share(shot for duel in duels for shot in duel.shots) for duels in equals.values()],
        "Undecided": [share(not duel.decided for duel in duels) for duels in equals.values()],
        "Rounds (median / mean)": [length(duels) for duels in equals.values()],
    }
    if rules == "combined":
        columns["With no grid"] = [length(duels) for duels in runner.duels("swn").values()]
    table(rules, ["Hull", *columns], zip(equals, *columns.values(), strict=True))
    return [found["**pooled**"] for found in (orders, pilot, equals)]


@click.command(help=__doc__)
@click.option("--duels", default=100, show_default=True, help="For each hull and opponent.")
@click.option("--seed", default="voidpost", show_default=True, help="Any other word gives fresh dice.")
def main(duels: int, seed: str) -> None:
    with ProcessPoolExecutor() as pool:
        runner = Runner(pool, duels, seed)
        rows, against_random = [], []
        for rules in ("combined", "intrepid"):
            by_opponent = report(runner, rules)
            against_random += by_opponent[0]
            boards = {"24x18": [duel for played in by_opponent for duel in played]}
            for size, fields in (("8x8", 0), ("16x12", 6)):
                found = runner._replace(count=max(1, duels // 2)).duels(rules, autopilot, size, fields)
                boards[f"{size}, {fields} asteroid fields" if fields else size] = found["**pooled**"]
            for board, played in boards.items():
                moves, stops = sum(duel.moves for duel in played), sum(duel.crash_stops for duel in played)
                rows.append((rules, board, moves, stops, share(not duel.decided for duel in played)))
        fires = share(shot for duel in against_random for shot in duel.shots)
        pooled = len(against_random), share(duel.won for duel in against_random), fires
        table("Both games, against random orders", ["Duels", "Wins", "Fires"], [pooled])
        table("Crash stops", ["Game", "Board", "Moves", "Accidental crash stops", "Undecided"], rows)


if __name__ == "__main__":
    main()
