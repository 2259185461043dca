"""The captain's actions."""

from voidpost_rules.core.basics.names import plain
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import Action, ActionContext, Origin, Param
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.swn.actions.answers import AnsweringAction
from voidpost_rules.swn.actions.base import NO_DEPARTMENT, TARGET, CrewAction, departments, read_department
from voidpost_rules.swn.actions.worth import danger, worth_of_extra, worth_of_setback
from voidpost_rules.swn.mechanics import budget, crises
from voidpost_rules.swn.mechanics.budget.departments import can_get_extra, grant_extra
from voidpost_rules.swn.mechanics.characters import focus_level
from voidpost_rules.swn.mechanics.checks import REROLL, Check
from voidpost_rules.swn.mechanics.notes import Outwitted, Steadied
from voidpost_rules.swn.mechanics.ships import BRIDGE, CAPTAIN, COMMS, ENGINEERING, GUNNERY, Ship
from voidpost_rules.swn.mechanics.skills import Skill

DEPARTMENT: Param[Ship, str] = Param(
    "department", "Who gets the extra action", departments, read_department, tries=4, lacking=NO_DEPARTMENT
)
SECOND: Param[Ship, str] = Param(
    "second",
    "The second department to get one",
    lambda act: [choice for choice in departments(act) if choice.value != act[DEPARTMENT]],
    read_department,
    lacking=NO_DEPARTMENT,
)
FAVOURED: Param[Ship, str] = Param(
    "department", "Who gets it from the next turn on", lambda act: plain((GUNNERY, BRIDGE, COMMS, ENGINEERING))
)


class SupportDepartment(CrewAction):
    id = "captain support"
    label = "Support Department"
    help = "One department gets an extra action this turn."
    department = CAPTAIN
    params = (DEPARTMENT,)

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        grant_extra(ctx, act.unit, act[DEPARTMENT])

    def worth(self, act: ActionContext[Ship]) -> float:
        return worth_of_extra(act, act[DEPARTMENT])


class CaptainsGambit(AnsweringAction):
    id = "captain gambit"
    label = "Captain's Gambit"
    help = "Cost one enemy an action on its next turn. Lead, against its captain."
    origin = Origin.HOUSE
    department = CAPTAIN
    params = (TARGET, REROLL)

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, Skill.LEAD, act[TARGET])

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        budget.set_back(act[TARGET], self.label, 1)
        ctx.record(act[TARGET], Outwitted())

    def worth_considering(self, act: ActionContext[Ship]) -> bool:
        """Unless it answers a threat, even a sure one is seldom worth an extra action at the guns."""
        ship, foes = act.unit, act.enemies[: TARGET.tries]
        if ship.on_points or not can_get_extra(ship, GUNNERY):
            return True
        support = worth_of_extra(act, GUNNERY)
        return any(foe.threat or worth_of_setback(act, foe) >= support for foe in foes)

    def gain(self, act: ActionContext[Ship]) -> float:
        return 0 if self.label in act[TARGET].setbacks else worth_of_setback(act, act[TARGET])


class PlayerCaptainAction(CrewAction):
    department = CAPTAIN

    def open_to(self, unit: Ship, seat: Seat) -> bool:
        return seat.role == CAPTAIN and not unit.is_npc


class IntoTheFire(PlayerCaptainAction):
    id = "captain into-the-fire"
    label = "Into the Fire"
    help = "Two departments get an extra action, and the ship takes a Crew Lost crisis."
    params = (DEPARTMENT, SECOND)
    needs_player = True

    def check(self, act: ActionContext[Ship]) -> None:
        if act[DEPARTMENT] == act[SECOND]:
            raise Refusal("No department acts three times. Name two different ones.")

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        for department in (act[DEPARTMENT], act[SECOND]):
            grant_extra(ctx, act.unit, department)
        crises.begin(ctx, act.unit, "Crew Lost")


class KeepItTogether(PlayerCaptainAction):
    id = "captain keep-it-together"
    label = "Keep It Together"
    help = "Allows one further trade of a hit for a crisis before your next turn."

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        act.unit.steady = True
        ctx.record(act.unit, Steadied())

    def worth(self, act: ActionContext[Ship]) -> float:
        incoming = [danger(act, foe) for foe in act.enemies[:3]]
        several = len(incoming) > 1 or any(len(foe.weapons) > 1 for foe in act.enemies)
        return sum(incoming) if several and sum(incoming) > act.unit.hp else 0


class Favour(Action[Ship]):
    id = "captain favour"
    label = "Favour a department"
    help = "Star Captain or Ace: choose who gets your focus's extra action each turn. It is gunnery at first."
    params = (FAVOURED,)
    free = True

    def open_to(self, unit: Ship, seat: Seat) -> bool:
        return seat.role == CAPTAIN

    def afford(self, act: ActionContext[Ship]) -> None:
        if not focus_level(act.battle, act.unit):
            raise Refusal("That takes a captain with Star Captain or Ace Starfighter. Try /captain support.")

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        act.unit.favoured = act[FAVOURED]


ACTIONS = (SupportDepartment(), CaptainsGambit(), IntoTheFire(), KeepItTogether(), Favour())
