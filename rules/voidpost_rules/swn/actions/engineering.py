"""The engineer's actions."""

from contextlib import suppress

from voidpost_rules.core.basics.names import Choice, find, listed
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import ActionContext, Origin, Param
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Effect, Stat, Until
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.swn.actions.answers import AnsweringAction
from voidpost_rules.swn.actions.base import SkillAction
from voidpost_rules.swn.actions.worth import volley
from voidpost_rules.swn.mechanics import crises, threats
from voidpost_rules.swn.mechanics.checks import REROLL, Check, character
from voidpost_rules.swn.mechanics.damage import change_condition, is_damaged, is_destroyed
from voidpost_rules.swn.mechanics.notes import EnginesBoosted, PatchedUp
from voidpost_rules.swn.mechanics.ships import BRIDGE, ENGINEERING, Condition, Ship, Weapon
from voidpost_rules.swn.mechanics.skills import Skill

BOOST = REPAIR = 8
DAMAGE_CONTROL = 7
BOOSTED_SPEED = 2
HP_A_LEVEL = (2, 3, 4, 6)
"""What Damage Control mends for each level of Fix, by hull class."""


def _damaged(act: ActionContext[Ship]) -> list[Choice[str]]:
    return [Choice(c.key, c.key, c.name) for c in act.unit.systems() if is_damaged(act.unit, c.key)]


def _read_system(act: ActionContext[Ship], text: str) -> Choice[str]:
    """Of twins, the plain name means the damaged one. Any other system is looked for only to say why it will not do."""
    ship, damaged = act.unit, _damaged(act)
    with suppress(Refusal):
        return find(damaged, text, "system")
    system = find(ship.systems(), text, "system")
    why = "is destroyed, and past repair in battle" if is_destroyed(ship, system.key) else "needs no repair"
    others = listed(choice.name for choice in damaged) or "another action"
    raise Refusal(f"That system, {ship.name}'s {system.name}, {why}. Try {others}.")


SYSTEM: Param[Ship, str] = Param(
    "system",
    "The system to repair",
    _damaged,
    _read_system,
    tries=3,
    lacking="Nothing is disabled, and what is destroyed cannot be repaired in battle. For HP, use Damage Control.",
)


def check_drive(ship: Ship) -> None:
    if not ship.has_drive:
        raise Refusal(f"{ship.name} has no working drive to boost. /turn shows what is open.")


class BoostEngines(AnsweringAction):
    id = "engineering boost"
    label = "Boost Engines"
    help = "+2 Speed for moves and Pilot rolls this turn, or the next if the bridge has acted. Fix against 8."
    department = ENGINEERING
    cp = 2

    def check(self, act: ActionContext[Ship]) -> None:
        super().check(act)
        check_drive(act.unit)

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, Skill.FIX, BOOST)

    def is_late(self, act: ActionContext[Ship]) -> bool:
        """The bridge could not use it this turn, so it lasts through the next."""
        return BRIDGE in act.unit.acted or bool(act.battle.size and act.unit.moved)

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        ship = act.unit
        late = self.is_late(act)
        until, turns = (Until.TURN_CLOSES, 2) if late else (Until.TURN_OPENS, 1)
        ship.affect(Effect(self.label, Stat.SPEED, BOOSTED_SPEED, until, turns))
        ctx.record(ship, EnginesBoosted(amount=BOOSTED_SPEED, through_next_turn=late))

    def gain(self, act: ActionContext[Ship]) -> float:
        ship = act.unit
        if self.id in ship.taken or not act.enemies:
            return 0
        chasing = any(foe.escape.get(ship.id) for foe in act.enemies) or not any(volley(act, act.enemies[0]))
        if act.stance.aim is Aim.FLEE:
            return 3
        if chasing:
            return 0.8
        if threats.is_on(act.battle) and not ship.is_npc:
            # An idle boost now would answer no threat next turn.
            return 0
        return 0.06 if act.seat.player is None else 0.25


class DamageControl(SkillAction):
    id = "engineering damage-control"
    label = "Damage Control"
    help = "Mend 2, 3, 4 or 6 HP (by hull class) for each level of Fix. Fix against 7, and 1 harder each time."
    origin = Origin.BOOK
    department = ENGINEERING
    cp = 3
    scales_with = Skill.FIX

    def check(self, act: ActionContext[Ship]) -> None:
        super().check(act)
        if act.unit.hp == act.unit.max_hp and not act.ahead:
            raise Refusal(f"{act.unit.name} has lost no HP. /turn shows what is open.")

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, Skill.FIX, DAMAGE_CONTROL + act.unit.repairs_tried)

    def run(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        super().run(ctx, act)
        act.unit.repairs_tried += 1

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        ship, regained = act.unit, self._regained(act)
        ship.hp += regained
        ctx.record(ship, PatchedUp(amount=regained, hp=ship.hp, max_hp=ship.max_hp))

    def _regained(self, act: ActionContext[Ship]) -> int:
        ship = act.unit
        return min(ship.max_hp - ship.hp, character(act).scale(Skill.FIX) * HP_A_LEVEL[ship.hull_class.rank])

    def is_relevant(self, battle: Battle, unit: Ship) -> bool:
        return unit.hp < unit.max_hp

    def gain(self, act: ActionContext[Ship]) -> float:
        return self._regained(act)


class EmergencyRepairs(SkillAction):
    id = "engineering emergency-repairs"
    label = "Emergency Repairs"
    help = "Bring back a disabled system, or one level of a damaged drive. Fix against 8."
    origin = Origin.BOOK
    department = ENGINEERING
    cp = 3
    params = (SYSTEM, REROLL)

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, Skill.FIX, REPAIR)

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        ship, key = act.unit, act[SYSTEM]
        if crisis := next((crisis for crisis in ship.crises if crisis.system == key), None):
            crises.resolve(ctx, ship, crisis, "Repaired.")
        else:
            change_condition(ctx, ship, key, +1)

    def worth_considering(self, act: ActionContext[Ship]) -> bool:
        ship = act.unit
        conditions = {system.condition for system in ship.equipment}
        return Condition.DISABLED in conditions or ship.drive < ship.max_drive

    def gain(self, act: ActionContext[Ship]) -> float:
        system = act.unit.system(act[SYSTEM])
        if system and isinstance(system.value, Weapon) and system.value.damage:
            return 1.5 * system.value.damage.mean
        return 4 if act.unit.drive == 0 else 1


ACTIONS = (BoostEngines(), DamageControl(), EmergencyRepairs())
