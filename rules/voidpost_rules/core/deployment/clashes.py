"""Keeps hidden units distinct from those in sight.

A unit in sight is named and placed as if nothing were hidden, or the players could tell that something is. So where
the two clash, it is the hidden one that changes, and the GM is told.
"""

from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.deployment.callsigns import refresh_callsign
from voidpost_rules.core.deployment.formations import formation
from voidpost_rules.core.deployment.naming import renumbered
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.notes import Displaced, RenamedForClash
from voidpost_rules.core.state.units import Unit


def settle_name_clashes(ctx: CommandContext) -> None:
    battle = ctx.battle
    names = {fold(unit.name) for unit in battle.units if not unit.hidden}
    callsigns = {unit.callsign for unit in battle.units if not unit.hidden}
    for unit in (unit for unit in battle.units if unit.hidden):
        if fold(unit.name) in names:
            old_name = unit.name
            unit.name = renumbered(battle, old_name)
            refresh_callsign(battle, unit)
            ctx.record(unit, RenamedForClash(old_name))
        elif unit.callsign in callsigns:
            refresh_callsign(battle, unit)
        names.add(fold(unit.name))


def settle_square_clashes(ctx: CommandContext, newcomers: list[Unit]) -> None:
    """A hidden unit stays where it is if the GM chose its square, or if it has flown there."""
    battle = ctx.battle
    squares = {unit.square for unit in newcomers if not unit.hidden}
    in_the_way = [u for u in battle.units if u.hidden and u.square == u.default_square and u.square in squares]
    for unit in in_the_way:
        unit.pose = next(formation(battle, unit.side, "", unit.pose.facing.name, len(in_the_way), hidden=True))
        unit.default_square = unit.square
        ctx.record(unit, Displaced(unit.square))
