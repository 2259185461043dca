"""What a ship may do in a turn: an action for each department, an NPC tier's few, or a fighter's command points."""

from typing import NamedTuple

from msgspec import Struct

from voidpost_rules.core.basics.names import counted
from voidpost_rules.core.basics.refusals import Spent
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Crew, Progress, Seat
from voidpost_rules.swn.mechanics.characters import focus_level
from voidpost_rules.swn.mechanics.crisis_rules import CrisisEffect
from voidpost_rules.swn.mechanics.notes import DepartmentsIdled, ExtraActionGranted, Hampered
from voidpost_rules.swn.mechanics.ships import (
    BRIDGE,
    CAPTAIN,
    COMMS,
    DEPARTMENTS,
    ENGINEERING,
    PILOT,
    Cockpit,
    Ship,
)

GENERAL = "any"
"""In place of a department, for what anyone aboard may do."""
CP_AN_ACTION = 2
WHOLE_TURN = 99
"""The cost of what takes all of a pilot's turn."""
ROTATION = (COMMS, ENGINEERING, CAPTAIN, BRIDGE)


class Tier(NamedTuple):
    actions: int
    trades: int
    each_round: bool
    """Its trades come back each round, and are not for the whole battle."""


TIERS = {
    Crew.CIVILIAN: Tier(2, 1, each_round=False),
    Crew.MILITARY: Tier(3, 1, each_round=False),
    Crew.VETERAN: Tier(4, 1, each_round=True),
    Crew.ELITE: Tier(5, 2, each_round=True),
    Crew.PLAYERS: Tier(5, 1, each_round=True),
}


class Price(Struct, frozen=True):
    department: str
    cp: int
    """What it costs a player's fighter."""


def tier(ship: Ship) -> Tier:
    return TIERS[Crew.CIVILIAN if ship.is_fighter and ship.is_npc else ship.crew]


def uses_cp(ship: Ship) -> bool:
    return ship.is_fighter and not ship.is_npc


def _actions_lost(ship: Ship) -> int:
    return sum(ship.setbacks.values()) + len(ship.suffers(CrisisEffect.LOSE_ACTION))


def npc_actions(ship: Ship) -> int:
    """How many it will have as its next turn opens."""
    return max(1, tier(ship).actions - _actions_lost(ship))


def refresh(battle: Battle, ship: Ship) -> None:
    ship.begun, ship.lost, ship.acted, ship.extras, ship.extras_used, ship.taken = False, [], [], [], [], []
    for weapon in ship.weapons:
        weapon.fired = False
    lost, gifted = _actions_lost(ship), focus_level(battle, ship) > 0
    if ship.is_npc:
        ship.points = npc_actions(ship)
    elif ship.is_fighter:
        ship.points = max(0, (4 if ship.cockpit is Cockpit.SINGLE else 3) + CP_AN_ACTION * (gifted - lost))
    else:
        in_turn = ROTATION[ship.rotation :] + ROTATION[: ship.rotation]
        ship.lost = sorted(in_turn, key=lambda department: ship.station(department).player is not None)[:lost]
        ship.extras = [ship.favoured] if gifted else []


def announce_losses(ctx: CommandContext, ship: Ship) -> None:
    """Called as its turn opens, which uses the setbacks up."""
    haywire = (crisis.name for crisis in ship.suffers(CrisisEffect.LOSE_ACTION))
    causes = [*ship.setbacks, *dict.fromkeys(haywire)]
    if ship.lost:
        ctx.record(ship, DepartmentsIdled(departments=list(ship.lost), causes=causes))
    elif _actions_lost(ship):
        ctx.record(ship, Hampered(causes=causes, points=ship.points, uses_cp=uses_cp(ship)))
    if crewed := [department for department in ship.lost if ship.station(department).player is not None]:
        ship.rotation = (ROTATION.index(crewed[-1]) + 1) % len(ROTATION)
    ship.setbacks = {}


def set_back(ship: Ship, cause: str, actions: int) -> None:
    ship.setbacks[cause] = max(actions, ship.setbacks.get(cause, 0))


def _has_own_action(ship: Ship, seat: Seat) -> bool:
    name = seat.name
    return name not in ship.acted and name not in ship.lost and (ship.points > 0 or not ship.is_npc)


