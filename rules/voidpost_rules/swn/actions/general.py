"""What anyone aboard may do instead of their department's action."""

from collections.abc import Sequence
from functools import cache, lru_cache

from voidpost_rules.core.basics.dice import bonus
from voidpost_rules.core.basics.names import Choice, find, listed, members, plain
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import ActionContext, Param, words
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.roleplay.stunts import STUNT_TARGET, WHAT, Stunt
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Effect, Stat, Until
from voidpost_rules.swn.actions.base import NO_DEPARTMENT, CrewAction, SkillAction, departments, read_department
from voidpost_rules.swn.actions.worth import volley, worth_of_extra
from voidpost_rules.swn.mechanics import budget
from voidpost_rules.swn.mechanics.budget import GENERAL
from voidpost_rules.swn.mechanics.budget.departments import grant_extra, is_extra
from voidpost_rules.swn.mechanics.checks import REROLL, Check, character, check_reroll
from voidpost_rules.swn.mechanics.notes import NextRollChanged, PointsChanged
from voidpost_rules.swn.mechanics.ships import BRIDGE, CAPTAIN, COMMS, DEPARTMENTS, GUNNERY, PILOT, Ship
from voidpost_rules.swn.mechanics.skills import Skill

ABOVE_AND_BEYOND = 9
_THE_PILOT = plain([PILOT])
_OF_SEAT = {CAPTAIN: Skill.LEAD, COMMS: Skill.PROGRAM, BRIDGE: Skill.PILOT, PILOT: Skill.PILOT, GUNNERY: Skill.SHOOT}


@lru_cache(maxsize=64)
def _unranked_skills(first: tuple[Skill, ...]) -> list[Choice[Skill]]:
    return members(sorted(Skill, key=lambda skill: skill not in first))


def skills(act: ActionContext[Ship], first: Sequence[Skill] = ()) -> list[Choice[Skill]]:
    """Every skill: those in `first`, which suit the job, and then the character's best."""
    who = character(act)
    if not who.has_sheet:
        return _unranked_skills(tuple(first))
    totals = {skill: bonus(who.check_modifiers(skill)) for skill in Skill}
    ranked = sorted(Skill, key=lambda skill: (skill not in first, -totals[skill]))
    return [Choice(skill, skill.value, skill.value, f"{totals[skill]:+}") for skill in ranked]


def _own_skills(act: ActionContext[Ship]) -> list[Choice[Skill]]:
    """With no sheet to say which is best, the seat's own comes first."""
    return skills(act, [] if character(act).has_sheet else [_OF_SEAT.get(act.seat.role, Skill.FIX)])


def _others(act: ActionContext[Ship]) -> list[Choice[str]]:
    return _THE_PILOT if act.unit.is_fighter else _departments_besides(act.seat.role)


@cache
def _departments_besides(role: str) -> list[Choice[str]]:
    return plain(department for department in reversed(DEPARTMENTS) if department != role)


def _read_helped(act: ActionContext[Ship], text: str) -> Choice[str]:
    if act.unit.is_fighter:
        return _THE_PILOT[0]
    choice = find(plain(DEPARTMENTS), text, "department")
    if choice.value == act.seat.role:
        raise Refusal(f"Do Your Duty helps another department. Try {listed(other.name for other in _others(act))}.")
    return choice


OWN_JOB_FIRST = 6
"""A player took their seat to do its job, so Do Your Duty is suggested only when it is this many times better."""

HOW = words("how", "What you do, in your own words")
SKILL: Param[Ship, Skill] = Param("skill", "The skill that you use", _own_skills)
HELPED: Param[Ship, str] = Param("department", "Who gets the +1", _others, _read_helped)
SPURRED: Param[Ship, str] = Param(
    "department",
    "Who gets the extra action, or the -1",
    lambda act: _THE_PILOT if act.unit.is_fighter else departments(act),
    lambda act, text: _THE_PILOT[0] if act.unit.is_fighter else read_department(act, text),
    lacking=NO_DEPARTMENT,
)


def _change_next_roll(ctx: CommandContext, ship: Ship, label: str, department: str, amount: int) -> None:
    ship.affect(Effect(label, Stat.NEXT_ROLL, amount, Until.ENDED, seat=department))
    ctx.record(ship, NextRollChanged(department=department, amount=amount))


