"""What a person is warned of before giving an order. An order overrides only those known when it was given."""

from typing import Any

from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.routing.charts import chart
from voidpost_rules.core.state.units import Status, Unit
from voidpost_rules.core.terrain import mine_warning

MINES = "mines"


def cautions(act: ActionContext[Any]) -> dict[str, str]:
    """Each in words, by a key that stays the same while it applies."""
    if act.action.free:
        return {}
    found = {}
    for unit in act.action.targets(act):
        if (reason := _reason(act, unit)) and unit.side not in act.battle.allied(act.unit.side):
            found[f"{unit.id} {reason}"] = f"{unit.name} {reason}."
    may_fly = act.action.moves or act.action.steers
    route = act.action.course(act) if may_fly and act.battle.markers and chart(act.battle).mines else None
    if route and route.mines:
        found[MINES] = mine_warning(act.unit, route)
    return found


def _reason(act: ActionContext[Any], target: Unit) -> str:
    if target.side not in act.battle.hostile(act.unit.side):
        return "is not at war with you"
    if not target.active and not act.action.takes_prizes:
        return "has surrendered" if target.status is Status.SURRENDERED else f"is {target.status}"
    if act.action.shoots and target.is_spared_under(act.stance):
        return "has boarders on its deck, who would go down with it"
    return ""
