"""Puts units on the board, brings hidden ones into sight, and forgets those that are spent."""

from msgspec import Struct

from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.basics.names import MAX_NAME, tidy_name, tidy_words
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.deployment.building import build_unit, checked_overlay, edit_unit
from voidpost_rules.core.deployment.callsigns import free_callsign, read_callsign, refresh_callsign
from voidpost_rules.core.deployment.clashes import settle_name_clashes, settle_square_clashes
from voidpost_rules.core.deployment.fields import set_crew
from voidpost_rules.core.deployment.formations import formation
from voidpost_rules.core.deployment.naming import unused_names
from voidpost_rules.core.deployment.sides import enlist, show_side
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.projection import refresh
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.notes import Appeared
from voidpost_rules.core.state.units import Crew, Overlay, Sight, Status, Unit

MAX_UNITS = 150


class Deployment(Struct, frozen=True, forbid_unknown_fields=True):
    """Ships to add, in the words of `/ship add` or of a scenario."""

    hull: str
    side: str
    name: str = ""
    count: int = 1
    at: str = ""
    facing: str = ""
    crew: str = ""
    """Left empty, it has its hull's usual NPC crew unless a player joins it before the start."""
    hidden: bool = False
    vague: bool = False
    arrives: int = 0
    edit: dict[str, str | int] = {}
    callsign: str = ""
    art: str = ""
    """The key of an image that was uploaded to this server."""
    overlay: Overlay | None = None
    """The house entries that a saved ship brings. It is built from these, and from none of the battle's."""


def fitted_unit(game: Game, order: Deployment, overlay: Overlay) -> Unit:
    """The order's hull with its edits, on no side yet."""
    if order.overlay is not None:
        overlay = checked_overlay(game, order.overlay)
    unit = build_unit(game, order.hull, overlay)
    unit.joinable = True
    unit.art = tidy_words(order.art, MAX_NAME)
    edit_unit(game, unit, order.edit, overlay)
    if order.crew:
        set_crew(unit, order.crew)
    return unit


def _check_numbers(battle: Battle, order: Deployment) -> None:
    room = MAX_UNITS - len(battle.units)
    if order.count < 1:
        raise Refusal(f"The count must be 1 or more, not {order.count}. Leave it out for one ship.")
    if order.count > room:
        raise Refusal(f"A battle holds at most {MAX_UNITS} units, and this one has room for {room} more.")
    if order.count > 1 and order.callsign:
        raise Refusal("A callsign is for one ship. Leave it out, or add the ships one at a time.")
    if order.arrives < 0 or 0 < order.arrives < battle.round:
        raise Refusal(f"It cannot arrive in round {order.arrives}. Name a round to come, or none for at once.")


def deploy(ctx: CommandContext, order: Deployment) -> list[Unit]:
    battle = ctx.battle
    _check_numbers(battle, order)
    model = fitted_unit(ctx.game, order, battle.overlay)
    model.side = enlist(battle, order.side).name
    if battle.phase is not Phase.SETUP:
        model.joinable = model.crew is Crew.PLAYERS
    model.sight = Sight.VAGUE if order.vague else Sight.OPEN
    if order.arrives > max(battle.round, 1):
        model.status = Status.RESERVE
        model.arrives = order.arrives
    if order.hidden or not model.active:
        model.sight = Sight.HIDDEN
        model.stays_vague = order.vague
    else:
        show_side(battle, model.side)
    name = tidy_name(order.name or model.name or model.hull)
    numbered = order.count > 1 or not (order.name or model.name)
    names = unused_names(battle, name, order.count, numbered, model.hidden)
    poses = formation(battle, model.side, order.at, order.facing, order.count, model.hidden)
    units = [_enter(ctx, model.copy(), name, next(poses)) for name in names]
    for unit in units:
        if unit.hidden and battle.size and not order.at:
            unit.default_square = unit.square
        if order.callsign:
            unit.chosen_callsign = read_callsign(order.callsign)
            refresh_callsign(battle, unit)
    settle_name_clashes(ctx)
    settle_square_clashes(ctx, units)
    return units


def launch(ctx: CommandContext, unit: Unit, name: str, pose: Pose) -> Unit:
    """Puts one unit, whose side is set, on the board."""
    _enter(ctx, unit, name, pose)
    settle_name_clashes(ctx)
    return unit


def _enter(ctx: CommandContext, unit: Unit, name: str, pose: Pose) -> Unit:
    battle = ctx.battle
    if unit.hidden:
        battle.hidden_units_added += 1
    else:
        battle.units_added += 1
    unit.id = -battle.hidden_units_added if unit.hidden else battle.units_added
    unit.name = name
    unit.pose = pose
    unit.callsign = free_callsign(battle, unit)
    unit.former_callsigns = []
    unit.chosen_callsign = ""
    battle.units.append(unit)
    refresh(ctx.game, battle, unit)
    if battle.phase is not Phase.SETUP:
        ctx.game.rules(unit).begin(ctx, unit)
    return unit


def dismiss(ctx: CommandContext, unit: Unit) -> None:
    """Forgets a unit that the GM has removed, or that has served its purpose, such as an emptied pod."""
    unit.status = Status.LEFT
    ctx.game.rules(unit).forget(ctx, unit)
    ctx.battle.units = [other for other in ctx.battle.units if other is not unit]


def reveal(ctx: CommandContext, unit: Unit, sight: Sight | None = None) -> None:
    """Brings a hidden unit or a reserve into sight."""
    settle_name_clashes(ctx)
    unit.default_square = None
    was_reserve = unit.status is Status.RESERVE
    if was_reserve:
        unit.status = Status.ACTIVE
    unit.sight = sight or (Sight.VAGUE if unit.stays_vague else Sight.OPEN)
    unit.stays_vague = False
    if unit.callsign.startswith("?"):
        refresh_callsign(ctx.battle, unit)
        settle_name_clashes(ctx)
    show_side(ctx.battle, unit.side)
    ctx.record(unit, Appeared(unit.square if ctx.battle.size else None, was_reserve))