def _has_extra(ship: Ship, seat: Seat) -> bool:
    return bool(ship.extras) and seat.name in ship.extras and seat.name not in ship.extras_used


def is_extra(ship: Ship, seat: Seat) -> bool:
    """The seat's next action would be its extra one."""
    return not ship.is_fighter and not _has_own_action(ship, seat)


def points_text(points: int, in_cp: bool) -> str:
    return f"{points} CP" if in_cp else counted(points, "action")


def left(ship: Ship, seat: Seat) -> str:
    if seat.role == PILOT:
        # Dealing with a crisis costs no points, or Haywire Systems could never be ended from the seat.
        can_act = ship.points >= (CP_AN_ACTION if uses_cp(ship) else 1) or (ship.crises and PILOT not in ship.acted)
        return points_text(ship.points, uses_cp(ship)) if can_act and PILOT not in ship.lost else ""
    actions = _has_own_action(ship, seat) + _has_extra(ship, seat)
    return counted(actions, "action") if actions else ""


def _pilot_cost(ship: Ship, price: Price, both_actions: bool) -> int:
    if price.cp == WHOLE_TURN:
        return 0
    return price.cp if uses_cp(ship) else 1 + both_actions


def afford(ship: Ship, seat: Seat, price: Price, both_actions: bool = False) -> None:
    if seat.role == PILOT:
        _afford_in_cockpit(ship, price, _pilot_cost(ship, price, both_actions))
    elif not (_has_own_action(ship, seat) or _has_extra(ship, seat)):
        if seat.name in ship.lost:
            raise Spent(f"{ship.name}'s {seat.name} has lost its action this turn.")
        if seat.name in ship.acted:
            raise Spent(f"{ship.name}'s {seat.name} has had its action this turn.")
        raise Spent(f"{ship.name} has no action left this turn.")
    elif uses_cp(ship) and _second_seat_cost(price) > ship.points:
        raise Spent(f"That takes {price.cp} CP, and {ship.name} has {ship.points} left this turn. Try /crew duty.")


def _afford_in_cockpit(ship: Ship, price: Price, cost: int) -> None:
    if PILOT in ship.lost:
        raise Spent(f"{ship.name}'s pilot has given this whole turn to a crisis.")
    if price.cp == WHOLE_TURN and PILOT in ship.acted:
        raise Spent(f"That takes a pilot's whole turn, and {ship.name} has already acted.")
    if cost > ship.points:
        helper = uses_cp(ship) and any(seat.role != PILOT and left(ship, seat) for seat in ship.seats)
        advice = " The second seat can add 1 with /crew duty." if helper else ""
        needed = points_text(cost, uses_cp(ship))
        raise Spent(f"That takes {needed}, and {ship.name} has {ship.points} left this turn.{advice}")
    if price.department == GENERAL and GENERAL in ship.acted:
        raise Spent("A pilot tries one stunt a turn.")
    if ship.is_npc and price.department in ship.acted:
        raise Spent(f"{ship.name} has had its {price.department} action this turn: an NPC takes one of each.")


def _second_seat_cost(price: Price) -> int:
    return price.cp if price.department in DEPARTMENTS else 0


def pay(ship: Ship, seat: Seat, price: Price, both_actions: bool = False) -> None:
    if seat.role == PILOT:
        ship.points -= _pilot_cost(ship, price, both_actions)
        ship.acted += [PILOT, price.department]
        ship.lost += [PILOT] if price.cp == WHOLE_TURN else []
    elif _has_own_action(ship, seat):
        ship.acted.append(seat.name)
        ship.points -= _second_seat_cost(price) if uses_cp(ship) else ship.is_npc
    else:
        ship.extras_used.append(seat.name)


def can_get_extra(ship: Ship, department: str) -> bool:
    return department != CAPTAIN and department not in ship.extras


def grant_extra(ctx: CommandContext, ship: Ship, department: str) -> None:
    """Nobody is called back for it: a finished seat leaves it to the autopilot."""
    ship.extras.append(department)
    seat = ship.station(department)
    if seat.progress is Progress.PASSED:
        seat.progress = Progress.GIVEN
        if _has_own_action(ship, seat):
            ship.acted.append(department)
    ctx.record(ship, ExtraActionGranted(department=department))
