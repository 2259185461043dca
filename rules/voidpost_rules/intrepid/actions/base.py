"""What the actions share: each seat has one a turn, and anything else takes the place of its attack (R32)."""

from voidpost_rules.core.basics.refusals import Spent
from voidpost_rules.core.game.actions import Action, ActionContext
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.intrepid.mechanics.crafts import Craft
from voidpost_rules.intrepid.mechanics.masteries import Operator


def operator(act: ActionContext[Craft]) -> Operator:
    return Operator.at(act.battle, act.unit, act.seat)


class SeatAction(Action[Craft]):
    any_seat = True

    def open_to(self, unit: Craft, seat: Seat) -> bool:
        return not unit.is_pod

    def afford(self, act: ActionContext[Craft]) -> None:
        if act.seat.name in act.unit.acted:
            raise Spent(f"{act.unit.name}'s {act.seat.name} has already acted this turn.")

    def pay(self, act: ActionContext[Craft]) -> None:
        """Someone who holds several seats still acts once (A28)."""
        player = act.seat.player
        held = [act.seat] if player is None else [seat for seat in act.unit.seats if seat.player == player]
        act.unit.acted += [seat.name for seat in held]
