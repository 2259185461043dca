"""What a unit's seats can do about a threat."""

from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from msgspec.structs import replace

from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.flow.giving import projected_action
from voidpost_rules.core.game import Game, Threat
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.projection import afford, projected_unit
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Unit


class Reply(NamedTuple):
    threat: Threat
    act: ActionContext[Any]
    opening: str
    """What it gains, if it exploits the threat and does not answer it."""
    is_kept: bool
    is_busy: bool
    """The seat has kept other orders, whose place this one would take."""


def replies(game: Game, seen: Battle, threat: Threat, unit: Unit) -> list[Reply]:
    """The legal replies, for the unit's last turn before the threat lands."""
    later = not seen.is_acting(unit)
    unordered = replace(unit, kept=[order for order in unit.kept if game.actions[order.action].moves])
    ordered = projected_unit(game, seen, unit, later, placed=False)
    found = []
    for response, (seat, spent) in product(threat.responses, zip(unit.seats, ordered.seats, strict=True)):
        action = game.action(unit, response.action)
        if not (action and action.open_to(unit, seat)):
            continue
        with suppress(Refusal):
            draft = projected_action(game, seen, unordered, seat, action, response.args, later)
            afford(draft)
            act = draft.best()[1]
            if response.opening or action.threat_met(act) is threat.unit:
                is_kept = ordered.has_kept(seat.name, action.id, response.args)
                is_busy = not game.rules(unit).left(ordered, spent)
                found.append(Reply(threat, act, response.opening, is_kept, is_busy))
    return found