def _gain_points(ctx: CommandContext, ship: Ship, points: int) -> None:
    if budget.uses_cp(ship):
        ship.points = max(0, ship.points + points)
    ctx.record(ship, PointsChanged(points=ship.points if budget.uses_cp(ship) else None))


class DoYourDuty(CrewAction):
    id = "crew duty"
    label = "Do Your Duty"
    help = "Give +1 to another department's next roll. A fighter's second seat gives its pilot 1 CP instead."
    department = GENERAL
    any_seat = True
    params = (HELPED, HOW)

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        if act.unit.is_fighter:
            _gain_points(ctx, act.unit, 1)
        else:
            _change_next_roll(ctx, act.unit, self.label, act[HELPED], +1)

    def rehearse(self, act: ActionContext[Ship]) -> None:
        self.pay(act)
        if not act.unit.is_fighter:
            act.unit.affect(Effect(self.label, Stat.NEXT_ROLL, 1, Until.ENDED, seat=act[HELPED]))
        elif budget.uses_cp(act.unit):
            act.unit.points += 1

    def worth(self, act: ActionContext[Ship]) -> float:
        ship = act.unit
        if ship.is_fighter:
            return 5 if budget.uses_cp(ship) else 0
        helped = act[HELPED]
        for effect in ship.effects:
            if effect.name == self.label and effect.seat == helped:
                return 0
        worth = 0 if ship.is_npc else 0.02
        if helped == GUNNERY and act.enemies:
            worth += max(volley(act, act.enemies[0]), default=0) / 11
        return worth / OWN_JOB_FIRST if act.seat.player is not None and not act.seat.spare else worth


class AboveAndBeyond(SkillAction):
    id = "crew above-and-beyond"
    label = "Above and Beyond"
    help = "Give a department an extra action, or -1 to its next roll if you fail. Any skill against 9."
    department = GENERAL
    any_seat = True
    params = (SKILL, SPURRED, HOW, REROLL)

    def check(self, act: ActionContext[Ship]) -> None:
        super().check(act)
        if is_extra(act.unit, act.seat):
            raise Refusal("An extra action never grants another. Pick a different action.")

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, act[SKILL], ABOVE_AND_BEYOND)

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        if act.unit.is_fighter:
            _gain_points(ctx, act.unit, character(act).scale(act[SKILL]) + 1)
        else:
            grant_extra(ctx, act.unit, act[SPURRED])

    def fail(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        if act.unit.is_fighter:
            _gain_points(ctx, act.unit, -1)
        else:
            _change_next_roll(ctx, act.unit, self.label, act[SPURRED], -1)

    def is_relevant(self, battle: Battle, unit: Ship) -> bool:
        return bool(unit.players)

    def worth_considering(self, act: ActionContext[Ship]) -> bool:
        """The autopilot leaves it to people, since it calls for a description."""
        return act.seat.spare

    def gain(self, act: ActionContext[Ship]) -> float:
        return worth_of_extra(act, act[SPURRED]) / 2 if self.worth_considering(act) else 0


ABOVE = AboveAndBeyond()


class Special(Stunt[Ship], CrewAction):
    department = GENERAL
    cp = 2
    in_cockpit = True
    params = (WHAT, SKILL, STUNT_TARGET, REROLL)
    usual = f"Usual ({ABOVE_AND_BEYOND}), for an extra action"

    def check(self, act: ActionContext[Ship]) -> None:
        check_reroll(act)

    def attempt(self, ctx: CommandContext, act: ActionContext[Ship], difficulty: int) -> bool:
        check = Check(act.battle, act.unit, act.seat, act[SKILL], difficulty)
        return check.roll(ctx, self.id, bool(act.given(REROLL)))

    def as_usual(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        ship = act.unit
        spurs = ship.is_fighter or (departments(act) and act.seat.name not in ship.extras_used)
        if not self.attempt(ctx, act, ABOVE_AND_BEYOND):
            if spurs:
                ABOVE.fail(ctx, act)
        elif spurs:
            ABOVE.succeed(ctx, act)
        else:
            _change_next_roll(ctx, ship, "Stunt", ship.station(GUNNERY).name, +1)


ACTIONS = (DoYourDuty(), ABOVE, Special())
