"""The house rules' budgets: an action for each department, or an NPC tier's few."""

from voidpost_rules.core.basics.refusals import Spent
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.swn.mechanics.budget.base import Budget, Price, tier
from voidpost_rules.swn.mechanics.characters import focus_level
from voidpost_rules.swn.mechanics.notes import DepartmentsIdled, ExtraActionGranted
from voidpost_rules.swn.mechanics.ships import BRIDGE, CAPTAIN, COMMS, ENGINEERING, Ship

ROTATION = (COMMS, ENGINEERING, CAPTAIN, BRIDGE)


def _has_own_action(ship: Ship, seat: Seat) -> bool:
    name = seat.name
    return name not in ship.acted and name not in ship.lost and (ship.points > 0 or not ship.is_npc)


def _has_extra(ship: Ship, seat: Seat) -> bool:
    return seat.name in ship.extras and seat.name not in ship.extras_used


class SeatActions(Budget):
    """Each seat acts once, and once more if it is granted an extra action."""

    def cost(self, price: Price) -> int:
        """The points that a seat's own action takes."""
        return 0

    def left(self, ship: Ship, seat: Seat) -> str:
        has_own = _has_own_action(ship, seat)
        has_extra = ship.extras and _has_extra(ship, seat)
        return "2 actions" if has_own and has_extra else "1 action" if has_own or has_extra else ""

    def afford(self, ship: Ship, seat: Seat, price: Price) -> None:
        if _has_own_action(ship, seat) or _has_extra(ship, seat):
            return
        if seat.name in ship.lost:
            raise Spent(f"{ship.name}'s {seat.name} has lost its action this turn.")
        if seat.name in ship.acted:
            raise Spent(f"{ship.name}'s {seat.name} has had its action this turn.")
        raise Spent(f"{ship.name} has no action left this turn.")

    def pay(self, ship: Ship, seat: Seat, price: Price) -> None:
        if _has_own_action(ship, seat):
            ship.acted.append(seat.name)
            ship.points -= self.cost(price)
        else:
            ship.extras_used.append(seat.name)


class DepartmentActions(SeatActions):
    """A players' ship. It loses actions by department."""

    def refresh(self, battle: Battle, ship: Ship) -> None:
        in_turn = ROTATION[ship.rotation :] + ROTATION[: ship.rotation]
        empty_first = sorted(in_turn, key=lambda department: ship.station(department).player is not None)
        ship.lost = empty_first[: self.loss(ship)]
        ship.extras = [ship.favoured] if focus_level(battle, ship) else []

    def announce(self, ctx: CommandContext, ship: Ship, causes: list[str]) -> None:
        ctx.record(ship, DepartmentsIdled(departments=list(ship.lost), causes=causes))
        if crewed := [department for department in ship.lost if ship.station(department).player is not None]:
            ship.rotation = (ROTATION.index(crewed[-1]) + 1) % len(ROTATION)


class NpcActions(SeatActions):
    def allowance(self, battle: Battle, ship: Ship) -> int:
        return max(1, tier(ship).actions - self.loss(ship))

    def cost(self, price: Price) -> int:
        return 1


DEPARTMENT_ACTIONS, NPC_ACTIONS = DepartmentActions(), NpcActions()


def is_extra(ship: Ship, seat: Seat) -> bool:
    """The seat's next action would be its extra one."""
    return not ship.is_fighter and not _has_own_action(ship, seat)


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
