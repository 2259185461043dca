"""Keeps the ships of a sign-up in formation, on a board with room for them."""

from msgspec.structs import replace

from voidpost_rules.core.basics.grid import Size
from voidpost_rules.core.deployment.clashes import settle_square_clashes
from voidpost_rules.core.deployment.formations import formation
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.sign_ups import SignUp
from voidpost_rules.core.state.units import Unit

_BOARDS = ((80, Size(40, 30)), (40, Size(32, 24)))
"""For more than so many ships."""


def line_up(ctx: CommandContext, sign_up: SignUp, new: list[Unit]) -> None:
    """Each side forms ranks, with its largest ships in the middle of the first. Ships that the GM placed stay put."""
    battle = ctx.battle
    if not battle.size:
        return
    added = {unit.id for unit in new}
    in_sight = [unit for unit in battle.units if not unit.hidden]
    loose = {unit.id: unit for unit in in_sight if unit.id in added or sign_up.in_formation.get(unit.id) == unit.pose}
    for count, size in _BOARDS:
        if len(in_sight) > count:
            battle.size = Size(max(size.width, battle.size.width), max(size.height, battle.size.height))
    board = replace(battle, units=[unit for unit in battle.units if unit.id not in loose])
    for side in battle.sides:
        ships = sorted((unit for unit in loose.values() if unit.side == side.name), key=lambda unit: -unit.max_hp)
        lead = (entry := sign_up.side(side.name)) and entry.lead
        at, facing = (str(lead.square), lead.facing.name) if lead else ("", "")
        poses = formation(board, side.name, at, facing, count=2)
        if lead and ships and any(unit.square == lead.square and not unit.hidden for unit in board.units):
            next(poses)
        for ship in ships:
            ship.pose = next(poses)
        board.units += ships
    sign_up.in_formation = {unit.id: unit.pose for unit in loose.values()}
    settle_square_clashes(ctx, list(loose.values()))
