"""A fighter's budgets. Its pilot spends the ship's points, and a second seat has one action."""

from abc import abstractmethod

from voidpost_rules.core.basics.refusals import Spent
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.swn.mechanics.budget.base import CP_AN_ACTION, GENERAL, WHOLE_TURN, Price, points_text
from voidpost_rules.swn.mechanics.budget.departments import NpcActions, SeatActions
from voidpost_rules.swn.mechanics.characters import focus_level
from voidpost_rules.swn.mechanics.ships import DEPARTMENTS, PILOT, Cockpit, Ship


class FighterBudget(SeatActions):
    @abstractmethod
    def pilot_cost(self, price: Price) -> int: ...

    def advice(self, ship: Ship) -> str:
        """What to tell a pilot who is short of points."""
        return ""

    def _pilot_cost(self, price: Price) -> int:
        # Dealing with a crisis costs no points, or Haywire Systems could never be ended from the seat.
        return 0 if price.cp == WHOLE_TURN else self.pilot_cost(price)

    def left(self, ship: Ship, seat: Seat) -> str:
        if seat.role != PILOT:
            return super().left(ship, seat)
        can_act = ship.points >= self.action_size or (ship.crises and PILOT not in ship.acted)
        return points_text(ship.points, self.in_cp) if can_act and PILOT not in ship.lost else ""

    def afford(self, ship: Ship, seat: Seat, price: Price) -> None:
        if seat.role != PILOT:
            super().afford(ship, seat, price)
            return
        if PILOT in ship.lost:
            raise Spent(f"{ship.name}'s pilot has given this whole turn to a crisis.")
        if price.cp == WHOLE_TURN and PILOT in ship.acted:
            raise Spent(f"That takes a pilot's whole turn, and {ship.name} has already acted.")
        if (cost := self._pilot_cost(price)) > ship.points:
            needed = points_text(cost, self.in_cp)
            raise Spent(f"That takes {needed}, and {ship.name} has {ship.points} left this turn.{self.advice(ship)}")
        if price.department == GENERAL and GENERAL in ship.acted:
            raise Spent("A pilot tries one stunt a turn.")

    def pay(self, ship: Ship, seat: Seat, price: Price) -> None:
        if seat.role != PILOT:
            super().pay(ship, seat, price)
            return
        ship.points -= self._pilot_cost(price)
        ship.acted += [PILOT, price.department]
        if price.cp == WHOLE_TURN:
            ship.lost.append(PILOT)


class PilotPoints(FighterBudget):
    """A players' fighter; and in a battle with command points, any fighter."""

    in_cp = True

    def full(self, ship: Ship) -> int:
        return 4 if ship.cockpit is Cockpit.SINGLE else 3

    def allowance(self, battle: Battle, ship: Ship) -> int:
        focus = CP_AN_ACTION if focus_level(battle, ship) else 0
        return max(0, self.full(ship) + focus - self.loss(ship))

    def cost(self, price: Price) -> int:
        return price.cp if price.department in DEPARTMENTS else 0

    def pilot_cost(self, price: Price) -> int:
        return price.cp

    def price_text(self, ship: Ship, seat: Seat, price: Price) -> str:
        return f"{price.cp} CP" if seat.role == PILOT and price.cp != WHOLE_TURN else ""

    def advice(self, ship: Ship) -> str:
        has_helper = any(seat.role != PILOT and self.left(ship, seat) for seat in ship.seats)
        return " The second seat can add 1 with /crew duty." if has_helper else ""

    def afford(self, ship: Ship, seat: Seat, price: Price) -> None:
        super().afford(ship, seat, price)
        if seat.role != PILOT and self.cost(price) > ship.points:
            raise Spent(f"That takes {price.cp} CP, and {ship.name} has {ship.points} left this turn. Try /crew duty.")


class NpcFighter(FighterBudget, NpcActions):
    def pilot_cost(self, price: Price) -> int:
        return 2 if price.both_actions else 1

    def afford(self, ship: Ship, seat: Seat, price: Price) -> None:
        super().afford(ship, seat, price)
        if seat.role == PILOT and price.department in ship.acted:
            raise Spent(f"{ship.name} has had its {price.department} action this turn: an NPC takes one of each.")


PILOT_POINTS, NPC_FIGHTER = PilotPoints(), NpcFighter()
