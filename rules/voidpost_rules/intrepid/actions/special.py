"""Repairs, and the special actions that no rule lists."""

from functools import lru_cache
from math import ceil

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import ActionContext, Param
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.scanning import Scan
from voidpost_rules.core.roleplay.stunts import STUNT_TARGET, WHAT, Stunt
from voidpost_rules.core.state.orders import Order
from voidpost_rules.intrepid.actions.base import SeatAction, operator
from voidpost_rules.intrepid.mechanics.crafts import ENGINEER, Craft
from voidpost_rules.intrepid.mechanics.masteries import GREAT, STANDARD, Check, Mastery, Operator, halved
from voidpost_rules.intrepid.mechanics.notes import CraftRepaired

_REPAIRING = (Mastery.ENGINEERING, Mastery.DEVICES, Mastery.FABRICATION)
_REROLLED = (Mastery.FORCE_SENSE, Mastery.FIRST_AID, Mastery.FORCE_HEAL)
"""Detection and healing, which are special actions here."""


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


def _masteries(act: ActionContext[Craft]) -> list[Choice[Mastery]]:
    return list(_ranked(frozenset(operator(act).ranks.items())))


@lru_cache(maxsize=64)
def _ranked(sheet: frozenset[tuple[str, int]]) -> tuple[Choice[Mastery], ...]:
    ranks = {mastery: dict(sheet).get(mastery.id, 0) for mastery in Mastery}
    best_first = sorted(Mastery, key=lambda mastery: -ranks[mastery])
    return tuple(Choice(mastery, mastery.id, mastery.value, f"+{ranks[mastery]}") for mastery in best_first)


MASTERY: Param[Craft, Mastery] = Param("mastery", "The mastery that you use", _masteries)


class Special(Stunt[Craft], SeatAction):
    params = (WHAT, MASTERY, STUNT_TARGET)
    usual = f"DC {STANDARD} + the target's ranks"

    def ruling_text(self, act: ActionContext[Craft], order: Order) -> str:
        return f"{super().ruling_text(act, order)} With {act[MASTERY]} {operator(act).rank(act[MASTERY])}."

    def attempt(self, ctx: CommandContext, act: ActionContext[Craft], difficulty: int) -> bool:
        who, mastery = operator(act), act[MASTERY]
        reroll = mastery in _REROLLED and who.has_reroll(mastery)
        check = Check(who, who.best(mastery), difficulty, difficulty if reroll else 0, self.rival(act))
        return check.roll(ctx, act.seat, "Stunt") >= difficulty

    def as_usual(self, ctx: CommandContext, act: ActionContext[Craft]) -> None:
        """The best aboard an enemy target oppose it with the same mastery (A29)."""
        rival = self.rival(act)
        ranks = [Operator.at(act.battle, rival, seat).rank(act[MASTERY]) for seat in rival.seats] if rival else [0]
        act.difficulty = STANDARD + max(ranks)
        self.run(ctx, act)


class SensorScan(Scan[Craft], SeatAction):
    """It takes the place of the seat's attack."""


SCAN = SensorScan()
REPAIR, SPECIAL = Repair(), Special()
