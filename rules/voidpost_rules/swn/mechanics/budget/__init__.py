"""What a ship may do in a turn. Each way of paying for actions is a `Budget`, and `of` picks a ship's."""

from voidpost_rules.core.game import Setting
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Crew
from voidpost_rules.swn.mechanics.budget.base import (
    CP_AN_ACTION,
    GENERAL,
    NPC_POINTS,
    TIERS,
    WHOLE_TURN,
    Budget,
    Price,
    points_text,
    tier,
)
from voidpost_rules.swn.mechanics.budget.cockpits import NPC_FIGHTER, PILOT_POINTS
from voidpost_rules.swn.mechanics.budget.command_points import CREW_POOL, NPC_POOL
from voidpost_rules.swn.mechanics.budget.departments import DEPARTMENT_ACTIONS, NPC_ACTIONS
from voidpost_rules.swn.mechanics.ships import Cockpit, Ship

__all__ = ["CP_AN_ACTION", "GENERAL", "TIERS", "WHOLE_TURN", "Budget", "Price", "points_text", "tier"]

COMMAND_POINTS = "command-points"
ACTIONS = Setting(
    "actions",
    "departments: one action for each seat; command-points: the book's shared pool",
    ("departments", COMMAND_POINTS),
    setup_only=True,
)


# The autopilot asks for the budget of every action that it weighs, so `of` reads the ship's fields directly.
_PLAYERS, _NO_COCKPIT = Crew.PLAYERS, Cockpit.NONE


def of(ship: Ship) -> Budget:
    is_npc = ship.crew is not _PLAYERS
    if ship.cockpit is not _NO_COCKPIT:
        return NPC_FIGHTER if is_npc and not ship.on_points else PILOT_POINTS
    if ship.on_points:
        return NPC_POOL if is_npc else CREW_POOL
    return NPC_ACTIONS if is_npc else DEPARTMENT_ACTIONS


def uses_cp(ship: Ship) -> bool:
    return of(ship).in_cp


def follow_setting(battle: Battle, ship: Ship) -> None:
    was_on_points = ship.on_points
    ship.on_points = ACTIONS.of(battle) == COMMAND_POINTS
    if ship.on_points and not was_on_points:
        ship.steady = of(ship).is_steady(ship)


def refresh(battle: Battle, ship: Ship) -> None:
    follow_setting(battle, ship)
    clear(ship)
    for weapon in ship.weapons:
        weapon.fired = False
    of(ship).refresh(battle, ship)


def clear(ship: Ship) -> None:
    """Forgets what the ship did in its last turn."""
    ship.begun = False
    ship.lost, ship.acted, ship.extras, ship.extras_used, ship.taken = [], [], [], [], []
    ship.buyers, ship.teams = [], []
    ship.gun_points = ship.promised = 0


def set_back(ship: Ship, cause: str, amount: int) -> None:
    """The amount is in actions; or in CP, in a battle with command points."""
    ship.setbacks[cause] = max(amount, ship.setbacks.get(cause, 0))


def npc_allowance(battle: Battle, ship: Ship) -> str:
    """What its crew has each turn, in words."""
    if ACTIONS.of(battle) != COMMAND_POINTS:
        return points_text(tier(ship).actions, in_cp=False)
    return points_text(PILOT_POINTS.full(ship) if ship.is_fighter else NPC_POINTS[ship.crew], in_cp=True)
