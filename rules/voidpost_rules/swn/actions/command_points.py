"""The actions whose effect differs in a battle with command points. Each has the id of the one that it replaces.

Buttons hold an order's arguments by position, so a replacement keeps its original's parameters in their places.
"""

from dataclasses import replace
from typing import Any

from voidpost_rules.core.basics.names import plain
from voidpost_rules.core.basics.refusals import Refusal, Spent
from voidpost_rules.core.game.actions import Action, ActionContext, Origin, Param
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.swn.actions import captain, comms, crisis, engineering, general, gunnery
from voidpost_rules.swn.actions.base import TARGET, CrewAction, SkillAction
from voidpost_rules.swn.actions.worth import volley
from voidpost_rules.swn.mechanics import budget, crises, threats
from voidpost_rules.swn.mechanics.budget import CP_AN_ACTION, GENERAL, command_points
from voidpost_rules.swn.mechanics.budget.command_points import DUTY, SUPPORT
from voidpost_rules.swn.mechanics.checks import REROLL, Check, character
from voidpost_rules.swn.mechanics.notes import CapacitorsDrained, DepartmentSupported, PointsLost, PointsRaised
from voidpost_rules.swn.mechanics.ships import (
    BRIDGE,
    CAPTAIN,
    COMMS,
    ENGINEERING,
    GUNNERY,
    WEAK_SPOT,
    FittingEffect,
    Ship,
)
from voidpost_rules.swn.mechanics.skills import Skill
from voidpost_rules.swn.mechanics.trades import take_back

CAPACITOR_POINTS = 4
WORTH_OF_A_POINT = 1.5
"""In HP. It only ranks a panel's buttons: the autopilot weighs points by what they buy."""


def _unused(param: Param[Ship, Any]) -> Param[Ship, Any]:
    """It holds the parameter's place, and refuses a value."""
    why = f"With command points, what you raise goes to the ship's pool. Leave out the {param.name}."
    return replace(param, choices=lambda act: [], read=None, tries=0, lacking=why)


def _raise_points(ctx: CommandContext, ship: Ship, amount: int) -> None:
    ship.points += amount
    ctx.record(ship, PointsRaised(amount=amount, points=ship.points))


def _cost_points(ctx: CommandContext, target: Ship, cause: str, amount: int) -> None:
    if amount:
        budget.set_back(target, cause, amount)
    ctx.record(target, PointsLost(amount=amount))


SUPPORTED: Param[Ship, str] = Param(
    "department", "Whose action costs less", lambda act: plain((GUNNERY, ENGINEERING, COMMS, BRIDGE)), tries=4
)


class SupportDepartment(captain.PlayerCaptainAction):
    id = captain.SupportDepartment.id
    label = captain.SupportDepartment.label
    help = f"One action of one department costs {SUPPORT} CP less, even if it is paid for already. Once a round."
    origin = Origin.BOOK
    params = (SUPPORTED,)
    once = True

    def cost(self, act: ActionContext[Ship]) -> str:
        return f"saves {SUPPORT} CP"

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        command_points.support(act.unit, act[SUPPORTED])
        ctx.record(act.unit, DepartmentSupported(department=act[SUPPORTED], amount=SUPPORT))

    def rehearse(self, act: ActionContext[Ship]) -> None:
        self.pay(act)
        command_points.support(act.unit, act[SUPPORTED])

    def worth(self, act: ActionContext[Ship]) -> float:
        """It is sure to count only where an action has been ordered."""
        ship, department = act.unit, act[SUPPORTED]
        chance = 1 if department in ship.buyers else 0.1 if department in ship.lost else 0.5
        return chance * SUPPORT * WORTH_OF_A_POINT


class CaptainsGambit(captain.CaptainsGambit):
    help = f"Cost one enemy {CP_AN_ACTION} CP on its next turn. Lead, against its captain. Only with tactics on."
    origin = Origin.OURS
    cp = CP_AN_ACTION
    once = True

    def afford(self, act: ActionContext[Ship]) -> None:
        if not threats.is_on(act.battle):
            raise Refusal("The book has no Captain's Gambit, so it takes the tactics setting. Try /captain support.")
        super().afford(act)

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        _cost_points(ctx, act[TARGET], self.label, CP_AN_ACTION)


