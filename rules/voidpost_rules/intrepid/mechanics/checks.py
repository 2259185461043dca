"""The rolls that use a mastery's full ranks."""

from typing import NamedTuple

from voidpost_rules.core.basics.dice import D20, Modifier, bonus, chance
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.effects import Stat
from voidpost_rules.core.state.events import Checked, Who
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.intrepid.mechanics.crafts import Craft
from voidpost_rules.intrepid.mechanics.masteries import Operator

STANDARD, GREAT = 10, 15


class Check(NamedTuple):
    """A d20 with a mastery's ranks."""

    operator: Operator
    ranks: Modifier
    dc: int = STANDARD
    reroll_under: int = 0
    """A total under this is rolled again, once: the privilege of rank 5."""
    rival: Craft | None = None
    """The ship whose ranks are in the DC."""

    @property
    def modifiers(self) -> list[Modifier]:
        return [self.ranks, *self.operator.craft.modifiers(Stat.CHECKS)]

    def chance_of(self, total: int) -> float:
        added = bonus(self.modifiers)
        rerolled = 1 - chance(D20, self.reroll_under - added) if self.reroll_under else 0
        return chance(D20, total - added) * (1 + rerolled)

    @property
    def odds(self) -> float:
        return self.chance_of(self.dc)

    def roll(self, ctx: CommandContext, seat: Seat, purpose: str, always_works: bool = False) -> int:
        """Where it `always_works`, the roll says only how well."""
        craft = self.operator.craft
        event = Checked(who=Who.of(craft), other=Who.of(self.rival), label=purpose, roll=None, difficulty=self.dc)
        roll = ctx.roll(craft, f"{seat.name} {purpose}", D20, self.modifiers)
        if self.reroll_under and roll.total < self.reroll_under:
            event.discarded = [roll]
            roll = ctx.roll(craft, f"{seat.name} {purpose} reroll", D20, self.modifiers)
        event.roll = roll
        event.success = always_works or roll.total >= self.dc
        if always_works:
            event.difficulty = None
        self.operator.mark_rolled()
        ctx.emit(event)
        return roll.total
