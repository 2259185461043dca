"""What a player must learn of their absence, summed up for when the story has no room to tell it all."""

from voidpost.presentation.text.markup import joined
from voidpost.presentation.text.weights import Reader, Weight
from voidpost_rules.api.basics import counted, listed
from voidpost_rules.api.events import Appeared, Deployed, Event, Ordered, Shot, Who

MOST_NAMED = 3


def hits_taken(reader: Reader, events: list[Event]) -> str:
    hits = [e for e in events if isinstance(e, Shot) and e.hit and reader.concern(e.other) is Weight.OURS]
    if not hits:
        return ""
    shooters = _names([hit.who for hit in hits])
    taken = f"{_names([hit.other for hit in hits])} took {counted(len(hits), 'hit')} in all"
    return joined(" from ", taken, shooters) + "."


def stand_in_orders(reader: Reader, events: list[Event]) -> str:
    def is_in_readers_seat(order: Ordered) -> bool:
        unit = reader.unit(order.who)
        seat = unit.seat(order.seat) if unit else None
        return bool(seat and reader.includes(seat.player))

    orders = [e for e in events if isinstance(e, Ordered) and e.by is None and not e.failure and is_in_readers_seat(e)]
    if not orders:
        return ""
    return f"The autopilot gave {counted(len(orders), 'order')} for you, ending with {orders[-1].title}."


def new_enemies(reader: Reader, events: list[Event]) -> list[Who]:
    battle = reader.battle
    hostile = {side for unit in battle.units if reader.person in unit.players for side in battle.hostile(unit.side)}
    arrivals = (e.who for e in events if isinstance(e, Appeared) or (isinstance(e, Deployed) and not e.arrives))
    return [who for who in arrivals if who and (unit := reader.unit(who)) and unit.side in hostile]


def arrivals(enemies: list[Who]) -> str:
    return f"New in the fight: {_names([*enemies])}." if enemies else ""


def _names(units: list[Who | None]) -> str:
    return listed(dict.fromkeys(who.name for who in units if who), "and", MOST_NAMED)
