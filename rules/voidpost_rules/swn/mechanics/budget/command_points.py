"""The book's budgets: one pool of command points (CP) for the whole ship.

A seat takes its department's actions, as many as the pool pays for, or else one general action. The first kind puts it
in `Ship.acted`, and the second in `Ship.lost`. `Ship.extras` holds the department that the captain supports.
"""

from collections.abc import Iterator

from voidpost_rules.core.basics.refusals import Spent
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.swn.mechanics.budget.base import CP_AN_ACTION, GENERAL, NPC_POINTS, Budget, Price
from voidpost_rules.swn.mechanics.characters import focus_level
from voidpost_rules.swn.mechanics.ships import CAPTAIN, GUNNERY, Ship

DUTY = 1
SUPPORT = 2
FOCUS = 2
CHEAPEST = CP_AN_ACTION


def _discount(ship: Ship, department: str) -> int:
    return SUPPORT if department in ship.extras and department not in ship.extras_used else 0


def _gun_points(ship: Ship, department: str) -> int:
    return ship.gun_points if department == GUNNERY else 0


def cost(ship: Ship, price: Price) -> int:
    """What it takes from the pool, after the captain's support and any points that are for the guns alone."""
    department = price.department
    if department == GENERAL:
        return 0
    return max(0, price.cp - _discount(ship, department) - _gun_points(ship, department))


def support(ship: Ship, department: str) -> None:
    """If the department has paid already, it gets the points back: the captain could have chosen to go first."""
    ship.extras.append(department)
    if department in ship.buyers:
        ship.extras_used.append(department)
        ship.points += SUPPORT


def team_of(ship: Ship, seat: Seat) -> list[str]:
    """The seats that one player held as the turn opened, of which only one may act."""
    return next((team for team in ship.teams if seat.name in team), [seat.name])


def _acted_in(ship: Ship, seat: Seat) -> str:
    """The seat of its team that has acted, if any."""
    return next((name for name in team_of(ship, seat) if name in ship.acted or name in ship.lost), "")


def idle_seats(ship: Ship, empty_only: bool) -> Iterator[Seat]:
    """The seats that could still do their duty, one for each team, in the order in which they are called on."""
    for seat in ship.seats:
        is_free = seat.progress is not Progress.PASSED and not (empty_only and seat.player is not None)
        if is_free and not _acted_in(ship, seat) and team_of(ship, seat)[0] == seat.name:
            yield seat


def reserve(ship: Ship, empty_only: bool = True) -> int:
    """The points that its idle seats are sure to add."""
    return sum(SUPPORT if seat.role == CAPTAIN else DUTY for seat in idle_seats(ship, empty_only))


class PoolBudget(Budget):
    in_cp = True

    def price_text(self, ship: Ship, seat: Seat, price: Price) -> str:
        return f"{cost(ship, price)} CP" if price.cp and price.department != GENERAL else ""

    def afford(self, ship: Ship, seat: Seat, price: Price) -> None:
        if seat.name in ship.lost:
            raise Spent(f"{ship.name}'s {seat.name} has given this round to a general action.")
        if price.department == GENERAL and seat.name in ship.acted:
            raise Spent(f"That takes the whole round, and {ship.name}'s {seat.name} has already acted.")

    def pay(self, ship: Ship, seat: Seat, price: Price) -> None:
        department = price.department
        if department == GENERAL:
            ship.lost.append(seat.name)
            return
        ship.acted.append(seat.name)
        if not price.cp:
            return
        discount = _discount(ship, department)
        ship.points -= cost(ship, price)
        ship.gun_points -= min(_gun_points(ship, department), price.cp - discount)
        ship.buyers.append(department)
        if discount:
            ship.extras_used.append(department)


class NpcPool(PoolBudget):
    """It has its tier's points, and earns no more."""

    def allowance(self, battle: Battle, ship: Ship) -> int:
        return max(0, NPC_POINTS[ship.crew] - self.loss(ship))

    def left(self, ship: Ship, seat: Seat) -> str:
        can_buy = seat.role != CAPTAIN and ship.points + _gun_points(ship, seat.role) >= CHEAPEST
        can_tend = bool(ship.crises) and not (ship.lost or seat.name in ship.acted)
        return f"{ship.points} CP" if (can_buy or can_tend) and seat.name not in ship.lost else ""

    def afford(self, ship: Ship, seat: Seat, price: Price) -> None:
        super().afford(ship, seat, price)
        if price.department == GENERAL and ship.lost:
            raise Spent("An NPC crew takes one general action a turn.")
        if (needed := cost(ship, price)) > max(0, ship.points):
            raise Spent(f"That takes {needed} CP, and {ship.name} has {ship.points} left this turn.")


class CrewPool(PoolBudget):
    """A players' ship starts on nothing. A seat's first purchase may be on credit; any more take points in hand."""

    def _teams(self, ship: Ship) -> list[list[str]]:
        held = ([seat.name for seat in ship.seats_of(player)] for player in ship.players)
        return [team for team in held if len(team) > 1]

    def allowance(self, battle: Battle, ship: Ship) -> int:
        """Whoever heads several departments acts in one, and each of the others does its duty unasked."""
        duties = sum(DUTY * (len(team) - 1) for team in self._teams(ship))
        return duties + (FOCUS if focus_level(battle, ship) else 0) - self.loss(ship)

    def refresh(self, battle: Battle, ship: Ship) -> None:
        super().refresh(battle, ship)
        ship.teams = self._teams(ship)

    def is_steady(self, ship: Ship) -> bool:
        """Keep It Together is a captain's action, so it is closed to one who has acted in any other way."""
        return CAPTAIN not in ship.lost and _acted_in(ship, ship.station(CAPTAIN)) in ("", CAPTAIN)

    def left(self, ship: Ship, seat: Seat) -> str:
        acted_in = _acted_in(ship, seat)
        if not acted_in:
            return "an order"
        if acted_in != seat.name or seat.name in ship.lost:
            return ""
        if seat.role == CAPTAIN:
            return "" if ship.extras or CAPTAIN in ship.buyers else "its support"
        spare = max(0, ship.points) + _discount(ship, seat.role) + _gun_points(ship, seat.role)
        return f"{spare} CP" if spare >= CHEAPEST or seat.role not in ship.buyers else ""

    def afford(self, ship: Ship, seat: Seat, price: Price) -> None:
        if (acted_in := _acted_in(ship, seat)) not in ("", seat.name):
            raise Spent(f"One person acts in one department a round, and this round that is {acted_in}.")
        super().afford(ship, seat, price)
        needed = cost(ship, price)
        spare = max(0, ship.points)
        if price.department in ship.buyers and needed > spare:
            raise Spent(f"A further action takes {needed} CP, and {ship.name} has {spare} to spare this turn.")


CREW_POOL, NPC_POOL = CrewPool(), NpcPool()
