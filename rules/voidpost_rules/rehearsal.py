"""Plays the NPC turn on a copy, to show the GM its orders. The dice are keyed, so the real run gives the same."""

from contextlib import suppress
from dataclasses import dataclass, field

from voidpost_rules.core.basics.dice import KeyedDice
from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.commands.execution import execute
from voidpost_rules.core.commands.lifecycle import RunNpcTurn
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.events import Event, Moved, Ordered, TurnOpened
from voidpost_rules.core.wording import order_heading
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import load

Orders = dict[tuple[int, str], list[str]]
"""By each unit's id and name, in the order in which they act."""


class _Enough(Exception):
    pass


@dataclass
class _Rehearsal(CommandContext):
    most: int = 0
    orders: Orders = field(default_factory=dict)
    destination: Pose | None = None
    """What the latest order has said of where its unit will end up."""

    def emit(self, event: Event) -> None:
        super().emit(event)
        if isinstance(event, Ordered | Moved) and event.who:
            titles = self.orders.setdefault((event.who.id, event.who.name), [])
            if isinstance(event, Ordered):
                titles.append(order_heading(event))
                self.destination = event.destination
            elif not (titles and event.to == self.destination):
                titles.append(f"to {event.to}")
        if isinstance(event, TurnOpened) or len(self.orders) > self.most:
            raise _Enough


def npc_orders(snapshot: bytes, gm: Actor, most: int) -> Orders:
    """It stops at the first order of the unit after so many, since a fleet's whole turn takes a while."""
    battle = load(snapshot)
    ctx = _Rehearsal(GAMES[battle.game], battle, KeyedDice(battle.secret), now=0, most=most)
    with suppress(_Enough):
        execute(ctx, RunNpcTurn(), gm)
    return ctx.orders
