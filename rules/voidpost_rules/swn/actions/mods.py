"""What a ship's mods let its crew do."""

from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import Action, ActionContext, Origin
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.effects import Effect, Stat, Until
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.swn.actions.engineering import check_drive
from voidpost_rules.swn.mechanics.notes import ThrustersFired
from voidpost_rules.swn.mechanics.ships import BRIDGE, ENGINEERING, PILOT, FittingEffect, Ship

THRUST, THRUST_TURNS = 2, 3


class FireThrusters(Action[Ship]):
    id = "bridge thrusters"
    label = "Emergency Thruster Boost"
    help = "With that mod, once a battle and for free: +2 Speed for three of your turns."
    origin = Origin.BOOK
    free = True
    has_command = False
    needs_player = True

    def open_to(self, unit: Ship, seat: Seat) -> bool:
        return seat.role in (BRIDGE, ENGINEERING, PILOT) and any(
            f.gear is FittingEffect.THRUSTERS for f in unit.fittings
        )

    def check(self, act: ActionContext[Ship]) -> None:
        ship = act.unit
        if not ship.working(FittingEffect.THRUSTERS):
            raise Refusal(f"{ship.name}'s thrusters work once a battle. Try /engineering boost.")
        check_drive(ship)

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        act.unit.working(FittingEffect.THRUSTERS)[0].use()
        act.unit.affect(Effect(self.label, Stat.SPEED, THRUST, Until.TURN_CLOSES, THRUST_TURNS))
        ctx.record(act.unit, ThrustersFired(amount=THRUST))

    def worth(self, act: ActionContext[Ship]) -> float:
        return 3 if act.stance.aim is Aim.FLEE else 0


ACTIONS = (FireThrusters(),)
