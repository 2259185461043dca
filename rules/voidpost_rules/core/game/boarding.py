"""How ships board and are boarded. By default they cannot."""

from typing import Any, Generic

from voidpost_rules.core.basics.dice import Modifier
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.notes import Announced, News
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.units import U


class BoardingRules(Generic[U]):
    shuttle: str
    """The hull that a ship launches."""

    def crew_platoons(self, ship: U) -> int:
        """How many platoons its crew makes, 0 to 2. With 0 it is a small craft, which has no shuttles."""
        return 0

    def check(self, battle: Battle, ship: U, target: U) -> None:
        """Raises a `Refusal` if the ship has no way to force an entry, even alongside."""
        raise Refusal("This game has no boarding.")

    def can_board(self, battle: Battle, ship: U, target: U) -> bool:
        try:
            self.check(battle, ship, target)
        except Refusal:
            return False
        return True

    def reach(self, ship: U) -> int:
        """From how many squares away it can board."""
        return 0

    def odds(self, act: ActionContext[U], target: U) -> float:
        return 0

    def roll(self, ctx: CommandContext, act: ActionContext[U], target: U) -> bool:
        """Whether the boarders get in. `act.difficulty` holds the GM's ruling, if there was one."""
        return False

    def prowess(self, person: Person) -> Modifier:
        """What they add to attack and defense on foot."""
        return Modifier("", 0)

    def hindrances(self, ship: U) -> list[Modifier]:
        """Modifiers to boarders' attacks on this ship's deck, while they do not hold its bridge."""
        return []

    def cast_off(self, ctx: CommandContext, ship: U, person: Person, side: str) -> None:
        """The player has lost their place in the battle along with this ship, and is unhurt."""
        ctx.record(ship, Announced(News.NO_SHIP, people=[person.id]))

    def strand(self, ctx: CommandContext, ship: U, person: Person, side: str) -> None:
        """The ship is wrecked around someone who was fighting on its deck."""
        self.cast_off(ctx, ship, person, side)


NO_BOARDING: BoardingRules[Any] = BoardingRules()
