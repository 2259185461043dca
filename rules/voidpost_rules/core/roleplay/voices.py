"""Has commanders say their lines, as the events of a command give them occasion."""

from collections.abc import Iterator

from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.commanders import Commander, Occasion
from voidpost_rules.core.state.events import (
    Ended,
    Event,
    Moved,
    Narrated,
    Note,
    Ordered,
    Sealed,
    Shot,
    Spoke,
    TurnOpened,
    Who,
)
from voidpost_rules.core.state.units import Sight, Status

_FATES = {Status.SURRENDERED: Occasion.BREAKING, Status.HULK: Occasion.DYING, Status.DESTROYED: Occasion.DYING}
_RECURRING = (Occasion.THREATENING,)
"""The lines for these go round again. Any other line is said once."""


def with_voices(battle: Battle, events: list[Event], has_begun: bool) -> list[Event]:
    """Each line follows the whole deed that prompted it. `has_begun` says that these events start the battle."""
    if not any(unit.commander for unit in battle.units):
        return events
    voiced: list[Event] = []
    due: list[tuple[Who, Occasion]] = []
    for event in events:
        if isinstance(event, Ended):
            due += _victors(battle, event)
        # A cue sets the scene for an arrival, but moves on from anything else.
        moves_on = type(event) is Narrated and any(occasion is not Occasion.ARRIVING for _, occasion in due)
        if moves_on or isinstance(event, Ordered | Moved | TurnOpened | Ended):
            voiced += _spoken(battle, due)
            due = []
        voiced.append(event)
        due += _arrivals(battle, events) if has_begun and isinstance(event, Sealed) else _prompted(battle, event)
    return voiced + _spoken(battle, due)


def _arrivals(battle: Battle, events: list[Event]) -> Iterator[tuple[Who, Occasion]]:
    """The ships that are there from the start. Each is taken as the first event shows it, since it may have changed."""
    first_seen = {who.id: who for event in reversed(events) for who in (event.who, event.other) if who}
    late = {event.who.id for event in events if event.who and _occasion_of(event) is Occasion.ARRIVING}
    for unit in battle.units:
        who = first_seen.get(unit.id) or (Who.of(unit) if unit.active else None)
        if who and unit.id not in late:
            yield who, Occasion.ARRIVING


def _victors(battle: Battle, ended: Ended) -> Iterator[tuple[Who, Occasion]]:
    for unit in battle.units:
        if unit.active and unit.side in ended.conclusion.winners and (who := Who.of(unit)):
            yield who, Occasion.WINNING


def _occasion_of(event: Event) -> Occasion | None:
    return event.occasion if isinstance(event, Note) else None


def _prompted(battle: Battle, event: Event) -> Iterator[tuple[Who, Occasion]]:
    """An event that the table does not see prompts nobody."""
    if event.who is None or any(who.sight is Sight.HIDDEN for who in (event.who, event.other) if who):
        return
    if isinstance(event, Shot) and event.other and event.lost and not event.negated:
        yield event.other, Occasion.HURT
    elif occasion := _occasion_of(event):
        yield event.who, occasion
    elif isinstance(event, Note) and event.fate and (unit := battle.unit(event.who.id)) and unit.status in _FATES:
        yield event.who, _FATES[unit.status]


def _spoken(battle: Battle, due: list[tuple[Who, Occasion]]) -> list[Event]:
    """A commander says one line for one deed: the gravest that they have. A captured ship's says none."""
    speeches: dict[int, Event] = {}
    dying = {who.id for who, occasion in due if occasion is Occasion.DYING}
    for who, occasion in sorted(due, key=lambda cue: list(Occasion).index(cue[1]), reverse=True):
        unit = battle.unit(who.id)
        if not (unit and unit.commander) or unit.is_prize or who.sight is Sight.HIDDEN or who.id in speeches:
            continue
        if who.id in dying and occasion is not Occasion.DYING:
            continue
        if line := _take_line(unit.commander, occasion):
            speeches[who.id] = Spoke.of(who, unit.commander, line)
    return [speeches[unit_id] for unit_id in dict.fromkeys(who.id for who, _ in due) if unit_id in speeches]


def _take_line(commander: Commander, occasion: Occasion) -> str | None:
    lines = commander.lines.get(occasion, [])
    said = commander.said.get(occasion, 0)
    if not lines or (said >= len(lines) and occasion not in _RECURRING):
        return None
    commander.said[occasion] = said + 1
    return lines[said % len(lines)]
