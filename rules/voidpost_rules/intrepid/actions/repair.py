"""Repairs in battle (R37-R39)."""

from math import ceil

from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.intrepid.actions.base import SeatAction, operator
from voidpost_rules.intrepid.mechanics.checks import GREAT, STANDARD, Check
from voidpost_rules.intrepid.mechanics.crafts import ENGINEER, Craft
from voidpost_rules.intrepid.mechanics.masteries import Mastery, halved
from voidpost_rules.intrepid.mechanics.notes import CraftRepaired

_REPAIRING = (Mastery.ENGINEERING, Mastery.DEVICES, Mastery.FABRICATION)


class Repair(SeatAction):
    id = "repair"
    label = "Repair"
    help = "In place of your attack: restore 1 HP, an eighth at 10 or a quarter at 15, up to two thirds."

    def _at_full_rate(self, act: ActionContext[Craft]) -> bool:
        return act.seat.name == act.unit.helm or (act.seat.role == ENGINEER and act.unit.full_repairs)

    def _test(self, act: ActionContext[Craft]) -> Check:
        who = operator(act)
        ranks = who.best(*_REPAIRING)
        ranks = ranks if self._at_full_rate(act) else halved(ranks)
        return Check(who, ranks, reroll_under=STANDARD if who.has_reroll(*_REPAIRING) else 0)

    def _restored(self, act: ActionContext[Craft], total: int) -> int:
        """A passenger repairs one tier lower (A33)."""
        craft = act.unit
        tiers = (0, 1, ceil(craft.max_hp / 8), ceil(craft.max_hp / 4))
        tier = 2 if total >= GREAT else 1 if total >= STANDARD else 0
        if self._at_full_rate(act):
            tier += 1
        return max(0, min(tiers[tier], craft.repair_limit - craft.hp))

    def check(self, act: ActionContext[Craft]) -> None:
        craft = act.unit
        if craft.hp >= craft.repair_limit:
            raise Refusal(
                f"Repairs stop at two thirds of full HP, which is {craft.repair_limit}, "
                f"and {craft.name} has {craft.hp}. Pick another action."
            )

    def rehearse(self, act: ActionContext[Craft]) -> None:
        self.pay(act)
        act.unit.hp += self._restored(act, 0)

    def run(self, ctx: CommandContext, act: ActionContext[Craft]) -> None:
        craft = act.unit
        total = self._test(act).roll(ctx, act.seat, self.label, always_works=self._at_full_rate(act))
        restored = self._restored(act, total)
        craft.hp += restored
        if restored:
            ctx.record(craft, CraftRepaired(amount=restored, hp=craft.hp, max_hp=craft.max_hp))

    def odds(self, act: ActionContext[Craft]) -> float | None:
        """The chance of restoring any HP."""
        return 1 if self._at_full_rate(act) else self._test(act).odds

    def worth_considering(self, act: ActionContext[Craft]) -> bool:
        return act.unit.hp < act.unit.repair_limit

    def worth(self, act: ActionContext[Craft]) -> float:
        """Less than the same in damage, since a repair wins no battle."""
        good = self._test(act).odds
        great = self._test(act).chance_of(GREAT)
        shares = ((0, 1 - good), (STANDARD, good - great), (GREAT, great))
        return 0.4 * sum(share * self._restored(act, total) for total, share in shares)


REPAIR = Repair()
