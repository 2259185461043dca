"""What a player must learn of their absence, summed up in plain text for when a story has no room to tell it all."""

from collections.abc import Iterable

from voidpost.presentation.text.markup import joined
from voidpost.presentation.text.phrasing import chained
from voidpost.presentation.text.ship_names import way_out
from voidpost.presentation.text.weights import Reader, Weight
from voidpost_rules.api.basics import counted, listed
from voidpost_rules.api.events import Appeared, Deployed, Event, Note, Ordered, Shot, Who, sentence
from voidpost_rules.api.games import GAMES
from voidpost_rules.api.state import Change, ObjectiveChanged

MOST_NAMED = 3
MOST_OBJECTIVES = 2


def summed_up(reader: Reader, events: list[Event]) -> str:
    return joined(
        " ",
        _own_ships(reader, events),
        _friends_hit(reader, events),
        _stand_in_orders(reader, events),
        _departures(reader, events),
        arrivals(new_enemies(reader, events)),
        _objectives(reader, events),
    )


def _is_own(reader: Reader, who: Who | None) -> bool:
    return reader.concern(who) is Weight.OURS


def _own_ships(reader: Reader, events: list[Event]) -> str:
    shots = [event for event in events if isinstance(event, Shot)]
    taken = [shot for shot in shots if shot.hit and _is_own(reader, shot.other)]
    hazards = [e for e in events if isinstance(e, Note) and e.hazard_damage and _is_own(reader, e.who)]
    fired = [shot for shot in shots if shot.other and _is_own(reader, shot.who)]
    phrases = []
    if taken:
        phrases.append(joined(" from ", f"took {counted(len(taken), 'hit')}", _names(hit.who for hit in taken)))
    if hazards:
        phrases.append(f"lost {sum(note.hazard_damage for note in hazards)} HP to hazards")
    if landed := [shot for shot in fired if shot.hit]:
        phrases.append(f"landed {counted(len(landed), 'hit')} on {_names(hit.other for hit in landed)}")
    elif fired:
        phrases.append(f"missed {_names(shot.other for shot in fired)}")
    ships = [*(hit.other for hit in taken), *(event.who for event in (*hazards, *fired))]
    return joined(" ", _names(ships), chained(phrases))


def _sides_of(reader: Reader) -> set[str]:
    return {unit.side for unit in reader.battle.units if reader.person in unit.players}


def _friends_hit(reader: Reader, events: list[Event]) -> str:
    """Those that are out of the fight are named apart."""
    allies = {ally for side in _sides_of(reader) for ally in reader.battle.allied(side)}
    hit = (e.other for e in events if isinstance(e, Shot) and e.hit and not _is_own(reader, e.other))
    friends = [who for who in hit if (unit := reader.unit(who)) and unit.active and unit.side in allies]
    return f"Friends hit: {_names(friends)}." if friends else ""


def _stand_in_orders(reader: Reader, events: list[Event]) -> str:
    orders = [e for e in events if isinstance(e, Ordered) and not e.failure and reader.is_stood_in_for(e)]
    return f"The autopilot gave {counted(len(orders), 'order')} for you." if orders else ""


def _departures(reader: Reader, events: list[Event]) -> str:
    """The reader's own ships are named first."""
    fallen = [event.who for event in events if isinstance(event, Note) and event.fate]
    fallen.sort(key=reader.concern, reverse=True)
    fates = dict.fromkeys(
        f"{unit.name} ({'captured' if unit.active else way_out(unit)})"
        for unit in map(reader.unit, fallen)
        if unit and (unit.is_prize or not unit.active)
    )
    return f"Out of the fight: {listed(fates, 'and', MOST_NAMED)}." if fates else ""


def new_enemies(reader: Reader, events: list[Event]) -> list[Who]:
    hostile = {enemy for side in _sides_of(reader) for enemy in reader.battle.hostile(side)}
    arrived = (e.who for e in events if isinstance(e, Appeared) or (isinstance(e, Deployed) and not e.arrives))
    return [who for who in arrived if who and (unit := reader.unit(who)) and unit.side in hostile]


def arrivals(enemies: list[Who]) -> str:
    return f"New in the fight: {_names(enemies)}." if enemies else ""


def _objectives(reader: Reader, events: list[Event]) -> str:
    changes = (e for e in events if isinstance(e, ObjectiveChanged) and e.kind is not Change.ADVANCED)
    latest = list({(change.side, change.title): change for change in changes}.values())
    wording = GAMES[reader.battle.game].wording
    return " ".join(sentence(wording, change).text for change in latest[-MOST_OBJECTIVES:])


def _names(units: Iterable[Who | None]) -> str:
    return listed(dict.fromkeys(who.name for who in units if who), "and", MOST_NAMED)
