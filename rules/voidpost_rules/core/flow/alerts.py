"""Who is pinged when no order is owed: whoever loses a ship or a seat, and everyone when the battle ends."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.context import CommandContext
from voidpost_rules.core.flow.ending import headline
from voidpost_rules.core.flow.waiting import stand_in
from voidpost_rules.core.state.battle import Battle, Person
from voidpost_rules.core.state.events import Alerted, Who
from voidpost_rules.core.state.units import Status, Unit


class Place(NamedTuple):
    """A player's seat on a unit that is in the fight."""

    player: int
    unit: int
    side: str
    seat: str


Places = dict[Place, Unit]


def places(battle: Battle) -> Places:
    return {
        Place(seat.player, unit.id, unit.side, seat.name): unit
        for unit in battle.units
        for seat in unit.seats
        if seat.player is not None and unit.active
    }


def alert(
    ctx: CommandContext, players: Iterable[int], event: Alerted | str, unit: Unit | None = None, lost: bool = False
) -> None:
    """Someone who is away is not pinged, but their deputy is. An alert about a hidden `unit` reaches nobody."""
    people = (stand_in(ctx.battle, player) for player in players)
    if present := list(dict.fromkeys(person.id for person in people if not person.away)):
        if isinstance(event, str):
            event = Alerted(text=event, lost=lost)
        ctx.emit(replace(event, who=Who.of(unit), people=present))


def alert_losses(ctx: CommandContext, before: Places, leaver: Person | None) -> None:
    """Compares the seats with those `before` the command. A seat that the `leaver` gave up is no loss."""
    now = places(ctx.battle)
    moved = {place.player for place in now if place not in before}
    given_up: dict[tuple[int, int], list[Place]] = {}
    for place in before:
        if place not in now:
            given_up.setdefault((place.player, place.unit), []).append(place)
    losers: dict[tuple[int, str], list[int]] = {}
    for (player, unit_id), seats in given_up.items():
        unit = before[seats[0]]
        is_voluntary = player in moved or (leaver is not None and player == leaver.id)
        loss = _fate(unit, seats[0].side) or ("" if is_voluntary else _lost_seats(ctx.battle, unit, seats))
        person = ctx.battle.people[player]
        person.stranded = bool(loss) and person not in ctx.battle.seated
        if loss:
            losers.setdefault((unit_id, loss), []).append(player)
    units = {unit.id: unit for unit in before.values()}
    for (unit_id, loss), players in losers.items():
        alert(ctx, players, loss, units[unit_id], lost=True)


def _fate(unit: Unit, side: str) -> str:
    """What has become of a unit that fought for this side, if that is a loss to all who were aboard."""
    if unit.side != side:
        return f"{unit.name} is captured." if unit.is_prize else f"{unit.name} has gone over to {unit.side}."
    return "" if unit.status in (Status.ACTIVE, Status.LEFT) else f"{unit.name} {unit.status.predicate}."


def _lost_seats(battle: Battle, unit: Unit, seats: list[Place]) -> str:
    if not (unit.active and battle.unit(unit.id)):
        return f"{unit.name} is out of the battle."
    return f"You have lost your place in {unit.name}: {listed((place.seat for place in seats), 'and')}."


def alert_ending(ctx: CommandContext, ender: Person | None) -> None:
    battle = ctx.battle
    seated = {person.id for person in battle.seated}
    people = [p.id for p in battle.people if (p.id in seated or p.stranded or p.gm) and p is not ender]
    text = headline(battle.conclusion)
    alert(ctx, people, f"The battle is over. {text}" if battle.round else text)
