"""The bridge's actions, which a fighter's pilot shares."""

from voidpost_rules.core.basics.refusals import Overtaken, Refusal
from voidpost_rules.core.game.actions import ActionContext, Origin, Param
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.effects import Effect, Stat
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import Sight, Status
from voidpost_rules.core.targets import read_enemy
from voidpost_rules.swn.actions.answers import AnsweringAction, is_in_time
from voidpost_rules.swn.actions.worth import worth_of_ac
from voidpost_rules.swn.mechanics import threats
from voidpost_rules.swn.mechanics.checks import REROLL, Check, character
from voidpost_rules.swn.mechanics.crisis_rules import CrisisEffect
from voidpost_rules.swn.mechanics.notes import ClosedIn, DefenseRaised, DrewAway, ShipOut
from voidpost_rules.swn.mechanics.ships import BRIDGE, Ship
from voidpost_rules.swn.mechanics.skills import Skill

EVADE = 9


def _is_quarry(act: ActionContext[Ship], foe: Ship) -> bool:
    is_threat = threats.is_answer(threats.PURSUE, act.unit, foe) and is_in_time(act, foe)
    return is_threat or bool(foe.escape.get(act.unit.id))


QUARRY: Param[Ship, Ship] = Param(
    "target",
    "The enemy that is getting away, or closing in",
    lambda act: [foe.choice for foe in act.enemies if _is_quarry(act, foe)],
    read_enemy,
    tries=3,
    lacking="No enemy has an Escape point against you, so there is nobody to pursue.",
)


class BridgeAction(AnsweringAction):
    origin = Origin.BOOK
    department = BRIDGE
    in_cockpit = True

    def check(self, act: ActionContext[Ship]) -> None:
        super().check(act)
        ship = act.unit
        if not ship.has_drive:
            raise Refusal(f"{ship.name} has no working drive, so no bridge actions. /turn shows what is open.")
        if locks := ship.suffers(CrisisEffect.LOCK_ENGINES):
            raise Refusal(f"{ship.name} is under {locks[0].name}, so no bridge actions. Try /crisis deal.")


class EvasiveManeuvers(BridgeAction):
    id = "bridge evade"
    label = "Evasive Maneuvers"
    help = "Be harder to hit until your next turn, by your Pilot level. Pilot + Speed against 9, once a round."
    cp = 2
    once = True
    scales_with = Skill.PILOT

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, Skill.PILOT, EVADE)

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        level = character(act).scale(Skill.PILOT)
        act.unit.affect(Effect(self.label, Stat.DEFENSE, level))
        ctx.record(act.unit, DefenseRaised(amount=level))

    def gain(self, act: ActionContext[Ship]) -> float:
        return worth_of_ac(act, character(act).scale(Skill.PILOT))


def leave_if_clear(ctx: CommandContext, ship: Ship) -> None:
    battle = ctx.battle
    pursuers = battle.fellows(ship, battle.hostile(ship.side)) if ship.escape else []
    if any(other.active and ship.clear_of(other) for other in pursuers) and not battle.foes(ship):
        ctx.take_out(ship, Status.LEFT, ShipOut(kind="escaped"))


def _fastest(battle: Battle, ship: Ship) -> Ship:
    return max(battle.foes(ship), key=lambda foe: foe.speed_now)


class EscapeCombat(BridgeAction):
    id = "bridge escape"
    label = "Escape Combat"
    help = "Gain an Escape point on each enemy; three get you away. Pilot + Speed, against the fastest."
    cp = 4

    def check(self, act: ActionContext[Ship]) -> None:
        super().check(act)
        if not act.enemies:
            raise Refusal("No enemy is in sight, so there is nobody to escape from.")

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, Skill.PILOT, _fastest(act.battle, act.unit))

    def odds(self, act: ActionContext[Ship]) -> float | None:
        return None if any(foe.sight is Sight.VAGUE for foe in act.enemies) else super().odds(act)

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        ship, foes = act.unit, act.battle.foes(act.unit)
        for foe in foes:
            ship.escape[foe.id] = ship.escape.get(foe.id, 0) + 1
        ctx.record(ship, DrewAway(points=min(ship.escape[foe.id] for foe in foes)))
        leave_if_clear(ctx, ship)

    def worth_considering(self, act: ActionContext[Ship]) -> bool:
        return self.gain(act) > 0

    def gain(self, act: ActionContext[Ship]) -> float:
        """With no grid, an unarmed ship has no other way to keep its distance."""
        battle, ship = act.battle, act.unit
        helpless = not (battle.size or act.rules.is_armed(battle, ship) or ship.players or ship.troops)
        return 2 * ship.max_hp if act.stance.aim is Aim.FLEE or (helpless and act.stance.aim is Aim.ATTACK) else 0


class PursueTarget(BridgeAction):
    id = "bridge pursue"
    label = "Pursue Target"
    help = "Take back an enemy's Escape point, or spoil its approach. Pilot + Speed, against its pilot."
    cp = 3
    params = (QUARRY, REROLL)

    def check(self, act: ActionContext[Ship]) -> None:
        super().check(act)
        quarry = act[QUARRY]
        if _is_quarry(act, quarry):
            return
        if act.stored and quarry.threatened:
            raise Overtaken(f"{quarry.name} has no threat left that pursuit would answer.")
        raise Refusal(f"{quarry.name} has no Escape point against you, so it needs no pursuing.")

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, Skill.PILOT, act[QUARRY])

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        quarry = act[QUARRY]
        if quarry.escape.get(act.unit.id):
            quarry.escape[act.unit.id] -= 1
            ctx.record(act.unit, ClosedIn(points=quarry.escape[act.unit.id]), quarry)

    def worth_considering(self, act: ActionContext[Ship]) -> bool:
        return any(foe.escape or foe.threat for foe in act.enemies)

    def gain(self, act: ActionContext[Ship]) -> float:
        """It matters most when the quarry is one point from getting clear."""
        return 3 * act[QUARRY].escape.get(act.unit.id, 0) ** 2 if act.stance.aim is Aim.ATTACK else 0


ACTIONS = (EvasiveManeuvers(), EscapeCombat(), PursueTarget())
