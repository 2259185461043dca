"""How troops get aboard in Intrepid (R43-R47)."""

from voidpost_rules.core.actions import Act
from voidpost_rules.core.battle import Battle, Person
from voidpost_rules.core.boarding.way_in import WayIn
from voidpost_rules.core.dice import Modifier
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.intrepid.crafts import Craft, HullClass
from voidpost_rules.intrepid.losses import eject
from voidpost_rules.intrepid.masteries import STANDARD, Check, Hand, Mastery, halved

_CROSSING = (Mastery.PILOTING, Mastery.POWER_ARMOR, Mastery.TELEKINESIS, Mastery.VACUUM)
_REROLLED = (Mastery.TELEKINESIS, Mastery.VACUUM, Mastery.JETPACK)


def _is_open(target: Craft) -> bool:
    return 2 * target.hp <= target.max_hp


def _test(act: Act[Craft], target: Craft) -> Check:
    """The best aboard rolls, against the target's flying."""
    opposed = Hand.at(act.battle, target, target.pilot).flying.amount
    dc = (act.difficulty or STANDARD) + opposed
    hands = (Hand.at(act.battle, act.unit, seat) for seat in act.unit.seats)
    checks = (Check(who, who.best(*_CROSSING), dc, dc * who.has_reroll(*_REROLLED), target) for who in hands)
    return max(checks, key=lambda check: check.odds)


class IntrepidWayIn(WayIn[Craft]):
    shuttle = "shuttle"

    def crew_platoons(self, ship: Craft) -> int:
        return ship.is_capital + (ship.hull_class is HullClass.CRUISER)

    def check(self, battle: Battle, ship: Craft, target: Craft) -> None:
        if ship.is_pod or target.is_pod:
            raise Refusal("A pod can neither board nor be boarded.")
        if ship.is_capital and not ship.boarding_pods:
            raise Refusal(f"{ship.name} has no boarding pods, so its troops go by shuttle. Use /board launch.")

    def reach(self, ship: Craft) -> int:
        return ship.boarding_pods

    def odds(self, act: Act[Craft], target: Craft) -> float:
        return 1 if _is_open(target) else _test(act, target).odds

    def roll(self, play: Play, act: Act[Craft], target: Craft) -> bool:
        test = _test(act, target)
        return _is_open(target) or test.roll(play, act.seat, "Boarding") >= test.dc

    def prowess(self, person: Person) -> Modifier:
        return halved(Modifier(Mastery.COMBAT.value, (person.sheet or {}).get(Mastery.COMBAT.id, 0)))

    def cast_off(self, play: Play, ship: Craft, person: Person, side: str) -> None:
        if not ship.is_pod:
            eject(play, ship, person, side)

    def strand(self, play: Play, ship: Craft, person: Person, side: str) -> None:
        eject(play, ship, person, side)