class IntoTheFire(captain.PlayerCaptainAction):
    id = captain.IntoTheFire.id
    label = captain.IntoTheFire.label
    help = "Gain your Lead + 1 in CP, and the ship takes a Crew Lost crisis. Once a round."
    origin = Origin.BOOK
    params = tuple(map(_unused, captain.IntoTheFire.params))
    needs_player = True
    once = True

    def _points(self, act: ActionContext[Ship]) -> int:
        return character(act).scale(Skill.LEAD) + 1

    def cost(self, act: ActionContext[Ship]) -> str:
        return f"+{self._points(act)} CP"

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        _raise_points(ctx, act.unit, self._points(act))
        crises.begin(ctx, act.unit, "Crew Lost")

    def rehearse(self, act: ActionContext[Ship]) -> None:
        self.pay(act)
        act.unit.points += self._points(act)


class KeepItTogether(Action[Ship]):
    id = captain.KeepItTogether.id
    label = captain.KeepItTogether.label
    help = "Trade the heaviest hit since your last turn for a crisis, on top of the ship's own trade."
    origin = Origin.BOOK
    free = True

    def open_to(self, unit: Ship, seat: Seat) -> bool:
        return seat.role == CAPTAIN

    def afford(self, act: ActionContext[Ship]) -> None:
        if not act.unit.hits:
            raise Refusal("No hit has landed since the ship's last turn. This needs no ordering ahead.")
        if not act.unit.steady:
            raise Refusal("That is once a round, for a captain who took no other job. Try /crisis trade.")

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        take_back(ctx, act.unit, crisis.hit_choices(act.unit, act.unit.hits)[0].value)


class BoostEngines(engineering.BoostEngines):
    help = "+2 Speed for moves and Pilot rolls, until your next turn opens. Fix against 8."
    origin = Origin.BOOK

    def is_late(self, act: ActionContext[Ship]) -> bool:
        return False


class CrashSystems(comms.CrashSystems):
    help = "One enemy starts its next turn with fewer CP, by your Program level. Program, opposed."
    origin = Origin.BOOK
    scales_with = Skill.PROGRAM

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        _cost_points(ctx, act[TARGET], self.label, character(act).scale(Skill.PROGRAM))

    def gain(self, act: ActionContext[Ship]) -> float:
        return super().gain(act) * character(act).scale(Skill.PROGRAM) / CP_AN_ACTION


class FireAllGuns(gunnery.FireAllGuns):
    help = "Every working weapon fires. Those that cannot touch the target pick another enemy."
    once = False

    def afford(self, act: ActionContext[Ship]) -> None:
        super().afford(act)
        if WEAK_SPOT in act.unit.taken:
            raise Spent("The shot at the weak spot took the place of Fire All Guns this round.")


class FireOneWeapon(gunnery.FireOneWeapon):
    def worth_considering(self, act: ActionContext[Ship]) -> bool:
        """It is cheaper than all the guns."""
        return gunnery.GunneryAction.worth_considering(self, act)


