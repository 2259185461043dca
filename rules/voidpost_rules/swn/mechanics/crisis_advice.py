"""Which player is advised to deal with a crisis, and in what words."""

from msgspec.structs import replace

from voidpost_rules.core.game.actions import LONG_ODDS, ActionContext
from voidpost_rules.core.projection import may_act
from voidpost_rules.core.state.seats import Seat
from voidpost_rules.swn.mechanics.crisis_rules import CrisisEffect
from voidpost_rules.swn.mechanics.ships import GUNNERY, PILOT, Crisis, Ship

GRAVE_HARM = 0.5
GRAVE_ODDS = 0.15
"""A crisis that does that much harm is worth trying at longer odds than other things are."""


def is_the_one_to_try(act: ActionContext[Ship], crisis: Crisis) -> bool:
    """One hand goes to each crisis: the best that is free. For a dying crewmate, so does any with a fair chance."""
    odds = _odds(act, act.seat)
    rivals = [_odds(act, seat) for seat in act.unit.seats if seat is not act.seat and _is_free(act, seat, crisis)]
    is_best = all(odds >= rival for rival in rivals)
    if crisis.victim is not None:
        return is_best or odds >= LONG_ODDS
    if _is_attended(act, crisis):
        return False
    if _is_needed_at_the_guns(act.seat, crisis) and any(rival >= odds for rival in rivals):
        return False
    is_grave = crisis.rule.harm >= GRAVE_HARM
    return is_best and odds >= (GRAVE_ODDS if is_grave else LONG_ODDS)


def _odds(act: ActionContext[Ship], seat: Seat) -> float:
    return act.action.odds(replace(act, seat=seat)) or 0


def _is_needed_at_the_guns(seat: Seat, crisis: Crisis) -> bool:
    return seat.role in (GUNNERY, PILOT) and CrisisEffect.STOP_GUNS not in crisis.rule.effects


def _is_free(act: ActionContext[Ship], seat: Seat, crisis: Crisis) -> bool:
    is_victim = seat.player is not None and seat.player == crisis.victim
    return may_act(act.rules, act.unit, seat) and not (is_victim or _is_needed_at_the_guns(seat, crisis))


def _is_attended(act: ActionContext[Ship], crisis: Crisis) -> bool:
    attempts = (order for order in act.unit.kept if order.action == act.action.id and not order.args.get("aid"))
    return any(order.args.get("crisis") == str(crisis.card) for order in attempts)
