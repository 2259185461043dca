"""Which actions a ship has, which depends on how it pays for them."""

from collections.abc import Iterable, Mapping

from voidpost_rules.core.boarding.ruleset import SHIP_ACTIONS
from voidpost_rules.core.game.actions import Action
from voidpost_rules.core.movement.moves import MOVE, PASS, WITHDRAW
from voidpost_rules.core.roleplay.hails import HAIL
from voidpost_rules.swn.actions import (
    bridge,
    captain,
    command_points,
    comms,
    crisis,
    dogfight,
    engineering,
    general,
    gunnery,
    mods,
)
from voidpost_rules.swn.mechanics.ships import Ship

ActionSet = Mapping[str, Action[Ship]]

_USUAL: tuple[Action[Ship], ...] = (
    MOVE,
    *captain.ACTIONS,
    *engineering.ACTIONS,
    *comms.ACTIONS,
    *bridge.ACTIONS,
    *gunnery.ACTIONS,
    *dogfight.ACTIONS,
    *crisis.ACTIONS,
    *mods.ACTIONS,
    *SHIP_ACTIONS,
    *general.ACTIONS,
    HAIL,
    WITHDRAW,
    PASS,
)
DECLARED = (*_USUAL, command_points.CAPACITORS)
"""One for each id."""


def _changed(actions: ActionSet, new: Iterable[Action[Ship]], without: Iterable[str] = ()) -> ActionSet:
    changed = {**actions, **{action.id: action for action in new}}
    for action_id in without:
        del changed[action_id]
    return changed


_DEPARTMENTS = _changed({}, _USUAL)
_FIGHTER_ON_POINTS = _changed(_DEPARTMENTS, command_points.FOR_ANY_SHIP)
_SHIP_ON_POINTS = _changed(_FIGHTER_ON_POINTS, command_points.FOR_DEPARTMENTS, without=[captain.Favour.id])
CREW_ON_POINTS = _changed(_SHIP_ON_POINTS, command_points.FOR_PLAYERS)
_NPC_ON_POINTS = _changed(_SHIP_ON_POINTS, (), without=[action.id for action in command_points.FOR_PLAYERS])


def actions_for(ship: Ship) -> ActionSet:
    if not ship.on_points:
        return _DEPARTMENTS
    if ship.is_fighter:
        return _FIGHTER_ON_POINTS
    return _NPC_ON_POINTS if ship.is_npc else CREW_ON_POINTS
