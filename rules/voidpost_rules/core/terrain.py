"""What a nebula does to a shot, and what mines do to a ship. What they do to a route is in `routing`."""

from collections.abc import Sequence
from math import ceil

from voidpost_rules.core.basics.dice import Formula, Modifier
from voidpost_rules.core.basics.grid import Pose, Square, Terrain
from voidpost_rules.core.basics.names import counted
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.routing.charts import chart
from voidpost_rules.core.routing.routes import Route
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.notes import MineStruck
from voidpost_rules.core.state.units import Unit

INTO_NEBULA = -4
OUT_OF_NEBULA = -2
MINE_DIE = Formula(1, 6)
MINE_MISSES = 4
"""The least roll that gets a ship safely into a mined square."""
MINES_TO_CRIPPLE = 5
"""A mine takes a share of full HP, so that it is as much of a risk in every game and to every hull."""

SHELTER = f"{INTO_NEBULA} to shots from outside, {OUT_OF_NEBULA} to shots out"
TERRAIN_RULES = {
    Terrain.NEBULA: f"each square takes 1 more of a move; {SHELTER}",
    Terrain.MINES: "each square entered is an even chance of losing a fifth of full HP",
}


def in_nebula(battle: Battle, square: Square) -> bool:
    return bool(battle.markers) and square in chart(battle).nebula


def nebula_modifiers(battle: Battle, origin: Square, aim: Square) -> list[Modifier]:
    """The modifiers to an attack between these squares. Two ships that are both inside see each other well enough."""
    nebula = chart(battle).nebula if battle.markers else ()
    is_sheltered = aim in nebula
    if is_sheltered == (origin in nebula):
        return []
    return [Modifier("into a nebula", INTO_NEBULA) if is_sheltered else Modifier("out of a nebula", OUT_OF_NEBULA)]


def mine_damage(unit: Unit) -> int:
    """Armor does not stop it, and it never takes the last HP."""
    return min(ceil(unit.max_hp / MINES_TO_CRIPPLE), unit.hp + unit.temporary_hp - 1)


def cross_mines(ctx: CommandContext, unit: Unit, path: Sequence[Pose]) -> None:
    """Rolls for each mined square of a path that the unit has just flown."""
    for square, _ in path:
        if square not in chart(ctx.battle).mines or not (damage := mine_damage(unit)):
            continue
        if not ctx.passes(unit, f"Mines at {square}", ctx.roll(unit, "mines", MINE_DIE), MINE_MISSES):
            unit.lose_hp(damage)
            ctx.record(unit, MineStruck(unit.hp, unit.max_hp, damage))


def through_mines(route: Route | None) -> str:
    """A clause about mines, to follow a course's words. Empty if the route crosses none."""
    return f", through {counted(route.mines, 'mined square')}" if route and route.mines else ""


def mine_warning(unit: Unit, route: Route) -> str:
    squares = counted(route.mines, "mined square")
    chance = "an even chance in each" if route.mines > 1 else "an even chance"
    return f"The course enters {squares}: {chance} of losing {mine_damage(unit)} HP."
