"""What the crew's actions share: who may take them, what they cost, and how a check decides them."""

from functools import cached_property
from typing import ClassVar

from voidpost_rules.core.basics.names import Choice, find, listed, plain
from voidpost_rules.core.basics.refusals import Refusal, Spent
from voidpost_rules.core.game.actions import LONG_ODDS, Action, ActionContext, Param, Params
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.targets import enemy
from voidpost_rules.swn.mechanics import budget
from voidpost_rules.swn.mechanics.budget import GENERAL, Price
from voidpost_rules.swn.mechanics.budget.departments import can_get_extra
from voidpost_rules.swn.mechanics.checks import REROLL, Check, character, check_reroll
from voidpost_rules.swn.mechanics.ships import BRIDGE, CAPTAIN, COMMS, DEPARTMENTS, ENGINEERING, GUNNERY, PILOT, Ship
from voidpost_rules.swn.mechanics.skills import Skill

_BY_USE = plain((GUNNERY, ENGINEERING, COMMS, BRIDGE))
_DEPARTMENTS = plain(DEPARTMENTS)

NO_DEPARTMENT = "Every department that could has an extra action already."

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
        if self.attempt(ctx, act):
            self.succeed(ctx, act)
        else:
            self.fail(ctx, act)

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
