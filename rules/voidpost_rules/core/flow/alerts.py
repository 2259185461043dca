"""Who is pinged when no order is owed: whoever loses a ship or a seat, and everyone when the battle ends."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from voidpost_rules.core.flow.waiting import stand_in
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.progress import has_left
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.events import Alerted, Who
from voidpost_rules.core.state.messages import Alert, AlertReason, BattleOver, SeatsLost, UnitDefected, UnitLost
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.units import Status, Unit


class HeldSeat(NamedTuple):
    """A player's seat on a unit that is in the fight."""

    player: int
    unit: int
    side: str
    seat: str


HeldSeats = dict[HeldSeat, Unit]


def held_seats(battle: Battle) -> HeldSeats:
    return {
        HeldSeat(seat.player, unit.id, unit.side, seat.name): unit
        for unit in battle.units
        for seat in unit.seats
        if seat.player is not None and unit.active
    }


def alert(ctx: CommandContext, players: Iterable[int], event: Alerted, unit: Unit | None = None) -> None:
    """Someone who is away is not pinged, but their deputy is. An alert about a hidden `unit` reaches nobody."""
    people = (stand_in(ctx.battle, player) for player in players)
    if present := list(dict.fromkeys(person.id for person in people if not person.away)):
        ctx.emit(replace(event, who=Who.of(unit), people=present))


def alert_losses(ctx: CommandContext, before: HeldSeats, leaver: Person | None) -> None:
    """Compares the seats with those `before` the command. A seat that the `leaver` gave up is no loss."""
    now = held_seats(ctx.battle)
    moved = {held.player for held in now if held not in before}
    given_up: dict[tuple[int, int], list[HeldSeat]] = {}
    for held in before:
        if held not in now:
            given_up.setdefault((held.player, held.unit), []).append(held)
    for (player, _), seats in given_up.items():
        unit = before[seats[0]]
        is_voluntary = player in moved or (leaver is not None and player == leaver.id)
        loss = _fate(unit, seats[0].side)
        if loss is None and not is_voluntary:
            loss = _lost_seats(ctx, unit, seats)
        person = ctx.battle.people[player]
        person.stranded = loss is not None and person not in ctx.battle.seated
        if loss:
            alert(ctx, [player], replace(loss, lost=True), unit)


def _fate(unit: Unit, side: str) -> Alerted | None:
    """What has become of a unit that fought for this side, if that is a loss to all who were aboard."""
    if unit.side != side:
        return Alert(AlertReason.CAPTURED) if unit.is_prize else UnitDefected(unit.side)
    return None if unit.status in (Status.ACTIVE, Status.LEFT) else UnitLost(unit.status)


def _lost_seats(ctx: CommandContext, unit: Unit, seats: list[HeldSeat]) -> Alerted:
    if not ctx.battle.unit(unit.id):
        return Alert(AlertReason.UNIT_GONE)
    if unit.active:
        return SeatsLost([held.seat for held in seats])
    has_escaped = ctx.game.is_ship(unit) and has_left(unit)
    return Alert(AlertReason.GOT_AWAY if has_escaped else AlertReason.UNIT_GONE)


def alert_ending(ctx: CommandContext, ender: Person | None) -> None:
    battle = ctx.battle
    assert battle.conclusion
    seated = {person.id for person in battle.seated}
    people = [p.id for p in battle.people if (p.id in seated or p.stranded or p.gm) and p is not ender]
    alert(ctx, people, BattleOver(battle.conclusion, started=battle.round > 0))
