"""How a kind of unit plays: what it can do in a turn, how it moves, and what it fires."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Generic

from msgspec import Struct

from voidpost_rules.core.basics.dice import D20, Roll
from voidpost_rules.core.basics.grid import Reach
from voidpost_rules.core.game.actions import Action
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.game.pool import Pool
from voidpost_rules.core.routing.routes import Handling
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import U


class Gun(Struct, frozen=True, gc=False):
    reach: Reach
    damage: float
    """What one turn's fire from it can be expected to do."""


class PlayRules(ABC, Generic[U]):
    """The autopilot and the previews call these on copies of a unit, so only `initiative` may roll."""

    actions: Sequence[Action[U]]
    difficulties: tuple[int, int, int] = (5, 10, 15)
    """The GM's Easy, Standard and Hard."""
    fires_on_the_move: bool = False
    """A shot may come from any square of the turn's path."""

    @cached_property
    def _actions_by_id(self) -> dict[str, Action[U]]:
        return {action.id: action for action in self.actions}

    @cached_property
    def _shots(self) -> list[Action[U]]:
        return [action for action in self.actions if action.shoots]

    def can_shoot(self, unit: U, seat: Seat) -> bool:
        """The seat works the guns."""
        return any(action.open_to(unit, seat) for action in self._shots)

    def actions_for(self, unit: U) -> Mapping[str, Action[U]]:
        """The unit's actions by id. It may lack some of `actions`, or have its own form of one, with its parameters."""
        return self._actions_by_id

    def actions_in(self, battle: Battle) -> Mapping[str, Action[U]]:
        """The actions by id, in the forms that players have under this battle's settings."""
        return self._actions_by_id

    def pool(self, unit: U) -> Pool[U] | None:
        """What its seats pay into and spend from, if they share anything."""
        return None

    @abstractmethod
    def refresh(self, battle: Battle, unit: U) -> None:
        """Gives the unit a whole turn's actions."""

    @abstractmethod
    def left(self, unit: U, seat: Seat) -> str:
        """What the seat can still spend on actions this turn, in words; empty when nothing."""

    def spare_roles(self, unit: U) -> list[str]:
        """The roles that one more player could take, besides the unit's fixed seats."""
        return []

    def handling(self, battle: Battle, unit: U) -> Handling:
        """How the unit flies. By default it does not."""
        return Handling(0, 0, 0)

    def guns(self, battle: Battle, unit: U, foe: U | None = None) -> list[Gun]:
        """The unit's working weapons, and what each would do to `foe`."""
        return []

    def is_armed(self, battle: Battle, unit: U) -> bool:
        """The unit has a weapon that works, or can be made to in this battle."""
        return bool(self.guns(battle, unit))

    def is_crippled(self, unit: U) -> bool:
        """An objective to disable it is achieved."""
        return unit.is_nearly_wrecked

    def burden(self, unit: U) -> float:
        """What the unit's present troubles are likely to cost it, in HP, for a crew that looks ahead."""
        return 0

    def initiative(self, ctx: CommandContext, unit: U) -> Roll:
        return ctx.roll(unit, "initiative", D20)

    def check_withdrawal(self, battle: Battle, unit: U) -> None:
        """Raises a `Refusal` if the unit may not fly off the board."""
