"""What the crew's actions share: who may take them, what they cost, and how a check decides them."""

from functools import cached_property
from typing import ClassVar

from voidpost_rules.core.basics.names import Choice, find, listed, plain
from voidpost_rules.core.basics.refusals import Refusal, Spent
from voidpost_rules.core.game.actions import LONG_ODDS, Action, ActionContext, Param, Params
from voidpost_rules.core.game.appraisal import could_bear
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.targets import enemy
from voidpost_rules.swn.mechanics import budget
from voidpost_rules.swn.mechanics.attacks import Attack, expected_damages, usable
from voidpost_rules.swn.mechanics.budget import GENERAL, Price
from voidpost_rules.swn.mechanics.budget.departments import can_get_extra
from voidpost_rules.swn.mechanics.characters import Skill
from voidpost_rules.swn.mechanics.checks import REROLL, Check, character, check_reroll
from voidpost_rules.swn.mechanics.ships import (
    BRIDGE,
    CAPTAIN,
    CLOSING,
    COMMS,
    DEPARTMENTS,
    ENGINEERING,
    GUNNERY,
    PILOT,
    Ship,
)

_BY_USE = plain((GUNNERY, ENGINEERING, COMMS, BRIDGE))
_DEPARTMENTS = plain(DEPARTMENTS)

TARGET: Param[Ship, Ship] = enemy("The enemy ship")


class CrewAction(Action[Ship]):
    department: ClassVar[str]
    cp: ClassVar[int] = 0
    """What it costs a ship that has command points."""
    in_cockpit: ClassVar[bool] = False
    """A fighter's pilot may take it."""
    once: ClassVar[bool] = False
    """At most once a round."""
    both_actions: ClassVar[bool] = False
    """It takes both of an NPC fighter's actions."""

    def open_to(self, unit: Ship, seat: Seat) -> bool:
        return self.in_cockpit if seat.role == PILOT else self.department in (seat.role, GENERAL)

    def price(self, act: ActionContext[Ship]) -> Price:
        return self._usual_price

    @cached_property
    def _usual_price(self) -> Price:
        return Price(self.department, self.cp, self.both_actions)

    def cost(self, act: ActionContext[Ship]) -> str:
        return budget.of(act.unit).price_text(act.unit, act.seat, self.price(act))

    def afford(self, act: ActionContext[Ship]) -> None:
        budget.of(act.unit).afford(act.unit, act.seat, self.price(act))
        if self.once and self.id in act.unit.taken:
            raise Spent(f"{self.label} can be taken only once a round. Pick another action.")

    def pay(self, act: ActionContext[Ship]) -> None:
        budget.of(act.unit).pay(act.unit, act.seat, self.price(act))
        act.unit.taken.append(self.id)

    def rehearse(self, act: ActionContext[Ship]) -> None:
        before = act.unit.points
        self.pay(act)
        act.unit.promised += before - act.unit.points


class SkillAction(CrewAction):
    """One check decides it."""

    params: Params[Ship] = (REROLL,)
    scales_with: ClassVar[Skill | None] = None
    """The skill whose level its effect is a multiple of."""

    def test(self, act: ActionContext[Ship]) -> Check:
        raise NotImplementedError

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        raise NotImplementedError

    def fail(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        pass

    def gain(self, act: ActionContext[Ship]) -> float:
        """What success is worth to the autopilot."""
        return 0

    def check(self, act: ActionContext[Ship]) -> None:
        check_reroll(act)

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        (self.succeed if self.attempt(ctx, act) else self.fail)(ctx, act)

    def attempt(self, ctx: CommandContext, act: ActionContext[Ship]) -> bool:
        return act.difficulty == 0 or self.test(act).roll(ctx, self.id, bool(act.given(REROLL)))

    def odds(self, act: ActionContext[Ship]) -> float | None:
        return self.test(act).odds

    def has_effect(self, act: ActionContext[Ship]) -> bool:
        return self.scales_with is None or character(act).scale(self.scales_with) > 0

    def is_advisable(self, act: ActionContext[Ship]) -> bool:
        return self.test(act).odds >= LONG_ODDS

    def worth(self, act: ActionContext[Ship]) -> float:
        gain = self.gain(act)
        return gain and gain * self.test(act).odds


def departments(act: ActionContext[Ship]) -> list[Choice[str]]:
    """The departments that could take an extra action, the likeliest to use it first."""
    return [choice for choice in _BY_USE if can_get_extra(act.unit, choice.value)]


def read_department(act: ActionContext[Ship], text: str) -> Choice[str]:
    """Reads the name of a department that is to get an extra action."""
    choice = find(_DEPARTMENTS, text, "department")
    if not can_get_extra(act.unit, choice.value):
        why = "never gets an extra action" if choice.value == CAPTAIN else "already has its extra action this turn"
        others = listed(other.name for other in departments(act))
        raise Refusal(f"{act.unit.name}'s {choice.name} {why}. Try {others or 'another action'}.")
    return choice


def expected(act: ActionContext[Ship], attack: Attack) -> float:
    """What the ship's attack should do; nothing, if no move can bring the weapon to bear."""
    ship, weapon, target = act.unit, attack.weapon, attack.target
    if not (attack.system or attack.extra or attack.weak_spot) and attack.seat is ship.station(GUNNERY):
        # A plain shot is part of the volley, which has been worked out already.
        for own, harm in zip(usable(ship), volley(act, target), strict=True):
            if own is weapon:
                return harm
    return attack.expected if could_bear(act, ship.reach(weapon), target) else 0


def volley(act: ActionContext[Ship], target: Ship) -> list[float]:
    """What each gun can be expected to do to the target."""
    harms: list[float] | None = act.memo.get(("volley", target.id))
    if harms is None:
        harms = [gun.damage if could_bear(act, gun.reach, target) else 0 for gun in act.guns_on(target)]
        act.memo["volley", target.id] = harms
    return harms


def danger(act: ActionContext[Ship], foe: Ship) -> float:
    """What this enemy can be expected to do to the ship on its next turn."""
    harm: float | None = act.memo.get(("danger", foe.id))
    if harm is None:
        battle, ship = act.battle, act.unit
        gap = ship.square.distance(foe.square) - CLOSING if battle.size else 0
        weapons = [weapon for weapon in usable(foe) if gap <= 0 or gap <= foe.reach(weapon).range]
        harm = act.memo["danger", foe.id] = sum(expected_damages(battle, foe, weapons, ship))
    return harm


def worth_of_ac(act: ActionContext[Ship], points: int) -> float:
    """A point of AC spares about a twelfth of the hits."""
    return 0.05 + points * sum(danger(act, foe) for foe in act.enemies[:2]) / 12 if points and act.enemies else 0


def worth_of_setback(act: ActionContext[Ship], foe: Ship) -> float:
    """The worth of costing the enemy an action."""
    return 0.1 + danger(act, foe) / 6


def worth_of_extra(act: ActionContext[Ship], department: str) -> float:
    ship = act.unit
    if ship.station(department).progress is Progress.PASSED:
        # Whoever passed there may have meant to hold fire.
        return 0
    if department == GUNNERY:
        return 0.9 * max(volley(act, act.enemies[0]), default=0) if act.enemies else 0
    if department == ENGINEERING and (ship.crises or 2 * ship.hp < ship.max_hp):
        return 1
    return 0 if ship.is_npc else 0.01
