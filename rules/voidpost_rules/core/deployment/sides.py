"""The sides of a battle, and units that go from one to another."""

from voidpost_rules.core.basics.names import fold, tidy_name
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Side
from voidpost_rules.core.state.sign_ups import SignUpSide
from voidpost_rules.core.state.units import Unit

MAX_SIDES = 12
MAX_SIGN_UP_SIDES = 4


def checked_sides(sides: list[SignUpSide]) -> list[SignUpSide]:
    """A sign-up's sides, with their names tidied."""
    sides = [SignUpSide(tidy_name(side.name), side.open) for side in sides]
    if not 2 <= len({fold(side.name) for side in sides}) == len(sides) <= MAX_SIGN_UP_SIDES:
        raise Refusal(f"Name from 2 to {MAX_SIGN_UP_SIDES} different sides, such as Republic, Empire.")
    if not any(side.open for side in sides):
        raise Refusal("At least one side must be open to players.")
    return sides


def enlist(battle: Battle, name: str) -> Side:
    """The side of that name, new if need be."""
    name = tidy_name(name)
    side = next((side for side in battle.sides if fold(side.name) == fold(name)), None)
    if side is None:
        if len(battle.sides) == MAX_SIDES:
            raise Refusal(f"A battle has at most {MAX_SIDES} sides. Use one that it has.")
        side = Side(name, name)
        battle.sides.append(side)
    return side


def show_side(battle: Battle, name: str) -> None:
    """Sides take their colours in the order in which the table first sees them."""
    side = battle.side(name)
    if not side.shown:
        battle.sides.remove(side)
        battle.sides.insert(sum(other.shown for other in battle.sides), side)
        side.shown = True


def hide_side(battle: Battle, name: str) -> None:
    """Before the start, a side whose units are all hidden is a secret again."""
    side = battle.side(name)
    is_announced = battle.sign_up and battle.sign_up.side(name)
    units = [unit for unit in battle.units if unit.side == name]
    if units and not is_announced and all(unit.hidden for unit in units):
        battle.sides.remove(side)
        battle.sides.append(side)
        side.shown = False


def change_side(ctx: CommandContext, unit: Unit, name: str) -> None:
    """Moves the unit to another side, without its kept orders or its stance. If it was running, it stops."""
    battle = ctx.battle
    unit.side = enlist(battle, name).name
    unit.stance = None
    unit.routed = 0
    unit.kept.clear()
    if not unit.hidden:
        show_side(battle, unit.side)
    if battle.turn and battle.is_acting(unit):
        battle.turn.units.remove(unit.id)


def drop_unused_sides(battle: Battle) -> None:
    """Forgets sides that have no ships. One stays if the GM has set how it stands, or if later sides would shift.

    A side's place in the list decides its colour and where its ships start.
    """
    in_use = {unit.side for unit in battle.units}
    in_use |= {side.name for side in battle.sign_up.sides} if battle.sign_up else set()
    for side in [side for side in reversed(battle.sides) if side.name not in in_use]:
        later = battle.sides[battle.sides.index(side) + 1 :]
        would_shift = any(other.shown for other in later)
        is_arranged = side.neutral or side.stance or len(battle.allied(side.name)) > 1
        if not (would_shift or is_arranged):
            battle.sides.remove(side)


def leave_team(battle: Battle, side: Side) -> None:
    """A team is named after one of its sides, so the rest may need a new name."""
    friends = [other for other in battle.sides if other.team == side.team and other is not side]
    for friend in friends:
        friend.team = friends[0].name
    side.team = side.name