class VolleyCapacitors(CrewAction):
    id = "gunnery capacitors"
    label = "Volley Capacitors"
    help = f"With command points, and the mod: {CAPACITOR_POINTS} CP for this turn's gunnery alone. Once a battle."
    origin = Origin.BOOK
    department = GUNNERY
    has_command = False

    def cost(self, act: ActionContext[Ship]) -> str:
        return f"+{CAPACITOR_POINTS} CP"

    def afford(self, act: ActionContext[Ship]) -> None:
        if not act.unit.working(FittingEffect.CAPACITORS):
            raise Refusal("That takes working Volley Capacitors, and comes once a battle.")
        super().afford(act)

    def pay(self, act: ActionContext[Ship]) -> None:
        super().pay(act)
        # A kept order is accounted for before it is checked again, and the mod may have been lost since.
        if capacitors := act.unit.working(FittingEffect.CAPACITORS):
            capacitors[0].use()
            act.unit.gun_points += CAPACITOR_POINTS

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        ctx.record(act.unit, CapacitorsDrained(amount=CAPACITOR_POINTS))

    def worth(self, act: ActionContext[Ship]) -> float:
        """The autopilot saves them for a turn in which the guns are sure to bear."""
        is_placed = not act.battle.size or (act.unit.moved and not act.later)
        return sum(volley(act, act.enemies[0])) if act.enemies and is_placed and not act.unit.is_blind else 0


class DoYourDuty(CrewAction):
    id = general.DoYourDuty.id
    label = general.DoYourDuty.label
    help = f"Add {DUTY} CP to the ship's pool. It is all that you do this round."
    origin = Origin.BOOK
    department = GENERAL
    any_seat = True
    params = (_unused(general.HELPED), general.HOW)

    def cost(self, act: ActionContext[Ship]) -> str:
        return f"+{DUTY} CP"

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        _raise_points(ctx, act.unit, DUTY)

    def rehearse(self, act: ActionContext[Ship]) -> None:
        self.pay(act)
        act.unit.points += DUTY

    def worth(self, act: ActionContext[Ship]) -> float:
        return DUTY * WORTH_OF_A_POINT


class AboveAndBeyond(SkillAction):
    id = general.AboveAndBeyond.id
    label = general.AboveAndBeyond.label
    help = "Add your skill + 1 in CP to the pool, or lose it 1 CP if you fail. Any skill against 9."
    origin = Origin.BOOK
    department = GENERAL
    any_seat = True
    params = (general.SKILL, _unused(general.SPURRED), general.HOW, REROLL)

    def _points(self, act: ActionContext[Ship]) -> int:
        return character(act).scale(act[general.SKILL]) + 1

    def cost(self, act: ActionContext[Ship]) -> str:
        return f"+{self._points(act)} CP"

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, act[general.SKILL], general.ABOVE_AND_BEYOND)

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        _raise_points(ctx, act.unit, self._points(act))

    def fail(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        _raise_points(ctx, act.unit, -1)

    def worth_considering(self, act: ActionContext[Ship]) -> bool:
        """An empty seat pays for a player's order by its duty, so no plan of theirs may count on more from it.

        Once the kept orders are paid for, a failure could only take their points away.
        """
        if act.unit.promised and act.unit.points >= 0:
            return False
        is_awaited = (seat.player is not None and seat.progress is Progress.OPEN for seat in act.unit.seats)
        return act.seat.player is not None or not any(is_awaited)

    def expected_points(self, act: ActionContext[Ship]) -> float:
        odds = self.test(act).odds
        return odds * self._points(act) - (1 - odds)

    def worth(self, act: ActionContext[Ship]) -> float:
        return max(0, self.expected_points(act)) * WORTH_OF_A_POINT


SUPPORT_DEPARTMENT, DO_YOUR_DUTY, ABOVE = SupportDepartment(), DoYourDuty(), AboveAndBeyond()
FIRE_ONE, CAPACITORS = FireOneWeapon(), VolleyCapacitors()


class Special(general.Special):
    usual = f"Usual ({general.ABOVE_AND_BEYOND}), for CP"

    def as_usual(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        if self.attempt(ctx, act, general.ABOVE_AND_BEYOND):
            ABOVE.succeed(ctx, act)
        else:
            ABOVE.fail(ctx, act)


FOR_ANY_SHIP = (BoostEngines(), CrashSystems())
FOR_DEPARTMENTS = (FireAllGuns(), FIRE_ONE, CAPACITORS, Special())
FOR_PLAYERS = (SUPPORT_DEPARTMENT, CaptainsGambit(), IntoTheFire(), KeepItTogether(), DO_YOUR_DUTY, ABOVE)
