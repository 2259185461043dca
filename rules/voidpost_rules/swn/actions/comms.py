"""The comms officer's actions."""

from math import ceil

from voidpost_rules.core.game.actions import ActionContext, Origin
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.scanning import Scan
from voidpost_rules.core.state.effects import Effect, Stat, Until
from voidpost_rules.swn.actions.answers import AnsweringAction
from voidpost_rules.swn.actions.base import TARGET, CrewAction
from voidpost_rules.swn.actions.worth import volley, worth_of_ac, worth_of_setback
from voidpost_rules.swn.mechanics import budget
from voidpost_rules.swn.mechanics.checks import REROLL, Check, character
from voidpost_rules.swn.mechanics.notes import DefenseRaised, LockedOn, SystemsCrashed
from voidpost_rules.swn.mechanics.ships import COMMS, GUNNERY, Ship
from voidpost_rules.swn.mechanics.skills import Skill

GHOST = 9


def _program(act: ActionContext[Ship]) -> int:
    return character(act).scale(Skill.PROGRAM)


class OpposedProgramAction(AnsweringAction):
    department = COMMS
    cp = 2
    params = (TARGET, REROLL)

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, Skill.PROGRAM, act[TARGET])


class CrashSystems(OpposedProgramAction):
    id = "comms crash-systems"
    label = "Crash Systems"
    help = "Cost one enemy actions next turn: half your Program, rounded up, at least 1. Program, opposed."

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        actions = max(1, ceil(_program(act) / 2))
        budget.set_back(act[TARGET], self.label, actions)
        ctx.record(act[TARGET], SystemsCrashed(actions=actions))

    def gain(self, act: ActionContext[Ship]) -> float:
        return 0 if self.label in act[TARGET].setbacks else worth_of_setback(act, act[TARGET])


class DefeatEcm(OpposedProgramAction):
    id = "comms defeat-ecm"
    label = "Defeat ECM"
    help = "Help your guns hit one enemy this turn, by twice your Program. Program, against its comms."
    origin = Origin.BOOK
    scales_with = Skill.PROGRAM

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        amount = 2 * _program(act)
        act.unit.affect(Effect(self.label, Stat.ATTACK, amount, Until.TURN_CLOSES, other=act[TARGET].id))
        ctx.record(act.unit, LockedOn(amount=amount), act[TARGET])

    def gain(self, act: ActionContext[Ship]) -> float:
        ship, target = act.unit, act[TARGET]
        guns = [order for order in ship.kept if order.seat == ship.station(GUNNERY).name and "target" in order.args]
        aimed_at = guns[0].args["target"] == target.callsign if guns else target is act.enemies[0]
        if not aimed_at or all(weapon.fired for weapon in ship.weapons) or ship.modifiers(Stat.ATTACK, target):
            return 0
        return sum(volley(act, target)) * _program(act) / 5.5


class SensorGhost(AnsweringAction):
    id = "comms sensor-ghost"
    label = "Sensor Ghost"
    help = "Be harder to hit until your next turn, by your Program level. Program against 9, once a round."
    origin = Origin.BOOK
    department = COMMS
    cp = 2
    once = True
    scales_with = Skill.PROGRAM

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, Skill.PROGRAM, GHOST)

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        act.unit.affect(Effect(self.label, Stat.DEFENSE, _program(act)))
        ctx.record(act.unit, DefenseRaised(amount=_program(act)))

    def gain(self, act: ActionContext[Ship]) -> float:
        return worth_of_ac(act, _program(act))


class SensorScan(Scan[Ship], CrewAction):
    department = COMMS
    cp = 2
    in_cockpit = True


ACTIONS = (CrashSystems(), DefeatEcm(), SensorGhost(), SensorScan())
