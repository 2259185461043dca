"""How troops get aboard in Intrepid (R43-R47)."""

from voidpost_rules.core.basics.dice import Modifier
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game import BoardingRules
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.people import Person
from voidpost_rules.intrepid.mechanics.checks import STANDARD, Check
from voidpost_rules.intrepid.mechanics.crafts import Craft, HullClass
from voidpost_rules.intrepid.mechanics.losses import eject
from voidpost_rules.intrepid.mechanics.masteries import Mastery, Operator, halved

_CROSSING = (Mastery.PILOTING, Mastery.POWER_ARMOR, Mastery.TELEKINESIS, Mastery.VACUUM)
_REROLLED = (Mastery.TELEKINESIS, Mastery.VACUUM, Mastery.JETPACK)


def _test(act: ActionContext[Craft], target: Craft) -> Check:
    """The best aboard rolls, against the target's flying."""
    opposed = Operator.at(act.battle, target, target.pilot).flying.amount
    dc = (act.difficulty or STANDARD) + opposed
    hands = (Operator.at(act.battle, act.unit, seat) for seat in act.unit.seats)
    checks = (Check(who, who.best(*_CROSSING), dc, dc if who.has_reroll(*_REROLLED) else 0, target) for who in hands)
    return max(checks, key=lambda check: check.odds)


class IntrepidBoarding(BoardingRules[Craft]):
    shuttle = "shuttle"

    def crew_platoons(self, ship: Craft) -> int:
        return 2 if ship.hull_class is HullClass.CRUISER else 1 if ship.is_capital else 0

    def check(self, battle: Battle, ship: Craft, target: Craft) -> None:
        if ship.is_pod or target.is_pod:
            raise Refusal("A pod can neither board nor be boarded.")
        if ship.is_capital and not ship.boarding_pods:
            raise Refusal(f"{ship.name} has no boarding pods, so its troops go by shuttle. Use /board launch.")

    def reach(self, ship: Craft) -> int:
        return ship.boarding_pods

    def odds(self, act: ActionContext[Craft], target: Craft) -> float:
        return 1 if target.is_at_half_hp else _test(act, target).odds

    def roll(self, ctx: CommandContext, act: ActionContext[Craft], target: Craft) -> bool:
        test = _test(act, target)
        return target.is_at_half_hp or test.roll(ctx, act.seat, "Boarding") >= test.dc

    def prowess(self, person: Person) -> Modifier:
        return halved(Modifier(Mastery.COMBAT.value, (person.sheet or {}).get(Mastery.COMBAT.id, 0)))

    def cast_off(self, ctx: CommandContext, ship: Craft, person: Person, side: str) -> None:
        if not ship.is_pod:
            eject(ctx, ship, person, side)

    def strand(self, ctx: CommandContext, ship: Craft, person: Person, side: str) -> None:
        eject(ctx, ship, person, side)
