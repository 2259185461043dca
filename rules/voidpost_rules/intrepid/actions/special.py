"""The special actions that no rule lists: stunts and scans."""

from functools import lru_cache

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.game.actions import ActionContext, Param
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.scanning import Scan
from voidpost_rules.core.roleplay.stunts import STUNT_TARGET, WHAT, Stunt
from voidpost_rules.core.state.orders import Order
from voidpost_rules.intrepid.actions.base import SeatAction, operator
from voidpost_rules.intrepid.mechanics.checks import STANDARD, Check
from voidpost_rules.intrepid.mechanics.crafts import Craft
from voidpost_rules.intrepid.mechanics.masteries import Mastery, Operator

_REROLLED = (Mastery.FORCE_SENSE, Mastery.FIRST_AID, Mastery.FORCE_HEAL)
"""Detection and healing, which are special actions here."""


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


SCAN, SPECIAL = SensorScan(), Special()
