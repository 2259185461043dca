"""The interface of a ship's budget, and the figures that all budgets share."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from msgspec import Struct

from voidpost_rules.core.basics.names import counted
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.core.state.units import Crew
from voidpost_rules.swn.mechanics.crisis_rules import CrisisEffect
from voidpost_rules.swn.mechanics.notes import Hampered
from voidpost_rules.swn.mechanics.ships import Ship

GENERAL = "any"
"""In place of a department, for what anyone aboard may do."""
CP_AN_ACTION = 2
WHOLE_TURN = 99
"""The cost of what takes all of a pilot's turn."""


class Tier(NamedTuple):
    actions: int
    trades: int
    each_round: bool
    """Its trades come back each round, and are not for the whole battle."""


TIERS = {
    Crew.CIVILIAN: Tier(2, 1, each_round=False),
    Crew.MILITARY: Tier(3, 1, each_round=False),
    Crew.VETERAN: Tier(4, 1, each_round=True),
    Crew.ELITE: Tier(5, 2, each_round=True),
    Crew.PLAYERS: Tier(5, 1, each_round=True),
}
NPC_POINTS = {Crew.CIVILIAN: 4, Crew.MILITARY: 5, Crew.VETERAN: 6, Crew.ELITE: 7}


def tier(ship: Ship) -> Tier:
    """The book lets any NPC ship trade one hit a battle, as the house rules do a civilian one."""
    return TIERS[Crew.CIVILIAN if ship.is_npc and (ship.is_fighter or ship.on_points) else ship.crew]


class Price(Struct, frozen=True, gc=False):
    department: str
    cp: int
    both_actions: bool = False
    """It takes both of an NPC fighter's actions."""


def points_text(points: int, in_cp: bool) -> str:
    return f"{points} CP" if in_cp else counted(points, "action")


class Budget(ABC):
    """One way to pay for actions. It keeps its accounts in the ship's fields for this turn."""

    in_cp = False
    """`Ship.points` counts command points, and not actions."""

    @property
    def action_size(self) -> int:
        """How many points an action is."""
        return CP_AN_ACTION if self.in_cp else 1

    def loss(self, ship: Ship) -> int:
        """The points that setbacks and crises will take from its next turn."""
        setbacks = sum(ship.setbacks.values()) * (1 if ship.on_points else self.action_size)
        return setbacks + len(ship.suffers(CrisisEffect.LOSE_ACTION)) * self.action_size

    def allowance(self, battle: Battle, ship: Ship) -> int:
        """The points that it will have as its next turn opens."""
        return 0

    def refresh(self, battle: Battle, ship: Ship) -> None:
        ship.points = self.allowance(battle, ship)

    def open_turn(self, ctx: CommandContext, ship: Ship) -> None:
        """Announces the setbacks, which uses them up."""
        if self.loss(ship):
            haywire = (crisis.name for crisis in ship.suffers(CrisisEffect.LOSE_ACTION))
            self.announce(ctx, ship, [*ship.setbacks, *dict.fromkeys(haywire)])
        ship.setbacks = {}

    def announce(self, ctx: CommandContext, ship: Ship, causes: list[str]) -> None:
        ctx.record(ship, Hampered(causes=causes, points=ship.points, uses_cp=self.in_cp))

    def is_steady(self, ship: Ship) -> bool:
        """After the turn that it has had, it may trade one more hit for a crisis."""
        return ship.steady

    def price_text(self, ship: Ship, seat: Seat, price: Price) -> str:
        """Empty where every action costs the same."""
        return ""

    @abstractmethod
    def left(self, ship: Ship, seat: Seat) -> str:
        """What the seat can still spend, in words; empty when nothing."""

    @abstractmethod
    def afford(self, ship: Ship, seat: Seat, price: Price) -> None:
        """Raises `Spent` if the seat may not order it."""

    @abstractmethod
    def pay(self, ship: Ship, seat: Seat, price: Price) -> None: ...
