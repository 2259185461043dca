"""The fighter pilot's Dogfight."""

from voidpost_rules.core.basics.dice import Modifier
from voidpost_rules.core.game.actions import ActionContext, Origin
from voidpost_rules.core.game.appraisal import priority
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.effects import Effect, Stat
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.swn.actions.base import TARGET
from voidpost_rules.swn.actions.bridge import BridgeAction
from voidpost_rules.swn.actions.crippling import is_overkill
from voidpost_rules.swn.actions.shooting import AIM, SURE_HIT, WEAPON, Shooting, check_guns
from voidpost_rules.swn.actions.worth import danger, expected
from voidpost_rules.swn.mechanics.attacks import Attack, discharge
from voidpost_rules.swn.mechanics.budget import Price, uses_cp
from voidpost_rules.swn.mechanics.checks import REROLL, Check, character
from voidpost_rules.swn.mechanics.notes import Outflown
from voidpost_rules.swn.mechanics.ships import PILOT, Ship
from voidpost_rules.swn.mechanics.skills import Skill

DOGFIGHT_PENALTY = -2


class Dogfight(Shooting, BridgeAction):
    id = "bridge dogfight"
    label = "Dogfight"
    help = "Fighters: outfly an enemy (Pilot + Speed) to fire with Pilot added, and give its shots at you -2."
    origin = Origin.HOUSE
    params = (TARGET, WEAPON, AIM, REROLL, SURE_HIT)
    cp = 4
    both_actions = True

    def open_to(self, unit: Ship, seat: Seat) -> bool:
        return seat.role == PILOT

    def price(self, act: ActionContext[Ship]) -> Price:
        is_aimed = act.args.get(AIM.name) or AIM.name in act.picked
        return Price(self.department, self.cp + 1 if is_aimed else self.cp, self.both_actions)

    def check(self, act: ActionContext[Ship]) -> None:
        super().check(act)
        check_guns(act, [act[WEAPON]], act[TARGET])

    def test(self, act: ActionContext[Ship]) -> Check:
        return Check(act.battle, act.unit, act.seat, Skill.PILOT, act[TARGET])

    def _shot(self, act: ActionContext[Ship]) -> Attack:
        edge = Modifier(self.label, character(act).scale(Skill.PILOT))
        return Attack(act.battle, act.unit, act.seat, act[WEAPON], act[TARGET], act.given(AIM), (edge,))

    def succeed(self, ctx: CommandContext, act: ActionContext[Ship]) -> None:
        act.unit.affect(Effect(self.label, Stat.INCOMING, DOGFIGHT_PENALTY, other=act[TARGET].id))
        ctx.record(act[TARGET], Outflown(penalty=DOGFIGHT_PENALTY), act.unit)
        discharge(ctx, self._shot(act), bool(act.given(SURE_HIT)))

    def gain(self, act: ActionContext[Ship]) -> float:
        """The shot, less what the rest of the turn could have bought: a second shot, or for an NPC an evasion."""
        attack = self._shot(act)
        if is_overkill(act, attack):
            return 0
        shot = priority(act.battle, act.stance, act[TARGET], expected(act, attack))
        return shot and (shot + danger(act, act[TARGET]) / 6) / (2 if uses_cp(act.unit) else 1.15)


ACTIONS = (Dogfight(),)
