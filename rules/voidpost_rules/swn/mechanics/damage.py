"""Damage to systems, and the end of a ship."""

from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.units import Status
from voidpost_rules.swn.mechanics.checks import Check
from voidpost_rules.swn.mechanics.deaths import DEATH, WHOLE_CREW, lose_all_hands
from voidpost_rules.swn.mechanics.notes import DriveChanged, ShipOut, SystemChanged
from voidpost_rules.swn.mechanics.ships import ENGINEERING, Condition, FittingEffect, Ship
from voidpost_rules.swn.mechanics.skills import Skill

SHUT_DOWN = 10


def is_destroyed(ship: Ship, key: str) -> bool:
    choice = ship.system(key)
    return choice is None or (choice.value.condition is Condition.DESTROYED if choice.value else ship.drive < 0)


def is_damaged(ship: Ship, key: str) -> bool:
    """It can be repaired."""
    choice = ship.system(key)
    if choice is None:
        return False
    return choice.value.condition is Condition.DISABLED if choice.value else 0 <= ship.drive < ship.max_drive


def change_condition(ctx: CommandContext, ship: Ship, key: str, steps: int) -> None:
    """Makes a system one step worse (-1) or better (+1)."""
    choice = ship.system(key)
    if choice is None:
        return
    if choice.value is None:
        ship.drive = max(-1, min(ship.max_drive, ship.drive + steps))
        ctx.record(ship, DriveChanged(steps=steps, destroyed=ship.drive < 0, level=ship.drive))
        return
    ladder = list(Condition)
    steps *= 2 if choice.value.jury_rigged else 1
    choice.value.condition = ladder[max(0, min(2, ladder.index(choice.value.condition) - steps))]
    ctx.record(ship, SystemChanged(system=choice.name, condition=choice.value.condition))


def wreck(ctx: CommandContext, ship: Ship) -> None:
    """A fighter-class hull is destroyed at once. A larger one explodes unless its engineer shuts it down."""
    ship.crises, ship.hits = [], []
    boats = ship.working(FittingEffect.LIFEBOATS)
    if ship.is_small:
        ctx.take_out(ship, Status.DESTROYED, ShipOut(kind="destroyed"))
    elif Check(ctx.battle, ship, ship.station(ENGINEERING), Skill.FIX, SHUT_DOWN).roll(ctx, "shut down"):
        for system in ship.equipment:
            system.condition = Condition.DESTROYED
        ship.drive = -1
        ctx.take_out(ship, Status.HULK, ShipOut(kind="burnt out"))
    else:
        ctx.take_out(ship, Status.DESTROYED, ShipOut(kind="abandoned" if boats else "exploded"))
    if ship.status is Status.DESTROYED and not boats:
        if ship.players:
            text = "By the rules, all aboard die with the ship, but only if the GM says so."
            DEATH.ask(ctx, f"The crew of {ship.name}", text, ship, subject=WHOLE_CREW)
        else:
            lose_all_hands(ship)
