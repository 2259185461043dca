"""Tells events at a battle's level of detail. As a story, each turn takes a line, and each turning point another."""

from collections.abc import Iterable
from itertools import groupby, pairwise

from msgspec.structs import replace

from voidpost.presentation.text.crowds import crowd_lines
from voidpost.presentation.text.narration import narrate
from voidpost.presentation.text.phrasing import Phrasing
from voidpost.presentation.text.story_lines import Line, Voice
from voidpost.presentation.text.turn_lines import TurnTeller
from voidpost.presentation.text.turns import Turn, in_turns
from voidpost.presentation.text.weights import Reader
from voidpost_rules.api.events import Event, Ordered, TurnOpened
from voidpost_rules.api.games import GAMES
from voidpost_rules.api.state import Battle, Detail

CROWD = 4
"""When this many autopilots act one after another, their turns are told together."""


def tell(
    battle: Battle, events: Iterable[Event], reader: int | None = None, detail: Detail | None = None
) -> list[Line]:
    """`events` are already filtered for their audience. Lines are weighed for the `reader`, or for all the players."""
    events = credit_extra_actions(battle, events)
    if (detail or battle.settings.detail) is Detail.FULL:
        return narrate(battle, events, reader)
    game = GAMES[battle.game]
    audience = Reader(battle, reader)
    parts = in_turns(game.story, audience, events)
    first_round = next((part.round for part in parts if isinstance(part, TurnOpened)), battle.round)
    phrasing = Phrasing(game, audience, first_round)
    lines = []
    waiting: list[Turn] = []
    for part in parts:
        if isinstance(part, Turn):
            waiting.append(part)
        elif told := narrate(battle, [part], reader):
            lines += _turns(phrasing, waiting) + told
            waiting = []
        if isinstance(part, TurnOpened):
            phrasing.round = part.round
    return lines + _turns(phrasing, waiting)


def credit_extra_actions(battle: Battle, events: Iterable[Event]) -> list[Event]:
    """The autopilot spends an extra action that a ship's only player gives themselves. A story counts it as theirs."""
    actions = GAMES[battle.game].actions
    players = {unit.id: unit.players for unit in battle.units}
    acted: dict[tuple[int, str], int | None] = {}
    credited: list[Event] = []
    for event in events:
        if isinstance(event, TurnOpened):
            acted.clear()
        elif isinstance(event, Ordered) and event.who and not event.failure and (action := actions.get(event.action)):
            seat = event.who.id, event.seat
            if event.by is None and seat in acted:
                credited.append(replace(event, by=acted[seat]))
                continue
            if players.get(event.who.id) == [event.by] and not (action.moves or action.free):
                acted[seat] = event.by
        credited.append(event)
    return credited


def _turns(phrasing: Phrasing, turns: list[Turn]) -> list[Line]:
    lines = []
    for is_routine, run in groupby((TurnTeller(phrasing, turn) for turn in turns), lambda teller: teller.is_routine):
        tellers = list(run)
        if is_routine and len({teller.turn.actor for teller in tellers} - {None}) >= CROWD:
            lines += crowd_lines(phrasing, [teller.turn for teller in tellers])
            lines += [line for teller in tellers if (line := teller.players_move())]
        else:
            told = [line for teller in tellers for line in teller.lines()]
            lines += _run_together(told) if is_routine else told
    return lines


def _run_together(lines: list[Line]) -> list[Line]:
    """An autopilot's turn shares the paragraph of the one before it, unless it hits a fresh target."""
    for earlier, line in pairwise(lines):
        if (
            earlier.voice is line.voice is Voice.ACCOUNT
            and line.subject
            and (not line.mark or line.changes & earlier.changes)
        ):
            line.runs_on = True
    return lines
